//! storage 0 = 1.5 2.5
//! texture 1 R32i = 7
ByteAddressBuffer bytes;
Texture2D<int> image;

struct Reader {
    ByteAddressBuffer source;
    uint at;
    template <typename T> T next() { T value = source.Load<T>(at); at += sizeof(T); return value; }
};
template <typename T> T corner(Texture2D<T> map) { return map[uint2(0, 0)]; }
template <typename T, uint N> T last(T values[N]) { return values[N - 1]; }
template <typename R, typename T> T read(inout R reader) { return reader.template next<T>(); }
template <typename F> int apply(F function, int value) { return function(value); }
struct Scale { int by; int operator()(int value) { return by * value; } };

[numthreads(1, 1, 1)]
void main() {
    Reader reader = { bytes, 0 };
    show(reader.next<float>());         //= 1.5
    show(read<Reader, float>(reader));  //= 2.5
    show(corner(image));                //= 7
    uint values[3] = { 1, 2, U(3) };
    show(last(values));  //= 3u
    Scale triple = { 3 };
    show(apply(triple, I(4)));  //= 12
}
