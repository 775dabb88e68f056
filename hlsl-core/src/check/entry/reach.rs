//! The rules for what an entry point reaches: no recursion, and only the intrinsics that its dialect and stage have.

use crate::Stage;
use crate::check::Checker;
use crate::diagnostic::Code;
use crate::intrinsics::{ImageOp, Intrinsic, LegacyMode, Role};
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{Argument, Effect, EntryPoint, ExprId, ExprKind, FunctionId};

/// Whether a call takes derivatives across a quad of invocations.
pub fn takes_derivatives(intrinsic: Intrinsic, args: &[Argument]) -> bool {
    match intrinsic {
        Intrinsic::Derivative(_) | Intrinsic::Image(ImageOp::LevelOfDetail(_)) => true,
        Intrinsic::Image(ImageOp::Legacy(_, LegacyMode::Level)) => false,
        Intrinsic::Image(ImageOp::Sample | ImageOp::Legacy(..)) => {
            !args.iter().any(|arg| matches!(arg.role, Role::Level | Role::Gradient))
        }
        _ => false,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    New,
    Open,
    Closed,
}

impl Checker<'_> {
    /// Whether it matters which shader, or which of its invocations, reach a call of an intrinsic.
    pub fn is_restricted(&self, call: ExprId) -> bool {
        let ExprKind::Intrinsic(name, intrinsic, ref args) = self.program[call].kind else { return false };
        match intrinsic {
            Intrinsic::Image(ImageOp::Legacy(..)) | Intrinsic::Barrier(_, true) => true,
            Intrinsic::Image(ImageOp::Load) => name == "SubpassLoad",
            _ => takes_derivatives(intrinsic, args),
        }
    }

    pub fn check_reach(&mut self, entries: &[EntryPoint], is_library: bool) {
        let mut roots: Vec<_> = entries.iter().flat_map(EntryPoint::functions).collect();
        if is_library {
            let is_exported = |&id: &FunctionId| self.program[id].annotations.modifiers.has(Modifiers::EXPORT);
            let exports: Vec<_> = self.free_functions().filter(is_exported).collect();
            self.check_callees(&exports);
            roots.extend(exports);
        }
        self.check_recursion(&roots);
        if self.is_legacy() {
            return;
        }
        for function in self.program.reachable(&roots) {
            for (call, name, intrinsic) in self.restricted_calls(function) {
                if matches!(intrinsic, Intrinsic::Image(ImageOp::Legacy(..))) {
                    self.needs_legacy(self.span_of(call), format!("`{name}` is Direct3D 9's"));
                }
            }
        }
        entries.iter().for_each(|entry| self.check_stage(entry));
    }

    pub fn restricted_calls(&self, function: FunctionId) -> Vec<(ExprId, &'static str, Intrinsic)> {
        let mut calls = Vec::new();
        for effect in &self.program[function].effects {
            if let &Effect::Restricted(call) = effect
                && let ExprKind::Intrinsic(name, intrinsic, _) = self.program[call].kind
            {
                calls.push((call, name, intrinsic));
            }
        }
        calls
    }

    /// What the entry point itself says is meant for its stage, used or not. Stages may share a function that it calls,
    /// so there only what the module needs is refused.
    fn check_stage(&mut self, entry: &EntryPoint) {
        let has_quads = matches!(entry.stage, Stage::Pixel | Stage::Compute | Stage::Mesh | Stage::Amplification);
        for (call, name, intrinsic) in self.restricted_calls(entry.function) {
            let (span, stage) = (self.span_of(call), entry.stage.name());
            match intrinsic {
                Intrinsic::Image(ImageOp::Load) if entry.stage != Stage::Pixel => {
                    self.error(Code::WrongStage, span, "only a pixel shader can read a subpass input");
                }
                Intrinsic::Image(ImageOp::Sample) if !has_quads => {
                    let message = format!("`{name}` needs derivatives, which the {stage} stage does not have");
                    self.error(Code::WrongStage, span, message).help("`SampleLevel` needs no derivatives");
                }
                _ => {}
            }
        }
    }

    /// Nothing is linked to a module later, so an exported function needs the bodies of all that it calls.
    fn check_callees(&mut self, exports: &[FunctionId]) {
        for caller in self.program.reachable(exports) {
            for at in 0..self.program[caller].effects.len() {
                let Effect::Call(callee, span) = self.program[caller].effects[at] else { continue };
                let callee = &self.program[callee];
                if callee.body.is_none() && callee.annotations.attributes.is_empty() && callee.receiver.is_none() {
                    let message = format!("`{}` is declared, but has no body", self.text(callee.name));
                    let declared = callee.span;
                    self.error(Code::MissingBody, span, message).label(declared, "declared here");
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
