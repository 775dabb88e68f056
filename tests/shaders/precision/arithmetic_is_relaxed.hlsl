//! pixel main
//! options relaxed-precision
//! has RelaxedPrecision
float main(float x : X) : SV_Target {
    return sqrt((min16float)x);
}
