#define TEXT(x) #x
#include TEXT(include/answer.hlsli)

[numthreads(1, 1, 1)]
void main() {
    show(answer());  //= 42
}
