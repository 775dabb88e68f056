//! pixel main
struct Input {
    int4 position : SV_Position;  //= error: its scalars are `float`
    float primitive : SV_PrimitiveID;  //= error: its scalars are `uint`
    uint64_t sample_index : SV_SampleIndex;  //= error: its scalars are `uint`
    uint distance : SV_ClipDistance;  //= error: its scalars are `float`
    bool inner : SV_InnerCoverage;  //= error: its scalars are `uint`
    [[vk::builtin("HelperInvocation")]] int is_helper : HELPER;  //= error: its scalars are `bool`
    uint is_front : SV_IsFrontFace;
    float3 weights : SV_Barycentrics0;
    float3 same_weights : SV_Barycentrics1;  //= error: one variable to Vulkan
};

struct Output {
    float depth : SV_Depth;
    float nearer : SV_DepthLessEqual;  //= error: one variable to Vulkan
};

Output main(Input input) { return (Output)0; }
