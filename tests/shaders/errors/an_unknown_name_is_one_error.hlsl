[numthreads(1, 1, 1)]
void main() {
    float a = gain * gain; //= error: cannot find `gain`
    a += gain;
    a += bias; //= error: cannot find `bias`
}
