//! pixel main
Texture2D scene;

float4 main(float4 at : SV_Position) : SV_Target {
    float4 sum = 0;
    for (int i = -1; i <= 1; i++) {
        sum += scene.Load(int3(at.xy, 0), int2(i, 0));
    }
    return sum + scene.Load(at.x, at.y);  //= error: has to be a constant
}
