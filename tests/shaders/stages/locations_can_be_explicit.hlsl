//! vertex main
//! attribute 2 R32i = 1*3
//! attribute 5 R32i = 2*3
float4 main([[vk::location(5)]] int a : A, [[vk::location(2)]] int b : B) : SV_Position {
    show(int2(a, b));  //~ 2 1
    return 0;
}
