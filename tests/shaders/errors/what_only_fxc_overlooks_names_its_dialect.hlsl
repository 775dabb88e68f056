cbuffer Placed : packoffset(c0) { float a; };  //= error: `packoffset` on a buffer itself
cbuffer Staged : register(ps, b1) { float b; };  //= error: a profile in a buffer's register
void twice(out out float value) { value = 0; }  //= error: stated twice

[numthreads(1, 1, 1)]
void main() {
}
