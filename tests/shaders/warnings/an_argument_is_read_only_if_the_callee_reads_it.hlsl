#pragma warning(error: uninitialized)
struct Pair { float low; float high; };

float ignores(float x) { return 1; }
float ignores_pair(Pair pair) { return 1; }
float overwrites(float x) { x = 2; return x; }
float passes_on(float x) { return ignores(x) + overwrites(x); }
float reads_two(float4 v) { return v.x + v.y; }
float reads(float x) { return x; }
float reads_through(float x) { return reads(x); }
void bump(inout float x) { x += 1; }
float reads_by_inout(float x) { bump(x); return x; }
float reads_high(Pair pair) { return pair.high; }
float drops(float x) { (void)x; return 1; }
float reads_if(float alpha[4], uint threshold) {
    if (threshold > 0) return alpha[0];
    return threshold == 0 ? 1 : alpha[1];
}
float reads_through_if(float alpha[4], uint level) { return reads_if(alpha, level - 1); }

[numthreads(1, 1, 1)]
void main() {
    float a, b, c;
    int converted;
    Pair pair;
    float4 v;
    v.xy = ignores(a) + overwrites(a) + passes_on(a) + ignores(converted) + ignores_pair(pair);
    reads_two(v);
    drops(a);
    float alpha[4];
    reads_if(alpha, 0);
    reads_through_if(alpha, 1);
    reads_through_if(alpha, 2);  //= error: `alpha` is read before it is written

    reads_through(b);   //= error: `b` is read before it is written
    reads_by_inout(c);  //= error: `c` is read before it is written
    reads_high(pair);   //= error: `pair` is read before it is written
    float4 w;
    w.xz = 1;
    reads_two(w);       //= error: `w.y` is read before it is written
}
