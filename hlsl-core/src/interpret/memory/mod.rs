//! The memory that invocations share: buffers, images and `groupshared` variables, and who has touched them.

pub mod clock;
pub mod descriptor;
pub mod history;
pub mod region;
