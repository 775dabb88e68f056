//! What a host program assumes of a module, as sentences that can be compared after an edit.

use hlsl_core::collect::CollectVec;
use hlsl_core::reflect::{
    Count, Declarations, DescriptorType, EntryPoint, Image, Reflection, Resource, ResourceKind, SpecConstant, Struct,
    Type,
};
use hlsl_core::{Slot, Stage};

use crate::digest::{digest, hex};

/// A subject, and what is true of it. The generated `INTERFACE` holds these pairs.
pub(crate) type Fact = (String, String);

/// The capabilities that every Vulkan device has, with no feature or extension to enable.
const UNIVERSAL_CAPABILITIES: [&str; 10] = [
    "DerivativeControl",
    "Image1D",
    "ImageBuffer",
    "ImageQuery",
    "InputAttachment",
    "Matrix",
    "Sampled1D",
    "SampledBuffer",
    "Shader",
    "StorageImageExtendedFormats",
];

/// One entry point in one permutation.
#[derive(Debug, PartialEq)]
pub(crate) struct Reloadable {
    /// The path of its Rust module, from the shader's.
    pub(crate) name: String,
    /// Empty if the target is WGSL.
    pub(crate) words: Vec<u32>,
    pub(crate) wgsl: Option<String>,
    pub(crate) facts: Vec<Fact>,
}

/// How the subject starts where it is a struct that is read at an address.
const ADDRESSED_STRUCT: &str = "the struct ";

impl Reloadable {
    /// Whether a fact about `subject` is harmless to a program that was built without any.
    #[cfg(feature = "hot-reload")]
    pub(crate) fn may_be_new(subject: &str) -> bool {
        subject.starts_with(ADDRESSED_STRUCT)
    }

    /// Tells its code from that of another version.
    pub(crate) fn version(&self) -> String {
        let digest = match &self.wgsl {
            Some(text) => digest(text),
            None => digest(self.words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>()),
        };
        hex(&digest[..8])
    }
}

/// The facts of a module. It can replace another if all of them are the other's too.
pub(super) fn of(reflection: &Reflection, declarations: &[Declarations], is_wgpu: bool) -> Vec<Fact> {
    let mut facts = Facts { list: Vec::new(), is_wgpu };
    facts.add_entry_point(&reflection.entry_points[0]);
    for constant in &reflection.spec_constants {
        facts.add_spec_constant(constant);
    }
    for resource in reflection.resources.iter().filter(|resource| resource.used) {
        facts.add_resource(resource);
    }
    for source in declarations {
        facts.add_addressed_structs(source);
    }
    for capability in reflection.capabilities.iter().filter(|name| !UNIVERSAL_CAPABILITIES.contains(&name.as_str())) {
        facts.add(format!("the capability `{capability}`"), "needed");
    }
    for feature in reflection.wgpu.iter().flat_map(|needs| &needs.features) {
        facts.add(format!("the feature `{feature}`"), "needed");
    }
    facts.list
}

struct Facts {
    list: Vec<Fact>,
    is_wgpu: bool,
}

impl Facts {
    fn add(&mut self, subject: impl Into<String>, statement: impl Into<String>) {
        self.list.push((subject.into(), statement.into()));
    }

    fn add_entry_point(&mut self, entry: &EntryPoint) {
        self.add("the stage", entry.stage.name());
        if let Some(size) = entry.workgroup_size {
            self.add("the workgroup size", format!("{size:?}"));
        }
        // Other varyings are between stages, where the host does not see them.
        let variables = match entry.stage {
            Stage::Vertex => &entry.inputs,
            Stage::Pixel => &entry.outputs,
            _ => return,
        };
        for variable in variables {
            if let Some(location) = variable.location {
                let subject = format!("`{}{}`", variable.semantic, variable.semantic_index);
                self.add(subject, format!("{} at location {location}", describe_type(&variable.ty)));
            }
        }
    }

    fn add_spec_constant(&mut self, constant: &SpecConstant) {
        // wgpu is given values for exactly the constants that are used.
        let unused = if self.is_wgpu && !constant.used { ", unused" } else { "" };
        let statement = format!("{:?} with constant id {}{unused}", constant.scalar, constant.id);
        self.add(format!("`{}`", constant.name), statement);
    }

    fn add_resource(&mut self, resource: &Resource) {
        let name = &resource.name;
        match &resource.kind {
            ResourceKind::UniformBuffer(block)
            | ResourceKind::TextureBuffer(block)
            | ResourceKind::PushConstants(block)
            | ResourceKind::ShaderRecord(block) => self.add_members(name, &block.ty),
            ResourceKind::StructuredBuffer { element, .. } => self.add_members_within(name, element),
            _ => {}
        }
        self.add(format!("`{name}`"), describe_resource(resource));
        if let Some(slot) = resource.counter
            && resource.counter_used
        {
            self.add(format!("the counter of `{name}`"), describe_slot(slot));
        }
        if self.is_wgpu
            && let ResourceKind::Image(image) = &resource.kind
            && let Some(access) = describe_access(image)
        {
            self.add(format!("the use of `{name}`"), access);
        }
    }

    /// Adds the structs that are read at an address. A struct is one fact, since a new one breaks nothing.
    fn add_addressed_structs(&mut self, declarations: &Declarations) {
        for (structs, place) in
            [(&declarations.raw_structs, "in a raw buffer"), (&declarations.pointee_structs, "behind a pointer")]
        {
            for ty in structs {
                self.add(format!("{ADDRESSED_STRUCT}`{}` {place}", ty.name), describe_members(ty));
            }
        }
    }

    fn add_members(&mut self, path: &str, ty: &Struct) {
        for member in &ty.members {
            let path = format!("{path}.{}", member.name);
            let mut statement = format!("{} at offset {}", describe_type(&member.ty), member.offset);
            if let Some((first, width)) = member.bits {
                statement += &format!(", bits {first}..{}", first + width);
            }
            self.add(format!("`{path}`"), statement);
            self.add_members_within(&path, &member.ty);
        }
    }

    /// Adds the members of a struct, or of the structs in an array.
    fn add_members_within(&mut self, path: &str, ty: &Type) {
        match ty {
            Type::Array { element, .. } => self.add_members_within(path, element),
            Type::Struct(inner) => self.add_members(path, inner),
            _ => {}
        }
    }
}

fn describe_members(ty: &Struct) -> String {
    let mut members = Facts { list: Vec::new(), is_wgpu: false };
    members.add_members(&ty.name, ty);
    let parts = members.list.iter().map(|(member, statement)| format!("{member}: {statement}")).collect_vec();
    format!("{} bytes ({})", ty.size, parts.join("; "))
}

fn describe_resource(resource: &Resource) -> String {
    let mut text = DescriptorType::of(&resource.kind).map_or("block", DescriptorType::name).to_owned();
    match &resource.kind {
        ResourceKind::StructuredBuffer { element, stride, writable } => {
            text += &format!(" of {} every {stride} bytes", describe_type(element));
            if *writable {
                text += ", writable,";
            }
        }
        ResourceKind::Image(image) => text += &format!(" ({})", describe_image(image)),
        ResourceKind::Sampler { comparison: true, .. } => text += " for comparisons",
        ResourceKind::RawBuffer { writable: true } => text += ", writable,",
        _ => {}
    }
    match resource.count {
        Count::One => {}
        Count::Array(length) => text += &format!(" {length} times"),
        Count::Unbounded => text += " any number of times",
    }
    if let Some(slot) = resource.slot {
        text += &format!(" {}", describe_slot(slot));
    }
    text
}

fn describe_image(image: &Image) -> String {
    let mut shape = format!("{:?}", image.dimension);
    if image.arrayed {
        shape += " array";
    }
    if image.multisampled {
        shape += " multisampled";
    }
    if image.access.compared {
        shape += " depth";
    }
    match &image.format {
        Some(format) => format!("{shape} of {format}"),
        None => format!("{shape} of {:?}", image.scalar),
    }
}

/// What a module does with a texture, as far as wgpu's layouts say it.
fn describe_access(image: &Image) -> Option<&'static str> {
    let access = image.access;
    if !image.storage {
        return access.sampled.then_some("sampling");
    }
    Some(match (access.read, access.written) {
        (true, true) => "reading and writing",
        (true, false) => "reading",
        (false, _) => "writing",
    })
}

fn describe_slot(Slot { set, binding }: Slot) -> String {
    format!("on binding {binding} of set {set}")
}

fn describe_type(ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => format!("{scalar:?}").to_lowercase(),
        Type::Vector(scalar, lanes) => format!("{scalar:?}x{lanes}").to_lowercase(),
        Type::Matrix(matrix) => {
            let order = if matrix.row_major { "row" } else { "column" };
            format!("{order}-major {:?}x{}x{}", matrix.scalar, matrix.rows, matrix.columns).to_lowercase()
        }
        Type::Array { element, length, stride } => {
            format!("{length} of {} every {stride} bytes", describe_type(element))
        }
        Type::Enum(enumeration) => format!("enum {:?}", enumeration.values),
        _ => "a struct".to_owned(),
    }
}
