#include "no_such_file.hlsli"  //= error: no_such_file.hlsli

[numthreads(1, 1, 1)]
void main() {
}
