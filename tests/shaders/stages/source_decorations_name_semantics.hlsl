//! options source-decorations
//! vertex main
//! has OpExtension "SPV_GOOGLE_hlsl_functionality1"
//! has UserSemantic "Position"
//! has UserSemantic "TexCoord3"
//! has UserSemantic "TexCoord4"
//! has UserSemantic "SV_Position"
struct Pair { float2 first; float2 second; };

float4 main(float4 position : Position, Pair pair : TexCoord3) : SV_Position {
    return position + float4(pair.first, pair.second);
}
