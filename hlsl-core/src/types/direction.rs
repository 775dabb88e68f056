//! How an argument is passed, to a function of the source or to an intrinsic.

/// Which way a value goes between an argument and its parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    InOut,
    /// The place itself, as atomic operations need it.
    Reference,
}
