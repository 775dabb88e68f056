//! The tests are in `tests`. They are a crate of their own so that no other test waits for wgpu to build.
