//! Each file gets the options of its build, wherever they come from.

mod cargo;
mod compile_commands;
mod folder;
mod session;
