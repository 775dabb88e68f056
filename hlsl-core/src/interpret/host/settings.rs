//! How a shader is run, and what counts as a fault.

use crate::diagnostic::Code;

/// A kind of fault that can be turned on or off. All but [`Check::Nan`] and [`Check::UndefinedResult`] start on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Check {
    /// Two accesses that no barrier orders, where one writes and not both are atomic.
    Race,
    /// An index leaves its array, vector, matrix, buffer or image. When off, reads give zero and writes are dropped.
    OutOfBounds,
    /// A value that was never written decides a branch, an index or an assertion, or leaves the shader.
    Uninitialized,
    /// Only some of a workgroup's invocations arrive at a barrier.
    DivergentBarrier,
    /// A wave operation or a derivative reads an inactive lane, and its result matters.
    DivergentWave,
    /// An integer is divided by zero. When off, the result has every bit set.
    DivisionByZero,
    /// An operation makes a NaN from operands that are none.
    Nan,
    /// A result that Vulkan leaves undefined matters: of a float that does not fit its integer, say.
    UndefinedResult,
}

impl Check {
    /// Every check.
    pub const ALL: &[Self] = &[
        Self::Race,
        Self::OutOfBounds,
        Self::Uninitialized,
        Self::DivergentBarrier,
        Self::DivergentWave,
        Self::DivisionByZero,
        Self::Nan,
        Self::UndefinedResult,
    ];

    /// The kind of error that it gives.
    pub fn code(self) -> Code {
        match self {
            Self::Race => Code::Race,
            Self::OutOfBounds => Code::OutOfBounds,
            Self::Uninitialized => Code::Uninitialized,
            Self::DivergentBarrier => Code::DivergentBarrier,
            Self::DivergentWave => Code::DivergentWave,
            Self::DivisionByZero => Code::DivisionByZero,
            Self::Nan => Code::Nan,
            Self::UndefinedResult => Code::UndefinedResult,
        }
    }

    /// The check whose errors have this name, such as `out-of-bounds`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|check| check.code().name() == name)
    }

    fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// The device that the interpreter stands for, and its checks.
///
/// ```
/// use hlsl_core::interpret::{Check, Settings};
///
/// let strict = Settings::default().wave_size(8).check(Check::Nan);
/// assert!(strict.checks(Check::Nan) && strict.checks(Check::Race));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Settings {
    pub(crate) wave_size: u32,
    pub(crate) steps: u64,
    pub(crate) jitter: Option<u64>,
    skipped: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { wave_size: 32, steps: 2_000_000, jitter: None, skipped: Check::Nan.bit() | Check::UndefinedResult.bit() }
    }
}

impl Settings {
    /// The lanes of a wave: a power of two from 4 to 128. The default is 32. A shader's `[WaveSize]` overrides it.
    pub fn wave_size(self, lanes: u32) -> Self {
        Self { wave_size: lanes, ..self }
    }

    /// The most turns that the loops of one workgroup or one call may take together. The default is 2,000,000.
    pub fn steps(self, most: u64) -> Self {
        Self { steps: most, ..self }
    }

    /// Varies, by `seed`, what devices vary: the last bits of inexact results, and the order of atomic operations.
    /// Denormal results are flushed to zero.
    pub fn jitter(self, seed: u64) -> Self {
        Self { jitter: Some(seed), ..self }
    }

    /// Turns a check on.
    pub fn check(self, check: Check) -> Self {
        Self { skipped: self.skipped & !check.bit(), ..self }
    }

    /// Turns a check off.
    pub fn allow(self, check: Check) -> Self {
        Self { skipped: self.skipped | check.bit(), ..self }
    }

    /// Whether a check is on.
    pub fn checks(&self, check: Check) -> bool {
        self.skipped & check.bit() == 0
    }
}
