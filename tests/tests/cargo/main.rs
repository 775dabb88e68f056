//! Whole builds, as Cargo runs them for a user.

mod damage;
mod libraries;
mod macro_errors;
mod messages;
mod odd_files;
mod packages;
mod rebuilds;
mod user_crate;
