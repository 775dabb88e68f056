//! hull main
struct Factors { float edges[2] : SV_TessFactor; };

Factors constants() { return (Factors)1; }

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("constants")]
float main() : SIZE {  //= error: the other half of its hull shader
    return constants().edges[0];
}
