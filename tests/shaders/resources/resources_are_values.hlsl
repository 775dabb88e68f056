//! texture 0 R32f = 1.0
//! texture 1 R32f = 2.0
//! sampler 2
Texture2D<float> first, second;
SamplerState nearest;
struct Map {
    Texture2D<float> image;
    SamplerState state;
    float scale;
    float read() { return image.SampleLevel(state, 0.5, 0) * scale; }
};
static Texture2D<float> current = second;

Map make(Texture2D<float> image) { Map map = { image, nearest, F(10) }; return map; }
void choose(out Texture2D<float> image) { image = first; }

[numthreads(1, 1, 1)]
void main() {
    Map maps[2] = { make(first), make(current) };
    show(float2(maps[0].read(), maps[1].read()));  //= 10.0 20.0
    choose(current);
    show(make(current).read());                    //= 10.0
}
