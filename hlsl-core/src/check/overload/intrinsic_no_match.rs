//! Spells the signatures of intrinsics, for a call that fits none.

use crate::check::overload::intrinsic::{Bindings, Fitter, has_generic_shape};
use crate::check::overload::no_match::{count_arguments, keyword};
use crate::intrinsics::{Component, Extent, Pattern, Role, Signatures};
use crate::types::TypeId;

/// One line for each of `signatures`: how it is spelt, and why the fitter's call does not fit it.
pub fn explain(fitter: &mut Fitter, signatures: &'static str) -> Vec<String> {
    let name = fitter.names.text(fitter.call.name.symbol).to_owned();
    let bindings = Bindings::of_object(fitter.program, fitter.call.object);
    let mut lines = Vec::new();
    let mut overloads = Signatures::new(signatures);
    while let Some(patterns) = overloads.next_overload() {
        bindings.adapt(patterns);
        let params = &patterns[1..];
        let mut line = format!("it takes `{name}({})`", spell_parameters(fitter, params, &bindings));
        line += &generic_note(params);
        if let Some(reason) = why_not(fitter, params, &bindings) {
            line += &format!("; {reason}");
        }
        lines.push(line);
    }
    lines
}

/// `None` where each argument would do on its own.
fn why_not(fitter: &mut Fitter, params: &[Pattern], bindings: &Bindings) -> Option<String> {
    let args = fitter.call.args;
    let required = params.iter().filter(|param| !param.optional).count();
    let is_variadic = params.iter().any(|param| param.component == Component::Rest);
    if !is_variadic && !(required..=params.len()).contains(&args.len()) {
        return Some(format!("the call gives {}", count_arguments(args.len(), args.len())));
    }
    for (index, (param, &arg)) in params.iter().zip(args).enumerate() {
        let ty = fitter.program[arg].ty;
        let fits = if param.component.is_generic() || has_generic_shape(param) {
            fitter.program.types.arithmetic(ty).is_some()
        } else {
            let wanted = fitter.pattern_type(param, bindings, Some(ty));
            wanted.is_some_and(|wanted| fitter.ranking().argument(arg, wanted, param.direction).is_some())
        };
        if !fits {
            return Some(format!("argument {} is `{}`", index + 1, fitter.program.types.name(ty)));
        }
    }
    None
}

fn spell_parameters(fitter: &mut Fitter, params: &[Pattern], bindings: &Bindings) -> String {
    let mut spelt = Vec::new();
    for param in params {
        let ty = spell_type(fitter, param, bindings);
        let text = format!("{}{ty}{}", keyword(param.direction), role_name(param.role));
        spelt.push(if param.optional { format!("[{text}]") } else { text });
    }
    spelt.join(", ")
}

fn spell_type(fitter: &mut Fitter, pattern: &Pattern, bindings: &Bindings) -> String {
    match (pattern.component, pattern.extent) {
        (Component::Rest, _) => "…".to_owned(),
        (Component::Given | Component::Unchanged, _) => "value".to_owned(),
        (Component::LegacySampler, _) => "sampler".to_owned(),
        (Component::Exactly(scalar), Extent::Any | Extent::Vector) => format!("{}N", scalar.name()),
        (component, Extent::Any | Extent::Vector) if component.is_generic() => "T".to_owned(),
        (Component::Exactly(scalar), Extent::Exactly(shape)) => fitter.program.types.name(TypeId::new(scalar, shape)),
        _ => match fitter.pattern_type(pattern, bindings, None) {
            Some(ty) => fitter.program.types.name(ty),
            None => "value".to_owned(),
        },
    }
}

/// What the `T` of a spelt signature stands for, if it has one.
fn generic_note(params: &[Pattern]) -> String {
    let Some(generic) = params.iter().find(|param| param.component.is_generic() && has_generic_shape(param)) else {
        return String::new();
    };
    let shapes = if generic.extent == Extent::Any { "scalar, vector or matrix" } else { "scalar or vector" };
    let scalars = match generic.component {
        Component::Float | Component::AnyFloat => " of floating-point numbers".to_owned(),
        Component::Integer => " of integers".to_owned(),
        Component::Wide(bits) => format!(" of {bits}-bit numbers"),
        _ => String::new(),
    };
    format!(", where `T` is a {shapes}{scalars}")
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::None | Role::Sampler => "",
        Role::Position => " location",
        Role::Reference => " reference",
        Role::Bias => " bias",
        Role::Level => " level",
        Role::Gradient => " gradient",
        Role::Offset => " offset",
        Role::Clamp => " clamp",
        Role::Sample => " sample",
        Role::Status => " status",
    }
}
