float first() { return 1 + ; }    //= error: syntax
float second() { return (2; }     //= error: syntax

[numthreads(1, 1, 1)]
void main() {
}
