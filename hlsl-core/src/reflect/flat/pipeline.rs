//! Flattens what goes into a pipeline and what comes out of it.

use super::{List, Object, Options, Program, gl_type};
use crate::reflect::{EntryPoint, StageVariable, Type};
use crate::{Diagnostic, Stage};

/// Adds the inputs of the first stage, the outputs of the last, and a compute shader's workgroup size.
pub fn add(program: &mut Program, entry_points: &[&EntryPoint], options: &Options) -> Result<(), Box<Diagnostic>> {
    let stages = || entry_points.iter().map(|entry| entry.stage);
    let first = if options.intermediate_io { stages().min() } else { Some(Stage::Vertex) };
    let last = if options.intermediate_io { stages().max() } else { Some(Stage::Pixel) };
    for entry in entry_points {
        if Some(entry.stage) == first {
            add_variables(&mut program.inputs, &entry.inputs, entry.stage, options)?;
        }
        if Some(entry.stage) == last {
            add_variables(&mut program.outputs, &entry.outputs, entry.stage, options)?;
        }
        if entry.stage == Stage::Compute {
            program.local_size = entry.workgroup_size;
        }
    }
    Ok(())
}

fn add_variables(
    list: &mut List,
    variables: &[StageVariable],
    stage: Stage,
    options: &Options,
) -> Result<(), Box<Diagnostic>> {
    for variable in variables {
        let result = if variable.patch_constant { "@patchConstantOutput" } else { "@entryPointOutput" };
        let name = variable.name.replacen("@return", result, 1);
        let mut add = |name, length| {
            let size = variable.array_length.unwrap_or(length);
            let gl_type = Some(gl_type::of_type(&variable.ty));
            let object = Object { name, gl_type, size, stages: stage.into(), ..Object::default() };
            list.merge(object, &variable.declared_at).map(drop)
        };
        match variable.ty {
            // glslang takes an array apart along with the struct around it, unless it is a built-in.
            Type::Array { length, .. } if variable.parent.is_some() && variable.builtin.is_none() => {
                for index in 0..length {
                    add(format!("{name}[{index}]"), 1)?;
                }
            }
            Type::Array { length, .. } if options.unwrap_io_blocks && options.basic_array_suffix => {
                add(name + "[0]", length)?;
            }
            Type::Array { length, .. } => add(name, length)?,
            _ => add(name, 1)?,
        }
    }
    Ok(())
}
