//! pixel main
uint never_called() { return GetRenderTargetSampleCount(); }

float4 main() : SV_Target {
    return GetRenderTargetSampleCount();  //= error: GetRenderTargetSampleCount
}
