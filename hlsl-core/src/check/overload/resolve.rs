//! Chooses the best of the overloads that a call can mean.

use std::cmp::Ordering;

use crate::check::Checker;
use crate::check::expression::call::Call;
use crate::check::name::scope::{Callee, TemplateId};
use crate::check::overload::rank::Score;
use crate::check::template::pattern;
use crate::typed::FunctionId;

/// The most overloads that are all scored straight away.
const FEW_OVERLOADS: usize = 3;

/// An overload that a call fits.
pub struct Choice {
    pub function: FunctionId,
    /// The template that it is an instance of.
    template: Option<TemplateId>,
    pub score: Score,
    /// Another overload that is as good, which makes the call ambiguous.
    pub rival: Option<FunctionId>,
}

impl Checker<'_> {
    /// The best of `callees`, or `None` if the call fits none. Nothing is reported.
    pub fn resolve_overload(&mut self, callees: &[Callee], call: &Call) -> Option<Choice> {
        // Whatever fits exactly has the first argument's type, so the rest of a large set need not be scored.
        if callees.len() > FEW_OVERLOADS
            && let Some(&first) = call.args.first()
        {
            let ty = self.type_of(first).concrete();
            let mut likely = Vec::new();
            for &callee in callees {
                if let Callee::Function(id) = callee
                    && self.declarations[id].first_parameter == ty
                {
                    likely.push(callee);
                }
            }
            if let Some(choice) = self.best_overload(&likely, call)
                && choice.score == 0
            {
                return Some(choice);
            }
        }
        self.best_overload(callees, call)
    }

    fn best_overload(&mut self, callees: &[Callee], call: &Call) -> Option<Choice> {
        let mut best: Option<Choice> = None;
        let is_object_const =
            callees.len() > 1 && call.object.is_some_and(|object| !self.lvalues().is_assignable(object));
        for &callee in callees {
            let Some(candidate) = self.try_overload(callee, call) else { continue };
            let Some(leader) = &mut best else {
                best = Some(candidate);
                continue;
            };
            match self.compare_overloads(&candidate, leader, is_object_const) {
                Ordering::Greater => *leader = candidate,
                Ordering::Equal if candidate.function != leader.function => leader.rival = Some(candidate.function),
                Ordering::Equal | Ordering::Less => {}
            }
        }
        best
    }

    /// `None` if the call does not fit `callee`.
    fn try_overload(&mut self, callee: Callee, call: &Call) -> Option<Choice> {
        let (function, template) = match callee {
            Callee::Function(_) if call.template_args.is_some() => return None,
            Callee::Function(function) => (function, None),
            Callee::Template(id) => {
                let given = call.template_args.unwrap_or_default();
                let types = call.argument_types(&self.program);
                (self.deduce_call(id, given, &types, None, call.name.span)?, Some(id))
            }
        };
        self.complete_parameters(function, call.span);
        let score = self.ranking().function(&self.program[function], call.args)?;
        Some(Choice { function, template, score, rival: None })
    }

    /// `Greater` if `a` is the better: by its score, then as the more specialised, then by its `const`.
    fn compare_overloads(&self, a: &Choice, b: &Choice, is_object_const: bool) -> Ordering {
        if a.score != b.score {
            return b.score.cmp(&a.score);
        }
        let by_template = match (a.template, b.template) {
            (Some(a), Some(b)) => {
                pattern::specificity(self.ast, self.templates.get(a).primary, self.templates.get(b).primary)
            }
            // A plain function is more specialised than any template.
            (None, Some(_)) => Ordering::Greater,
            (Some(_), None) => Ordering::Less,
            (None, None) => Ordering::Equal,
        };
        let suits_object = |choice: &Choice| self.program[choice.function].is_const == is_object_const;
        by_template.then(suits_object(a).cmp(&suits_object(b)))
    }
}
