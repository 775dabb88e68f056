//! Overload resolution, for declared functions and for intrinsics.

mod candidates;
pub mod intrinsic;
pub mod intrinsic_no_match;
pub mod no_match;
pub mod rank;
pub mod resolve;
