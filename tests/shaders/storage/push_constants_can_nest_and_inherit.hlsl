//! push 1 _ 2.0 3.0, 1u 4 5 _
struct Header { int id; };
struct Body : Header { float2 at; };
struct Push : Body { bool on; int steps[2]; };
[[vk::push_constant]] ConstantBuffer<Push> push;

int id(Header header) { return header.id; }

[numthreads(1, 1, 1)]
void main() {
    Push copy = push;
    show(id(copy));          //= 1
    show(push.steps[I(1)]);  //= 5
}
