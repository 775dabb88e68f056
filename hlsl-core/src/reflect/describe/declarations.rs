//! Describes the types and constants of a source that no resource shows.

use super::TypeDescriber;
use crate::Stage;
use crate::collect::PushAll;
use crate::input::Input;
use crate::intrinsics::{BufferOp, Intrinsic, VulkanOp};
use crate::layout::Rule;
use crate::reflect::{Constant, Declarations, Struct, StructParameter};
use crate::source::Span;
use crate::typed::{EntryPoint, Expr, ExprKind, Storage};
use crate::types::{Object, Scalar, Shape, Type, TypeId, Types};

/// The declarations of a source that has no errors.
pub fn declarations(input: Input, entries: &[EntryPoint]) -> Declarations {
    let mut collector = Collector {
        input,
        types: &input.program.types,
        describer: TypeDescriber::new(input),
        found: Declarations::default(),
    };
    collector.add_addressed_structs();
    collector.add_enums();
    collector.add_constants();
    if !input.options.exports.is_empty() {
        collector.add_exported_structs();
    }
    for entry in entries.iter().filter(|entry| entry.stage == Stage::Vertex) {
        collector.add_vertex_parameters(entry);
    }
    collector.found
}

struct Collector<'p> {
    input: Input<'p>,
    types: &'p Types,
    describer: TypeDescriber<'p>,
    found: Declarations,
}

/// How an expression reaches memory that no declaration gives a type.
#[derive(Clone, Copy, PartialEq)]
enum Addressed {
    InRawBuffer(TypeId),
    BehindPointer(TypeId),
}

impl Collector<'_> {
    fn add_addressed_structs(&mut self) {
        let mut all = Vec::new();
        for &expr in &self.input.program.addressing {
            if let Some(addressed) = self.addressed(&self.input.program[expr])
                && !all.contains(&addressed)
            {
                all.push(addressed);
            }
        }
        let raw_describer = TypeDescriber::of_raw_buffers(self.input);
        for addressed in all {
            match addressed {
                Addressed::InRawBuffer(ty) => {
                    self.found.raw_structs.push(raw_describer.structure(ty, Rule::Packed, None))
                }
                Addressed::BehindPointer(ty) => self.found.pointee_structs.push(self.storage_element(ty)),
            }
        }
    }

    /// The struct that `expr` loads or stores at an address, if it does.
    fn addressed(&self, expr: &Expr) -> Option<Addressed> {
        match &expr.kind {
            ExprKind::Intrinsic(_, intrinsic, arguments) => match intrinsic {
                Intrinsic::Buffer(BufferOp::RawLoad) => self.data_struct(expr.ty).map(Addressed::InRawBuffer),
                Intrinsic::Buffer(BufferOp::RawStore) => {
                    self.data_struct(arguments.get(2)?.ty).map(Addressed::InRawBuffer)
                }
                Intrinsic::Vulkan(VulkanOp::AddressLoad) => self.data_struct(expr.ty).map(Addressed::BehindPointer),
                Intrinsic::Vulkan(VulkanOp::AddressStore) => {
                    self.data_struct(arguments.get(1)?.ty).map(Addressed::BehindPointer)
                }
                _ => None,
            },
            &ExprKind::Contents(holder)
                if matches!(self.types.get(self.input.program[holder].ty), Type::Pointer(..)) =>
            {
                self.data_struct(expr.ty).map(Addressed::BehindPointer)
            }
            _ => None,
        }
    }

    /// The struct that `ty` is, or is an array of, if it has a name and holds only data.
    fn data_struct(&self, ty: TypeId) -> Option<TypeId> {
        let ty = self.types.innermost(ty);
        let declared = self.types.structure(ty)?;
        let is_data = declared.is_complete && !declared.is_interface && !self.types.contents(ty).has_objects;
        (is_data && !declared.name.is_empty()).then_some(ty)
    }

    /// A struct with the padding that follows it in a structured buffer.
    fn storage_element(&self, ty: TypeId) -> Struct {
        let rule = Rule::storage(self.input.options.layout);
        Struct { size: self.describer.element_stride(ty, rule, false), ..self.describer.structure(ty, rule, None) }
    }

    fn add_exported_structs(&mut self) {
        // A `cbuffer` has a struct too, but only its own layout makes sense for it.
        let mut blocks = Vec::new();
        for global in self.input.program.globals.iter() {
            if global.storage == Storage::Block
                && let Some(Object::Constant { element, .. }) = self.types.object(global.variable.ty)
            {
                blocks.push(element);
            }
        }
        for ty in self.types.declared() {
            if let Some(declared) = self.types.structure(ty)
                && self.input.options.exports_name(&declared.name)
                && self.data_struct(ty).is_some()
                && !blocks.contains(&ty)
                && !declared.name.starts_with('$')
                && self.input.sources.location(declared.span).is_some()
            {
                self.found.exported_structs.push(self.storage_element(ty));
            }
        }
    }

    fn add_enums(&mut self) {
        for ty in self.types.declared() {
            let Some(declared) = self.types.enumeration(ty) else { continue };
            if !declared.name.is_empty() {
                self.note_file(&declared.name, declared.span);
                if self.input.options.exports_name(&declared.name) {
                    self.found.exported_enums.push_all(self.describer.enumeration(ty));
                }
                continue;
            }
            for &(name, value) in &declared.values {
                let name = self.input.text(name);
                if self.input.options.exports_name(name) {
                    self.note_file(name, declared.span);
                    self.export(name, TypeId::scalar(declared.scalar), &[value], Span::default());
                }
            }
        }
    }

    fn add_constants(&mut self) {
        let program = self.input.program;
        for global in program.globals.iter() {
            let Some(scalars) = super::constant_scalars(program, global) else { continue };
            self.note_file(&global.name, global.variable.span);
            if self.input.options.exports_name(&global.name) {
                self.export(&global.name, global.variable.ty, scalars, global.variable.span);
            }
        }
        for constant in &program.macro_constants {
            let name = self.input.text(constant.name);
            self.note_file(name, constant.span);
            self.export(name, wide_enough(constant.ty, &constant.scalars), &constant.scalars, constant.span);
        }
    }

    fn export(&mut self, name: &str, ty: TypeId, scalars: &[u64], span: Span) {
        self.found.exported_constants.push(Constant {
            name: name.to_owned(),
            ty: self.describer.packed(ty),
            values: self.describer.values(ty, scalars),
            doc: self.input.sources.doc_comment(span),
        });
    }

    fn note_file(&mut self, name: &str, span: Span) {
        self.found.files.insert(name.to_owned(), self.input.sources.file_name(span).unwrap_or_default().to_owned());
    }

    fn add_vertex_parameters(&mut self, entry: &EntryPoint) {
        let function = &self.input.program[entry.function];
        for parameter in function.params() {
            let Some(declared) = self.types.structure(parameter.ty) else { continue };
            self.found.vertex_parameters.push(StructParameter {
                function: self.input.text(function.name).to_owned(),
                name: self.input.text(parameter.name).to_owned(),
                struct_name: declared.name.clone(),
                file: self.input.location(declared.span).file,
            });
        }
    }
}

/// `ty`, or a type that holds the value where it is that of an unsuffixed literal too large for an `int`.
fn wide_enough(ty: TypeId, scalars: &[u64]) -> TypeId {
    let (Some((Scalar::LiteralInt, Shape::Scalar)), &[bits]) = (ty.numeric(), scalars) else { return ty };
    if i32::try_from(bits as i64).is_ok() {
        ty
    } else if u32::try_from(bits).is_ok() {
        TypeId::UINT
    } else {
        TypeId::scalar(Scalar::I64)
    }
}
