//! storage 0 = 1.0 2.0 3.0 4.0 5
//! storage 1 = 6u
tbuffer Block { float4 colour; int index; };
struct Settings { uint flags; };
TextureBuffer<Settings> settings;

[numthreads(1, 1, 1)]
void main() {
    show(colour.w + index + settings.flags);  //= 15.0
}
