//! What wgpu has on some of its back ends, and fails to translate for the others.
//!
//! Under the `wgpu` target that is a warning. Under `wgsl` it is an error, unless the options allow it.

use spirv::{BuiltIn, Decoration, Op, StorageClass};

use super::{Survey, image};
use crate::Target;
use crate::diagnostic::{Reports, Warning};
use crate::ir::{Id, Liveness, Module};
use crate::source::Span;
use crate::types::Scalar;

/// Something that only some back ends have.
#[derive(Clone, Copy, PartialEq)]
struct Gap {
    what: &'static str,
    lacking: &'static str,
    help: &'static str,
}

/// Reports the first use of each such thing in a module that has been rewritten.
pub fn check(module: &Module, live: &Liveness, target: Target, entry_span: Span, reports: &mut Reports) {
    let survey = Survey::of(module, live);
    let warning = if target.is_wgsl() { Warning::WgslBackEnd } else { Warning::WgpuBackEnd };
    let mut reported = Vec::new();
    for &id in survey.code.iter().chain(&survey.variables) {
        if let Some(gap) = gap(module, &survey, id)
            && !reported.contains(&gap)
        {
            reported.push(gap);
            let span = module.span_of(id).unwrap_or(entry_span);
            let report = reports.warning(warning, span, format!("wgpu has no {} on {}", gap.what, gap.lacking));
            report.help(format!("{}, or allow `{warning}` if the program never runs there", gap.help));
        }
    }
}

fn gap(module: &Module, survey: &Survey, id: Id) -> Option<Gap> {
    let is_variable = module.op(id) == Op::Variable;
    let reads_doubles = module.references(id).any(|operand| module.inst(operand).scalar == Scalar::F64);
    let held = if is_variable { module.pointee(id) } else { module.type_of(id) };
    if reads_doubles || module.has_scalar(held, |scalar| scalar == Scalar::F64) {
        return Some(Gap { what: "`double`", lacking: "Metal", help: "use `float`" });
    }
    if !is_variable {
        return None;
    }
    if survey.decoration(id, Decoration::BuiltIn) == Some(BuiltIn::PointSize as u32) {
        return Some(Gap { what: "point size", lacking: "Direct3D 12 and in browsers", help: "draw quads" });
    }
    let descriptor = image::descriptor_type(module, id);
    let is_array = descriptor != module.pointee(id);
    if is_array && module.op(descriptor) == Op::TypeAccelerationStructureKHR {
        return Some(Gap { what: "arrays of acceleration structures", lacking: "Metal", help: "bind each by itself" });
    }
    if is_array && module.storage_class(id) == Some(StorageClass::StorageBuffer) {
        return Some(Gap { what: "arrays of storage buffers", lacking: "Direct3D 12", help: "bind each by itself" });
    }
    None
}
