//! The directives that describe a buffer, an image or a sampler: `KIND WHERE SETTINGS = VALUES`.

use ash::vk::{self, DescriptorType, ImageUsageFlags, ImageViewType};
use hlsl_core::Slot;

use super::value::{self, Value};
use crate::Result;
use crate::device::{
    Attribute, Binding, Draw, Job, Memory, MemoryId, Sampler, Shape, Texture, texel_format, texel_size,
};

#[derive(Clone, Copy)]
enum Form {
    Buffer,
    Texels,
    Image(ImageUsageFlags),
    Sampler,
    Scene,
}

/// How a shader gets at what a directive makes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Bound(DescriptorType),
    Target,
    Depth,
    Attribute,
    Pointee,
}

/// Each directive, with what it makes and how that is used.
const KINDS: &[(&str, Form, Use)] = &[
    ("uniform", Form::Buffer, Use::Bound(DescriptorType::UNIFORM_BUFFER)),
    ("storage", Form::Buffer, Use::Bound(DescriptorType::STORAGE_BUFFER)),
    ("texels", Form::Texels, Use::Bound(DescriptorType::UNIFORM_TEXEL_BUFFER)),
    ("storage-texels", Form::Texels, Use::Bound(DescriptorType::STORAGE_TEXEL_BUFFER)),
    ("texture", Form::Image(ImageUsageFlags::SAMPLED), Use::Bound(DescriptorType::SAMPLED_IMAGE)),
    ("combined", Form::Image(ImageUsageFlags::SAMPLED), Use::Bound(DescriptorType::COMBINED_IMAGE_SAMPLER)),
    ("image", Form::Image(ImageUsageFlags::STORAGE), Use::Bound(DescriptorType::STORAGE_IMAGE)),
    ("attachment", Form::Image(ImageUsageFlags::INPUT_ATTACHMENT), Use::Bound(DescriptorType::INPUT_ATTACHMENT)),
    ("sampler", Form::Sampler, Use::Bound(DescriptorType::SAMPLER)),
    ("scene", Form::Scene, Use::Bound(DescriptorType::ACCELERATION_STRUCTURE_KHR)),
    ("target", Form::Image(ImageUsageFlags::COLOR_ATTACHMENT), Use::Target),
    ("depth", Form::Image(ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT), Use::Depth),
    ("attribute", Form::Buffer, Use::Attribute),
    ("pointee", Form::Buffer, Use::Pointee),
];

const VIEWS: &[(&str, ImageViewType)] = &[
    ("1d", ImageViewType::TYPE_1D),
    ("3d", ImageViewType::TYPE_3D),
    ("cube", ImageViewType::CUBE),
    ("1d-array", ImageViewType::TYPE_1D_ARRAY),
    ("2d-array", ImageViewType::TYPE_2D_ARRAY),
    ("cube-array", ImageViewType::CUBE_ARRAY),
];

const ONE_TEXEL: Texture = Texture {
    view: ImageViewType::TYPE_2D,
    format: vk::Format::R32G32B32A32_SFLOAT,
    usage: ImageUsageFlags::empty(),
    extent: [1; 3],
    layers: 1,
    levels: 1,
    multisampled: false,
};

/// Adds what the directive describes. Without values it starts as zeros, as many as `expected` or the image takes.
pub fn add(job: &mut Job, draw: &mut Draw, directive: &str, expected: &[Value]) -> Result<Option<MemoryId>> {
    let (head, values) = directive.split_once(" =").unwrap_or((directive, ""));
    let mut words = head.split_whitespace();
    let name = words.next().unwrap_or_default();
    let &(_, form, usage) = KINDS.iter().find(|(known, ..)| *known == name).ok_or("there is no such directive")?;
    let place =
        if matches!(usage, Use::Target | Use::Depth) { "" } else { words.next().ok_or("a number must follow")? };
    let mut texture = ONE_TEXEL;
    let mut sampler = Sampler::default();
    words.try_for_each(|word| apply_setting(&mut texture, &mut sampler, word))?;
    if usage == Use::Depth {
        texture.format = vk::Format::D32_SFLOAT;
    }

    let (shape, size) = match form {
        Form::Buffer | Form::Sampler => (Shape::Buffer, value::to_bytes(expected)?.len()),
        Form::Scene => (Shape::Scene, 0),
        Form::Texels => (Shape::Texels(texture.format), value::to_bytes(expected)?.len()),
        Form::Image(usage) => (Shape::Image(Texture { usage, ..texture }), texture.size()),
    };
    let bytes = if values.trim().is_empty() { vec![0; size] } else { value::to_bytes(&value::parse_list(values)?)? };
    let memory = job.add(Memory { shape, bytes, addresses: Vec::new() });
    let with_bytes = if matches!(form, Form::Sampler) { None } else { Some(memory) };
    match usage {
        Use::Bound(kind) => {
            if kind == DescriptorType::INPUT_ATTACHMENT {
                draw.input_attachments.push(memory);
            }
            let has_sampler = matches!(kind, DescriptorType::SAMPLER | DescriptorType::COMBINED_IMAGE_SAMPLER);
            bind(job, slot(place)?, kind, with_bytes, has_sampler.then_some(sampler))?;
        }
        Use::Target => draw.targets.push(memory),
        Use::Depth => {}
        Use::Attribute => {
            let location = place.parse()?;
            let format = texture.format;
            draw.attributes.push(Attribute { location, format, memory, offset: 0, stride: texel_size(format) });
        }
        Use::Pointee => {
            let holder = memory.checked_sub(1).ok_or("a pointee follows the buffer that holds its address")?;
            job.memories[holder].addresses.push((place.parse()?, memory));
        }
    }
    Ok(with_bytes)
}

/// The `depth` directive's image, or a new one of the size of the first target.
pub fn depth_buffer(job: &mut Job) -> MemoryId {
    let with_usage = |usage| {
        job.memories.iter().enumerate().find_map(|(id, memory)| match memory.shape {
            Shape::Image(texture) if texture.usage == usage => Some((id, texture)),
            _ => None,
        })
    };
    let usage = ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT;
    if let Some((id, _)) = with_usage(usage) {
        return id;
    }
    let model = with_usage(ImageUsageFlags::COLOR_ATTACHMENT).map_or(ONE_TEXEL, |(_, texture)| texture);
    let texture = Texture { format: vk::Format::D32_SFLOAT, usage, ..model };
    job.add(Memory { shape: Shape::Image(texture), bytes: vec![0; texture.size()], addresses: Vec::new() })
}

/// Binds typed buffers as storage buffers, and the sampler of a combined image sampler 500 bindings past its texture.
pub fn bind_as_wgpu_does(job: &mut Job) {
    for memory in &mut job.memories {
        if matches!(memory.shape, Shape::Texels(_)) {
            memory.shape = Shape::Buffer;
        }
    }
    let mut samplers = Vec::new();
    for binding in &mut job.bindings {
        if matches!(binding.kind, DescriptorType::UNIFORM_TEXEL_BUFFER | DescriptorType::STORAGE_TEXEL_BUFFER) {
            binding.kind = DescriptorType::STORAGE_BUFFER;
        } else if binding.kind == DescriptorType::COMBINED_IMAGE_SAMPLER {
            binding.kind = DescriptorType::SAMPLED_IMAGE;
            samplers.push(Binding {
                slot: Slot { binding: binding.slot.binding + 500, ..binding.slot },
                kind: DescriptorType::SAMPLER,
                memories: Vec::new(),
                samplers: std::mem::take(&mut binding.samplers),
            });
        }
    }
    job.bindings.append(&mut samplers);
}

/// `4x2` or `4x2x2`.
pub fn extent(text: &str) -> Option<[u32; 3]> {
    match text.split('x').map(|side| side.parse().ok()).collect::<Option<Vec<_>>>()?[..] {
        [x, y] => Some([x, y, 1]),
        [x, y, z] => Some([x, y, z]),
        _ => None,
    }
}

/// `BINDING` in set 0, or `SET.BINDING`.
pub fn slot(text: &str) -> Result<Slot> {
    let (set, binding) = text.split_once('.').unwrap_or(("0", text));
    Ok(Slot { set: set.parse()?, binding: binding.parse()? })
}

fn apply_setting(texture: &mut Texture, sampler: &mut Sampler, word: &str) -> Result<()> {
    if let Some(&(_, view)) = VIEWS.iter().find(|(name, _)| *name == word) {
        texture.view = view;
    } else if let Some(format) = texel_format(word) {
        texture.format = format;
    } else if let Some(extent) = extent(word) {
        texture.extent = extent;
    } else {
        match word.split_once('=').unwrap_or((word, "")) {
            ("layers", count) => texture.layers = count.parse()?,
            ("levels", count) => texture.levels = count.parse()?,
            ("multisampled", "") => texture.multisampled = true,
            ("linear", "") => sampler.linear = true,
            ("wrap", "") => sampler.wrap = true,
            ("compare", "") => sampler.compare = true,
            _ => return Err(format!("`{word}` is not a setting").into()),
        }
    }
    Ok(())
}

/// A slot that is named again gets another array element.
fn bind(
    job: &mut Job,
    slot: Slot,
    kind: DescriptorType,
    memory: Option<MemoryId>,
    sampler: Option<Sampler>,
) -> Result<()> {
    let index = job.bindings.iter().position(|binding| binding.slot == slot).unwrap_or(job.bindings.len());
    if index == job.bindings.len() {
        job.bindings.push(Binding { slot, kind, memories: Vec::new(), samplers: Vec::new() });
    }
    let binding = &mut job.bindings[index];
    if binding.kind != kind {
        return Err("this binding already has another type".into());
    }
    binding.memories.extend(memory);
    binding.samplers.extend(sampler);
    Ok(())
}
