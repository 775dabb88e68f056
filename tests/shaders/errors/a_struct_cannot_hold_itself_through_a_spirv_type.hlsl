struct Node {
    vk::SpirvOpaqueType<28, Node, vk::integral_constant<uint, 2> > children;  //= error: `Node` is not defined yet
    int value;
};

[numthreads(1, 1, 1)]
void main() {}
