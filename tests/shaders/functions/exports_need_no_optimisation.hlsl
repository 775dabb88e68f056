//! library
//! options universal1.5 unoptimized
//! wgpu-refuses wgpu links no modules
//! has LinkageAttributes "step_on" Export
//! has OpStore %position
static float speed = 1;

export float step_on(inout float2 position, out bool has_left) {
    for (int i = 0; i < 3; i++) position += speed++;
    has_left = position.x > 1;
    return speed;
}
