//! The layout of a vertex buffer.

use hlsl_core::reflect::Scalar;
use indoc::formatdoc;

use crate::generate::text::Lines;
use crate::generate::vertex::Attribute;

/// The method `buffer_layout` of a vertex struct, or the attribute that wgpu has no format for.
pub(in crate::generate) fn vertex_input(attributes: &[Attribute]) -> Result<String, &Attribute> {
    let mut rows = Lines::default();
    for attribute @ Attribute { location, offset, .. } in attributes {
        let format = vertex_format(attribute).ok_or(attribute)?;
        rows.push(formatdoc! {"
            ::wgpu::VertexAttribute {{
                format: ::wgpu::VertexFormat::{format},
                offset: {offset},
                shader_location: {location},
            }},
        "});
    }
    Ok(formatdoc! {"
        /// A vertex buffer of these.
        pub const fn buffer_layout(step_mode: ::wgpu::VertexStepMode) -> ::wgpu::VertexBufferLayout<'static> {{
            let attributes = &[
                {rows:8}
            ];
            ::wgpu::VertexBufferLayout {{ array_stride: Self::STRIDE as u64, step_mode, attributes }}
        }}
    "})
}

/// The variant of `wgpu::VertexFormat`.
fn vertex_format(attribute: &Attribute) -> Option<String> {
    let kind = match attribute.scalar {
        Scalar::I64 | Scalar::U64 => return None,
        Scalar::I16 | Scalar::U16 | Scalar::F16 if attribute.lanes == 3 => return None,
        Scalar::I16 | Scalar::I32 => "Sint",
        Scalar::Bool | Scalar::U16 | Scalar::U32 => "Uint",
        Scalar::F16 | Scalar::F32 | Scalar::F64 => "Float",
    };
    let bits = 8 * attribute.scalar.size();
    Some(match attribute.lanes {
        1 => format!("{kind}{bits}"),
        lanes => format!("{kind}{bits}x{lanes}"),
    })
}
