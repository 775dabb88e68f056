namespace noise { float value() { return 1; } }
enum class Mode { Fast };
cbuffer Frame { float time; };

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < 2; i++) {}
    i++; //= error: only in its own block or loop
    value(); //= error: called `noise::value` from here
    Mode mode = Fast; //= error: called `Mode::Fast` from here
    float now = Frame.time; //= error: names a buffer
    later(); //= error: after its use
    Light light; //= error: after its use
}

void later() {}
struct Light { float power; };
