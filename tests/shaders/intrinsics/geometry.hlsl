[numthreads(1, 1, 1)]
void main() {
    float3 a = float3(F(1), 2, 2), b = float3(0, F(3), 4);
    show(dot(a, b));                        //= 14.0
    show(dot(int2(I(2), -3), int2(4, 5)));  //= -7
    show(dot(F(2), F(3)));                  //= 6.0
    show(cross(a, b));                      //= 2.0 -4.0 3.0
    show(float3(length(a), length(F(-2)), distance(a, a + b)));  //= ~3.0 ~2.0 ~5.0
    show(normalize(b));                     //= ~0.0 ~0.6 ~0.8
    float2 up = float2(0, F(1)), ray = float2(0.6, F(-0.8));
    show(reflect(ray, up));                 //= ~0.6 ~0.8
    show(refract(ray, up, 0.5));            //= ~0.3 ~-0.95394
    show(refract(ray, up, 2));              //= 0.0 0.0
    show(faceforward(up, ray, up));         //= 0.0 1.0
    show(faceforward(up, -ray, up));        //= 0.0 -1.0
}
