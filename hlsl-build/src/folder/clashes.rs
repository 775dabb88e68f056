//! Finds files, folders and programs whose names would give one Rust module.

use hlsl_core::collect::PushAll;
use hlsl_core::{Code, Diagnostic};
use rustc_hash::FxHashMap;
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

/// The modules of a build, with what each stands for.
#[derive(Default)]
pub(super) struct Modules {
    owners: FxHashMap<String, Owner>,
    /// An error for each job whose module, or one above it, already stands for something else.
    pub(super) clashes: Vec<Diagnostic>,
}

impl Modules {
    /// The modules of the jobs that have given code.
    pub(super) fn of(finished: &[Finished<'_>]) -> Self {
        let mut modules = Self::default();
        for each in finished.iter().filter(|each| each.product.generated.is_some()) {
            let clash = modules.claim(each.planned);
            modules.clashes.push_all(clash);
        }
        modules
    }

    /// Adds the job's module and those of its folders, or gives the first clash.
    pub(super) fn claim(&mut self, planned: &Planned) -> Option<Diagnostic> {
        for depth in 1..=planned.names.len() {
            let names = &planned.names[..depth];
            let is_folder = depth < planned.names.len();
            let description = if is_folder { format!("the folder `{}`", names.join("/")) } else { planned.describe() };
            let owner = Owner { description, is_folder };
            // rustc takes the composed and the decomposed form of `é` for one identifier.
            let module = module_path(names);
            let module = if module.is_ascii() { module } else { module.nfc().collect() };
            match self.owners.get(&module) {
                None => {
                    self.owners.insert(module, owner);
                }
                Some(first) if is_folder && *first == owner => {}
                Some(first) => {
                    let message =
                        format!("{} and {} would both be the module `{module}`", first.description, owner.description);
                    return Some(unplaced(
                        Code::NameClash,
                        message,
                        ["rename one of them, or `exclude` it".to_owned()],
                    ));
                }
            }
        }
        None
    }
}
