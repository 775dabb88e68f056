//! Spells the signatures of intrinsics, for a call that fits none.

use crate::check::Checker;
use crate::check::expression::call::Call;
use crate::check::overload::intrinsic::Bindings;
use crate::check::overload::no_match::{count_arguments, keyword};
use crate::diagnostic::Code;
use crate::intrinsics::{Component, Extent, Pattern, Role, Signatures};
use crate::typed::ExprId;

impl Checker<'_> {
    /// `signatures` are in the notation of the tables.
    pub fn no_signature(&mut self, call: &Call, signatures: &[&'static str]) -> ExprId {
        let name = self.text(call.name.symbol).to_owned();
        let with = if call.template_args.is_some() { " with these template arguments" } else { "" };
        let message = format!("`{name}` does not take {}{with}", self.describe_arguments(call.args));
        let bindings = self.object_bindings(call);
        let mut help = Vec::new();
        for &text in signatures {
            let mut overloads = Signatures::new(text);
            while let Some(patterns) = overloads.next_overload() {
                bindings.adapt(patterns);
                let (params, note) = (&patterns[1..], generic_note(&patterns[1..]));
                let reason =
                    self.why_not_signature(params, &bindings, call).map_or(String::new(), |it| format!("; {it}"));
                help.push(format!("it takes `{name}({})`{note}{reason}", self.spell_parameters(params, &bindings)));
            }
        }
        let report = self.error(Code::NoOverload, call.name.span, message);
        for line in help {
            report.help(line);
        }
        self.poison(call.span)
    }

    /// `None` where each argument would do on its own.
    fn why_not_signature(&mut self, params: &[Pattern], bindings: &Bindings, call: &Call) -> Option<String> {
        let (given, least) = (call.args.len(), params.iter().filter(|it| !it.optional).count());
        if !(least..=params.len()).contains(&given) && params.iter().all(|it| it.component != Component::Rest) {
            return Some(format!("the call gives {}", count_arguments(given, given)));
        }
        let at = params.iter().zip(call.args).position(|(param, &arg)| {
            let ty = self.type_of(arg);
            if param.component.is_generic() || matches!(param.extent, Extent::Any | Extent::Vector) {
                return self.types().arithmetic(ty).is_none();
            }
            let wanted = self.pattern_type(param, bindings, Some(ty));
            wanted.is_none_or(|wanted| self.argument_score(arg, wanted, param.direction).is_none())
        })?;
        Some(format!("argument {} is `{}`", at + 1, self.type_name(self.type_of(call.args[at]))))
    }

    fn spell_parameters(&mut self, params: &[Pattern], bindings: &Bindings) -> String {
        let mut spelt = Vec::new();
        for param in params {
            let text =
                format!("{}{}{}", keyword(param.direction), self.spell_pattern(param, bindings), role_name(param.role));
            spelt.push(if param.optional { format!("[{text}]") } else { text });
        }
        spelt.join(", ")
    }

    fn spell_pattern(&mut self, pattern: &Pattern, bindings: &Bindings) -> String {
        match (pattern.component, pattern.extent) {
            (Component::Rest, _) => "…".to_owned(),
            (Component::Given | Component::Unchanged, _) => "value".to_owned(),
            (Component::LegacySampler, _) => "sampler".to_owned(),
            (Component::Exactly(scalar), Extent::Any | Extent::Vector) => format!("{}N", scalar.name()),
            (component, Extent::Any | Extent::Vector) if component.is_generic() => "T".to_owned(),
            (Component::Exactly(scalar), Extent::Exactly(shape)) => {
                self.type_name(crate::types::TypeId::new(scalar, shape))
            }
            _ => self.pattern_type(pattern, bindings, None).map_or("value".to_owned(), |ty| self.type_name(ty)),
        }
    }
}

fn generic_note(params: &[Pattern]) -> String {
    let Some(generic) =
        params.iter().find(|it| it.component.is_generic() && matches!(it.extent, Extent::Any | Extent::Vector))
    else {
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
