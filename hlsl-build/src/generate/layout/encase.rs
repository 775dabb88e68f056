//! encase's traits, by which Bevy takes a type as a buffer's contents. They copy its bytes as they are.

use indoc::formatdoc;

use super::Types;
use crate::With;

/// The alignment of a `vec4f`, which is the most that WGSL asks for.
const LARGEST_ALIGNMENT: u32 = 16;

impl Types<'_, '_> {
    /// The traits for the type `name`, if they are asked for. encase has no types without bytes.
    pub(super) fn encase_impls(&self, name: &str, size: u32) -> String {
        if !self.definitions.is_with(With::Encase) || size == 0 {
            return String::new();
        }
        // encase rounds a stride up to the alignment, and an element has its padding already.
        let alignment = LARGEST_ALIGNMENT.min(1 << size.trailing_zeros());
        formatdoc! {"
            impl ::encase::ShaderType for {name} {{
                type ExtraMetadata = ();
                const METADATA: ::encase::private::Metadata<()> =
                    ::encase::private::Metadata::from_alignment_and_size({alignment}, {size});
            }}
            impl ::encase::ShaderSize for {name} {{}}
            impl ::encase::internal::WriteInto for {name} {{
                fn write_into<B: ::encase::internal::BufferMut>(&self, writer: &mut ::encase::internal::Writer<B>) {{
                    writer.write_slice(unsafe {{ &*(self as *const Self as *const [u8; {size}]) }});
                }}
            }}
            impl ::encase::internal::ReadFrom for {name} {{
                fn read_from<B: ::encase::internal::BufferRef>(&mut self, reader: &mut ::encase::internal::Reader<B>) {{
                    reader.read_slice(unsafe {{ &mut *(self as *mut Self as *mut [u8; {size}]) }});
                }}
            }}
            impl ::encase::internal::CreateFrom for {name} {{
                fn create_from<B: ::encase::internal::BufferRef>(reader: &mut ::encase::internal::Reader<B>) -> Self {{
                    let mut value = <Self as ::core::default::Default>::default();
                    ::encase::internal::ReadFrom::read_from(&mut value, reader);
                    value
                }}
            }}
        "}
    }
}
