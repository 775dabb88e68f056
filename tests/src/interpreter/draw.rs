//! A draw: vertices, any geometry shader, pixels, and the targets.

use ash::vk::PrimitiveTopology;
use hlsl_core::Stage;
use hlsl_core::interpret::{self, Picture, Primitives, Runner, Semantic, Topology, Varyings};
use hlsl_core::reflect::{EntryPoint, Reflection, Type};

use super::{Outcome, unsupported};
use crate::device::{Draw, Job, MemoryId, Shape, Texture, interpreted_format};

/// Gives a picture for each instance.
pub fn run(runner: &mut Runner, stages: &[&Reflection], job: &Job, draw: &Draw) -> Outcome<Vec<Picture>> {
    let stage = |stage| stages.iter().map(|module| &module.entry_points[0]).find(|entry| entry.stage == stage);
    if stage(Stage::Hull).is_some() {
        return Err(unsupported("tessellation"));
    }
    let Some(vertex) = stage(Stage::Vertex) else { return Err(unsupported("a mesh stage")) };
    let inputs: Vec<_> = draw.vertices.clone().map(|index| attributes(vertex, job, draw, index)).collect();
    let depth = texture(job, draw.depth);
    let mut pictures = Vec::new();
    for instance in 0..draw.instances.len() as u32 {
        let range =
            interpret::Draw { first_vertex: draw.vertices.start, first_instance: draw.instances.start, instance };
        let vertices = runner.vertices(&vertex.function, inputs.clone(), range)?;
        let primitives = match (stage(Stage::Geometry), draw.topology) {
            (Some(geometry), _) => runner.geometry(&geometry.function, vertices)?,
            (None, PrimitiveTopology::POINT_LIST) => Primitives { topology: Topology::Points, vertices },
            (None, PrimitiveTopology::TRIANGLE_LIST) => Primitives { topology: Topology::Triangles, vertices },
            (None, _) => Primitives { topology: Topology::Lines, vertices },
        };
        if let Some(pixel) = stage(Stage::Pixel) {
            pictures.push(runner.pixels(
                &pixel.function,
                primitives,
                [depth.extent[0], depth.extent[1], depth.layers],
            )?);
        }
    }
    Ok(pictures)
}

/// The locations that an input of this type takes.
fn locations(ty: &Type) -> u32 {
    match ty {
        Type::Matrix(matrix) if matrix.columns > 1 => matrix.rows,
        Type::Array { element, length, .. } => length * locations(element),
        _ => 1,
    }
}

fn attributes(entry: &EntryPoint, job: &Job, draw: &Draw, vertex: u32) -> Varyings {
    let mut varyings = Varyings::new();
    for input in &entry.inputs {
        let Some(first) = input.location else { continue };
        let own_locations = first..first + locations(&input.ty);
        for attribute in draw.attributes.iter().filter(|attribute| own_locations.contains(&attribute.location)) {
            let bytes =
                &job.memories[attribute.memory].bytes[(attribute.offset + vertex * attribute.stride) as usize..];
            let semantic = Semantic::new(&input.semantic, input.semantic_index + attribute.location - first);
            varyings.insert(semantic, interpreted_format(attribute.format).load(bytes));
        }
    }
    varyings
}

fn texture(job: &Job, memory: MemoryId) -> Texture {
    match job.memories[memory].shape {
        Shape::Image(texture) => texture,
        _ => panic!("an attachment is an image"),
    }
}

/// Stores what each pixel of `picture` has given in the colour targets and the depth buffer.
pub fn write_targets(picture: &Picture, job: &mut Job, draw: &Draw) {
    let colours = (0..).zip(&draw.targets).map(|(index, &memory)| (Semantic::new("SV_Target", index), memory));
    for (semantic, memory) in colours.chain([("SV_Depth".into(), draw.depth)]) {
        let format = interpreted_format(texture(job, memory).format);
        for (texel, pixel) in job.memories[memory].bytes.chunks_mut(format.size() as usize).zip(&picture.pixels) {
            if let Some(numbers) = pixel.as_ref().and_then(|outputs| outputs.get(&semantic)) {
                format.store(numbers, texel);
            }
        }
    }
}
