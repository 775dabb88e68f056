//! Records how expressions use variables: which are written, indexed at run time, or needed by reference.

use rustc_hash::FxHashMap;

use crate::Dialect;
use crate::check::Checker;
use crate::check::dialect::wrong_dialect;
use crate::check::lvalue::{Lvalues, NotAssignable, Root};
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::source::{Span, Symbol};
use crate::syntax::ast::Modifiers;
use crate::typed::{Effect, ExprId, ExprKind, FunctionId, LocalId, Program, Storage};
use crate::types::Object;

/// One parameter of one function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Parameter {
    pub function: FunctionId,
    pub local: LocalId,
}

/// The `inout` parameters that are passed on to other functions. A callee's body may be checked after its caller's,
/// and only then turn out to need the place itself.
#[derive(Clone, Default)]
pub struct ForwardedParameters {
    /// For a callee's parameter, those of its callers that are passed to it.
    sources: FxHashMap<Parameter, Vec<Parameter>>,
}

impl ForwardedParameters {
    /// Marks as `by_reference` each parameter that is passed on to one that is so marked, directly or not.
    pub fn propagate_references(&self, program: &mut Program) {
        let mut pending = self.sources.keys().copied().collect_vec();
        pending.retain(|target| program[target.function].local(target.local).by_reference);
        while let Some(target) = pending.pop() {
            let Some(sources) = self.sources.get(&target) else { continue };
            for &source in sources {
                let variable = program[source.function].local_mut(source.local);
                if !variable.by_reference {
                    variable.by_reference = true;
                    pending.push(source);
                }
            }
        }
    }
}

impl Checker<'_> {
    /// Records a write. Returns whether it is allowed; if not, that has been reported.
    pub fn write(&mut self, target: ExprId) -> bool {
        match self.lvalues().root(target) {
            Ok(root) => {
                self.record_write(root);
                true
            }
            Err(reason) => {
                self.report_not_assignable(reason, self.span_of(target));
                false
            }
        }
    }

    fn report_not_assignable(&mut self, reason: NotAssignable, span: Span) {
        match reason {
            NotAssignable::Error => {}
            NotAssignable::Constant { name: Symbol::EMPTY, declared } => {
                self.error(Code::NotAssignable, span, "a `const` method cannot write to its object")
                    .label(declared, "this method is `const`");
            }
            NotAssignable::Constant { name, declared } => {
                let message = format!("cannot write to `{}`, which is `const`", self.text(name));
                self.error(Code::NotAssignable, span, message).label(declared, "declared here");
            }
            NotAssignable::ReadOnly(ty) => {
                let name = self.type_name(ty);
                let has_writable_form = self.types().object(ty).and_then(Object::with_other_access).is_some();
                let report = self.error(Code::NotAssignable, span, format!("cannot write to a read-only `{name}`"));
                if has_writable_form {
                    report.help(format!("`RW{name}` can be written"));
                }
            }
            NotAssignable::Uniform => {
                let message = "cannot write to a uniform: a global needs `static` for that";
                wrong_dialect(self.reports, span, message, Dialect::Legacy);
            }
            NotAssignable::Other(what) => {
                self.error(Code::NotAssignable, span, format!("cannot write to {what}"));
            }
        }
    }

    /// Records that a callee may write to `target`, where that is a variable.
    pub fn may_write(&mut self, target: ExprId) {
        match self.lvalues().root(target) {
            Ok(Root::Global(id)) if matches!(self.program[id].storage, Storage::Uniform(_)) => {}
            Ok(root) => self.record_write(root),
            Err(_) => {}
        }
    }

    /// Records that a method writes to `target`, or if not `is_certain` that it may. DXC lets one write a `const` local.
    ///
    /// Returns whether `target` is something that a method can write.
    pub fn method_writes(&mut self, target: ExprId, is_certain: bool) -> bool {
        let Ok(root) = (Lvalues { ignores_const: true, ..self.lvalues() }).root(target) else { return false };
        match root {
            // A mere chance is not worth a copy of a uniform, but a loop has to carry the copy if there is one.
            Root::Global(id) if !is_certain && matches!(self.program[id].storage, Storage::Uniform(_)) => {
                self.body.effects.push(Effect::WriteGlobal(id));
            }
            _ => self.record_write(root),
        }
        true
    }

    fn record_write(&mut self, root: Root) {
        match root {
            Root::Local(local) => {
                self.body.locals[local].written = true;
                self.body.effects.push(Effect::WriteLocal(local));
            }
            Root::Global(global) => {
                self.program[global].variable.written = true;
                self.body.effects.push(Effect::WriteGlobal(global));
            }
            Root::Memory => self.body.effects.push(Effect::WriteMemory),
        }
    }

    /// Records that an atomic operation, here or in a callee, works on the place.
    pub fn mark_atomic(&mut self, target: ExprId) {
        if let Ok(Root::Local(local)) = self.lvalues().root(target) {
            self.body.locals[local].by_reference = true;
        }
    }

    /// Records that `argument` is passed to the `inout` parameter `to`.
    pub fn mark_forwarded(&mut self, argument: ExprId, to: Parameter) {
        if let Some(function) = self.body.function
            && let Ok(Root::Local(local)) = self.lvalues().root(argument)
            && self.body.locals[local].has(Modifiers::OUT)
        {
            self.forwarded.sources.entry(to).or_default().push(Parameter { function, local });
        }
    }

    /// Records that inline SPIR-V takes the place's address, and whether its result may hold on to that.
    pub fn mark_addressed(&mut self, target: ExprId, is_kept: bool) {
        self.may_write(target);
        match self.lvalues().root(target) {
            Ok(Root::Local(local)) => {
                let variable = &mut self.body.locals[local];
                variable.by_reference |= variable.has(Modifiers::OUT);
                variable.in_memory |= is_kept;
            }
            Ok(Root::Global(global)) => self.program[global].variable.in_memory |= is_kept,
            Ok(Root::Memory) | Err(_) => {}
        }
    }

    /// Records that an array in a variable is indexed at run time.
    pub fn mark_indexed(&mut self, array: ExprId) {
        match self.program[array].kind {
            ExprKind::Local(local) => self.body.locals[local].indexed = true,
            ExprKind::Global(global) => self.program[global].variable.indexed = true,
            ExprKind::Field(base, _) => self.mark_indexed(base),
            ExprKind::Index(base, _) if self.types().object(self.type_of(base)).is_none() => self.mark_indexed(base),
            _ => {}
        }
    }
}
