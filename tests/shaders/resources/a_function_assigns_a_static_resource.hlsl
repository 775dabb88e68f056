//! texture 0 R32f = 1.0
//! texture 1 R32f = 2.0
Texture2D<float> day, night;
static Texture2D<float> sky;

void choose(bool dark) { if (dark) sky = night; else sky = day; }
float look() { return sky.Load(0); }
void fetch(out Texture2D<float> result) { result = sky; }

[numthreads(1, 1, 1)]
void main() {
    choose(B(true));
    show(look());  //= 2.0
    Texture2D<float> earlier;
    fetch(earlier);
    choose(B(false));
    show(look());           //= 1.0
    show(earlier.Load(0));  //= 2.0
}
