//! Checks the invariants that passes and writers rely on: that types agree, and that definitions dominate their uses.

mod dominance;
mod signature;
#[cfg(test)]
mod tests;
mod types;

use super::{Flags, Id, Liveness, Module, print};

/// An instruction, and the rule that it breaks.
struct Broken {
    id: Id,
    rule: String,
}

/// Checks the live part of a module. The types of inline SPIR-V are the shader's own affair.
///
/// # Errors
/// The first broken rule, followed by the module's text.
pub fn verify(module: &Module, live: &Liveness) -> Result<(), String> {
    check(module, live)
        .map_err(|Broken { id, rule }| format!("Op{:?} {rule}\n{}", module.op(id), print(module, live, Some(id))))
}

fn check(module: &Module, live: &Liveness) -> Result<(), Broken> {
    dominance::check(module, live)?;
    for id in module.ids() {
        if live.has(id) && !module.has(id, Flags::INLINE) {
            types::check(module, id).map_err(|rule| Broken { id, rule })?;
        }
    }
    Ok(())
}
