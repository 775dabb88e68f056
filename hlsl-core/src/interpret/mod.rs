//! Runs shaders on the CPU, and finds their races, bad indices and unwritten values.
//!
//! Tests use it through the crate `hlsl-test`, or `hlslc --test`. It needs the feature `interpret`.
//!
//! ```
//! use std::sync::Arc;
//! use hlsl_core::interpret::{Memory, Resources, Settings, Shader};
//! use hlsl_core::{Code, NoIncludes, Options, SourceFile};
//!
//! let text = "RWStructuredBuffer<uint> squares;
//!             [numthreads(4, 1, 1)] void main(uint i : SV_DispatchThreadID) { squares[i] = i * i; }";
//! let source = SourceFile::new("squares.hlsl", text);
//! let shader = Shader::new(&source, Arc::new(NoIncludes), &Options::default(), None).unwrap();
//!
//! let mut resources = Resources::default();
//! let squares = resources.add(Memory::buffer(vec![0; 16]));
//! resources.bind("squares", squares.into());
//! shader.runner(&mut resources, Settings::default()).dispatch("main", [1, 1, 1]).unwrap();
//! assert_eq!(resources.bytes(squares)[12], 9);
//!
//! let fault = shader.runner(&mut resources, Settings::default()).dispatch("main", [2, 1, 1]).unwrap_err();
//! assert_eq!(fault.error_code(), Some(Code::OutOfBounds));
//! ```

mod checked;
mod evaluate;
mod fault;
mod host;
mod intrinsic;
mod machine;
mod marshal;
mod memory;
mod runner;
mod shader;
mod stage;
mod values;

pub use host::{
    Address, Argument, Binding, Channel, Check, Compare, Data, Draw, Filter, Format, ImageShape, Memory, MemoryId,
    Number, Picture, Primitives, Resources, Sampler, Semantic, Settings, Topology, Varyings,
};
pub use runner::Runner;
pub use shader::{Shader, Test};

pub use crate::intrinsics::TEST_MACRO;
