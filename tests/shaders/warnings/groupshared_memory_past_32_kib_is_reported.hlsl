groupshared float4 tile[2048];
groupshared uint flag;
groupshared float unused[4096];

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {  //= warning: uses 32772 bytes
    tile[id] = flag;
}
