//! Flattens a module's resources into blocks and variables.

use super::{List, Object, Options, Program, gl_type};
use crate::reflect::{Count, Reflection, Resource, ResourceKind, Scalar, StageMask, Struct, Type};
use crate::{Diagnostic, Location, Slot};

type Outcome<T = ()> = Result<T, Box<Diagnostic>>;

const WORD: Type = Type::Scalar(Scalar::U32);

/// Adds the resources that a reachable function names.
pub fn add(program: &mut Program, module: &Reflection, options: &Options) -> Outcome {
    let stages = StageMask::of(module);
    for resource in module.resources.iter().filter(|resource| resource.named || resource.used) {
        let is_storage = matches!(
            resource.kind,
            ResourceKind::TextureBuffer(_) | ResourceKind::StructuredBuffer { .. } | ResourceKind::RawBuffer { .. }
        );
        let (blocks, variables) = if is_storage && options.separate_buffers {
            (&mut program.buffer_blocks, &mut program.buffer_variables)
        } else {
            (&mut program.uniform_blocks, &mut program.uniforms)
        };
        Flattener { blocks, variables, options, stages, declared_at: &resource.declared_at }.resource(resource)?;
    }
    Ok(())
}

/// Adds one resource to a list of blocks and a list of variables.
struct Flattener<'a> {
    blocks: &'a mut List,
    variables: &'a mut List,
    options: &'a Options,
    stages: StageMask,
    declared_at: &'a Location,
}

/// The way from a block to a part of it.
#[derive(Clone)]
struct Path {
    name: String,
    offset: u32,
    block: usize,
    top_level_stride: Option<u32>,
    /// Whether this walk lists all that is declared, or only what is live.
    declared: bool,
}

impl Flattener<'_> {
    fn resource(&mut self, resource: &Resource) -> Outcome {
        match &resource.kind {
            ResourceKind::UniformBuffer(block)
            | ResourceKind::TextureBuffer(block)
            | ResourceKind::PushConstants(block)
            | ResourceKind::ShaderRecord(block) => {
                let name = if resource.name == "$Globals" { "$Global" } else { &resource.name };
                let size = block.ty.members.iter().map(|member| member.offset.saturating_add(member.size)).max();
                let header = self.header(name, resource.slot, size.unwrap_or(0), count_members(&block.ty));
                let index = self.block(header, resource.count)?;
                let prefix = if block.anonymous { "" } else { name };
                self.walk(prefix, index, |this, path| this.members(&block.ty, path))
            }
            ResourceKind::StructuredBuffer { element, stride, .. } => self.elements(resource, element, *stride),
            ResourceKind::RawBuffer { .. } => self.elements(resource, &WORD, 4),
            ResourceKind::Image(image) => self.opaque(resource, gl_type::of_image(image)),
            ResourceKind::Sampler { .. } | ResourceKind::AccelerationStructure => self.opaque(resource, gl_type::NONE),
        }
    }

    /// A texture or a sampler is a variable in no block.
    fn opaque(&mut self, resource: &Resource, gl_type: u32) -> Outcome {
        let (size, stride) = match resource.count {
            Count::One => (1, None),
            Count::Array(length) => (length, Some(4)),
            Count::Unbounded => (0, Some(4)),
        };
        let object = Object {
            name: self.basic_name(&resource.name, stride.is_some()),
            gl_type: Some(gl_type),
            size,
            slot: resource.slot,
            stages: self.stages,
            array_stride: stride,
            top_level_array_stride: stride,
            ..Object::default()
        };
        self.variables.merge(object, self.declared_at).map(drop)
    }

    /// A buffer of elements is a block whose one member, `@data`, is an unbounded array.
    fn elements(&mut self, resource: &Resource, element: &Type, stride: u32) -> Outcome {
        let mut header = self.header(&resource.name, resource.slot, stride, count_variables(element));
        if resource.counter_used {
            let name = format!("{}@count", resource.name);
            let index = self.block(self.header(&name, resource.counter, 4, 1), resource.count)?;
            self.walk(&format!("{name}.@count"), index, |this, path| this.value(&WORD, path))?;
            header.counter = Some(index);
        }
        let index = self.block(header, resource.count)?;
        self.walk(&format!("{}.@data", resource.name), index, |this, path| this.array(element, 0, stride, path))
    }

    fn header(&self, name: &str, slot: Option<Slot>, size: u32, members: u32) -> Object {
        Object { name: name.into(), size, slot, stages: self.stages, members: Some(members), ..Object::default() }
    }

    /// Adds a block, or one for each element of an array of them, and gives the index of the first.
    fn block(&mut self, header: Object, count: Count) -> Outcome<usize> {
        let mut add = |name| {
            let block = Some(self.blocks.len());
            self.blocks.merge(Object { name, block, ..header.clone() }, self.declared_at)
        };
        let Count::Array(length) = count else { return add(header.name.clone()) };
        let first = add(format!("{}[0]", header.name))?;
        for index in 1..length {
            add(format!("{}[{index}]", header.name))?;
        }
        Ok(first)
    }

    /// Visits a block's contents for all that is declared, if the options ask for that, and then for what is live.
    fn walk(&mut self, name: &str, block: usize, visit: impl Fn(&mut Self, &Path) -> Outcome) -> Outcome {
        let live = Path { name: name.into(), offset: 0, block, top_level_stride: None, declared: false };
        if self.options.all_block_variables {
            visit(self, &Path { declared: true, ..live.clone() })?;
        }
        visit(self, &live)
    }

    fn members(&mut self, ty: &Struct, path: &Path) -> Outcome {
        for member in ty.members.iter().filter(|member| path.declared || member.used) {
            let dot = if path.name.is_empty() { "" } else { "." };
            let name = format!("{}{dot}{}", path.name, member.name);
            self.value(&member.ty, &Path { name, offset: path.offset.saturating_add(member.offset), ..*path })?;
        }
        Ok(())
    }

    fn value(&mut self, ty: &Type, path: &Path) -> Outcome {
        match ty {
            Type::Struct(members) => self.members(members, path),
            Type::Array { element, length, stride } => self.array(element, *length, *stride, path),
            _ => self.variable(ty, 1, None, path),
        }
    }

    /// `length` is 0 for an unbounded array, whose first element stands for all.
    fn array(&mut self, element: &Type, length: u32, stride: u32, path: &Path) -> Outcome {
        let path = Path { top_level_stride: path.top_level_stride.or(Some(stride)), ..path.clone() };
        if !matches!(element, Type::Struct(_) | Type::Array { .. }) {
            return self.variable(element, length, Some(stride), &path);
        }
        if !path.declared && !self.options.strict_array_suffix {
            return self.value(element, &path);
        }
        if count_variables(element) == 0 {
            return Ok(());
        }
        for index in 0..length.max(1) {
            let offset = path.offset.saturating_add(index.saturating_mul(stride));
            self.value(element, &Path { name: format!("{}[{index}]", path.name), offset, ..path })?;
        }
        Ok(())
    }

    fn variable(&mut self, ty: &Type, size: u32, array_stride: Option<u32>, path: &Path) -> Outcome {
        let object = Object {
            name: self.basic_name(&path.name, array_stride.is_some()),
            offset: Some(path.offset),
            gl_type: Some(gl_type::of_type(ty)),
            size,
            block: Some(path.block),
            stages: if path.declared { StageMask::default() } else { self.stages },
            array_stride,
            top_level_array_stride: path.top_level_stride,
            ..Object::default()
        };
        self.variables.merge(object, self.declared_at).map(drop)
    }

    fn basic_name(&self, name: &str, is_array: bool) -> String {
        if is_array && self.options.basic_array_suffix { format!("{name}[0]") } else { name.into() }
    }
}

fn count_members(ty: &Struct) -> u32 {
    ty.members.iter().fold(0, |count, member| count.saturating_add(count_variables(&member.ty)))
}

/// An array of a basic type is one variable, however many dimensions it has.
fn count_variables(ty: &Type) -> u32 {
    match ty {
        Type::Struct(members) => count_members(members),
        Type::Array { element, length, .. } if holds_structs(element) => {
            count_variables(element).saturating_mul(*length)
        }
        _ => 1,
    }
}

fn holds_structs(ty: &Type) -> bool {
    match ty {
        Type::Array { element, .. } => holds_structs(element),
        _ => matches!(ty, Type::Struct(_)),
    }
}
