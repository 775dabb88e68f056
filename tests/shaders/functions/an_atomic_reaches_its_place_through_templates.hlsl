//! storage 0 = 10 -> 14
RWStructuredBuffer<uint> cell;

template<class T> void bump(inout T place) { InterlockedAdd(place, 1); }
template<class T> void relay(inout T place) { bump(place); }
void count(inout uint place) { relay(place); }

[numthreads(4, 1, 1)]
void main() {
    count(cell[0]);
}
