#pragma pack_matirx(row_major) //= warning: did you mean `pack_matrix`
#pragma warning(disable: implict-truncation) //= warning: did you mean `implicit-truncation`

[numthreads(1, 1, 1)]
void main() {}
