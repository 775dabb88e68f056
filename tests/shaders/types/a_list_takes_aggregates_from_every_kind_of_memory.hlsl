//! uniform 0 = 1 _*3 2 _*3, 1.0 3.0 _ _ 2.0 4.0 _ _, 5u _*3
//! storage 1 = 6 7
struct Source { int steps[2]; float2x2 turn; bool on; };
struct Pair { int first, second; };
ConstantBuffer<Source> source;
ByteAddressBuffer bytes;
groupshared Pair tile;

[numthreads(1, 1, 1)]
void main() {
    tile = bytes.Load<Pair>(0);
    int all[] = { source.steps, source.turn, source.on, tile };
    for (int i = 0; i < 9; ++i) show(all[i]);  //= 1 2, 1 2 3 4, 1, 6 7
    Source copy = source;
    float flat[7] = (float[7])copy;
    show(flat[I(3)]);  //= 2.0
}
