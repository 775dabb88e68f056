//! DXC's rules for signatures. The legacy dialect has none of them, since glslang and FXC accept what breaks them.

use super::point::Point;
use super::semantic::Semantic;
use super::varying::Declaration;
use crate::Stage;
use crate::attribute::Attr;
use crate::diagnostic::{Code, Reports};
use crate::input::Input;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, EntryPoint, Function, FunctionId, Variable};
use crate::types::{Object, Scalar, Type, TypeId, Types};

/// A broken rule that has not been reported yet.
struct Violation {
    code: Code,
    span: Span,
    message: String,
}

fn violation(code: Code, span: Span, message: impl Into<String>) -> Result<(), Violation> {
    Err(Violation { code, span, message: message.into() })
}

/// Returns whether the rule holds.
fn report(outcome: Result<(), Violation>, reports: &mut Reports) -> bool {
    let Err(Violation { code, span, message }) = outcome else { return true };
    reports.error(code, span, message);
    false
}

/// Checks an entry point's stage and the kinds of its parameters. Returns whether they are right, without which
/// its varyings would only give more errors.
pub fn check_entry_point(input: Input, entry: &EntryPoint, reports: &mut Reports) -> bool {
    if input.is_legacy() {
        return true;
    }
    let function = &input.program[entry.function];
    let mut is_right = report(marked_stage(input, function, entry.stage), reports);
    is_right &= report(wave_size(input, function, entry.stage), reports);
    is_right &= report(ray_parameter_count(function, entry.stage), reports);
    let types = &input.program.types;
    let params = function.params();
    for (position, param) in params.iter().enumerate() {
        let outcome = match entry.stage {
            Stage::Mesh => mesh_parameter(types, param, &params[..position]),
            Stage::Geometry => stream_parameter(types, param, &params[..position]),
            stage => ray_parameter(types, param, position, stage),
        };
        is_right &= report(outcome, reports);
    }
    if let Some(patch_function) = entry.patch_function {
        is_right &= report(separate_halves(input, entry.function, patch_function), reports);
        is_right &= report(patch_lengths(input, function, &input.program[patch_function]), reports);
    }
    is_right
}

/// Checks a varying's attributes and modifiers against its semantic. Returns whether they are right.
pub fn check_varying(
    input: Input,
    ty: TypeId,
    declaration: &Declaration,
    semantic: &Semantic,
    reports: &mut Reports,
) -> bool {
    input.is_legacy()
        || report(dual_source_blending(declaration), reports)
            && report(builtin_without_location(declaration), reports)
            && report(semantic_index(semantic), reports)
            && report(interpolation(&input.program.types, ty, declaration, semantic), reports)
}

fn marked_stage(input: Input, function: &Function, stage: Stage) -> Result<(), Violation> {
    if let Some(attribute) = function.annotations.get(Attr::Shader)
        && let Some(text) = attribute.text(0)
        && let Some(marked) = Stage::from_name(&text.to_ascii_lowercase())
        && marked != stage
    {
        let name = input.text(function.name);
        let message = format!("`{name}` is marked `{}`, but its stage is set to `{}`", marked.name(), stage.name());
        return violation(Code::EntryPoint, attribute.span, message);
    }
    Ok(())
}

fn wave_size(input: Input, function: &Function, stage: Stage) -> Result<(), Violation> {
    let Some(attribute) = function.annotations.get(Attr::WaveSize) else { return Ok(()) };
    let model = input.options.shader_model;
    let message = if stage != Stage::Compute {
        "only a compute shader has a `WaveSize`"
    } else if (model.major, model.minor) < (6, 6) {
        "`WaveSize` needs Shader Model 6.6"
    } else if (model.major, model.minor) < (6, 8) && attribute.args.len() > 1 {
        "a range in `WaveSize` needs Shader Model 6.8"
    } else {
        return Ok(());
    };
    violation(Code::InvalidAttribute, attribute.span, message)
}

/// Whether `ty` is a struct, or has been reported.
fn is_struct(types: &Types, ty: TypeId) -> bool {
    ty.is_error() || types.structure(ty).is_some()
}

struct MeshParameter {
    modifier: Modifiers,
    name: &'static str,
    direction: Direction,
}

const MESH_PARAMETERS: &[MeshParameter] = &[
    MeshParameter { modifier: Modifiers::VERTICES, name: "vertices", direction: Direction::Out },
    MeshParameter { modifier: Modifiers::INDICES, name: "indices", direction: Direction::Out },
    MeshParameter { modifier: Modifiers::PRIMITIVES, name: "primitives", direction: Direction::Out },
    MeshParameter { modifier: Modifiers::PAYLOAD, name: "payload", direction: Direction::In },
];

fn mesh_parameter(types: &Types, param: &Variable, earlier: &[Variable]) -> Result<(), Violation> {
    let Some(kind) = MESH_PARAMETERS.iter().find(|kind| param.has(kind.modifier)) else { return Ok(()) };
    if earlier.iter().any(|other| other.has(kind.modifier)) {
        return violation(Code::EntryPoint, param.span, format!("a mesh shader has one `{}` parameter", kind.name));
    }
    if param.direction() != kind.direction {
        let direction = if kind.direction == Direction::Out { "out" } else { "in" };
        return violation(Code::EntryPoint, param.span, format!("`{}` is an `{direction}` parameter", kind.name));
    }
    let is_payload = kind.modifier == Modifiers::PAYLOAD;
    let wanted = match types.get(param.ty) {
        Type::Error => return Ok(()),
        _ if is_payload && is_struct(types, param.ty) => return Ok(()),
        _ if is_payload => "a struct",
        Type::Array(element, _) if kind.modifier == Modifiers::INDICES => match element.numeric() {
            Some((Scalar::U32, _)) => return Ok(()),
            _ => "an array of `uint`, `uint2` or `uint3`",
        },
        Type::Array(element, _) if is_struct(types, element) => return Ok(()),
        Type::Array(..) => "an array of structs",
        _ => "an array",
    };
    violation(Code::EntryPoint, param.span, format!("`{}` is {wanted}", kind.name))
}

fn stream_parameter(types: &Types, param: &Variable, earlier: &[Variable]) -> Result<(), Violation> {
    let primitive_vertices = |param: &Variable| match types.object(param.ty) {
        Some(Object::Stream(vertices, _)) => Some(vertices),
        _ => None,
    };
    if let Some(own) = primitive_vertices(param)
        && let Some(first) = earlier.iter().find_map(primitive_vertices)
        && own != first
    {
        let message = "the streams of a geometry shader all carry one kind of primitive";
        return violation(Code::EntryPoint, param.span, message);
    }
    Ok(())
}

/// A parameter too many is reported where the parameters are connected.
fn ray_parameter_count(function: &Function, stage: Stage) -> Result<(), Violation> {
    let (count, parameters) = match stage {
        Stage::AnyHit | Stage::ClosestHit => (2, "a payload and the attributes of a hit"),
        Stage::Miss | Stage::Callable => (1, "a payload"),
        _ => return Ok(()),
    };
    if function.params().len() < count {
        return violation(Code::EntryPoint, function.span, format!("{} takes {parameters}", stage.a_shader()));
    }
    Ok(())
}

fn ray_parameter(types: &Types, param: &Variable, position: usize, stage: Stage) -> Result<(), Violation> {
    let direction = param.direction();
    match (stage, position) {
        (Stage::AnyHit | Stage::ClosestHit | Stage::Miss | Stage::Callable, 0) if direction != Direction::InOut => {
            violation(Code::EntryPoint, param.span, "the payload is an `inout` parameter")
        }
        (Stage::AnyHit | Stage::ClosestHit, 1) if direction != Direction::In => {
            violation(Code::EntryPoint, param.span, "a hit's attributes are an `in` parameter")
        }
        (Stage::AnyHit | Stage::ClosestHit, 0 | 1) | (Stage::Miss | Stage::Callable, 0)
            if !is_struct(types, param.ty) =>
        {
            violation(Code::EntryPoint, param.span, "what passes from one shader to another is a struct")
        }
        _ => Ok(()),
    }
}

/// The pipeline runs both functions of a hull shader, so neither may call the other.
fn separate_halves(input: Input, hull: FunctionId, patch_function: FunctionId) -> Result<(), Violation> {
    let program = input.program;
    for (caller, callee) in [(hull, patch_function), (patch_function, hull)] {
        if program.reachable(&[caller]).contains(&callee) {
            let caller = input.text(program[caller].name);
            let callee = input.text(program[callee].name);
            let message = format!("`{caller}` cannot call `{callee}`, the other half of its hull shader");
            return violation(Code::EntryPoint, program[hull].span, message);
        }
    }
    Ok(())
}

/// The pipeline gives both functions of a hull shader the same patches.
fn patch_lengths(input: Input, hull: &Function, patch_function: &Function) -> Result<(), Violation> {
    let types = &input.program.types;
    let output_length = hull.annotations.number(Attr::OutputControlPoints);
    let input_length = hull.params().iter().find_map(|param| match types.object(param.ty) {
        Some(Object::Patch { output: false, length, .. }) => Some(length),
        _ => None,
    });
    for param in patch_function.params() {
        let Some(Object::Patch { output, length, .. }) = types.object(param.ty) else { continue };
        let wanted = if output { output_length } else { input_length };
        if let Some(wanted) = wanted
            && wanted != length
        {
            let hull = input.text(hull.name);
            let message = format!("this patch has {length} control points, but that of `{hull}` has {wanted}");
            return violation(Code::EntryPoint, param.span, message);
        }
    }
    Ok(())
}

fn dual_source_blending(declaration: &Declaration) -> Result<(), Violation> {
    let Some(attribute) = declaration.annotations.get(Attr::Index) else { return Ok(()) };
    let message = if declaration.point != Point::PixelOut {
        "`vk::index` is for the outputs of a pixel shader"
    } else if declaration.annotations.number(Attr::Location) != Some(0) {
        "dual-source blending needs `[[vk::location(0)]]` beside `vk::index`"
    } else if attribute.number(0).is_some_and(|index| index > 1) {
        "dual-source blending has the indices 0 and 1"
    } else {
        return Ok(());
    };
    violation(Code::InvalidAttribute, attribute.span, message)
}

fn builtin_without_location(declaration: &Declaration) -> Result<(), Violation> {
    match declaration.annotations.get(Attr::Builtin) {
        Some(attribute) if declaration.annotations.has(Attr::Location) => {
            violation(Code::InvalidAttribute, attribute.span, "a built-in has no `vk::location`")
        }
        _ => Ok(()),
    }
}

fn semantic_index(semantic: &Semantic) -> Result<(), Violation> {
    let highest = match semantic.name.as_str() {
        "SV_TARGET" => 7,
        "SV_BARYCENTRICS" => 1,
        _ => return Ok(()),
    };
    if semantic.index > highest {
        return violation(Code::Semantic, semantic.span, format!("this semantic's index is from 0 to {highest}"));
    }
    Ok(())
}

fn interpolation(types: &Types, ty: TypeId, declaration: &Declaration, semantic: &Semantic) -> Result<(), Violation> {
    let modifiers = declaration.annotations.modifiers;
    if modifiers.has(Modifiers::NO_INTERPOLATION) && semantic.name == "SV_BARYCENTRICS" {
        return violation(Code::Semantic, semantic.span, "barycentrics cannot be `nointerpolation`");
    }
    if modifiers.has(Modifiers::INTERPOLATED) && declaration.point == Point::PixelIn && !semantic.is_system_value() {
        let element = types.innermost(ty);
        if types.arithmetic(element).is_some_and(|(scalar, _)| !scalar.is_float()) {
            let message = format!("`{}` cannot be interpolated: it is always `nointerpolation`", types.name(element));
            return violation(Code::InvalidDeclaration, declaration.span, message);
        }
    }
    Ok(())
}
