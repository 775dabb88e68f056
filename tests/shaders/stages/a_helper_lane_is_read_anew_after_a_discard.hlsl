// It is not run, because Mesa 22's lavapipe crashes on the volatile built-in.
//! options vulkan1.3
//! pixel main
//! has BuiltIn HelperInvocation
//! has OpDecorate ... Volatile
//! wgpu-refuses no way to take this system value
float main(float x : X) : SV_Target {
    if (x < 1) discard;
    return ddx((float)IsHelperLane());
}
