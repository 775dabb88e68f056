//! Memory whose layout WGSL cannot declare, as an array of words. Each access works out its bytes' address.

mod access;
mod address;
mod layout;

use spirv::{Decoration, Op, StorageClass};

use self::access::Access;
pub use self::layout::DeclaredLayout;
use super::arithmetic::Sign;
use super::image::descriptor_type;
use super::refusal::{Verdict, refuse};
use crate::collect::CollectVec;
use crate::ir::Operand::Ref;
use crate::ir::{Builder, Id, Rewritten};
use crate::types::Scalar;

/// wgpu binds no more push constants than this, and copies no larger `groupshared` value.
const MOST_BYTES: u32 = 65536;

/// A variable that has become an array of words.
#[derive(Clone, Copy)]
pub struct WordArray {
    variable: Id,
    class: StorageClass,
    /// It is an array of buffers, each of which has become an array of words.
    is_buffer_array: bool,
    /// The type that the variable had, or each of its elements.
    declared: Id,
    /// The size of that type, with one element in an array without a length.
    size: u32,
    /// It is 16 bits wide only in a buffer of 16-bit numbers whose elements end in the middle of 32 bits.
    word: Scalar,
    /// The array's elements are vectors of four words.
    in_quads: bool,
    /// The words after the last whole quad, if the variable must end with them. Each quad is then a struct of four
    /// words, since a vector would make WGSL pad the end.
    tail_words: u32,
    is_read_only: bool,
}

/// What a word array has to allow for.
#[derive(Clone, Copy)]
pub struct Needs {
    pub is_read_only: bool,
    /// It may be no larger than the type that it stands for.
    pub is_unpadded: bool,
    /// That of its atomic operations.
    pub sign: Sign,
}

impl WordArray {
    /// Gives `variable` the type of an array of words.
    pub fn declare(
        ir: &mut Builder,
        layout: &mut DeclaredLayout,
        variable: Id,
        class: StorageClass,
        needs: Needs,
    ) -> Verdict<Self> {
        let Needs { is_read_only, is_unpadded, sign } = needs;
        let whole = ir.pointee(variable);
        let declared = if class == StorageClass::Workgroup { whole } else { descriptor_type(ir, variable) };
        let size = layout.size(ir, declared, None).max(1);
        if class == StorageClass::PushConstant && size > MOST_BYTES {
            return refuse("push constants of this size", "use a constant buffer");
        }
        let stride = layout.runtime_array_stride(ir, declared);
        let has_whole_quads = stride.is_some_and(|stride| stride.is_multiple_of(16));
        let has_half_words = stride.is_some_and(|stride| !stride.is_multiple_of(4));
        let word = match sign {
            _ if has_half_words && !ir.has_scalar(declared, |scalar| !scalar.is_float()) => Scalar::F16,
            _ if has_half_words => Scalar::U16,
            Sign::Signed => Scalar::I32,
            Sign::Unsigned => Scalar::U32,
        };
        let array = Self {
            variable,
            class,
            is_buffer_array: declared != whole,
            declared,
            size,
            word,
            in_quads: class == StorageClass::Uniform || (is_read_only && has_whole_quads),
            tail_words: if is_unpadded && class == StorageClass::Uniform { size.div_ceil(4) % 4 } else { 0 },
            is_read_only: is_read_only || matches!(class, StorageClass::Uniform | StorageClass::PushConstant),
        };
        let length = if stride.is_some() { None } else { Some(size.div_ceil(array.element_bytes())) };
        let mut ty = array.declare_type(ir, length);
        if array.is_buffer_array {
            let count = ir.member_count(whole);
            ty = ir.array(ty, count, None);
        }
        let pointer = ir.pointer(class, ty);
        ir.set_type(variable, pointer);
        Ok(array)
    }

    /// Rewrites an instruction whose first operand points into the variable.
    pub fn rewrite(self, ir: &mut Builder, layout: &mut DeclaredLayout, id: Id) -> Verdict<Rewritten> {
        Access::rewrite(ir, layout, self, id)
    }

    fn element_lanes(&self) -> u32 {
        if self.in_quads { 4 } else { 1 }
    }

    fn element_bytes(&self) -> u32 {
        self.word.bytes() * self.element_lanes()
    }

    /// The number of quads before the tail.
    fn whole_quads(&self) -> u32 {
        self.size.div_ceil(4) / 4
    }

    fn declare_type(&self, ir: &mut Builder, length: Option<u32>) -> Id {
        let element = ir.numeric(self.word, self.element_lanes());
        match self.class {
            StorageClass::Workgroup => ir.array(element, length, None),
            // Push constants cannot hold an array.
            StorageClass::PushConstant => declare_block(ir, &vec![element; self.size.div_ceil(4) as usize], 4),
            _ if self.tail_words > 0 => {
                let word = ir.numeric(self.word, 1);
                let mut members = vec![word; self.tail_words as usize];
                if self.whole_quads() == 0 {
                    return declare_block(ir, &members, 4);
                }
                let quad = declare_struct(ir, &[word; 4], 4);
                members.insert(0, ir.array(quad, Some(self.whole_quads()), Some(16)));
                declare_block(ir, &members, 16 * self.whole_quads())
            }
            _ => {
                let array = ir.array(element, length, Some(self.element_bytes()));
                declare_block(ir, &[array], 0)
            }
        }
    }
}

/// A `Block` whose first member has `first_size` bytes, and each other one four.
fn declare_block(ir: &mut Builder, members: &[Id], first_size: u32) -> Id {
    let ty = declare_struct(ir, members, first_size);
    ir.decorate(ty, Decoration::Block, &[]);
    ty
}

fn declare_struct(ir: &mut Builder, members: &[Id], first_size: u32) -> Id {
    let operands = members.iter().copied().map(Ref).collect_vec();
    let ty = ir.declare(Op::TypeStruct, Id::NONE, &operands);
    for member in 0..members.len() as u32 {
        let offset = if member == 0 { 0 } else { first_size + 4 * (member - 1) };
        ir.decorate_member(ty, member, Decoration::Offset, &[offset]);
    }
    ty
}
