//! The intermediate representation: SPIR-V's own instructions, in SSA form, within nested constructs.
//!
//! A [`Builder`] makes a [`Module`], folding constants and sharing equal instructions as it goes. Blocks belong to
//! selections, switches and loops, never to a general graph. Nothing is ever removed from a module: [`clean_up`]
//! says what is live, and whatever reads a module takes that [`Liveness`] too.
//!
//! Only the compiler's own tests need the verifier and the printer, so users do not build them.

mod annotation;
mod bounds;
mod build;
mod constant;
mod cost;
#[cfg(test)]
pub mod fixture;
mod function;
mod handle;
mod instruction;
mod module;
mod numbering;
pub mod opcode;
mod pass;
#[cfg(any(test, feature = "verify"))]
mod print;
mod region;
pub mod symbols;
mod types;
#[cfg(any(test, feature = "verify"))]
mod verify;

pub use annotation::{Annotation, Requirement};
pub use build::{Builder, Lane, Opened, Rewritten};
pub use function::{Block, Function};
pub use handle::{BlockId, ConstructId, Id};
pub use instruction::{Flags, Inst, Operand, text};
pub use module::{EntryPoint, Module};
pub use pass::{
    CleanUp, Liveness, MemoryModel, clean_up, drop_empty_arms, mark_non_uniform, move_code, state_coherence,
};
#[cfg(any(test, feature = "verify"))]
pub use print::print;
pub use region::{Case, End, Jump, Region};
pub use types::ImageType;
#[cfg(any(test, feature = "verify"))]
pub use verify::verify;
