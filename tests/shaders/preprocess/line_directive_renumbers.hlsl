int before() { return __LINE__; }
int spli\
ced() { return __LINE__; }
int after();

[numthreads(1, 1, 1)]
void main() {
    show(int3(before(), spliced(), after()));  //= 1 3 501
}
#line 500 "elsewhere.hlsl"

int after() { return __LINE__; }
