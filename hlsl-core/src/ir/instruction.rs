//! One instruction: its opcode, type, operands and flags.

use std::ops::BitOr;

use spirv::Op;

use super::{BlockId, Id};
use crate::types::Scalar;

/// An instruction. Its operands are kept by the module: see [`Module::operands`](super::Module::operands).
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    /// The type of its result, or `Id::NONE`.
    pub ty: Id,
    pub flags: Flags,
    /// The type of each lane. It means nothing where there are no lanes.
    pub scalar: Scalar,
    /// 1 for a scalar and 2 to 4 for a vector, be it a value or a type. Anything else has none.
    pub lanes: u8,
    pub(super) first_operand: u32,
    pub(super) operand_count: u32,
    pub(super) home: Home,
}

const _: () = assert!(size_of::<Inst>() <= 28, "a module is mostly instructions");

/// Where an instruction stands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Home {
    /// Outside all functions: a type, a constant or a global variable.
    Global,
    /// At the head of a function: the function itself, a parameter or a local variable.
    Function,
    Block(BlockId),
    /// It was built where control cannot get, or a rewrite has taken it out.
    Nowhere,
}

/// What follows an instruction's opcode, type and result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// Another instruction.
    Ref(Id),
    Literal(u32),
    /// Not written. It keeps apart types that differ only in their decorations.
    Key(u32),
}

impl Operand {
    /// The instruction that it refers to, if it does.
    #[inline(always)]
    pub fn id(self) -> Option<Id> {
        match self {
            Self::Ref(id) => Some(id),
            Self::Literal(_) | Self::Key(_) => None,
        }
    }

    /// The number in it, whatever its kind.
    #[inline(always)]
    pub fn word(self) -> u32 {
        match self {
            Self::Ref(id) => id.0,
            Self::Literal(word) | Self::Key(word) => word,
        }
    }
}

/// A string as SPIR-V's words: its bytes, then one to four zeros. A zero within it would end it, so it is left out.
pub fn text(text: &str) -> impl Iterator<Item = Operand> + use<> {
    let mut words = Vec::with_capacity(text.len() / 4 + 1);
    let mut word = 0;
    let mut shift = 0;
    let mut rest = text.as_bytes();
    while let &[byte, ref later @ ..] = rest {
        word |= (byte as u32) << shift;
        shift += if byte == 0 { 0 } else { 8 };
        if shift == 32 {
            words.push(Operand::Literal(word));
            word = 0;
            shift = 0;
        }
        rest = later;
    }
    words.push(Operand::Literal(word));
    words.into_iter()
}

/// A set of facts about an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flags(u16);

impl Flags {
    pub const NONE: Self = Self(0);
    /// It defines an id.
    pub const HAS_RESULT: Self = Self(1);
    /// It is live even if nothing uses it.
    pub const EFFECT: Self = Self(1 << 1);
    /// It is decorated `NonUniform`. Lowering gives this to a `NonUniformResourceIndex`, and a pass to what follows.
    pub const NON_UNIFORM: Self = Self(1 << 2);
    /// A driver must not fuse it with another operation.
    pub const NO_CONTRACTION: Self = Self(1 << 3);
    /// Everything that goes into it is computed as written.
    pub const PRECISE: Self = Self(1 << 4);
    /// Its value is known. That of a specialization constant is not.
    pub const CONSTANT: Self = Self(1 << 5);
    /// It is dropped if nothing uses it, even without optimisation.
    pub const OPTIONAL: Self = Self(1 << 6);
    /// It is a declaration that stands for every equal one.
    pub const INTERNED: Self = Self(1 << 7);
    /// The shader spells it out as inline SPIR-V, so its operands can be anything.
    pub const INLINE: Self = Self(1 << 8);
    /// It is an index into an array of descriptors that the compiler has made to follow a resource variable.
    pub const CHOOSES_DESCRIPTOR: Self = Self(1 << 9);
    /// It is the variable of a buffer or an image that shaders can write.
    pub const WRITABLE: Self = Self(1 << 10);
    /// It is a variable whose writes other workgroups have to see.
    pub const COHERENT: Self = Self(1 << 11);
    /// It is a variable that other invocations may write between any two accesses.
    pub const VOLATILE: Self = Self(1 << 12);
    /// It is decorated `RelaxedPrecision`, and so never stands for an equal instruction.
    pub const RELAXED: Self = Self(1 << 13);
    /// Its result depends on its operands alone.
    pub const PURE: Self = Self(1 << 14);

    /// Whether it has any of `flags`.
    #[inline(always)]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    /// Adds `flags`.
    #[inline(always)]
    pub fn insert(&mut self, flags: Self) {
        self.0 |= flags.0;
    }

    /// Takes `flags` away.
    pub fn remove(&mut self, flags: Self) {
        self.0 &= !flags.0;
    }
}

impl BitOr for Flags {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
