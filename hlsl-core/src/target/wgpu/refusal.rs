//! What wgpu cannot do, and the errors that say so.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Code, Reports};
use crate::ir::{Id, Module};
use crate::source::Span;

/// The help for what has no way round.
pub const FOR_VULKAN: &str = "compile this shader for a Vulkan target";

/// The help for what naga reads only from WGSL, and what browsers lack.
pub const FOR_WGSL: &str = "compile this shader for the `wgsl` target, which native wgpu takes";

/// Something that wgpu or a browser lacks.
#[derive(Clone, Copy)]
pub struct Refusal {
    /// It starts the message.
    lack: &'static str,
    what: &'static str,
    /// What to do instead.
    help: &'static str,
}

/// Whether wgpu can do something.
pub type Verdict<T = ()> = Result<T, Refusal>;

/// Refuses. `what` completes "wgpu has no", and `help` says what to do instead.
pub fn refuse<T>(what: &'static str, help: &'static str) -> Verdict<T> {
    Err(Refusal { lack: "wgpu has no", what, help })
}

/// Refuses what only native wgpu has. `what` completes "browsers have no".
pub fn refuse_in_browsers<T>(what: &'static str, help: &'static str) -> Verdict<T> {
    Err(Refusal { lack: "browsers have no", what, help })
}

/// The refusals of one module, each with the instruction that is to blame.
#[derive(Default)]
pub struct Refusals(Vec<(Id, Refusal)>);

impl Refusals {
    /// Keeps the verdict on an instruction, if it is a refusal.
    pub fn record(&mut self, id: Id, verdict: Verdict) {
        if let Err(refusal) = verdict {
            self.0.push((id, refusal));
        }
    }

    /// Whether nothing has been refused.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Reports each refusal once for its place in the source, however often that was inlined or unrolled.
    pub fn report(self, module: &Module, entry_span: Span, reports: &mut Reports) {
        let mut reported = FxHashSet::default();
        for (id, Refusal { lack, what, help }) in self.0 {
            let span = module.span_of(id).unwrap_or(entry_span);
            if reported.insert((span.start, what)) {
                reports.error(Code::Wgpu, span, format!("{lack} {what}")).help(help);
            }
        }
    }
}
