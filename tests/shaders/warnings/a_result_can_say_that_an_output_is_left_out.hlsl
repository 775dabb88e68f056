#pragma warning(error: unwritten-output)
enum Outcome { Missed, Blocked, Hit };

bool fails_early(float t, out float x) {
    if (t < 0) return false;
    x = t;
    if (t > 9) return false;
    return true;
}

bool is_culled(float t, out float x) {
    if (t < 0) return true;
    x = t;
    return false;
}

bool keeps_a_flag(float t, out float x) {
    bool found = false;
    if (t > 0) { x = t; found = true; }
    return found;
}

Outcome names_the_reason(float t, out float x) {
    if (t < 0) return Missed;
    if (t > 9) return Blocked;
    x = t;
    return Hit;
}

float gives_a_sentinel(float t, out float x) {
    if (t < 0) return -1;
    x = t;
    return t * 2;
}

bool forgets_one(float t, out float x, out float y) {  //= error: `y` is not written
    if (t < 0) return false;
    x = t;
    return true;
}

bool succeeds_without_it(float t, out float x) {  //= error: `x` is not written on every path
    if (t < 0) return false;
    if (t > 1) x = t;
    return true;
}

float3 gives_data(float t, out float x) {  //= error: `x` is not written on every path
    if (t < 0) return 0;
    x = t;
    return t;
}

void says_nothing(float t, out float x) {  //= error: `x` is not written on every path
    if (t > 0) x = t;
}

[numthreads(1, 1, 1)]
void main(uint t : SV_GroupIndex) {
    float x, y;
    fails_early(t, x);
    is_culled(t, x);
    keeps_a_flag(t, x);
    names_the_reason(t, x);
    gives_a_sentinel(t, x);
    forgets_one(t, x, y);
    succeeds_without_it(t, x);
    gives_data(t, x);
    says_nothing(t, x);
}
