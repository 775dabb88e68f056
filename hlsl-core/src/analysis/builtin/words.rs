//! Keywords, semantics and attributes, with what each means.

/// The keywords that completion offers.
pub const KEYWORDS: &str = "break case cbuffer centroid class column_major const continue default discard do else enum \
export false for globallycoherent groupshared if in inline inout interface linear namespace nointerpolation noperspective \
out precise return row_major sizeof snorm static struct switch tbuffer template this true typedef typename uniform unorm \
using while";

/// The members of built-in types that are not in the table of methods.
pub const MEMBERS: [&str; 9] =
    ["Get", "Length", "mips", "sample", "Origin", "Direction", "TMin", "TMax", "barycentrics"];

/// The semantics that mean nothing to the pipeline, but that most shaders have.
pub const CUSTOMARY_SEMANTICS: &str = "POSITION NORMAL TANGENT BINORMAL COLOR TEXCOORD BLENDINDICES BLENDWEIGHT";

/// The system values, as they are usually spelled.
pub const SEMANTICS: &[(&str, &str)] = &[
    (
        "SV_Position",
        "A vertex's position in clip space. In a pixel shader, the pixel's centre in pixels, and its depth.",
    ),
    ("SV_Target", "The colour for the attachment with this index."),
    ("SV_DispatchThreadID", "The invocation's position in the whole dispatch."),
    ("SV_GroupID", "The workgroup's position in the dispatch."),
    ("SV_GroupThreadID", "The invocation's position in its workgroup."),
    ("SV_GroupIndex", "The invocation's position in its workgroup as one number, in which x counts fastest."),
    ("SV_VertexID", "The vertex's index. In Vulkan it includes the draw's first vertex."),
    ("SV_InstanceID", "The instance's index. In Vulkan it includes the draw's first instance."),
    ("SV_StartVertexLocation", "The draw's first vertex, or the offset that it adds to indices."),
    ("SV_StartInstanceLocation", "The draw's first instance."),
    ("SV_ClipDistance", "Distances to planes. What has a negative one is clipped."),
    ("SV_CullDistance", "Distances to planes. A primitive is dropped if one is negative at all its vertices."),
    ("SV_Depth", "The depth to test and write in place of the rasterizer's."),
    ("SV_DepthGreaterEqual", "A depth that is promised to be no less than the rasterizer's, which keeps early tests."),
    ("SV_DepthLessEqual", "A depth that is promised to be no more than the rasterizer's, which keeps early tests."),
    ("SV_StencilRef", "The reference value of this pixel's stencil test."),
    ("SV_Coverage", "One bit for each sample that is covered, or that is to be written."),
    ("SV_InnerCoverage", "Whether the primitive covers the whole pixel, under conservative rasterization."),
    ("SV_IsFrontFace", "Whether the triangle faces the viewer."),
    ("SV_SampleIndex", "The sample that is being shaded. Reading it runs the shader once for each."),
    ("SV_Barycentrics", "The weight of each of the triangle's vertices at this pixel."),
    ("SV_ShadingRate", "The size of the block of pixels that one invocation shades."),
    ("SV_CullPrimitive", "Whether to drop this primitive of a mesh."),
    ("SV_PrimitiveID", "The primitive's index in its instance."),
    ("SV_RenderTargetArrayIndex", "The layer of the attachments that the primitive is drawn to."),
    ("SV_ViewportArrayIndex", "The viewport that the primitive is drawn to."),
    ("SV_ViewID", "The view that is being drawn, in a pass with several."),
    ("SV_OutputControlPointID", "The control point that this invocation of a hull shader makes."),
    ("SV_GSInstanceID", "Which of the geometry shader's invocations for one primitive this is."),
    ("SV_DomainLocation", "Where in its patch the tessellator has put the vertex."),
    ("SV_TessFactor", "Into how many pieces each edge of the patch is cut."),
    ("SV_InsideTessFactor", "Into how many pieces the inside of the patch is cut."),
];

const ATTRIBUTES: &[(&str, &str)] = &[
    ("unroll", "Asks for the loop to be unrolled."),
    ("loop", "Asks for the loop to stay a loop."),
    ("branch", "Asks for only the chosen side to run."),
    ("flatten", "Asks for both sides to run, and the results to be chosen afterwards."),
    ("shader", "Makes the function an entry point of this stage."),
    ("numthreads", "The invocations of a workgroup along x, y and z."),
    ("wavesize", "The lanes of a wave that the shader needs: one number, or the least, the most and the preferred."),
    ("earlydepthstencil", "Tests and writes depth and stencil before the pixel shader runs."),
    ("maxvertexcount", "The most vertices that one invocation of the geometry shader emits."),
    ("instance", "How often the geometry shader runs for each primitive."),
    ("domain", "What is tessellated: `tri`, `quad` or `isoline`."),
    ("partitioning", "How tessellation factors are rounded: `integer`, `fractional_even` or `fractional_odd`."),
    ("outputtopology", "The primitives that the tessellator or the mesh shader makes."),
    ("outputcontrolpoints", "The control points of each patch that the hull shader makes."),
    ("patchconstantfunc", "The function that runs once for each patch, and gives its tessellation factors."),
    ("test", "Makes the function a test that runs on the CPU."),
    ("binding", "The resource's binding, and then its descriptor set, which is 0 if it is left out."),
    ("counter_binding", "The binding of the buffer's counter."),
    ("location", "The location of a stage's input or output."),
    ("index", "Which of the two sources of dual-source blending the output is."),
    ("offset", "The member's offset in bytes."),
    ("builtin", "Makes the variable one of Vulkan's built-ins that no semantic stands for."),
    ("push_constant", "Takes the contents from push constants, with no descriptor."),
    ("shader_record_ext", "Takes the contents from the shader's record in the binding table."),
    ("constant_id", "Makes the constant a specialization constant with this id."),
    ("input_attachment_index", "Which of the subpass's input attachments it reads."),
    ("image_format", "The format of the storage image's texels."),
    ("combinedImageSampler", "Joins a texture and a sampler with one binding into one descriptor."),
];

/// What a semantic means, with or without its index. Empty for one of the user's own.
pub fn semantic(spelling: &str) -> &'static str {
    look_up(SEMANTICS, spelling.trim_end_matches(|last: char| last.is_ascii_digit()))
}

/// What an attribute means. Empty for a rare one.
pub fn attribute(name: &str) -> &'static str {
    look_up(ATTRIBUTES, name)
}

fn look_up(table: &[(&str, &'static str)], name: &str) -> &'static str {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map_or("", |&(_, description)| description)
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_is_described_exists() {
        for (name, _) in super::SEMANTICS {
            assert!(crate::interface::is_known_system_value(&name.to_uppercase()), "{name}");
        }
        for (name, _) in super::ATTRIBUTES {
            assert!(super::super::attribute(name).is_some(), "{name}");
        }
    }
}
