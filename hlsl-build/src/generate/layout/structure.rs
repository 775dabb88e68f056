//! Writes a struct: fields at given offsets, with explicit padding and an assertion of each offset.

use hlsl_core::collect::CollectVec;
use hlsl_core::sort;
use hlsl_core::{Code, Diagnostic};
use indoc::formatdoc;

use super::conversion::{self, Conversion};
use super::derive::Deriver;
use super::{Bounds, Field, RustType, StructLayout, Types, bitfield, measure, traits};
use crate::With;
use crate::digest::digest;
use crate::generate::definitions::Definition;
use crate::generate::names::{Scope, word};
use crate::generate::text::{Lines, doc};
use crate::generate::{Result, literal};

/// The methods that a struct has or gets from its traits. A bitfield's accessor gives way to them.
const METHODS: &[&str] = &["BINDING", "SET", "as_bytes", "as_bytes_mut", "clone", "default", "eq", "fmt", "initial"];

/// The most terms in one expression. rustc's stack grows with their number.
const MOST_TERMS: usize = 32;

/// A field, and its identifier.
struct NamedField<'a> {
    field: &'a Field<'a>,
    name: String,
}

impl NamedField<'_> {
    fn shares_scalar_with(&self, other: &Self) -> bool {
        self.field.offset == other.field.offset && self.field.bits.is_some() && other.field.bits.is_some()
    }
}

/// A member that `Debug` shows and `PartialEq` compares.
struct VisibleMember {
    name: String,
    /// The field or the call that reads it.
    access: String,
}

/// The parts of a struct's code, as its fields are added in the order of their offsets.
struct StructWriter<'a> {
    layout: &'a StructLayout<'a>,
    field_names: Scope,
    method_names: Scope,
    /// The offset after the last field.
    end: u32,
    has_hidden_fields: bool,
    fields: Lines,
    assertions: Vec<String>,
    members: Vec<VisibleMember>,
    methods: Lines,
    /// The fields of the value of `initial()`.
    initializers: Lines,
    /// The fields of the value of `default()` that are not zero.
    defaults: Lines,
    /// The attribute of a field that is padding.
    padding_attribute: String,
    /// All that makes the struct this type. What the options add to every type is left out, so that a library's
    /// struct can stand in for it.
    identity: Lines,
}

impl Types<'_, '_> {
    /// Defines the struct, and the types of its fields.
    pub(in crate::generate) fn define_struct(&mut self, layout: &StructLayout<'_>) -> Result<Definition> {
        let mut writer = StructWriter::new(layout, self);
        let fields = writer.name_and_sort_fields();
        // A group is one field, or the bitfields of one scalar.
        let groups = fields.chunk_by(NamedField::shares_scalar_with).collect_vec();
        for (index, group) in groups.iter().enumerate() {
            let field = group[0].field;
            let next = groups.get(index + 1).map(|next| next[0].field);
            let space = next.map_or(layout.size, |next| next.offset).saturating_sub(field.offset);
            let bounds = Bounds { size: layout.size, align: layout.align }.inner(field.offset, space);
            writer.pad_to(field.offset);
            let ty = match field.bits {
                Some(_) => writer.add_bitfields(group, bounds, self),
                None => writer.add_field(&group[0], bounds, self)?,
            };
            if ty.size > space {
                return Err(overlap(layout, field, next));
            }
            writer.end += ty.size;
        }
        writer.pad_to(layout.size);

        let digest = digest(format!("{}\n{}\n{}", writer.identity, writer.initializers, writer.defaults));
        let mut code = self.with_derives(&writer.finish(), Deriver::Struct);
        code.push(self.pod(&layout.name));
        code.push(self.encase_impls(&layout.name, layout.size));
        Ok(self.definitions.define_by(&layout.name, &digest, || code.to_string()))
    }
}

fn overlap(layout: &StructLayout<'_>, field: &Field<'_>, next: Option<&Field<'_>>) -> Box<Diagnostic> {
    let other = next.map_or("the end of its struct".to_owned(), |next| format!("`{}`", next.name));
    let message = format!("`{}` overlaps {other}, which no Rust struct can express", field.name);
    Box::new(Diagnostic::new(Code::Layout, message, Some(layout.declared_at.clone())))
}

impl<'a> StructWriter<'a> {
    fn new(layout: &'a StructLayout<'a>, types: &mut Types<'_, '_>) -> Self {
        let StructLayout { name, size, comment, summary, items, .. } = layout;
        // Structs that two files declare alike are two types.
        let file = types.definitions.portable_name(&layout.declared_at.file);
        Self {
            layout,
            field_names: Scope::default(),
            method_names: Scope::new(METHODS),
            end: 0,
            has_hidden_fields: false,
            fields: Lines::default(),
            assertions: Vec::new(),
            members: Vec::new(),
            methods: layout.items.clone(),
            initializers: Lines::default(),
            defaults: Lines::default(),
            padding_attribute: types.serde_padding_attribute(),
            identity: Lines::of(format!("{file:?} {name} {size} {comment:?} {summary}\n{items}")),
        }
    }

    fn name_and_sort_fields(&mut self) -> Vec<NamedField<'a>> {
        let fields = &self.layout.fields;
        let names = self.field_names.claim_all(fields.iter().map(|field| field.name));
        let mut named = fields.iter().zip(names).map(|(field, name)| NamedField { field, name }).collect_vec();
        // An empty struct shares its offset with the member after it.
        sort::by_key(&mut named, |each| (each.field.offset, measure::size(each.field.ty) != 0));
        named
    }

    fn pad_to(&mut self, offset: u32) {
        if offset > self.end {
            self.fields.push(&self.padding_attribute);
            self.add_hidden_field(&format!("_pad{}", self.end), &format!("[u8; {}]", offset - self.end));
            self.end = offset;
        }
    }

    /// Returns the name that the field gets.
    fn add_hidden_field(&mut self, name: &str, ty: &str) -> String {
        let name = self.field_names.claim(name);
        self.fields.push("#[doc(hidden)]");
        self.fields.push(format!("pub {name}: {ty},"));
        self.has_hidden_fields = true;
        name
    }

    fn assert_offset(&mut self, field_name: &str, offset: u32) {
        self.assertions.push(format!("::core::mem::offset_of!({}, {field_name}) == {offset}", self.layout.name));
    }

    fn add_field(&mut self, named: &NamedField<'_>, bounds: Bounds, types: &mut Types<'_, '_>) -> Result<RustType> {
        let NamedField { field, name } = named;
        let ty = match &field.stored_as {
            Some(ty) => ty.clone(),
            None => types.rust_type(field.ty, bounds)?,
        };
        let plain = &ty.plain;
        self.fields.push(doc(field.comment, &format!("At offset {}.", field.offset)));
        if !ty.is_wrapper {
            self.fields.push(types.serde_field_attribute(plain));
        }
        self.fields.push(format!("pub {name}: {},", ty.path));
        self.identity.push(format!("{name}: {} at {} {:?}", ty.path, field.offset, field.comment));
        self.assert_offset(name, field.offset);
        self.members.push(VisibleMember { name: word(name), access: name.clone() });

        if let Some(mut values) = field.initializer
            && let Some(value) = literal::expression(field.ty, plain, &mut values)
        {
            self.initializers.push(format!("{name}: ::core::convert::From::<{plain}>::from({value}),"));
        }
        if let Some(value) = &field.default {
            self.defaults.push(format!("{name}: ::core::convert::From::from({value}),"));
        }
        if types.definitions.is_with(With::Glam)
            && let Some(Conversion { source, call }) = conversion::for_setter(field.ty, plain)
        {
            let setter = self.method_names.claim(&format!("with_{}", word(name)));
            self.methods.push(formatdoc! {"
                /// This, with the field set from glam's type.
                #[must_use]
                pub fn {setter}(mut self, value: {source}) -> Self {{
                    self.{name} = ::core::convert::From::<{plain}>::from(value{call});
                    self
                }}
            "});
        }
        Ok(ty)
    }

    /// Adds a hidden field for the scalar that `group` lies in, and accessors. Returns the type of that field.
    fn add_bitfields(&mut self, group: &[NamedField<'_>], bounds: Bounds, types: &mut Types<'_, '_>) -> RustType {
        let offset = group[0].field.offset;
        let ty = types.scalar(bitfield::storage_scalar(group[0].field.ty), bounds);
        let storage = self.add_hidden_field(&format!("_bits{offset}"), &ty.path);
        self.assert_offset(&storage, offset);
        self.identity.push(format!("{storage}: {}", ty.path));
        for NamedField { field, name } in group {
            if let Some(bits) = field.bits
                && !field.name.is_empty()
            {
                let accessors = bitfield::Accessors::claim(name, &mut self.method_names);
                let code = accessors.code(field, bits, &storage, types);
                self.identity.push(&code);
                self.methods.push(code);
                self.members.push(VisibleMember { name: word(name), access: format!("{}()", accessors.getter) });
            }
        }
        ty
    }

    fn finish(mut self) -> Lines {
        let StructLayout { name, size, comment, summary, .. } = self.layout;
        if !self.initializers.is_empty() {
            let value = zeroed_but(&self.initializers);
            self.methods.push(formatdoc! {"
                /// The values of the shader's initialisers, which take effect only if the host uploads them.
                pub fn initial() -> Self {{
                    {value:4}
                }}
            "});
        }
        self.methods.push(formatdoc! {"
            /// Its bytes, to upload.
            pub const fn as_bytes(&self) -> &[u8] {{
                unsafe {{ &*(self as *const Self as *const [u8; {size}]) }}
            }}
            /// Its bytes, to read back into.
            pub const fn as_bytes_mut(&mut self) -> &mut [u8] {{
                unsafe {{ &mut *(self as *mut Self as *mut [u8; {size}]) }}
            }}
        "});
        self.assertions.push(format!("::core::mem::size_of::<{name}>() == {size}"));

        let Self { fields, methods, .. } = &self;
        let doc = doc(comment, summary);
        let derives = if self.has_hidden_fields { "Clone, Copy" } else { "Clone, Copy, Debug, PartialEq" };
        let mut code = Lines::of(formatdoc! {"
            {doc}
            #[repr(C)]
            #[derive({derives})]
            pub struct {name} {{
                {fields:4}
            }}
            impl {name} {{
                {methods:4}
            }}
        "});
        for assertions in self.assertions.chunks(MOST_TERMS) {
            let conjunction = Lines::of(assertions.join("\n&& "));
            code.push(formatdoc! {"
                const _: () = ::core::assert!(
                    {conjunction:4}
                );
            "});
        }
        if self.defaults.is_empty() {
            code.push(traits::zeroed_default(name));
        } else {
            code.push(traits::default(name, zeroed_but(&self.defaults)));
        }
        // Padding that was read back from a device is no part of the value.
        if self.has_hidden_fields {
            code.push(traits::debug(name, self.debug_body()));
            code.push(traits::partial_eq(name, self.eq_body()));
        }
        code
    }

    fn debug_body(&self) -> Lines {
        let mut body = Lines::of(format!("let f = &mut f.debug_struct({:?});", word(&self.layout.name)));
        for VisibleMember { name, access } in &self.members {
            body.push(format!("f.field({name:?}, &self.{access});"));
        }
        body.push("f.finish()");
        body
    }

    fn eq_body(&self) -> Lines {
        let mut body = Lines::default();
        for members in self.members.chunks(MOST_TERMS) {
            let terms = members.iter().map(|each| format!("self.{0} != other.{0}", each.access)).collect_vec();
            let any_differs = Lines::of(terms.join("\n|| "));
            body.push(formatdoc! {"
                if {any_differs:4} {{
                    return false;
                }}
            "});
        }
        body.push("true");
        body
    }
}

/// An expression of the struct in which all but `fields` are zero.
fn zeroed_but(fields: &Lines) -> Lines {
    Lines::of(formatdoc! {"
        Self {{
            {fields:4}
            ..unsafe {{ ::core::mem::zeroed() }}
        }}
    "})
}
