//! pixel main
float4 main() : SV_Traget {  //= error: did you mean `SV_TARGET`?
    return 0;
}
