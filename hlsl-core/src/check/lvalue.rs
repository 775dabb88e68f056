//! Which expressions can be assigned to, and what an assignment to one changes.

use crate::Dialect;
use crate::handle::Table;
use crate::source::{Span, Symbol};
use crate::syntax::ast::Modifiers;
use crate::typed::{ExprId, ExprKind, GlobalId, LocalId, Program, Storage, Variable};
use crate::types::{Object, Type, TypeId};

/// What an assignable expression is a part of.
#[derive(Clone, Copy)]
pub enum Root {
    Local(LocalId),
    Global(GlobalId),
    /// Memory behind a resource or a pointer.
    Memory,
}

/// Why an expression cannot be assigned to.
pub enum NotAssignable {
    /// The expression is wrong in itself, and has been reported.
    Error,
    /// A `const` variable. `this` has an empty name.
    Constant {
        name: Symbol,
        declared: Span,
    },
    /// An element of a resource of this type.
    ReadOnly(TypeId),
    Uniform,
    /// What else it is, as the object of "cannot write to".
    Other(&'static str),
}

/// The rules of assignment, for the expressions of one function.
pub struct Lvalues<'p> {
    pub program: &'p Program,
    pub locals: &'p Table<LocalId, Variable>,
    pub dialect: Dialect,
    /// Whether a `const` local or member counts as any other, as it does for a method.
    pub ignores_const: bool,
}

impl Lvalues<'_> {
    /// Whether `target` can stand on the left of `=`.
    pub fn is_assignable(&self, target: ExprId) -> bool {
        self.root(target).is_ok()
    }

    /// What an assignment to `target` changes.
    pub fn root(&self, target: ExprId) -> Result<Root, NotAssignable> {
        let program = self.program;
        if program[target].ty.is_error() {
            return Err(NotAssignable::Error);
        }
        match program[target].kind {
            ExprKind::Local(local) => {
                if !self.ignores_const {
                    require_mutable(&self.locals[local])?;
                }
                Ok(Root::Local(local))
            }
            ExprKind::Global(global) => self.global(global),
            ExprKind::Field(base, index) => {
                let field = &program.types.fields(program[base].ty)[index as usize];
                if field.annotations.modifiers.has(Modifiers::CONST) && !self.ignores_const {
                    return Err(NotAssignable::Other("a `const` member"));
                }
                self.root(base)
            }
            ExprKind::Bitfield { unit, .. } => self.root(unit),
            ExprKind::Swizzle(base, swizzle) => {
                let lanes = swizzle.lanes();
                if (1..lanes.len()).any(|index| lanes[..index].contains(&lanes[index])) {
                    return Err(NotAssignable::Other("a swizzle that repeats a component"));
                }
                self.root(base)
            }
            ExprKind::Index(base, _) | ExprKind::Texel { image: base, .. } => self.element_of(base),
            ExprKind::Contents(base) => match program.types.get(program[base].ty) {
                Type::Pointer(..) => Ok(Root::Memory),
                _ => Err(NotAssignable::Other("a constant buffer")),
            },
            ExprKind::Convert(base) if program.types.cast_names_operand(program[base].ty, program[target].ty) => {
                self.root(base)
            }
            ExprKind::Assign(base, _) | ExprKind::Compound { target: base, postfix: false, .. } => self.root(base),
            ExprKind::Comma(_, last) => self.root(last),
            _ => Err(NotAssignable::Other("a value that is not a variable")),
        }
    }

    fn global(&self, id: GlobalId) -> Result<Root, NotAssignable> {
        let global = &self.program[id];
        require_mutable(&global.variable)?;
        match global.storage {
            Storage::Uniform(Some(_)) if self.dialect != Dialect::Legacy => Err(NotAssignable::Uniform),
            _ if global.variable.ty == TypeId::STRING => Err(NotAssignable::Other("a string")),
            Storage::BlockVariable | Storage::Block | Storage::SpecConstant(_) => {
                Err(NotAssignable::Other("a constant"))
            }
            _ => Ok(Root::Global(id)),
        }
    }

    fn element_of(&self, base: ExprId) -> Result<Root, NotAssignable> {
        let ty = self.program[base].ty;
        match self.program.types.object(ty) {
            Some(Object::Structured { kind, .. }) if kind.is_writable() => Ok(Root::Memory),
            Some(Object::Image(kind, _)) if kind.is_storage() => Ok(Root::Memory),
            Some(Object::Patch { .. }) if self.dialect == Dialect::Legacy => self.root(base),
            Some(_) => Err(NotAssignable::ReadOnly(ty)),
            None => self.root(base),
        }
    }
}

fn require_mutable(variable: &Variable) -> Result<(), NotAssignable> {
    if variable.has(Modifiers::CONST) {
        return Err(NotAssignable::Constant { name: variable.name, declared: variable.span });
    }
    Ok(())
}
