//! options legacy
//! texture 0 Rgba32f = 1.0 2.0 3.0 4.0
struct Texel { float height; float3 normal; };
Texture2D<Texel> terrain;

[numthreads(1, 1, 1)]
void main() {
    show(terrain.Load(int3(0, 0, 0)).normal);  //= 2.0 3.0 4.0
}
