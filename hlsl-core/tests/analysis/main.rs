//! The editor's analysis, on small shaders. `$0` is the cursor, and `«…»` marks the places that are expected.

mod completion;
mod definition;
mod diagnostics;
mod file;
mod fixture;
mod hover;
mod rename;
