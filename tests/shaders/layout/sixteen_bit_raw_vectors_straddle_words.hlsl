//! options 16bit
//! storage 0 = 1us 2us 3us 4us 5us 6us 7us 8us -> 1us 2us 3us 4us 3us 4us 5us 8us
RWByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main() {
    uint16_t3 three = bytes.Load<uint16_t3>(U(2));
    show(three);  //= 2us 3us 4us
    bytes.Store<uint16_t3>(U(8), three + 1);
    show(bytes.Load<int16_t2>(U(10)));  //= 4s 5s
}
