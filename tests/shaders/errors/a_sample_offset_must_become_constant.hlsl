Texture2D image;
SamplerState state;
RWStructuredBuffer<int> data;

[numthreads(1, 1, 1)]
void main() {
    data[0] = image.SampleLevel(state, 0, 0, data[0]).x;  //= error: constant
}
