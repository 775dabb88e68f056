//! A public name that is kept for the programs that use it.

/// What [`Files::checked_bodies`](crate::Files::checked_bodies) returns. It holds nothing and has no effect:
/// every compilation checks all of its own source.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct CheckedBodies {}
