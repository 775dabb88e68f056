//! texture 0 2x1 R32f = 1.0 2.0
//! texture 1 2x1 R32f = 3.0 4.0
//! sampler 2
//! sampler 3 wrap
Texture2D<float> grass, rock;
SamplerState clamped, wrapped;
struct Layer { Texture2D<float> map; SamplerState filter; float gain; };

Layer layer(int kind) {
    Layer chosen = { grass, clamped, 1 };
    switch (kind) {
        case 1: chosen.map = rock;
        case 2: chosen.filter = wrapped; chosen.gain = 10; break;
        case 3: chosen.map = rock; return chosen;
    }
    return chosen;
}

[numthreads(1, 1, 1)]
void main() {
    for (int kind = I(0); kind < 4; ++kind) {
        Layer each = layer(kind);
        show(each.gain * each.map.SampleLevel(each.filter, 1.25, 0));  //= 2.0 30.0 10.0 4.0
    }
}
