//! The text that `glslang -q` prints.

use std::fmt::{self, Display, Formatter};

use super::{Object, Program};
use crate::Stage;

/// The stages in the order of the bits of glslang's `EShLanguageMask`, which past compute is not Vulkan's.
const STAGE_BITS: [Stage; 14] = {
    use Stage::*;
    [
        Vertex,
        Hull,
        Domain,
        Geometry,
        Pixel,
        Compute,
        RayGeneration,
        Intersection,
        AnyHit,
        ClosestHit,
        Miss,
        Callable,
        Amplification,
        Mesh,
    ]
};

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // Each list, with what it prints for a missing offset or index.
        let sections = [
            ("Uniform", &self.uniforms, -1),
            ("Uniform block", &self.uniform_blocks, -1),
            ("Buffer variable", &self.buffer_variables, -1),
            ("Buffer block", &self.buffer_blocks, -1),
            ("Pipeline input", &self.inputs, 0),
            ("Pipeline output", &self.outputs, 0),
        ];
        for (title, list, missing) in sections {
            writeln!(f, "{title} reflection:")?;
            for object in list {
                write_object(f, object, missing)?;
            }
            writeln!(f)?;
        }
        let Some(local_size) = self.local_size else { return Ok(()) };
        for (axis, size) in ["X", "Y", "Z"].into_iter().zip(local_size) {
            if size > 1 {
                writeln!(f, "Local size {axis}: {size}")?;
            }
        }
        writeln!(f)
    }
}

fn write_object(f: &mut Formatter<'_>, object: &Object, missing: i64) -> fmt::Result {
    let offset = object.offset.map_or(missing, i64::from);
    let index = object.block.map_or(missing, |block| block as i64);
    let binding = object.slot.map_or(-1, |slot| i64::from(slot.binding));
    let gl_type = object.gl_type.unwrap_or(u32::MAX);
    let size = object.size;
    let mut stages = 0_u32;
    for (bit, &stage) in STAGE_BITS.iter().enumerate() {
        if object.stages.contains(stage) {
            stages |= 1 << bit;
        }
    }
    write!(f, "{}: offset {offset}, type {gl_type:x}, size {size}, ", object.name)?;
    write!(f, "index {index}, binding {binding}, stages {stages}")?;
    let optional = [
        ("counter", object.counter.map(|counter| counter as u32)),
        ("numMembers", object.members),
        ("arrayStride", object.array_stride),
        ("topLevelArrayStride", object.top_level_array_stride),
    ];
    for (label, value) in optional {
        if let Some(value) = value {
            write!(f, ", {label} {value}")?;
        }
    }
    writeln!(f)
}
