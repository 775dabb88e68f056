//! pixel main
//! options relaxed-precision
//! lacks RelaxedPrecision
float main(float x : X) : SV_Target {
    min16float before = sqrt((min16float)x);
    float full = sqrt(x);
    min16float after = sqrt((min16float)x);
    return full;
}
