// Tokenises HLSL with VS Code's own engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const GRAMMAR = "syntaxes/hlsl.tmLanguage.json";

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner,
    createOnigString,
  })),
  loadGrammar: async () => parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR),
});

/** The texts of the tokens whose innermost scope starts with `scope`. */
async function tokens(source: string, scope: string): Promise<string[]> {
  const grammar = (await registry.loadGrammar("source.hlsl"))!;
  const found = [];
  let state = INITIAL;
  for (const line of source.split("\n")) {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    for (const token of result.tokens.filter((each) => each.scopes.at(-1)!.startsWith(scope))) {
      found.push(line.slice(token.startIndex, token.endIndex).trim());
    }
  }
  return found;
}

const CASES: [scope: string, source: string, expected: string[]][] = [
  ["storage.type", "float4x3 a; min16uint2 b; uint64_t c; float5 d; myfloat e;", ["float4x3", "min16uint2", "uint64_t"]],
  ["storage.type", "enum class Mode {}; cbuffer Frame {}; light.vector", ["enum class", "cbuffer"]],
  ["entity.name.type", "template<typename T> struct Box {}; namespace sky {}", ["T", "Box", "sky"]],
  ["support.type", "RWTexture2DArray<float> a; ByteAddressBuffer b; GBuffer c;", ["RWTexture2DArray", "ByteAddressBuffer"]],
  ["storage.modifier", "void f(in sample float2 uv) { float sample = line * point; }", ["in", "sample"]],
  ["constant.numeric", "0xFFu 1.5e-3f .5h 2. 1.#INF 7ull x2 1.xxx", ["0xFFu", "1.5e-3f", ".5h", "2.", "1.#INF", "7ull", "1"]],
  ["variable.other.member", "1.xxx + 0.5.rr + a[0].uv + b.Load(0)", ["xxx", "rr", "uv"]],
  ["entity.name.function", "if (f(x)) b.Load<uint2>(0) + float2(1, 2);", ["f", "Load"]],
  ["entity.other.attribute-name", '[shader("compute")] [WaveSize(32)]\n[[vk::binding(0)]] int a[N];', ["shader", "WaveSize", "vk::binding"]],
  ["entity.other.attribute-name", "if (a) [unroll] for (;;) m[i][j] = t[uint2(1, 2)] + f(x)[k];", ["unroll"]],
  ["support.variable.semantic", "float4 f(float2 uv : TEXCOORD0) : sv_target { return a ? B : C; }", ["TEXCOORD0", "sv_target"]],
  ["constant.language.register", "Texture2D t : register(t3, space1); float b0 : packoffset(c1.y);", ["t3", "space1", "c1"]],
  ["string", '#include <noise/a.h>\n#include "lib\\new.h"\nif (a < b && c > d) {}', ["<noise/a.h>", '"lib\\new.h"']],
  ["keyword.control", "  # if defined(A)\n#error don't return\nreturn;", ["# if", "defined", "#error", "return"]],
  ["keyword.operator", "#define JOIN(a, b) \\\n  a ## b\nc ## d", ["##"]],
  ["storage.type", "// int \\\nfloat\n/* bool\nhalf */ uint", ["uint"]],
  ["storage.type", '"int \\" bool" float "unclosed half\nuint', ["float", "uint"]],
];

for (const [scope, source, expected] of CASES) {
  test(`${scope} in ${JSON.stringify(source)}`, async () => assert.deepEqual(await tokens(source, scope), expected));
}
