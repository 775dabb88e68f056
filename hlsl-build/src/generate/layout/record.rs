//! Structs: fields at given offsets, with explicit padding and an assertion of each offset.

use hlsl_core::reflect::{Struct, Type, Value};
use hlsl_core::{Diagnostic, Location};

use super::{Room, Stored, Types, bitfield, glam, measure, traits};
use crate::With;
use crate::generate::Result;
use crate::generate::constant::plain_value;
use crate::generate::names::{Scope, word};
use crate::generate::shared::Definition;
use crate::generate::text::doc;

/// The methods that a struct has or gets from its traits. A bitfield's accessor gives way to them.
const METHODS: &[&str] = &["BINDING", "SET", "as_bytes", "as_bytes_mut", "clone", "default", "eq", "fmt", "initial"];

/// The terms in one expression. rustc's stack grows with their number.
const TERMS: usize = 32;

/// A struct to define.
pub(in crate::generate) struct Record<'a> {
    name: String,
    comment: &'a str,
    /// Its doc comment if the source has none.
    pub(in crate::generate) summary: String,
    declared_at: &'a Location,
    pub(in crate::generate) fields: Vec<Field<'a>>,
    pub(in crate::generate) size: u32,
    align: u32,
    /// Further associated items.
    pub(in crate::generate) items: String,
    /// A plain value for each field, in place of a zeroed `Default`.
    pub(in crate::generate) defaults: Vec<String>,
}

pub(in crate::generate) struct Field<'a> {
    name: &'a str,
    pub(in crate::generate) ty: &'a Type,
    pub(super) doc: &'a str,
    pub(in crate::generate) offset: u32,
    pub(super) bits: Option<(u32, u32)>,
    initializer: Option<&'a [Value]>,
}

impl<'a> Field<'a> {
    pub(in crate::generate) fn new(name: &'a str, ty: &'a Type, doc: &'a str) -> Self {
        Self { name, ty, doc, offset: 0, bits: None, initializer: None }
    }
}

impl<'a> Record<'a> {
    /// `fields` one after another, each aligned as its scalars.
    pub(in crate::generate) fn packed(name: &str, mut fields: Vec<Field<'a>>, declared_at: &'a Location) -> Self {
        let (mut end, mut align) = (0_u32, 4);
        for field in &mut fields {
            field.offset = end.next_multiple_of(measure::alignment(field.ty));
            end = field.offset + measure::size(field.ty);
            align = align.max(measure::alignment(field.ty));
        }
        let (name, summary, items, defaults) = (name.to_owned(), String::new(), String::new(), Vec::new());
        Self {
            name,
            comment: "",
            summary,
            declared_at,
            fields,
            size: end.next_multiple_of(align),
            align,
            items,
            defaults,
        }
    }

    /// The struct that fills `room`.
    pub(super) fn of_struct(name: &str, ty: &'a Struct, room: Room) -> Self {
        let members = ty.members.iter().filter(|member| !matches!(member.bits, Some((_, 0))));
        let fields = members.map(|member| Field {
            offset: member.offset,
            bits: member.bits,
            initializer: member.default.as_deref(),
            ..Field::new(&member.name, &member.ty, &member.doc)
        });
        // Rust rounds a struct's size up to its alignment, so the size limits the alignment.
        let Room { size, align } = room.at(room.size, room.size);
        Self {
            comment: &ty.doc,
            fields: fields.collect(),
            size,
            align,
            ..Self::packed(name, Vec::new(), &ty.declared_at)
        }
    }
}

/// The text of a struct, as its fields are added in the order of their offsets.
#[derive(Default)]
struct Draft {
    scope: Scope,
    methods: Scope,
    end: u32,
    has_hidden_fields: bool,
    fields: String,
    checks: Vec<String>,
    /// Each member's name, and the field or the call that reads it.
    members: Vec<(String, String)>,
    items: String,
    initializers: String,
}

impl Draft {
    fn pad_to(&mut self, offset: u32) {
        if offset > self.end {
            self.hide(&format!("_pad{}", self.end), &format!("[u8; {}]", offset - self.end));
            self.end = offset;
        }
    }

    fn hide(&mut self, name: &str, ty: &str) -> String {
        let name = self.scope.claim(name);
        self.fields += &format!("#[doc(hidden)]\npub {name}: {ty},\n");
        self.has_hidden_fields = true;
        name
    }
}

impl Types<'_, '_> {
    /// Returns the definition and its size.
    pub(in crate::generate) fn record(&mut self, record: &Record<'_>) -> Result<(Definition, u32)> {
        let mut draft = Draft { methods: Scope::new(METHODS), ..Draft::default() };
        let names = draft.scope.claim_all(record.fields.iter().map(|field| field.name));
        let mut sorted: Vec<_> = record.fields.iter().zip(names.iter().map(String::as_str)).collect();
        // An empty struct shares its offset with the member after it.
        sorted.sort_by_key(|(field, _)| (field.offset, measure::size(field.ty) != 0));
        let places: Vec<_> =
            sorted.chunk_by(|(a, _), (b, _)| a.offset == b.offset && a.bits.and(b.bits).is_some()).collect();
        for (index, place) in places.iter().enumerate() {
            let (field, next) = (place[0].0, places.get(index + 1).map(|next| next[0].0));
            let size = next.map_or(record.size, |next| next.offset).saturating_sub(field.offset);
            let room = Room { size, align: record.align }.at(field.offset, size);
            draft.pad_to(field.offset);
            let (name, stored) = if field.bits.is_some() {
                self.add_bitfields(&mut draft, place, room)
            } else {
                self.add_field(&mut draft, place[0], room)?
            };
            if stored.size > size {
                let other = next.map_or("the end of its struct".to_owned(), |next| format!("`{}`", next.name));
                let message = format!("`{}` overlaps {other}, which no Rust struct can express", field.name);
                return Err(Box::new(Diagnostic::error("layout", message, Some(record.declared_at.clone()))));
            }
            draft.checks.push(format!("::core::mem::offset_of!({}, {name}) == {}", record.name, field.offset));
            draft.end += stored.size;
        }
        draft.pad_to(record.size);
        let code = finish(record, &names, draft) + &self.pod(&record.name);
        Ok((self.shared.define(&record.name, &record.declared_at.file, &code), record.size))
    }

    fn add_field(
        &mut self,
        draft: &mut Draft,
        (field, name): (&Field<'_>, &str),
        room: Room,
    ) -> Result<(String, Stored)> {
        let stored = self.stored(field.ty, room)?;
        draft.fields +=
            &format!("{}pub {name}: {},\n", doc(field.doc, &format!("At offset {}.", field.offset)), stored.rust);
        draft.members.push((word(name), name.to_owned()));
        if let Some((plain, value)) = field.initializer.and_then(|mut values| plain_value(field.ty, &mut values, self))
        {
            draft.initializers += &format!("{name}: ::core::convert::From::<{plain}>::from({value}),\n");
        }
        if let Some((source, call)) =
            self.shared.is_with(With::Glam).then(|| glam::source(field.ty, &stored.plain)).flatten()
        {
            let (builder, plain) = (draft.methods.claim(&format!("with_{}", word(name))), &stored.plain);
            draft.items += &format!(
                "/// This, with the field set from glam's type.\n#[must_use]\n\
                 pub fn {builder}(mut self, value: {source}) -> Self {{\n\
                 self.{name} = ::core::convert::From::<{plain}>::from(value{call});\nself\n}}\n"
            );
        }
        Ok((name.to_owned(), stored))
    }

    fn add_bitfields(&mut self, draft: &mut Draft, place: &[(&Field<'_>, &str)], room: Room) -> (String, Stored) {
        let stored = self.scalar(bitfield::holder(place[0].0.ty), room);
        let storage = draft.hide(&format!("_bits{}", place[0].0.offset), &stored.rust);
        for (field, name) in place.iter().filter(|(field, _)| !field.name.is_empty()) {
            let getter = draft.methods.claim(name);
            draft.items += &self.bitfield(field, &storage, &getter, &mut draft.methods);
            draft.members.push((word(name), format!("{getter}()")));
        }
        (storage, stored)
    }
}

fn finish(record: &Record<'_>, names: &[String], mut draft: Draft) -> String {
    let Record { name, size, .. } = record;
    let zeroed = "..unsafe { ::core::mem::zeroed() }";
    if !draft.initializers.is_empty() {
        let doc = "/// The values of the shader's initialisers, which take effect only if the host uploads them.";
        draft.items +=
            &format!("{doc}\npub fn initial() -> Self {{\nSelf {{\n{}{zeroed}\n}}\n}}\n", draft.initializers);
    }
    let derives = if draft.has_hidden_fields { "Clone, Copy" } else { "Clone, Copy, Debug, PartialEq" };
    let mut code = format!(
        "{}#[repr(C)]\n#[derive({derives})]\npub struct {name} {{\n{}}}\nimpl {name} {{\n{}{}\
         /// Its bytes, to upload.\npub const fn as_bytes(&self) -> &[u8] {{\n\
         unsafe {{ &*(self as *const Self as *const [u8; {size}]) }}\n}}\n\
         /// Its bytes, to read back into.\npub const fn as_bytes_mut(&mut self) -> &mut [u8] {{\n\
         unsafe {{ &mut *(self as *mut Self as *mut [u8; {size}]) }}\n}}\n}}\n",
        doc(record.comment, &record.summary),
        draft.fields,
        record.items,
        draft.items,
    );
    draft.checks.push(format!("::core::mem::size_of::<{name}>() == {size}"));
    for checks in draft.checks.chunks(TERMS) {
        code += &format!("const _: () = ::core::assert! {{\n{}\n}};\n", checks.join("\n&& "));
    }

    let defaults = names
        .iter()
        .zip(&record.defaults)
        .map(|(name, value)| format!("{name}: ::core::convert::From::from({value}),\n"));
    code += &match defaults.collect::<String>() {
        defaults if defaults.is_empty() => traits::zeroed_default(name),
        defaults => traits::default(name, &format!("Self {{\n{defaults}{zeroed}\n}}")),
    };
    // Padding that was read back from a device is no part of the value.
    if draft.has_hidden_fields {
        let shown: String =
            draft.members.iter().map(|(name, read)| format!("f.field({name:?}, &self.{read});\n")).collect();
        code += &traits::debug(name, &format!("let f = &mut f.debug_struct({:?});\n{shown}f.finish()", word(name)));
        let terms: Vec<_> = draft.members.iter().map(|(_, read)| format!("self.{read} != other.{read}")).collect();
        let exits: String =
            terms.chunks(TERMS).map(|terms| format!("if {} {{\nreturn false;\n}}\n", terms.join("\n|| "))).collect();
        code += &traits::partial_eq(
            name,
            &if terms.is_empty() { "let _ = other;\ntrue".to_owned() } else { exits + "true" },
        );
    }
    code
}
