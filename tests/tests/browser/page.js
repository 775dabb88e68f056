// Compiles each of `jobs` on WebGPU, runs those that have an input, and logs one answer for each.

function answer(text) {
  console.log(`@answer ${encodeURIComponent(text)}@`);
}

async function run(device, module, { input, outputWords, scratchWords }) {
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const sizes = [input.length, outputWords, scratchWords];
  const buffers = sizes.map((words) => device.createBuffer({ size: 4 * words, usage: STORAGE | COPY_SRC | COPY_DST }));
  device.queue.writeBuffer(buffers[0], 0, new Uint32Array(input));

  const types = ["read-only-storage", "storage", "storage"];
  const layout = device.createBindGroupLayout({
    entries: types.map((type, binding) => ({ binding, visibility: GPUShaderStage.COMPUTE, buffer: { type } })),
  });
  const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
  const pipeline = await device.createComputePipelineAsync({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module },
  });

  const readable = device.createBuffer({ size: 4 * outputWords, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  encoder.copyBufferToBuffer(buffers[1], 0, readable, 0, readable.size);
  device.queue.submit([encoder.finish()]);
  await readable.mapAsync(GPUMapMode.READ);
  return `[${new Uint32Array(readable.getMappedRange()).join(", ")}]`;
}

async function outcome(device, job) {
  const module = device.createShaderModule({ code: job.code });
  const { messages } = await module.getCompilationInfo();
  const error = messages.find((message) => message.type == "error");
  if (error) {
    return `line ${error.lineNum}: ${error.message}`;
  }
  return job.input ? run(device, module, job) : "loads";
}

async function main() {
  const adapter = await navigator.gpu.requestAdapter();
  const requiredFeatures = [...adapter.features].filter((name) => !name.startsWith("chromium"));
  const requiredLimits = { maxComputeWorkgroupStorageSize: adapter.limits.maxComputeWorkgroupStorageSize };
  const device = await adapter.requestDevice({ requiredFeatures, requiredLimits });
  for (const job of jobs) {
    device.pushErrorScope("validation");
    answer(await outcome(device, job).catch(String));
    await device.popErrorScope();
  }
}

main().catch((error) => answer(String(error))).finally(() => console.log("@end@"));
