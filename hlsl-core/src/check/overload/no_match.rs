//! Explains a call that fits no overload: which there are, and why each does not fit.

use crate::check::Checker;
use crate::check::expression::call::Call;
use crate::check::name::scope::{Callee, TemplateId};
use crate::check::overload::rank::Ranking;
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::sort;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, ExprId, Function, Program};

/// The most candidates that are shown.
const MOST_SHOWN: usize = 6;

/// Why a call does not fit one candidate.
struct Mismatch {
    /// A place in the candidate's declaration.
    span: Span,
    /// A sentence about the candidate, without its subject.
    reason: String,
    has_wrong_count: bool,
}

impl Mismatch {
    fn new(span: Span, reason: String) -> Self {
        Self { span, reason, has_wrong_count: false }
    }

    fn of_count(span: Span, least: usize, most: usize, given: usize) -> Self {
        let reason = format!("takes {}, but the call gives {given}", count_arguments(least, most));
        Self { span, reason, has_wrong_count: true }
    }

    fn of_function(ranking: &Ranking, function: &Function, args: &[ExprId]) -> Self {
        let program = ranking.program;
        let params = function.params();
        let required = function.defaults.iter().rposition(Option::is_none).map_or(0, |last| last + 1);
        if (required..=params.len()).contains(&args.len())
            && let Some(index) = (0..args.len()).find(|&index| ranking.parameter(args[index], &params[index]).is_none())
        {
            let param = &params[index];
            let keyword = if param.has(Modifiers::GROUPSHARED) { "groupshared " } else { keyword(param.direction()) };
            let wanted = program.types.name(param.ty);
            let given = program.types.name(program[args[index]].ty);
            let reason = format!("needs `{keyword}{wanted}` as argument {}, but the call gives `{given}`", index + 1);
            return Self::new(param.span, reason);
        }
        Self::of_count(function.span, required, params.len(), args.len())
    }
}

impl Checker<'_> {
    /// Reports that `call` fits none of `callees`, and returns an error expression.
    pub fn no_overload(&mut self, callees: &[Callee], call: &Call) -> ExprId {
        let name = self.text(call.name.symbol).to_owned();
        if let [Callee::Function(only)] = *callees
            && call.template_args.is_none()
        {
            let Mismatch { span, reason, .. } = Mismatch::of_function(&self.ranking(), &self.program[only], call.args);
            self.error(Code::NoOverload, call.name.span, format!("`{name}` {reason}")).label(span, "declared here");
            return self.poison(call.span);
        }
        let message = format!("no overload of `{name}` takes {}", describe_arguments(&self.program, call.args));
        let mut mismatches = Vec::new();
        for &callee in callees {
            mismatches.push(match callee {
                Callee::Function(id) if call.template_args.is_some() => {
                    Mismatch::new(self.program[id].span, "is not a template".to_owned())
                }
                Callee::Function(id) => Mismatch::of_function(&self.ranking(), &self.program[id], call.args),
                Callee::Template(id) => self.template_mismatch(id, call),
            });
        }
        // Those that take this many arguments are the likeliest to be meant.
        sort::by_key(&mut mismatches, |mismatch| mismatch.has_wrong_count);
        let report = self.error(Code::NoOverload, call.name.span, message);
        for Mismatch { span, reason, .. } in mismatches.iter().take(MOST_SHOWN) {
            report.label(*span, format!("this one {reason}"));
        }
        if callees.len() > MOST_SHOWN {
            report.help(format!("{} more overloads are not shown", callees.len() - MOST_SHOWN));
        }
        self.poison(call.span)
    }

    fn template_mismatch(&mut self, id: TemplateId, call: &Call) -> Mismatch {
        let span = self.templates.get(id).name.span;
        let params = self.templates.function_syntax(id).map_or(&[][..], |syntax| &syntax.params);
        let required = params.iter().take_while(|param| param.declarator.init.is_none()).count();
        if !(required..=params.len()).contains(&call.args.len()) {
            return Mismatch::of_count(span, required, params.len(), call.args.len());
        }
        let types = call.argument_types(&self.program);
        let given = call.template_args.unwrap_or_default();
        match self.deduce_call(id, given, &types, None, call.name.span) {
            Some(instance) => Mismatch::of_function(&self.ranking(), &self.program[instance], call.args),
            None => Mismatch::new(span, self.deducer().why_not(id, given, &types)),
        }
    }
}

/// The arguments' types, as in `` `(float, int2)` ``.
pub fn describe_arguments(program: &Program, args: &[ExprId]) -> String {
    let names = args.iter().map(|&arg| program.types.name(program[arg].ty)).collect_vec();
    format!("`({})`", names.join(", "))
}

/// "1 argument", "2 to 4 arguments".
pub fn count_arguments(least: usize, most: usize) -> String {
    match (least, most) {
        (0, 0) => "no arguments".to_owned(),
        (1, 1) => "1 argument".to_owned(),
        _ if least == most => format!("{least} arguments"),
        _ => format!("{least} to {most} arguments"),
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
