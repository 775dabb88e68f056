//! Jumps that are no branch: the statements after them are skipped.
//!
//! SPIR-V has no forward jump but out of a switch. Drivers turn such a switch into flags by themselves, and worse: its
//! phis take registers for all of any loop around it. So a jump only sets a flag where it can, and what follows it runs
//! in an `if`.

use super::Lowerer;
use super::facts::Fact;
use super::slots::SlotId;
use super::value::Value;
use crate::typed::Stmt;
use crate::types::TypeId;

/// Skipping nests the code after a jump. It is not done deeper than this, which is far from every target's limit.
pub const DEEPEST_SKIP: usize = 32;

impl<'p> Lowerer<'p> {
    /// Whether a jump may be a flag. The paths that have jumped then meet those that have not, so a value may be known
    /// less well than in the source. Whatever could fail for that reason calls [`Self::want_branches`].
    pub(super) fn may_skip(&self) -> bool {
        !self.options.unoptimized && !self.facts.has(Fact::JumpsBranch)
    }

    /// Has the next attempt make a branch of each jump.
    pub(super) fn want_branches(&mut self) {
        if !self.options.unoptimized {
            self.facts.add(Fact::JumpsBranch);
        }
    }

    /// Lowers statements for the invocations that have not set `flag`.
    pub(super) fn unless_jumped(&mut self, flag: SlotId, statements: &'p [Stmt], is_recorded: bool) {
        if self.ir.nesting() > DEEPEST_SKIP {
            return self.want_branches();
        }
        let has_jumped = self.slots.get(flag).clone();
        let has_jumped = self.id(&has_jumped, TypeId::BOOL);
        self.branch(has_jumped, TypeId::VOID, &mut |this, taken| {
            *this.slots.get_mut(flag) = Value::Id(this.ir.boolean(taken));
            if !taken {
                this.sequence(statements, is_recorded);
            }
            Value::Undefined
        });
    }
}
