//! The rules for what an entry point reaches: no recursion, and only the intrinsics that its dialect has.

use super::Checker;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::typed::{Effect, EntryPoint, ExprKind, FunctionId};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    New,
    Open,
    Closed,
}

impl Checker<'_> {
    pub(super) fn check_reach(&mut self, entries: &[EntryPoint]) {
        let roots: Vec<_> =
            entries.iter().flat_map(|entry| [Some(entry.function), entry.patch_function]).flatten().collect();
        self.check_recursion(&roots);
        for function in self.program.reachable(&roots) {
            for at in 0..self.program[function].effects.len() {
                if let Effect::Restricted(call) = self.program[function].effects[at]
                    && let ExprKind::Intrinsic(name, ..) = self.program[call].kind
                {
                    self.needs_legacy(self.span_of(call), format!("`{name}` is Direct3D 9's"));
                }
            }
        }
    }

    fn check_recursion(&mut self, roots: &[FunctionId]) {
        let mut visits = vec![Visit::New; self.program.functions.len()];
        for &root in roots {
            // Each function on the way here, with how many of its effects have been seen.
            let mut path = vec![(root, 0)];
            while let Some((function, seen)) = path.last_mut() {
                let effect = self.program[*function].effects.get(*seen).copied();
                visits[function.0 as usize] = if effect.is_some() { Visit::Open } else { Visit::Closed };
                *seen += 1;
                match effect {
                    None => drop(path.pop()),
                    Some(Effect::Call(callee, _)) => match visits[callee.0 as usize] {
                        Visit::New => path.push((callee, 0)),
                        Visit::Open => return self.recursion(callee, &path),
                        Visit::Closed => {}
                    },
                    Some(_) => {}
                }
            }
        }
    }

    fn recursion(&mut self, function: FunctionId, path: &[(FunctionId, usize)]) {
        let name = |id: FunctionId| self.text(self.program[id].name);
        let call = |&(caller, seen): &(FunctionId, usize)| match self.program[caller].effects[seen - 1] {
            Effect::Call(callee, span) => Some((span, format!("`{}` calls `{}`", name(caller), name(callee)))),
            _ => None,
        };
        let cycle: Vec<(Span, String)> =
            path.iter().skip_while(|step| step.0 != function).filter_map(call).take(8).collect();
        let message = format!("`{}` calls itself, which a shader cannot do", name(function));
        let report = self.error(Code::Recursion, self.program[function].span, message);
        for (span, label) in cycle {
            report.label(span, label);
        }
    }
}
