//! Gathers the overloads that a call can mean, and chooses the best.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::check::Checker;
use crate::check::expression::call::Call;
use crate::check::name::scope::{Callee, Kind, ScopeId, Space, TemplateId};
use crate::check::overload::rank::Score;
use crate::source::Symbol;
use crate::typed::{ExprId, FunctionId};
use crate::types::Shape;

/// The most overloads that are all scored straight away.
const FEW_OVERLOADS: usize = 3;

/// The best overload, and another that is as good if there is one.
pub struct Choice {
    pub function: FunctionId,
    pub score: Score,
    pub rival: Option<FunctionId>,
}

impl Checker<'_> {
    /// The functions of a name in a class or a namespace. A class's own hide those of its bases.
    pub fn members_named(&self, scope: Option<ScopeId>, name: Symbol) -> Vec<Callee> {
        let Some(scope) = scope else { return Vec::new() };
        if !self.scopes.has_imports(scope) {
            return self.scopes.functions(scope, name).to_vec();
        }
        let mut found = Vec::new();
        for imported in self.scopes.with_imports(scope) {
            found.extend(self.scopes.functions(imported, name));
            if !found.is_empty() && matches!(self.scopes.kind(imported), Kind::Members(_)) {
                break;
            }
        }
        found
    }

    /// Those of the nearest scope that has any, and those of the namespaces of the arguments' types.
    pub fn visible_functions(&self, name: Symbol, args: &[ExprId]) -> Vec<Callee> {
        let nearest = self.scopes.nearest(self.scope, name, Space::Values).map(|(scope, _)| scope);
        let mut found = self.members_named(nearest, name);
        if nearest.is_some_and(|scope| matches!(self.scopes.kind(scope), Kind::Members(_))) {
            return found;
        }
        // Scalars bring no namespace with them, so a template cannot reach a later overload through them.
        let is_early = |callee: &Callee| match *callee {
            Callee::Function(id) => self.scopes.sees(self.scope, self.bodies.first_declared(id)),
            Callee::Template(id) => self.scopes.sees(self.scope, self.templates.get(id).name.span),
        };
        if found.len() > 1
            && args.iter().all(|&arg| matches!(self.type_of(arg).numeric(), Some((_, Shape::Scalar))))
            && found.iter().any(is_early)
        {
            found.retain(is_early);
        }
        for &arg in args {
            let Some(class) =
                Some(self.type_of(arg)).filter(|ty| !ty.is_numeric()).and_then(|ty| self.scopes.of_type(ty))
            else {
                continue;
            };
            let namespace = self.scopes.chain(class).find(|&scope| self.scopes.kind(scope) == Kind::Namespace);
            let Some(namespace) = namespace.filter(|&namespace| Some(namespace) != nearest) else { continue };
            let more = self.scopes.functions(namespace, name);
            if !more.is_empty() {
                let mut seen: FxHashSet<_> = found.iter().copied().collect();
                found.extend(more.iter().filter(|&&callee| seen.insert(callee)));
            }
        }
        found
    }

    pub fn choose(&mut self, callees: &[Callee], call: &Call) -> Option<Choice> {
        // Whatever fits exactly has the first argument's type, so the rest of a large set need not be scored.
        if let (true, [first, ..]) = (callees.len() > FEW_OVERLOADS, call.args) {
            let ty = self.type_of(*first).concrete();
            let starts_with_it = |callee: &Callee| match *callee {
                Callee::Function(id) => self.bodies.first_parameter(id) == ty,
                Callee::Template(_) => false,
            };
            let likely: Vec<_> = callees.iter().copied().filter(starts_with_it).collect();
            if let Some(exact) = self.best_overload(&likely, call).filter(|choice| choice.score == 0) {
                return Some(exact);
            }
        }
        self.best_overload(callees, call)
    }

    fn best_overload(&mut self, callees: &[Callee], call: &Call) -> Option<Choice> {
        let mut best: Option<(Choice, Option<TemplateId>)> = None;
        let on_constant = call.object.is_some_and(|object| callees.len() > 1 && !self.is_writable(object));
        for &callee in callees {
            let Some((function, template)) = self.candidate(callee, call) else { continue };
            self.complete_signature(function, false, call.span);
            let Some(score) = self.function_score(function, call.args) else { continue };
            let suits_object = |function: FunctionId| self.program[function].is_const == on_constant;
            let merit = best.as_ref().map_or(Ordering::Greater, |(choice, other)| {
                let by_template = || self.overload_specificity(template, *other);
                choice
                    .score
                    .cmp(&score)
                    .then_with(by_template)
                    .then(suits_object(function).cmp(&suits_object(choice.function)))
            });
            match (merit, &mut best) {
                (Ordering::Greater, _) => best = Some((Choice { function, score, rival: None }, template)),
                (Ordering::Equal, Some((choice, _))) if function != choice.function => choice.rival = Some(function),
                _ => {}
            }
        }
        best.map(|(choice, _)| choice)
    }

    /// A function, and the template that it comes from.
    fn candidate(&mut self, callee: Callee, call: &Call) -> Option<(FunctionId, Option<TemplateId>)> {
        let id = match callee {
            Callee::Function(function) => return call.template_args.is_none().then_some((function, None)),
            Callee::Template(id) => id,
        };
        let types = self.types_of(call.args);
        Some((self.deduce_call(id, call.template_args.unwrap_or_default(), &types, None, call.name.span)?, Some(id)))
    }
}
