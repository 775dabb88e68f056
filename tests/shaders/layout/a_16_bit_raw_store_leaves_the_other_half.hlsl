//! options 16bit vulkan1.1
//! storage 0 = 9us*6 -> 9us 100us 101us 102us 103us 9us
RWByteAddressBuffer output;

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
    output.Store<uint16_t>(2 + 2 * index, (uint16_t)(100 + index));
}
