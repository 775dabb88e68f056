// Usage: node test.mjs MODULE.wasm HLSLC SHADER...
// Checks that the module compiles each shader to the bytes that hlslc gives, and that no nesting overflows its stack.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const [modulePath, hlslc, ...shaders] = process.argv.slice(2);
// It has no imports, so it needs nothing that a browser lacks.
const { exports: wasm } = (await WebAssembly.instantiate(readFileSync(modulePath), {})).instance;

/** @returns {Buffer} a copy of the module's buffer */
function readBuffer() {
  const length = wasm.buffer_length();
  const address = wasm.resize_buffer(length);
  return Buffer.from(wasm.memory.buffer.slice(address, address + length));
}

/**
 * @param {Buffer} source
 * @returns {{ spirv?: Buffer, errors?: string }}
 */
function compile(source) {
  const address = wasm.resize_buffer(source.length);
  new Uint8Array(wasm.memory.buffer).set(source, address);
  return wasm.compile() ? { spirv: readBuffer() } : { errors: readBuffer().toString() };
}

/** @returns {number} how many of the shaders have a `main` that compiles */
function compareWithHlslc() {
  let compiled = 0;
  for (const shader of shaders) {
    const preprocessed = spawnSync(hlslc, ["-P", shader], { maxBuffer: Infinity });
    const native = spawnSync(hlslc, ["-Fo", "-", shader], { maxBuffer: Infinity });
    if (native.status !== 0) continue;
    const { spirv, errors } = compile(preprocessed.stdout);
    assert.ok(spirv?.equals(native.stdout), `${shader}: ${errors ?? "the bytes differ"}`);
    compiled += 1;
  }
  return compiled;
}

/**
 * Nests deeper until the compiler refuses, which has to be for a limit.
 * @param {number} index
 * @returns {string} the way's name and the last depth that compiled
 */
function nestUntilRefused(index) {
  let deepest = 0;
  for (let depth = 1; ; depth += 1 + Math.floor(depth / 16)) {
    wasm.nested_shader(index, depth);
    const source = readBuffer();
    const name = source.toString().split("\n", 1)[0].slice("// ".length);
    const { errors } = compile(source);
    if (errors !== undefined) {
      assert.match(errors, /^error\[limit\]/, name);
      assert.ok(deepest > 2, name);
      return `${name} ${deepest}`;
    }
    deepest = depth;
  }
}

assert.match(compile(Buffer.from("float4 main() : SV_Target { return colour; }")).errors, /unknown-name[^]*\^{6}/);

const compiled = compareWithHlslc();
assert.ok(compiled > 0);
console.log(`ok: ${compiled} shaders give the bytes that hlslc gives`);

const depths = [];
for (let index = 0; wasm.nested_shader(index, 1); index++) {
  depths.push(nestUntilRefused(index));
}
console.log(`ok: deep nesting is refused, after: ${depths.join(", ")}`);
