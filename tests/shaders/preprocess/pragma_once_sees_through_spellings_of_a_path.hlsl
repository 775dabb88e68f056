#include "include/answer.hlsli"
#include "include\answer.hlsli"
#include "./include/../include/answer.hlsli"

[numthreads(1, 1, 1)]
void main() {
    show(answer());  //= 42
}
