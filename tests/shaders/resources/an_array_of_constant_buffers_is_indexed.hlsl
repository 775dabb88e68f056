//! uniform 0 = 1.0 2.0 _ _
//! uniform 0 = 3.0 4.0 _ _
//! wgpu-refuses no arrays of constant buffers
struct Range { float low, high; float width() { return high * 10 - low; } };
ConstantBuffer<Range> ranges[2];

float low(Range range) { return range.low; }
float high(ConstantBuffer<Range> range) { return range.high; }

[numthreads(1, 1, 1)]
void main() {
    show(ranges[I(1)].width());  //= 37.0
    show(low(ranges[I(1)]));     //= 3.0
    show(high(ranges[0]));       //= 2.0
    Range copy = ranges[0];
    copy.low += 5;
    show(copy.width());  //= 14.0
}
