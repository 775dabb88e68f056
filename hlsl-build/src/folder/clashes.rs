//! Finds files, folders and programs whose names would give one Rust module.

use std::collections::BTreeMap;

use hlsl_core::{Code, Diagnostic};
use unicode_normalization::UnicodeNormalization;

use super::{Finished, Planned};
use crate::error::unplaced;
use crate::generate::module_path;

/// What a module stands for, as a message names it.
#[derive(PartialEq)]
struct Owner {
    description: String,
    is_folder: bool,
}

/// An error for each job whose module, or one above it, already stands for something else.
pub(super) fn name_clashes(finished: &[Finished<'_>]) -> Vec<Diagnostic> {
    let mut owners = BTreeMap::new();
    let mut errors = Vec::new();
    for each in finished {
        if each.product.generated.is_some() {
            errors.extend(claim_modules(each.planned, &mut owners));
        }
    }
    errors
}

/// Adds the job's module and those of its folders to `owners`, or gives the first clash.
fn claim_modules(planned: &Planned, owners: &mut BTreeMap<String, Owner>) -> Option<Diagnostic> {
    for depth in 1..=planned.names.len() {
        let names = &planned.names[..depth];
        let is_folder = depth < planned.names.len();
        let description = if is_folder { format!("the folder `{}`", names.join("/")) } else { planned.describe() };
        let owner = Owner { description, is_folder };
        // rustc takes the composed and the decomposed form of `é` for one identifier.
        let module: String = module_path(names).nfc().collect();
        match owners.get(&module) {
            None => {
                owners.insert(module, owner);
            }
            Some(first) if is_folder && *first == owner => {}
            Some(first) => {
                let message =
                    format!("{} and {} would both be the module `{module}`", first.description, owner.description);
                return Some(unplaced(Code::NameClash, message, ["rename one of them, or `exclude` it".to_owned()]));
            }
        }
    }
    None
}
