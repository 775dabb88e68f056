//! Explains a call that fits no overload: which there are, and why each does not fit.

use crate::check::Checker;
use crate::check::expression::call::Call;
use crate::check::name::scope::Callee;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, ExprId, FunctionId};
use crate::types::TypeId;

/// The most candidates that are shown.
const MOST_SHOWN: usize = 6;

/// "1 argument", "2 to 4 arguments".
pub fn count_arguments(least: usize, most: usize) -> String {
    match (least, most) {
        (0, 0) => "no arguments".to_owned(),
        (1, 1) => "1 argument".to_owned(),
        _ if least == most => format!("{least} arguments"),
        _ => format!("{least} to {most} arguments"),
    }
}

impl Checker<'_> {
    pub fn no_overload(&mut self, callees: &[Callee], call: &Call) -> ExprId {
        if let ([Callee::Function(only)], None) = (callees, call.template_args) {
            return self.wrong_arguments(*only, call);
        }
        let message =
            format!("no overload of `{}` takes {}", self.text(call.name.symbol), self.describe_arguments(call.args));
        let mut reasons: Vec<_> = callees.iter().map(|&callee| self.why_not(callee, call)).collect();
        // Those that take this many arguments are the likeliest to be meant.
        reasons.sort_by_key(|(_, reason)| reason.starts_with("takes"));
        let report = self.error(Code::NoOverload, call.name.span, message);
        for (place, reason) in reasons.into_iter().take(MOST_SHOWN) {
            report.label(place, format!("this one {reason}"));
        }
        if callees.len() > MOST_SHOWN {
            report.help(format!("{} more overloads are not shown", callees.len() - MOST_SHOWN));
        }
        self.poison(call.span)
    }

    fn wrong_arguments(&mut self, id: FunctionId, call: &Call) -> ExprId {
        let (place, reason) = self.why_not_function(id, call);
        let message = format!("`{}` {reason}", self.text(call.name.symbol));
        self.error(Code::NoOverload, call.name.span, message).label(place, "declared here");
        self.poison(call.span)
    }

    /// A place in the candidate's declaration, and a sentence about it without its subject.
    fn why_not(&mut self, callee: Callee, call: &Call) -> (Span, String) {
        let id = match callee {
            Callee::Function(id) if call.template_args.is_some() => {
                return (self.program[id].span, "is not a template".to_owned());
            }
            Callee::Function(id) => return self.why_not_function(id, call),
            Callee::Template(id) => id,
        };
        let (span, types) = (self.templates.get(id).name.span, self.types_of(call.args));
        let params = self.templates.function_syntax(id).map_or(&[][..], |syntax| &syntax.params);
        let least = params.iter().take_while(|param| param.declarator.init.is_none()).count();
        if !(least..=params.len()).contains(&types.len()) {
            return (
                span,
                format!("takes {}, but the call gives {}", count_arguments(least, params.len()), types.len()),
            );
        }
        let given = call.template_args.unwrap_or_default();
        match self.deduce_call(id, given, &types, None, call.name.span) {
            Some(instance) => self.why_not_function(instance, call),
            None => (span, self.why_not_deduced(id, given, &types)),
        }
    }

    fn why_not_function(&self, id: FunctionId, call: &Call) -> (Span, String) {
        let (function, given) = (&self.program[id], call.args.len());
        let (params, least) =
            (function.params(), function.defaults.iter().rposition(Option::is_none).map_or(0, |last| last + 1));
        let misfit = call.args.iter().zip(params).position(|(&arg, param)| self.parameter_score(arg, param).is_none());
        let Some(at) = misfit.filter(|_| (least..=params.len()).contains(&given)) else {
            return (
                function.span,
                format!("takes {}, but the call gives {given}", count_arguments(least, params.len())),
            );
        };
        let param = &params[at];
        let keyword = if param.has(Modifiers::GROUPSHARED) { "groupshared " } else { keyword(param.direction()) };
        (param.span, self.misfit(at, &format!("{keyword}{}", self.type_name(param.ty)), call.args[at]))
    }

    pub fn misfit(&self, at: usize, wanted: &str, arg: ExprId) -> String {
        format!("needs `{wanted}` as argument {}, but the call gives `{}`", at + 1, self.type_name(self.type_of(arg)))
    }

    pub fn types_of(&self, args: &[ExprId]) -> Vec<TypeId> {
        args.iter().map(|&arg| self.type_of(arg)).collect()
    }

    pub fn describe_arguments(&self, args: &[ExprId]) -> String {
        let names: Vec<_> = args.iter().map(|&arg| self.type_name(self.type_of(arg))).collect();
        format!("`({})`", names.join(", "))
    }
}

/// What stands before a parameter's type.
pub fn keyword(direction: Direction) -> &'static str {
    match direction {
        Direction::In => "",
        Direction::Out => "out ",
        Direction::InOut | Direction::Reference => "inout ",
    }
}
