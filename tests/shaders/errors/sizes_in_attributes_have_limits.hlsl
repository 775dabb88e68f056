[outputcontrolpoints(33)] void many_points() {}  //= error: from 1 to 32
[outputcontrolpoints(0)] void no_points() {}  //= error: from 1 to 32
[WaveSize(16, 0)] void no_maximum() {}  //= error: a power of two

[numthreads(32, 32, 2)]
void main() {}  //= error: the most is 1024
