//! Answers an editor's questions about a shader, in code that may be broken.
//!
//! ```
//! use hlsl_core::{NoIncludes, Options, Select, SourceFile, Unit, analysis};
//!
//! let text = "cbuffer Light { float3 direction; float2 size; }; float main() : SV_Target { return size.x; }";
//! let source = SourceFile::new("light.hlsl", text);
//! let options = Options::default();
//! let select = Select::Discover { fallback_stage: None };
//! let analysis = analysis::analyze(Unit::new(&source, &NoIncludes, &options, &select), &source);
//!
//! let size = &analysis.names_at(text.rfind("size").unwrap())[0].symbol;
//! assert_eq!(size.declaration, "float2 size");
//! assert_eq!(size.placements[0].offset, Some(16));
//! assert_eq!(size.definition.as_ref().unwrap().range.start, text.find("size").unwrap());
//! ```
//!
//! Each function runs the front end on a whole [`Unit`], and returns plain data that holds no tree. Where it takes a
//! `file`, that is the unit's source or one of its headers. Positions are byte offsets, and `#line` does not move them.
//!
//! | function | gives |
//! |---|---|
//! | [`diagnose`] | the build's errors and warnings |
//! | [`analyze`] | what each name of one file means, its outline, its hints and its inactive lines |
//! | [`complete`], [`call_at`] | what can be written at a position |
//! | [`index`] | what [`Usages`] needs to find and rename a name across shaders |

mod builtin;
mod call;
mod complete;
mod declarations;
mod describe;
mod file;
mod front;
mod includers;
mod includes;
mod index;
pub(crate) mod journal;
mod memory;
mod mentions;
mod rename;
mod spelling;
mod symbol;
mod tokens;
mod usages;

pub use call::{Call, call_at};
pub use complete::{Completion, Completions, complete};
pub use file::{Analysis, Hint, Name, OutlineItem, analyze};
pub use includers::{Includers, file_name_in};
pub use includes::{Survey, reachable_files, survey};
pub use index::{FileIndex, Index, index};
pub use rename::{Refusal, Rename};
pub use symbol::{Binding, Place, Placement, Signature, Symbol, SymbolKind};
pub use usages::Usages;

use crate::{Compilation, Unit};

/// The macro that is defined while shader tests are checked.
pub const TEST_MACRO: &str = crate::intrinsics::TEST_MACRO;

/// Whether `file` has code that only [`TEST_MACRO`] shows.
pub fn has_tests(file: &crate::SourceFile) -> bool {
    tokens::FileTokens::of(file).has(TEST_MACRO)
}

/// Compiles `unit` as a build does, but goes on past a missing header and the like, and marks each use of an unknown name.
pub fn diagnose(unit: Unit) -> Compilation {
    let options = crate::Options { ignore_line_directives: true, ..unit.options.clone() };
    crate::compile::compile_unit(
        Unit { options: &options, ..unit },
        crate::diagnostic::Reports::for_editor,
        &mut |_| {},
    )
}
