[numthreads(1, 1, 1)]
void main() {
    float nan = asfloat(U(0x7fc00000));
    float2x2 m = { nan, 1, 0, nan };
    show(m != m);                      //= true false, false true
    show((bool2x2)m);                  //= true true, false true
    show(!(nan < 1) && !(nan >= 1));   //= true
    show((double)nan != (double)nan);  //= true
    show(any(nan.xx) && all(nan.xx));  //= true
    show(!nan);                        //= false
    if (nan) show(1);                  //= 1
    show(nan > 0 ? 1 : 2);             //= 2
    show(saturate(nan));               //= 0.0
}
