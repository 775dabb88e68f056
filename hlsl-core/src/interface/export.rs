//! The rules for the functions that a library without shaders exports.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Reports};
use crate::input::Input;
use crate::syntax::ast::Modifiers;
use crate::typed::EntryPoint;
use crate::types::{Type, TypeId, Types};

const INCLUDE_INSTEAD: &str = "include this file where the function is called";

/// Checks that a linker can find each export among `entries`, and that a caller can pass its arguments.
pub(super) fn check(input: Input, entries: &[EntryPoint], reports: &mut Reports) {
    let types = &input.program.types;
    let mut spans_by_name = FxHashMap::default();
    for entry in entries.iter().filter(|entry| entry.is_export) {
        let function = &input.program[entry.function];
        let name = input.text(function.name);
        if input.is_wgpu() {
            let message = format!("wgpu links no modules, so `{name}` cannot be exported");
            reports.error(Code::Wgpu, function.span, message).help(INCLUDE_INSTEAD);
            return;
        }
        if let Some(other) = spans_by_name.insert(name, function.span) {
            let message = format!("two exported functions are called `{name}`, and a linker knows only their names");
            reports.error(Code::Unsupported, function.span, message).label(other, "this is the other one");
        }
        if function.result != TypeId::VOID && !is_plain_data(types, function.result) {
            let message = "an exported function can return only plain data";
            reports.error(Code::Unsupported, function.span, message).help(INCLUDE_INSTEAD);
        }
        for param in function.params() {
            let message = if !is_plain_data(types, param.ty) {
                "an exported function can take only plain data of a known size"
            } else if param.by_reference || param.has(Modifiers::GROUPSHARED) {
                "an exported function gets a copy of its argument, and this parameter needs the caller's own memory"
            } else {
                continue;
            };
            reports.error(Code::Unsupported, param.span, message).help(INCLUDE_INSTEAD);
        }
    }
}

fn is_plain_data(types: &Types, ty: TypeId) -> bool {
    let is_pointer = matches!(types.get(types.innermost(ty)), Type::Pointer(..));
    !is_pointer && !types.contents(ty).has_objects && !matches!(types.get(ty), Type::Array(_, None))
}
