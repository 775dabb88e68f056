//! Name resolution: scopes, lookup in them, and the messages for a name that is not found.

pub mod lookup;
pub mod out_of_scope;
pub mod scope;
pub mod unresolved;
