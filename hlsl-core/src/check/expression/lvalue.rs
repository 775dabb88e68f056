//! What can be assigned to, and the record of what is.

use crate::Dialect;
use crate::check::Checker;
use crate::diagnostic::Code;
use crate::source::{Span, Symbol};
use crate::syntax::ast::Modifiers;
use crate::typed::{Effect, ExprId, ExprKind, FunctionId, LocalId, Storage, Variable};
use crate::types::{Object, Type, TypeId};

enum Refusal {
    /// Something else has been reported.
    Silent,
    Because(&'static str),
    /// With its name and its declaration.
    Constant(Symbol, Span),
    ReadOnly(TypeId),
    Uniform,
}

impl Checker<'_> {
    /// Records a write. Returns whether it is allowed; if not, that has been reported.
    pub fn write(&mut self, target: ExprId) -> bool {
        let span = self.span_of(target);
        match self.written_variable(target) {
            Ok(effect) => {
                self.record(effect);
                return true;
            }
            Err(Refusal::Silent) => {}
            Err(Refusal::Because(reason)) => {
                self.error(Code::NotAssignable, span, format!("cannot write to {reason}"));
            }
            Err(Refusal::Constant(Symbol::EMPTY, declared)) => {
                self.error(Code::NotAssignable, span, "a `const` method cannot write to its object")
                    .label(declared, "this method is `const`");
            }
            Err(Refusal::Constant(name, declared)) => {
                let message = format!("cannot write to `{}`, which is `const`", self.text(name));
                self.error(Code::NotAssignable, span, message).label(declared, "declared here");
            }
            Err(Refusal::ReadOnly(ty)) => {
                let (name, writable) =
                    (self.type_name(ty), self.types().object(ty).and_then(Object::with_other_access));
                let report = self.error(Code::NotAssignable, span, format!("cannot write to a read-only `{name}`"));
                if writable.is_some() {
                    report.help(format!("`RW{name}` can be written"));
                }
            }
            Err(Refusal::Uniform) => {
                self.wrong_dialect(
                    span,
                    "cannot write to a uniform: a global needs `static` for that",
                    Dialect::Legacy,
                );
            }
        }
        false
    }

    pub fn is_writable(&self, target: ExprId) -> bool {
        self.written_variable(target).is_ok()
    }

    /// Records that a method may write to its object, where that is a variable.
    pub fn may_write(&mut self, target: ExprId) {
        match self.written_variable(target) {
            Ok(Some(Effect::WriteGlobal(id))) if matches!(self.program[id].storage, Storage::Uniform(_)) => {}
            effect => self.record(effect.ok().flatten()),
        }
    }

    fn record(&mut self, effect: Option<Effect>) {
        match effect {
            Some(Effect::WriteLocal(local)) => self.body.locals[local.0 as usize].written = true,
            Some(Effect::WriteGlobal(global)) => self.program[global].variable.written = true,
            _ => return,
        }
        self.body.effects.extend(effect);
    }

    /// `None` for memory behind a resource or a pointer.
    fn written_variable(&self, target: ExprId) -> Result<Option<Effect>, Refusal> {
        let refuse = |reason| Err(Refusal::Because(reason));
        let constant = |variable: &Variable| Err(Refusal::Constant(variable.name, variable.span));
        let expr = &self.program[target];
        match &expr.kind {
            _ if expr.ty.is_error() => Err(Refusal::Silent),
            &ExprKind::Local(local) => match &self.body.locals[local.0 as usize] {
                variable if variable.has(Modifiers::CONST) => constant(variable),
                _ => Ok(Some(Effect::WriteLocal(local))),
            },
            &ExprKind::Global(id) => match self.program[id].storage {
                _ if self.program[id].variable.has(Modifiers::CONST) => constant(&self.program[id].variable),
                Storage::Uniform(Some(_)) if !self.is_legacy() => Err(Refusal::Uniform),
                Storage::BlockVariable | Storage::Block | Storage::SpecConstant(_) => refuse("a constant"),
                _ => Ok(Some(Effect::WriteGlobal(id))),
            },
            &ExprKind::Field(base, index) => {
                let field = &self.types().fields(self.type_of(base))[index as usize];
                match field.annotations.modifiers.has(Modifiers::CONST) {
                    true => refuse("a `const` member"),
                    false => self.written_variable(base),
                }
            }
            &ExprKind::Bitfield { unit, .. } => self.written_variable(unit),
            ExprKind::Swizzle(base, swizzle) => {
                let lanes = swizzle.lanes();
                match (1..lanes.len()).any(|at| lanes[..at].contains(&lanes[at])) {
                    true => refuse("a swizzle that repeats a component"),
                    false => self.written_variable(*base),
                }
            }
            &ExprKind::Index(base, _) | &ExprKind::Texel { image: base, .. } => {
                match self.types().object(self.type_of(base)) {
                    Some(Object::Structured { kind, .. }) if kind.is_writable() => Ok(None),
                    Some(Object::Image(kind, _)) if kind.is_storage() => Ok(None),
                    Some(Object::Patch { .. }) if self.is_legacy() => self.written_variable(base),
                    Some(_) => Err(Refusal::ReadOnly(self.type_of(base))),
                    None => self.written_variable(base),
                }
            }
            &ExprKind::Contents(base) => match self.types().get(self.type_of(base)) {
                Type::Pointer(..) => Ok(None),
                _ => refuse("a constant buffer"),
            },
            // A cast that only drops lanes or renames the type, such as `(float3)v`, names part of its operand.
            &ExprKind::Convert(base) if self.keeps_scalars(base, target) => self.written_variable(base),
            &ExprKind::Assign(base, _) | &ExprKind::Compound { target: base, postfix: false, .. } => {
                self.written_variable(base)
            }
            &ExprKind::Comma(_, last) => self.written_variable(last),
            _ => refuse("a value that is not a variable"),
        }
    }

    fn keeps_scalars(&self, from: ExprId, to: ExprId) -> bool {
        match (self.type_of(from).numeric(), self.type_of(to).numeric()) {
            (Some((a, wide)), Some((b, narrow))) => a.machine() == b.machine() && narrow.len() <= wide.len(),
            _ => false,
        }
    }

    /// Records that an atomic operation, here or in a callee, works on the place.
    pub fn mark_atomic(&mut self, target: ExprId) {
        if let Ok(Some(Effect::WriteLocal(local))) = self.written_variable(target) {
            self.body.locals[local.0 as usize].by_reference = true;
        }
    }

    /// Records an `inout` argument, since the callee's body may be checked later and turn out to need the place itself.
    pub fn mark_forwarded(&mut self, target: ExprId, to: (FunctionId, usize)) {
        if let (Some(function), Ok(Some(Effect::WriteLocal(LocalId(local))))) =
            (self.body.function, self.written_variable(target))
            && self.body.locals[local as usize].has(Modifiers::OUT)
        {
            self.bodies.forwarded.push([(function, local as usize), to]);
        }
    }

    pub fn spread_references(&mut self) {
        let mut forwarded = std::mem::take(&mut self.bodies.forwarded);
        forwarded.sort_unstable_by_key(|it| it[1]);
        let is_reference = |&(function, local): &(FunctionId, usize)| self.program[function].locals[local].by_reference;
        let mut pending: Vec<_> = forwarded.iter().map(|it| it[1]).filter(is_reference).collect();
        pending.dedup();
        while let Some(to) = pending.pop() {
            let first = forwarded.partition_point(|it| it[1] < to);
            for &[from, _] in forwarded[first..].iter().take_while(|it| it[1] == to) {
                if !std::mem::replace(&mut self.program[from.0].locals[from.1].by_reference, true) {
                    pending.push(from);
                }
            }
        }
    }

    /// Records that inline SPIR-V takes the place's address, and whether its result may hold on to that.
    pub fn mark_addressed(&mut self, target: ExprId, is_kept: bool) {
        self.may_write(target);
        match self.written_variable(target) {
            Ok(Some(Effect::WriteLocal(local))) => {
                let variable = &mut self.body.locals[local.0 as usize];
                variable.by_reference |= variable.has(Modifiers::OUT);
                variable.in_memory |= is_kept;
            }
            Ok(Some(Effect::WriteGlobal(global))) => self.program[global].variable.in_memory |= is_kept,
            _ => {}
        }
    }

    /// Records that an array in a variable is indexed at run time.
    pub fn mark_indexed(&mut self, array: ExprId) {
        match self.program[array].kind {
            ExprKind::Local(local) => self.body.locals[local.0 as usize].indexed = true,
            ExprKind::Global(global) => self.program[global].variable.indexed = true,
            ExprKind::Field(base, _) => self.mark_indexed(base),
            ExprKind::Index(base, _) if self.types().object(self.type_of(base)).is_none() => self.mark_indexed(base),
            _ => {}
        }
    }
}
