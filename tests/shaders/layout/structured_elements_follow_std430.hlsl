//! storage 0 = _*8, 1.0 2.0 3.0 4.0 5.0 6.0 _ _
//! storage 1 = _*4, 7.0 8.0 9.0 _
struct Element { float3 a; float b; float list[2]; };
StructuredBuffer<Element> elements;
StructuredBuffer<float3> triples;

[numthreads(1, 1, 1)]
void main() {
    Element e = elements[1];
    show(float4(e.a, e.b));            //= 1.0 2.0 3.0 4.0
    show(float2(e.list[0], e.list[1]));  //= 5.0 6.0
    show(triples.Load(1));             //= 7.0 8.0 9.0
    uint count, stride;
    elements.GetDimensions(count, stride);
    show(uint2(count, stride));        //= 2u 32u
}
