//! Types as text, and the declarations of structs.
//!
//! In memory a type can differ from that of its values: it has atomics in it, or the buffer's layout reshapes it.
//! Nothing loads or stores such a struct or array whole.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op};

use super::Writer;
use super::names::Namespace;
use crate::Target;
use crate::collect::CollectVec;
use crate::ir::{Id, Inst};
use crate::target::wgpu::{FOR_VULKAN, Rows, refuse, refuse_in_browsers};
use crate::types::Scalar;

/// A browser takes no longer array outside a buffer.
const LONGEST_ARRAY_IN_BROWSERS: u32 = 65535;

/// The types that have been written.
#[derive(Default)]
pub struct Types {
    of_values: FxHashMap<Id, String>,
    /// The name of each struct, by its name in the source and its members.
    structs: FxHashMap<String, String>,
    member_names: FxHashMap<Id, Vec<String>>,
    /// The text that declares the structs.
    pub declarations: String,
}

/// The way to a part of a variable: the index of each member of a struct that it is in.
pub type MemberPath = Vec<u32>;

/// What a type in memory depends on.
#[derive(Clone, Copy)]
pub struct Stored<'p> {
    /// The paths, from here on, of the integers that atomic operations work on.
    pub atomics: &'p [&'p [u32]],
    /// Its matrices are declared with rows for columns.
    pub is_transposed: bool,
}

impl Writer<'_> {
    /// The name of a scalar or a vector type.
    pub(super) fn numeric_type(&mut self, scalar: Scalar, lanes: u8) -> String {
        let (name, letter) = match scalar {
            Scalar::F32 => ("f32", "f"),
            Scalar::I32 => ("i32", "i"),
            Scalar::U32 => ("u32", "u"),
            Scalar::F16 => ("f16", "h"),
            Scalar::F64 => ("f64", ""),
            Scalar::I16 => ("i16", ""),
            Scalar::U16 => ("u16", ""),
            Scalar::I64 => ("i64", ""),
            Scalar::U64 => ("u64", ""),
            _ => ("bool", ""),
        };
        match scalar {
            Scalar::F16 => self.enable("f16"),
            Scalar::F64 => self.enable("wgpu_f64"),
            Scalar::I16 | Scalar::U16 => self.enable("wgpu_int16"),
            _ => {}
        }
        match (lanes, letter) {
            (..=1, _) => name.to_owned(),
            (_, "") => format!("vec{lanes}<{name}>"),
            _ => format!("vec{lanes}{letter}"),
        }
    }

    /// The text of the type of a value.
    pub(super) fn value_type(&mut self, ty: Id) -> String {
        if let Some(known) = self.types.of_values.get(&ty) {
            return known.clone();
        }
        let text = self.type_text(ty, None);
        self.types.of_values.insert(ty, text.clone());
        text
    }

    /// The text of the type of a variable, or of a part of one.
    pub(super) fn stored_type(&mut self, ty: Id, stored: Stored) -> String {
        if stored.atomics.is_empty() && !stored.is_transposed && !self.layout.is_reshaped(ty) {
            return self.value_type(ty);
        }
        self.type_text(ty, Some(stored))
    }

    fn type_text(&mut self, ty: Id, stored: Option<Stored>) -> String {
        let Inst { op, scalar, lanes, .. } = *self.module.inst(ty);
        match op {
            _ if lanes > 0 => {
                let name = self.numeric_type(scalar, lanes);
                if stored.is_some_and(|stored| !stored.atomics.is_empty()) { format!("atomic<{name}>") } else { name }
            }
            Op::TypeMatrix => self.matrix_type(ty, stored.is_some_and(|stored| stored.is_transposed)),
            Op::TypeArray | Op::TypeRuntimeArray => self.array_type(ty, stored),
            Op::TypeStruct => self.struct_type(ty, stored),
            Op::TypeRayQueryKHR => {
                self.enable("wgpu_ray_query");
                "ray_query".to_owned()
            }
            _ => {
                self.refuse(refuse("values of such a type", FOR_VULKAN));
                String::new()
            }
        }
    }

    fn matrix_type(&mut self, ty: Id, is_transposed: bool) -> String {
        let columns = Rows::of(self.module, ty);
        let Inst { scalar, lanes, .. } = *self.module.inst(columns.ty);
        let element = self.numeric_type(scalar, 1);
        let element = if scalar == Scalar::F32 { "f".to_owned() } else { format!("<{element}>") };
        let count = columns.count;
        if is_transposed { format!("mat{lanes}x{count}{element}") } else { format!("mat{count}x{lanes}{element}") }
    }

    fn array_type(&mut self, ty: Id, stored: Option<Stored>) -> String {
        let element = self.module.member_type(ty, 0);
        let element = match stored {
            Some(_) if self.layout.is_widened(ty) => self.numeric_type(self.module.inst(element).scalar, 4),
            Some(stored) => self.stored_type(element, stored),
            None => self.value_type(element),
        };
        let Some(length) = self.module.member_count(ty) else { return format!("array<{element}>") };
        let is_in_buffer = self.survey.decoration(ty, Decoration::ArrayStride).is_some();
        if self.target == Target::WebGpu && length > LONGEST_ARRAY_IN_BROWSERS && !is_in_buffer {
            self.refuse(refuse_in_browsers("arrays of this length outside buffers", "use a `StructuredBuffer`"));
        }
        format!("array<{element}, {length}>")
    }

    fn struct_type(&mut self, ty: Id, stored: Option<Stored>) -> String {
        let module = self.module;
        let has_layout = stored.is_some() || !self.layout.is_reshaped(ty);
        let mut members = Vec::new();
        for (member, member_type) in (0..).zip(module.references(ty)) {
            let text = match stored {
                Some(stored) => {
                    let within = stored.atomics.iter().filter_map(|path| path.strip_prefix(&[member]));
                    let atomics = within.collect_vec();
                    let is_transposed = self.layout.is_transposed(ty, member);
                    self.stored_type(member_type, Stored { atomics: &atomics, is_transposed })
                }
                None => self.value_type(member_type),
            };
            let size = match self.layout.padded_size(ty, member) {
                Some(size) if has_layout => format!("@size({size}) "),
                _ => String::new(),
            };
            members.push(format!("{size}{}: {text}", self.member_name(ty, member)));
        }
        let source_names = self.source_names;
        self.declare_struct(source_names.get(ty).unwrap_or("Block"), &members)
    }

    /// Declares a struct unless it has been, and returns its name. Each of `members` is a whole declaration.
    pub(super) fn declare_struct(&mut self, wanted: &str, members: &[String]) -> String {
        let body: String = members.iter().map(|member| format!("    {member},\n")).collect();
        let key = format!("{wanted}\n{body}");
        if let Some(known) = self.types.structs.get(&key) {
            return known.clone();
        }
        let name = self.names.claim(wanted);
        self.types.declarations += &format!("struct {name} {{\n{body}}}\n\n");
        self.types.structs.insert(key, name.clone());
        name
    }

    /// The name of a member of a struct.
    pub(super) fn member_name(&mut self, owner: Id, member: u32) -> String {
        let names = self.types.member_names.entry(owner).or_insert_with(|| {
            let mut scope = Namespace::default();
            let members = 0..self.module.operands(owner).len() as u32;
            members
                .map(|member| scope.claim_member(self.source_names.member(owner, member).unwrap_or("data")))
                .collect_vec()
        });
        names[member as usize].clone()
    }
}
