//! Tells whether two descriptions, perhaps of different modules, are of the same declaration with the same layout.

use super::{Block, Constant, Member, Resource, ResourceKind, Struct, Type, Value};

impl Resource {
    /// Whether the two are equal but for which of them, and which of their members, their modules use.
    pub fn is_declared_like(&self, other: &Self) -> bool {
        let Self {
            name,
            kind,
            slot,
            register_class,
            count,
            counter,
            used: _,
            counter_used: _,
            named: _,
            sampler_of,
            doc,
            declared_at,
        } = self;
        *name == other.name
            && *slot == other.slot
            && *register_class == other.register_class
            && *count == other.count
            && *counter == other.counter
            && *sampler_of == other.sampler_of
            && *doc == other.doc
            && *declared_at == other.declared_at
            && kinds_are_alike(kind, &other.kind)
    }
}

impl Struct {
    /// Whether the two are equal but for which members their modules use. Zeros of different signs differ.
    pub fn is_declared_like(&self, other: &Self) -> bool {
        let Self { name, members, size, doc, declared_at } = self;
        *name == other.name
            && *size == other.size
            && *doc == other.doc
            && *declared_at == other.declared_at
            && members.len() == other.members.len()
            && members.iter().zip(&other.members).all(|(one, other)| members_are_alike(one, other))
    }
}

impl Constant {
    /// Whether the two are equal, and their zeros have the same signs.
    pub fn is_declared_like(&self, other: &Self) -> bool {
        let Self { name, ty, values, doc } = self;
        *name == other.name && *doc == other.doc && *ty == other.ty && are_same_bits(values, &other.values)
    }
}

fn kinds_are_alike(one: &ResourceKind, other: &ResourceKind) -> bool {
    use ResourceKind::*;
    match (one, other) {
        (UniformBuffer(one), UniformBuffer(other))
        | (TextureBuffer(one), TextureBuffer(other))
        | (PushConstants(one), PushConstants(other))
        | (ShaderRecord(one), ShaderRecord(other)) => {
            let Block { ty, anonymous } = one;
            *anonymous == other.anonymous && ty.is_declared_like(&other.ty)
        }
        (
            StructuredBuffer { element, stride, writable },
            StructuredBuffer { element: other_element, stride: other_stride, writable: other_writable },
        ) => stride == other_stride && writable == other_writable && types_are_alike(element, other_element),
        _ => one == other,
    }
}

fn members_are_alike(one: &Member, other: &Member) -> bool {
    let Member { name, ty, offset, size, bits, default, used: _, doc } = one;
    let has_same_default = match (default, &other.default) {
        (Some(one), Some(other)) => are_same_bits(one, other),
        (None, None) => true,
        _ => false,
    };
    *name == other.name
        && *offset == other.offset
        && *size == other.size
        && *bits == other.bits
        && *doc == other.doc
        && has_same_default
        && types_are_alike(ty, &other.ty)
}

fn types_are_alike(one: &Type, other: &Type) -> bool {
    match (one, other) {
        (Type::Struct(one), Type::Struct(other)) => one.is_declared_like(other),
        (
            Type::Array { element, length, stride },
            Type::Array { element: other_element, length: other_length, stride: other_stride },
        ) => length == other_length && stride == other_stride && types_are_alike(element, other_element),
        _ => one == other,
    }
}

fn are_same_bits(one: &[Value], other: &[Value]) -> bool {
    let is_same = |pair| match pair {
        (&Value::Float(one), &Value::Float(other)) => one.to_bits() == other.to_bits(),
        (one, other) => one == other,
    };
    one.len() == other.len() && one.iter().zip(other).all(is_same)
}
