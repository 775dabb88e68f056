//! The layout of a vertex buffer.

use indoc::formatdoc;

use crate::generate::text::Lines;
use crate::generate::vertex::Attribute;

/// The method `buffer_layout` of a vertex struct, or the attribute that wgpu has no format for.
pub(in crate::generate) fn vertex_input(attributes: &[Attribute]) -> Result<String, &Attribute> {
    let mut rows = Lines::default();
    for attribute @ Attribute { location, offset, .. } in attributes {
        let format = attribute.format.wgpu().ok_or(attribute)?;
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
