//! Handles of a module's parts.

use crate::handle::impl_handle;

/// An instruction, and so the value, type or label that it defines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(super) u32);

/// A basic block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockId(u32);

/// A selection, a switch, a loop, or the body of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConstructId(u32);

/// A function of the module, not of the typed program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionId(u32);

/// A stretch of code whose instructions dominate all that is built until it is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScopeId(u32);

impl_handle!(Id, BlockId, ConstructId, FunctionId, ScopeId);

impl Id {
    /// The type of an instruction that has none. It is never an operand.
    pub const NONE: Self = Self(0);

    /// Whether it is anything but [`Self::NONE`].
    #[inline(always)]
    pub fn is_some(self) -> bool {
        self.0 != 0
    }
}
