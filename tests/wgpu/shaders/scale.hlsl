// The shader's own names come before ours, and `filter` is reserved in WGSL.
struct Pass { float factor; };
static const uint WGPU_FEATURES = 7;

[[vk::push_constant]] Pass settings;
RWStructuredBuffer<float> data;

[numthreads(2, 1, 1)]
void filter(uint id : SV_DispatchThreadID) { data[id] *= settings.factor; }
