//! Why a scalar has no defined value. A mark travels with the scalar, and is reported only where that matters.

use rustc_hash::FxHashMap;

use crate::interpret::Check;
use crate::source::{Span, Symbol};

/// [`DEFINED`], or the number of an [`Origin`]. It is a plain integer because the inner loops compare and combine it.
pub type Mark = u32;

pub const DEFINED: Mark = 0;

/// Where and why a value became undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub span: Span,
    pub cause: Cause,
}

/// Why a value is undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// This variable was declared without a value.
    Variable(Symbol),
    /// This `out` parameter was not written.
    OutParameter(Symbol),
    /// Nothing feeds this input of an entry point.
    Input(Symbol),
    /// This function ended without a `return`.
    NoReturn(Symbol),
    /// This intrinsic read a lane that was not active.
    InactiveLane(&'static str),
    /// Vulkan does not define the result. The text says of what.
    Operation(&'static str),
}

impl Cause {
    /// The check that reports it.
    pub fn check(self) -> Check {
        match self {
            Self::Variable(_) | Self::OutParameter(_) | Self::Input(_) | Self::NoReturn(_) => Check::Uninitialized,
            Self::InactiveLane(_) => Check::DivergentWave,
            Self::Operation(_) => Check::UndefinedResult,
        }
    }
}

/// The origins of one run.
#[derive(Default)]
pub struct Origins {
    all: Vec<Origin>,
    marks: FxHashMap<Origin, Mark>,
}

impl Origins {
    /// The mark of `origin`, which is the same each time.
    pub fn mark(&mut self, origin: Origin) -> Mark {
        *self.marks.entry(origin).or_insert_with(|| {
            self.all.push(origin);
            self.all.len() as Mark
        })
    }

    /// `mark` is not [`DEFINED`].
    pub fn origin(&self, mark: Mark) -> Origin {
        self.all[mark as usize - 1]
    }
}
