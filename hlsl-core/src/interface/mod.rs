//! Works out how a module meets the outside: the varyings of its entry points, and its descriptors.
//!
//! This follows from declarations alone. It reads no function's body and knows nothing of the IR, and it runs even
//! on a file with errors, so that a wrong signature is reported beside them.

mod descriptor;
mod export;
mod flatten;
mod modes;
mod point;
pub mod register;
mod rules;
mod semantic;
mod signature;
mod system_value;
mod texel;
mod varying;

pub use self::descriptor::{Descriptor, DescriptorId, Descriptors, is_one_descriptor, legacy_view};
pub use self::modes::ExecutionMode;
pub use self::point::Point;
pub use self::semantic::Meaning;
#[cfg(all(test, feature = "analysis"))]
pub use self::semantic::is_known_system_value;
pub use self::signature::{BuiltinArray, Port, Ports, Signature};
pub use self::texel::{Format, Texel};
pub use self::varying::{Node, Varying, VaryingId};
use crate::collect::CollectVec;
use crate::diagnostic::Reports;
use crate::input::Input;
use crate::source::Span;
use crate::typed::{EntryPoint, GlobalId};

/// The interface of one module.
pub struct Interface<'p> {
    /// One for each entry point. Only a library has more than one.
    pub signatures: Vec<Signature<'p>>,
    pub descriptors: Descriptors<'p>,
    /// It has the descriptors of only some of the globals.
    pub is_abridged: bool,
}

/// How far the front end got without an error. What is missing after an error may only have been lost to it,
/// and is not reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    /// The file has syntax errors, so a declaration may have lost its semantic.
    SyntaxErrors,
    /// The file has other errors, so a declaration may have lost an attribute.
    OtherErrors,
    /// The file has no errors.
    Sound,
}

/// The interface of the module that holds `entries`. After an error, only the parts that make sense are in it.
///
/// With `only`, it is abridged to the descriptors of those globals.
pub fn of<'p>(
    input: Input<'p>,
    entries: &'p [EntryPoint],
    only: Option<&[GlobalId]>,
    health: Health,
    reports: &mut Reports,
) -> Interface<'p> {
    let mut signatures = Vec::with_capacity(entries.len());
    export::check(input, entries, reports);
    for entry in entries {
        if entry.is_export {
            signatures.push(Signature::of_export(input, entry));
            continue;
        }
        if !rules::check_entry_point(input, entry, reports) {
            continue;
        }
        let name = match &input.options.entry_point_name {
            Some(name) if entries.len() == 1 => name,
            _ => input.text(input.program[entry.function].name),
        };
        let signature = Signature::of(input, entry, name, health, reports);
        if !input.is_legacy() {
            system_value::check(&input.program.types, &signature, reports);
        }
        signatures.push(signature);
    }
    let globals = match only {
        Some(globals) => globals.to_vec(),
        None => input.program.globals.handles().collect_vec(),
    };
    let descriptors = Descriptors::of(input, entries, &globals, reports);
    for descriptor in &descriptors.all {
        texel::check_format_in_options(input, descriptor, reports);
    }
    Interface { signatures, descriptors, is_abridged: only.is_some() }
}

impl Interface<'_> {
    /// Where to report what concerns the whole module: at its first entry point.
    pub fn span(&self) -> Span {
        self.signatures[0].span
    }
}
