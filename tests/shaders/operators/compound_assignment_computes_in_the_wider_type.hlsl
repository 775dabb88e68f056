[numthreads(1, 1, 1)]
void main() {
    int whole = I(7);
    whole *= 0.5;
    show(whole);  //= 3
    whole += F(-0.5);
    show(whole);  //= 2
    uint count = U(10);
    count /= F(-2) * -2;
    show(count);  //= 2u
    bool flag = B(true);
    flag &= I(2);
    show(flag);  //= false
    flag |= 2;
    show(flag);  //= true
    int narrow = I(-8);
    narrow >>= U(1);
    show(narrow);  //= -4
    float3 v = F(7);
    v.zx %= int2(4, 5);
    show(v);  //= 2.0 7.0 3.0
}
