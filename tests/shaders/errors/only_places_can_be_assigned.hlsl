cbuffer Block { float constant; };
StructuredBuffer<float> input;
void set(out float x) { x = 1; }

[numthreads(1, 1, 1)]
void main() {
    const float fixed = 1;
    float2 v = 0;
    fixed = 2;       //= error: not-assignable
    constant = 2;    //= error: cannot write to a uniform
    input[0] = 2;    //= error: not-assignable
    v.xx = 2;        //= error: not-assignable
    set(v.x + 1);    //= error:
}
