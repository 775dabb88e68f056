//! vertex main
#pragma warning(error: unwritten-output)
struct Output {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

bool trace(float t, out float distance) {  //= error: `distance` is not written on every path
    if (t < 0) return true;
    distance = t;
    return true;
}

void split(float t, out float parts[2], out float2 both) {
    for (int i = 0; i < 2; i++) parts[i] = t;
    sincos(t, both.x, both.y);
}

Output main(float t : TIME) {
    Output output;  //= error: `output.uv.y` is not written
    float parts[2];
    split(t, parts, output.position.xy);
    output.position.zw = trace(t, output.uv.x);
    return output;
}
