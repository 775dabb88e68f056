//! pixel main
//! target R32f -> 1.0
//! target Rg32i -> -2 3
//! target R32ui -> 4u
//! depth -> 0.75
struct Output { uint third : SV_Target2; float depth : SV_Depth; float first : SV_TARGET; };

Output main(out int2 second : sv_target1) {
    second = int2(-2, 3);
    Output output = { 4, 0.75, 1 };
    return output;
}
