//! Builds a module. What is needed only for building lives here, and ends with [`Builder::finish`].

mod control;
mod convert;
mod declare;
mod rewrite;
mod simplify;
mod speculate;
#[cfg(test)]
mod tests;
mod vector;

use std::ops::{Deref, DerefMut};

use spirv::Op;

pub use self::control::Opened;
use self::control::{Cursor, OpenConstruct};
pub use self::rewrite::Rewritten;
pub use self::vector::Lane;
use super::Operand::{self, Ref};
use super::instruction::Home;
use super::numbering::{Lookup, Numbering};
use super::{Flags, Id, Inst, Module};
use crate::handle::Table;
use crate::source::Span;
use crate::types::Scalar;

/// A module under construction, and the point at which instructions are added to it.
///
/// It dereferences to the module, so that all that has been built can be read.
pub struct Builder {
    module: Module,
    numbering: Numbering,
    /// The scalar and vector types that have been asked for, by scalar and by number of lanes.
    numeric_types: [[Option<Id>; 5]; Scalar::ALL.len()],
    cursor: Cursor,
    /// The constructs around the cursor, innermost last.
    open_constructs: Vec<OpenConstruct>,
    /// The source that new instructions come from.
    pub span: Span,
}

impl Builder {
    /// Starts an empty module. `with_spans` has it remember the source of each instruction.
    pub fn new(with_spans: bool) -> Self {
        let mut module = Module::default();
        module.insts = Table::with_capacity(1024);
        module.operands = Vec::with_capacity(2048);
        module.spans = with_spans.then(Table::default);
        // `Id::NONE` has a row too, so that a missing type can be looked at like any other.
        module.insts.push(Inst {
            op: Op::Nop,
            ty: Id::NONE,
            flags: Flags::NONE,
            scalar: Scalar::Bool,
            lanes: 0,
            first_operand: 0,
            operand_count: 0,
            home: Home::Nowhere,
        });
        if let Some(spans) = &mut module.spans {
            spans.push(Span::default());
        }
        Self::extending(module)
    }

    /// Adds to a finished module, whose types and constants are shared with the new instructions.
    pub fn extending(module: Module) -> Self {
        Self {
            numbering: Numbering::of_declarations(&module),
            module,
            numeric_types: [[None; 5]; Scalar::ALL.len()],
            cursor: Cursor::OUTSIDE,
            open_constructs: Vec::new(),
            span: Span::default(),
        }
    }

    /// The module that has been built.
    pub fn finish(self) -> Module {
        self.module
    }

    /// An instruction whose result depends on its operands alone. An equal one that dominates this point stands in.
    pub fn pure(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        match self.numbering.find(&self.module, op, ty, operands) {
            Lookup::Found(id) => id,
            Lookup::Missing(hash) => {
                let id = self.create(op, ty, operands, Flags::PURE | result_flag(ty));
                self.append(id);
                if self.is_reachable() {
                    self.numbering.insert(id, hash, self.cursor.scope);
                }
                id
            }
        }
    }

    /// An instruction whose result depends on where it is, such as a load. It is dropped if nothing uses it.
    pub fn ordered(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.create(op, ty, operands, result_flag(ty));
        self.append(id);
        id
    }

    /// An instruction that stays even if nothing uses it. `ty` is `Id::NONE` if it has no result.
    pub fn effect(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.create(op, ty, operands, Flags::EFFECT | result_flag(ty));
        self.append(id);
        id
    }

    /// An `OpStore`.
    pub fn store(&mut self, pointer: Id, value: Id) -> Id {
        self.effect(Op::Store, Id::NONE, &[Ref(pointer), Ref(value)])
    }

    /// Marks as [`Flags::OPTIONAL`] all that was built since the module had `old_len` instructions.
    pub fn make_optional(&mut self, old_len: usize) {
        for id in self.module.ids_since(old_len) {
            self.module.set_flag(id, Flags::OPTIONAL);
        }
    }

    /// An instruction that stands nowhere yet.
    fn create(&mut self, op: Op, ty: Id, operands: &[Operand], flags: Flags) -> Id {
        let module = &mut self.module;
        let Inst { scalar, lanes, .. } = module.insts[ty];
        let first_operand = module.operands.len() as u32;
        let operand_count = operands.len() as u32;
        // Most have one or two, for which this is the faster way without optimisation.
        for &operand in operands {
            module.operands.push(operand);
        }
        if let Some(spans) = &mut module.spans {
            spans.push(self.span);
        }
        module.insts.push(Inst { op, ty, flags, scalar, lanes, first_operand, operand_count, home: Home::Nowhere })
    }
}

#[inline(always)]
fn result_flag(ty: Id) -> Flags {
    if ty.is_some() { Flags::HAS_RESULT } else { Flags::NONE }
}

impl Deref for Builder {
    type Target = Module;

    #[inline(always)]
    fn deref(&self) -> &Module {
        &self.module
    }
}

impl DerefMut for Builder {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Module {
        &mut self.module
    }
}
