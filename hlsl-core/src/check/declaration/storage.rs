//! Where a global variable lives, as its keywords, its attributes and its type say.

use spirv::StorageClass;

use crate::Dialect;
use crate::attribute::Attr;
use crate::syntax::ast::Modifiers;
use crate::typed::{Storage, Variable};
use crate::types::{Object, Shape, TypeId, Types};

/// A global's storage, or why it can have none. A uniform has no place in a block yet.
pub fn of_global(
    types: &Types,
    variable: &Variable,
    has_init: bool,
    dialect: Dialect,
) -> Result<Storage, &'static str> {
    let annotations = &variable.annotations;
    let ty = variable.ty;
    let is_static = variable.has(Modifiers::STATIC);
    let has_objects = types.contents(ty).has_objects;
    if annotations.has(Attr::ExtBuiltinInput) {
        return Ok(Storage::External(StorageClass::Input));
    }
    if annotations.has(Attr::ExtBuiltinOutput) {
        return Ok(Storage::External(StorageClass::Output));
    }
    if let Some(number) = annotations.number(Attr::ExtStorageClass) {
        let class = StorageClass::from_u32(number).ok_or("SPIR-V has no storage class of this number")?;
        return Ok(Storage::External(class));
    }
    if let Some(id) = annotations.number(Attr::ConstantId) {
        return match types.arithmetic(ty) {
            _ if is_static => Err("a specialization constant cannot be `static`"),
            Some((_, Shape::Scalar)) => Ok(Storage::SpecConstant(id)),
            _ => Err("a specialization constant is a scalar"),
        };
    }
    if is_push_constant_or_record(variable) {
        return match types.object(ty) {
            Some(Object::Constant { .. }) => Ok(Storage::BlockVariable),
            None if types.structure(ty).is_some() && !has_objects => Ok(Storage::BlockVariable),
            _ => Err("push constants and shader records are structs of plain data"),
        };
    }
    if variable.has(Modifiers::GROUPSHARED) {
        return Ok(Storage::GroupShared);
    }
    if is_static && annotations.has(Attr::Binding) {
        return Err("a `static` variable has no binding");
    }
    if is_static || types.innermost(ty) == TypeId::STRING || (has_init && types.is_interface(ty)) {
        return Ok(Storage::Static);
    }
    if annotations.has(Attr::Binding) && !has_objects && dialect != Dialect::Legacy {
        return Err("only a resource has a binding");
    }
    match types.object(types.innermost(ty)) {
        Some(Object::Patch { .. } | Object::Stream(..)) => Err("only a parameter can be a patch or a stream"),
        _ => Ok(Storage::Uniform(None)),
    }
}

/// Whether a variable's attributes make it a block of push constants, or a shader record.
pub fn is_push_constant_or_record(variable: &Variable) -> bool {
    variable.annotations.has(Attr::PushConstant) || variable.annotations.has(Attr::ShaderRecord)
}
