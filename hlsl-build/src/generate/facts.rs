//! What a host program assumes of a module, as sentences that can be compared after an edit.

use hlsl_core::reflect::{Block, Count, DescriptorType, Image, Reflection, Resource, ResourceKind, Type};
use hlsl_core::{Slot, Stage};

/// A subject, and what is true of it.
pub(crate) type Fact = (String, String);

/// One entry point in one permutation.
#[derive(Debug, PartialEq)]
pub(crate) struct Reloadable {
    /// The path of its Rust module, from the shader's.
    pub(crate) name: String,
    pub(crate) words: Vec<u32>,
    pub(crate) facts: Vec<Fact>,
}

impl Reloadable {
    /// Tells its words from those of another version.
    pub(crate) fn version(&self) -> String {
        use sha2::Digest;
        crate::files::hex(&sha2::Sha256::digest(super::words::little_endian(&self.words))[..8])
    }
}

/// A module can replace another if all of its facts are the other's too.
pub(super) fn of(reflection: &Reflection, is_wgpu: bool) -> Vec<Fact> {
    let entry = &reflection.entry_points[0];
    let mut facts = vec![("the stage".to_owned(), entry.stage.name().to_owned())];
    facts.extend(entry.workgroup_size.map(|size| ("the workgroup size".to_owned(), format!("{size:?}"))));
    // Other varyings are between stages, which the host does not see.
    let outer = match entry.stage {
        Stage::Vertex => &entry.inputs[..],
        Stage::Pixel => &entry.outputs,
        _ => &[],
    };
    for (variable, location) in outer.iter().filter_map(|variable| Some((variable, variable.location?))) {
        let subject = format!("`{}{}`", variable.semantic, variable.semantic_index);
        facts.push((subject, format!("{} at location {location}", describe(&variable.ty))));
    }
    for constant in &reflection.spec_constants {
        // wgpu is given values for exactly the constants that are used.
        let unused = if is_wgpu && !constant.used { ", unused" } else { "" };
        let what = format!("{:?} with constant id {}{unused}", constant.scalar, constant.id);
        facts.push((format!("`{}`", constant.name), what));
    }
    for resource in reflection.resources.iter().filter(|resource| resource.used) {
        add_resource(resource, &mut facts);
        if let (true, ResourceKind::Image(image)) = (is_wgpu, &resource.kind) {
            facts.extend(wgpu_access(image).map(|how| (format!("the use of `{}`", resource.name), how.to_owned())));
        }
    }
    facts.extend(reflection.capabilities.iter().map(|name| (format!("the capability `{name}`"), "needed".to_owned())));
    facts
}

/// wgpu's layouts also say what a module does with a texture.
fn wgpu_access(image: &Image) -> Option<&'static str> {
    match (image.storage, image.access.read, image.access.written) {
        (false, ..) => image.access.sampled.then_some("sampling"),
        (true, true, true) => Some("reading and writing"),
        (true, true, false) => Some("reading"),
        (true, false, _) => Some("writing"),
    }
}

fn add_resource(resource: &Resource, facts: &mut Vec<Fact>) {
    let place = |Slot { set, binding }| format!("binding {binding} of set {set}");
    let name = &resource.name;
    let mut what = DescriptorType::of(&resource.kind).map_or("block", DescriptorType::name).to_owned();
    match &resource.kind {
        ResourceKind::UniformBuffer(Block { ty, .. })
        | ResourceKind::TextureBuffer(Block { ty, .. })
        | ResourceKind::PushConstants(Block { ty, .. })
        | ResourceKind::ShaderRecord(Block { ty, .. }) => add_members(name, &Type::Struct(ty.clone()), facts),
        ResourceKind::StructuredBuffer { element, stride, writable } => {
            what += &format!(
                " of {} every {stride} bytes{}",
                describe(element),
                if *writable { ", writable," } else { "" }
            );
            add_members(name, element, facts);
        }
        ResourceKind::Image(image) => {
            let flags =
                [(image.arrayed, " array"), (image.multisampled, " multisampled"), (image.access.compared, " depth")];
            what += &format!(" ({:?}", image.dimension);
            what.extend(flags.iter().filter(|(is_set, _)| *is_set).map(|(_, word)| *word));
            what += &format!(" of {})", image.format.clone().unwrap_or_else(|| format!("{:?}", image.scalar)));
        }
        ResourceKind::Sampler { comparison: true, .. } => what += " for comparisons",
        ResourceKind::RawBuffer { writable: true } => what += ", writable,",
        _ => {}
    }
    match resource.count {
        Count::One => {}
        Count::Array(length) => what += &format!(" {length} times"),
        Count::Unbounded => what += " any number of times",
    }
    what.extend(resource.slot.map(|slot| format!(" on {}", place(slot))));
    facts.push((format!("`{name}`"), what));
    let counter = resource.counter.filter(|_| resource.counter_used);
    facts.extend(counter.map(|slot| (format!("the counter of `{name}`"), format!("on {}", place(slot)))));
}

fn add_members(path: &str, ty: &Type, facts: &mut Vec<Fact>) {
    match ty {
        Type::Array { element, .. } => add_members(path, element, facts),
        Type::Struct(inner) => {
            for member in &inner.members {
                let path = format!("{path}.{}", member.name);
                let bits =
                    member.bits.map(|(first, width)| format!(", bits {first}..{}", first + width)).unwrap_or_default();
                facts
                    .push((format!("`{path}`"), format!("{} at offset {}{bits}", describe(&member.ty), member.offset)));
                add_members(&path, &member.ty, facts);
            }
        }
        _ => {}
    }
}

fn describe(ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => format!("{scalar:?}").to_lowercase(),
        Type::Vector(scalar, lanes) => format!("{scalar:?}x{lanes}").to_lowercase(),
        Type::Matrix(matrix) => {
            let order = if matrix.row_major { "row" } else { "column" };
            format!("{order}-major {:?}x{}x{}", matrix.scalar, matrix.rows, matrix.columns).to_lowercase()
        }
        Type::Array { element, length, stride } => format!("{length} of {} every {stride} bytes", describe(element)),
        Type::Enum(enumeration) => format!("enum {:?}", enumeration.values),
        _ => "a struct".to_owned(),
    }
}
