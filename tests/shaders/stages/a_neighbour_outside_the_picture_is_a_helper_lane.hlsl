//! options vulkan1.3
//! pixel main
//! target 1x1 Rg32f -> 0.0 1.0
float2 main() : SV_Target {
    float helps = IsHelperLane();
    return float2(helps, QuadReadAcrossX(helps));
}
