//! library
//! options vulkan1.3
[[vk::ext_instruction(61)]] int load([[vk::ext_reference]] int place);
void clear(groupshared int cell) { cell = 0; }
groupshared int cells[2];

[shader("compute")] [numthreads(1, 1, 1)]
void work() {
    int local = 0;
    clear(cells[1]);
    clear(local);  //= error: in `groupshared` memory
    load(local + 1);  //= error: has to be a variable
}

[shader("raygeneration")]
void generate() {
    float4 colour = 0;
    CallShader(0, colour);  //= error: is a struct
}

[shader("pixel")]
float4 paint(float4 colour : COLOR) : SV_Target {
    return GetAttributeAtVertex(colour, 0);  //= error: only a `nointerpolation` input
}
