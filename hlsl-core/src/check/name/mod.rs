//! Name resolution: scopes, lookup in them, and the messages for a name that is not found.
//!
//! A name in the source is looked up by `Checker::find`, or after a dot by `Checker::find_member`. What it means is
//! then used in one of four places: `Checker::entity` for a value, `named_type` for a type, `qualifier` for a scope
//! before `::`, and `finish_call` for the overload that a call has chosen.

pub mod builtin;
mod declarations;
pub mod lookup;
pub mod out_of_scope;
pub mod scope;
pub mod suggestion;
pub mod unresolved;
