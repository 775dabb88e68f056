//! The passes that run on every module once it is built.

mod arms;
mod coherence;
mod dependence;
mod motion;
mod phis;
mod precision;
mod sweep;
#[cfg(test)]
mod tests;
mod uniformity;

pub use self::arms::drop_empty_arms;
pub use self::coherence::{MemoryModel, state_coherence};
pub use self::motion::move_code;
pub use self::sweep::Liveness;
pub use self::uniformity::mark_non_uniform;
use super::Module;

/// The options of [`clean_up`].
#[derive(Clone, Copy, Default)]
pub struct CleanUp {
    /// Every instruction that control can reach is live, as under `-Od`.
    pub keep_unused: bool,
    /// All arithmetic is `precise`.
    pub all_precise: bool,
}

/// Drops needless phis, finds what is live, and marks the arithmetic that must not be fused.
pub fn clean_up(module: &mut Module, options: CleanUp) -> Liveness {
    phis::drop_trivial(module);
    let live = sweep::sweep(module, options.keep_unused);
    precision::forbid_contraction(module, options.all_precise);
    live
}
