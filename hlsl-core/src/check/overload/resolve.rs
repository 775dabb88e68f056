//! Gathers the overloads that a call can mean, and chooses the best.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::check::Checker;
use crate::check::expression::call::Call;
use crate::check::name::scope::{Callee, Kind, ScopeId, Space, TemplateId};
use crate::check::overload::rank::Score;
use crate::check::template::pattern;
use crate::source::Symbol;
use crate::typed::{ExprId, FunctionId};
use crate::types::Shape;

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
    /// The overloads that an unqualified call in `scope` can mean: those of the nearest scope that has any, and those
    /// of the namespaces of the arguments' types.
    pub fn visible_functions(&self, scope: ScopeId, name: Symbol, args: &[ExprId]) -> Vec<Callee> {
        let nearest = self.scopes.nearest(scope, name, Space::Values).map(|found| found.scope);
        let mut found = self.scopes.member_functions(nearest, name);
        if nearest.is_some_and(|scope| matches!(self.scopes.kind(scope), Kind::Members(_))) {
            return found;
        }
        // Scalars bring no namespace with them, so a template cannot reach a later overload through them.
        let is_early = |callee: &Callee| match *callee {
            Callee::Function(id) => self.scopes.sees(scope, self.declarations[id].first_declared),
            Callee::Template(id) => self.scopes.sees(scope, self.templates.get(id).name.span),
        };
        let is_scalar = |&arg: &ExprId| matches!(self.type_of(arg).numeric(), Some((_, Shape::Scalar)));
        if found.len() > 1 && args.iter().all(is_scalar) && found.iter().any(is_early) {
            found.retain(is_early);
        }
        for &arg in args {
            let ty = self.type_of(arg);
            if ty.is_numeric() {
                continue;
            }
            let Some(class) = self.scopes.of_type(ty) else { continue };
            let namespace = self.scopes.enclosing_namespace(class);
            let more = self.scopes.functions(namespace, name);
            if Some(namespace) != nearest && !more.is_empty() {
                let mut seen: FxHashSet<_> = found.iter().copied().collect();
                found.extend(more.iter().filter(|&&callee| seen.insert(callee)));
            }
        }
        found
    }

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
