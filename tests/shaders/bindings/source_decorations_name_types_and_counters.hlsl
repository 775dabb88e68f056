//! options source-decorations
//! has OpExtension "SPV_GOOGLE_user_type"
//! has UserTypeGOOGLE "cbuffer"
//! has UserTypeGOOGLE "constantbuffer:<Light>"
//! has UserTypeGOOGLE "rwtexture2d:<float4>"
//! has UserTypeGOOGLE "byteaddressbuffer"
//! has UserTypeGOOGLE "appendstructuredbuffer:<float>"
//! has OpDecorateId ... CounterBuffer
//! lacks UserTypeGOOGLE "texture3d
struct Light { float power; };
cbuffer Frame { float time; };
ConstantBuffer<Light> light;
RWTexture2D<float4> picture;
ByteAddressBuffer bytes;
AppendStructuredBuffer<float> list;
Texture3D unused;

[numthreads(1, 1, 1)]
void main() {
    picture[uint2(0, 0)] = time * light.power;
    list.Append(bytes.Load<float>(0));
}
