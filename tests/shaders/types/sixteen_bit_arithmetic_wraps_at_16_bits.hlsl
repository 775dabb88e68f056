//! options 16bit vulkan1.1
[numthreads(1, 1, 1)]
void main() {
    uint16_t u = U(65535);
    int16_t s = I(32767);
    u += 2;
    s += 1;
    show(u);                          //= 1us
    show(s);                          //= -32768s
    show((int)s);                     //= -32768
    show(u << (uint16_t)U(17));       //= 2us
    half h = F(2049);
    show(asuint16(h));                //= 0x6800us
    show(half2(h, 1) * (half)0.5);    //= 1024.0h 0.5h
    show(asuint16((half)F(1)));       //= 0x3c00us
    show(asfloat16((uint16_t)U(0xc000)));  //= -2.0h
}
