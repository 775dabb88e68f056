//! push 1.0 2.0 3.0 _ 4 5 6u
struct Push { float weights[3]; [[vk::offset(16)]] int2 offset; uint flags; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    show(push.weights[I(2)]);  //= 3.0
    show(push.offset);         //= 4 5
    show(push.flags);          //= 6u
}
