//! Structured SSA, in SPIR-V's own instructions.
//!
//! Types, constants and pure instructions are hash-consed as they are built. Blocks belong to nested constructs
//! (selections, loops, switches), never to a general graph. Nothing is ever removed: the sweep says what is live.

mod control;
mod declare;
mod rewrite;
mod simplify;
mod sweep;
mod vector;

mod verify;

pub use control::{Block, ConstructId, Function};
pub use rewrite::Rewritten;
use spirv::{Capability, ExecutionModel, Op};
pub use sweep::Liveness;
pub use vector::Lane;

use crate::source::Span;
use crate::types::Scalar;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

impl Id {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub fn is_some(self) -> bool {
        self.0 != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Ref(Id),
    Literal(u32),
    /// Not written. It keeps apart types that differ only in their decorations.
    Key(u32),
}
use Operand::{Key, Literal, Ref};

impl Operand {
    pub fn id(self) -> Id {
        if let Ref(id) = self { id } else { Id::NONE }
    }

    #[inline(always)]
    pub fn word(self) -> u32 {
        match self {
            Ref(Id(word)) | Literal(word) | Key(word) => word,
        }
    }
}

/// A string as SPIR-V's words.
pub fn text(text: &str) -> impl Iterator<Item = Operand> {
    let bytes: Vec<u8> = text.bytes().filter(|&byte| byte != 0).chain([0; 4]).collect();
    (0..bytes.len() / 4).map(move |at| Literal(u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[at * 4 + byte]))))
}

/// `Inst::home` of a type, a constant or a global variable.
const GLOBAL: u32 = u32::MAX;
/// `Inst::home` of what was built while control could not get there.
const NOWHERE: u32 = u32::MAX - 1;

pub mod flag {
    pub const HAS_RESULT: u8 = 1;
    /// It is live even if nothing uses it.
    pub const EFFECT: u8 = 2;
    pub const NON_UNIFORM: u8 = 4;
    pub const NO_CONTRACTION: u8 = 8;
    /// Everything that goes into it is computed as written.
    pub const PRECISE: u8 = 16;
    pub const CONSTANT: u8 = 32;
    /// It is dropped if nothing uses it, even without optimisation.
    pub const OPTIONAL: u8 = 64;
}

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub ty: Id,
    pub flags: u8,
    /// The scalar and the lanes of a scalar or a vector, or of such a type. Anything else has no lanes.
    pub scalar: Scalar,
    pub lanes: u8,
    start: u32,
    len: u32,
    /// Its block.
    home: u32,
    /// It can stand for an equal instruction while this scope is open.
    scope: u32,
    hash: u32,
    next_in_bucket: Id,
}

/// A name or a decoration. It is written if its target is live.
#[derive(Clone, Debug)]
pub struct Annotation {
    pub op: Op,
    pub target: Id,
    pub operands: Vec<Operand>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Requirement {
    Capability(Capability),
    Extension(String),
}

pub struct EntryPoint {
    pub model: ExecutionModel,
    pub function: Id,
    pub name: String,
    /// Each is a mode and its operands.
    pub modes: Vec<Vec<Operand>>,
    /// Variables that are part of its interface even if it never uses them.
    pub kept: Vec<Id>,
}

pub struct Module {
    insts: Vec<Inst>,
    operands: Vec<Operand>,
    buckets: Vec<Id>,
    numbered: usize,
    numeric_types: [Id; Scalar::ALL.len() * 5],
    glsl_set: Id,
    /// Types, constants and variables, each after those that it refers to.
    pub globals: Vec<Id>,
    pub annotations: Vec<Annotation>,
    /// What an instruction needs beyond what its opcode and type tell. `Id::NONE` stands for the whole module.
    pub requirements: Vec<(Id, Requirement)>,
    pub entry_points: Vec<EntryPoint>,
    pub functions: Vec<Function>,
    pub blocks: Vec<Block>,
    cursor: control::Cursor,
    constructs: Vec<control::Construct>,
    open_scopes: Vec<bool>,
    /// The source that is being lowered.
    pub span: Span,
    /// That of each instruction, if line numbers or a later stage's errors need it.
    pub spans: Option<Vec<Span>>,
}

impl Module {
    pub fn new(with_spans: bool) -> Self {
        let mut module = Self {
            insts: Vec::with_capacity(1024),
            operands: Vec::with_capacity(2048),
            buckets: vec![Id::NONE; 1024],
            numbered: 0,
            numeric_types: [Id::NONE; Scalar::ALL.len() * 5],
            glsl_set: Id::NONE,
            globals: Vec::new(),
            annotations: Vec::new(),
            requirements: Vec::new(),
            entry_points: Vec::new(),
            functions: Vec::new(),
            blocks: Vec::new(),
            cursor: control::Cursor::default(),
            constructs: Vec::new(),
            // Scope 0 is never open, and scope 1, the module's, always.
            open_scopes: vec![false, true],
            span: Span::default(),
            spans: with_spans.then(Vec::new),
        };
        module.create(Op::Nop, Id::NONE, &[], 0);
        module
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (1..self.insts.len() as u32).map(Id)
    }

    pub fn len(&self) -> usize {
        self.insts.len()
    }

    #[inline(always)]
    pub fn inst(&self, id: Id) -> &Inst {
        &self.insts[id.0 as usize]
    }

    #[inline(always)]
    pub fn op(&self, id: Id) -> Op {
        self.insts[id.0 as usize].op
    }

    #[inline(always)]
    pub fn type_of(&self, id: Id) -> Id {
        self.insts[id.0 as usize].ty
    }

    #[inline(always)]
    pub fn operands(&self, id: Id) -> &[Operand] {
        let inst = &self.insts[id.0 as usize];
        &self.operands[inst.start as usize..(inst.start + inst.len) as usize]
    }

    pub fn operand(&self, id: Id, index: usize) -> Id {
        self.operands(id).get(index).map_or(Id::NONE, |operand| operand.id())
    }

    #[inline(always)]
    pub fn has(&self, id: Id, flags: u8) -> bool {
        self.insts[id.0 as usize].flags & flags != 0
    }

    pub fn set_flag(&mut self, id: Id, flags: u8) {
        self.insts[id.0 as usize].flags |= flags;
    }

    pub fn clear_flag(&mut self, id: Id, flags: u8) {
        self.insts[id.0 as usize].flags &= !flags;
    }

    /// Marks the instructions from the `first`th on.
    pub fn make_optional(&mut self, first: usize) {
        self.insts[first..].iter_mut().for_each(|inst| inst.flags |= flag::OPTIONAL);
    }

    pub fn is_global(&self, id: Id) -> bool {
        self.inst(id).home == GLOBAL
    }

    pub fn require(&mut self, id: Id, capability: Capability) {
        self.requirements.push((id, Requirement::Capability(capability)));
    }

    /// An instruction that is in no list yet.
    fn create(&mut self, op: Op, ty: Id, operands: &[Operand], flags: u8) -> Id {
        let (scalar, lanes) = self.insts.get(ty.0 as usize).map_or((Scalar::Bool, 0), |ty| (ty.scalar, ty.lanes));
        let (start, len) = (self.operands.len() as u32, operands.len() as u32);
        self.operands.extend_from_slice(operands);
        let next_in_bucket = Id::NONE;
        self.insts.push(Inst {
            op,
            ty,
            flags,
            scalar,
            lanes,
            start,
            len,
            home: NOWHERE,
            scope: 0,
            hash: 0,
            next_in_bucket,
        });
        if let Some(spans) = &mut self.spans {
            spans.push(self.span);
        }
        Id(self.insts.len() as u32 - 1)
    }

    pub fn set_operands(&mut self, id: Id, operands: &[Operand]) {
        let inst = &mut self.insts[id.0 as usize];
        (inst.start, inst.len) = (self.operands.len() as u32, operands.len() as u32);
        self.operands.extend_from_slice(operands);
    }

    /// An equal instruction that dominates this point, or else the hash for a new one.
    fn find(&self, op: Op, ty: Id, operands: &[Operand]) -> Result<Id, u32> {
        let (mut hash, mut at) = (op as u32 ^ ty.0 << 16, 0);
        while at < operands.len() {
            hash = (hash.rotate_left(5) ^ operands[at].word()).wrapping_mul(0x9e37_79b9);
            at += 1;
        }
        hash ^= hash >> 15;
        let mut id = self.buckets[hash as usize & (self.buckets.len() - 1)];
        while id.0 != 0 {
            let inst = &self.insts[id.0 as usize];
            if inst.hash == hash && inst.op == op && inst.ty == ty && self.operands(id) == operands {
                // The newest comes first, and it was made because no older one was in reach.
                return if self.open_scopes[inst.scope as usize] { Ok(id) } else { Err(hash) };
            }
            id = inst.next_in_bucket;
        }
        Err(hash)
    }

    fn number(&mut self, id: Id, hash: u32, scope: u32) {
        (self.insts[id.0 as usize].hash, self.insts[id.0 as usize].scope) = (hash, scope);
        self.numbered += 1;
        if self.numbered <= self.buckets.len() {
            return self.link(id);
        }
        self.buckets = vec![Id::NONE; self.buckets.len() * 2];
        self.numbered = 0;
        for index in 0..self.insts.len() {
            if self.open_scopes[self.insts[index].scope as usize] {
                self.numbered += 1;
                self.link(Id(index as u32));
            }
        }
    }

    fn link(&mut self, id: Id) {
        let inst = &mut self.insts[id.0 as usize];
        let bucket = inst.hash as usize & (self.buckets.len() - 1);
        inst.next_in_bucket = std::mem::replace(&mut self.buckets[bucket], id);
    }

    /// An instruction whose result depends on its operands alone.
    pub fn pure(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        self.find(op, ty, operands).unwrap_or_else(|hash| {
            let id = self.ordered(op, ty, operands);
            if self.is_reachable() {
                self.number(id, hash, self.cursor.scope);
            }
            id
        })
    }

    /// An instruction whose result depends on where it is, such as a load. It is dropped if nothing uses it.
    pub fn ordered(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let mut flags = if ty.is_some() { flag::HAS_RESULT } else { 0 };
        // What is read from a non-uniform place needs no mark, unless it is itself a descriptor.
        if op != Op::Load || self.is_opaque(ty) {
            for operand in operands {
                if let Ref(id) = operand {
                    flags |= self.insts[id.0 as usize].flags & flag::NON_UNIFORM;
                }
            }
        }
        let id = self.create(op, ty, operands, flags);
        self.append(id);
        id
    }

    fn is_opaque(&self, ty: Id) -> bool {
        matches!(self.op(ty), Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage | Op::TypeAccelerationStructureKHR)
    }

    /// An instruction that stays. `ty` is `Id::NONE` if it has no result.
    pub fn effect(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.create(op, ty, operands, flag::EFFECT | if ty.is_some() { flag::HAS_RESULT } else { 0 });
        self.append(id);
        id
    }

    pub fn store(&mut self, pointer: Id, value: Id) -> Id {
        self.effect(Op::Store, Id::NONE, &[Ref(pointer), Ref(value)])
    }

    /// The variable, or other pointer, that a pointer is derived from.
    pub fn root(&self, mut pointer: Id) -> Id {
        while matches!(self.op(pointer), Op::AccessChain | Op::ImageTexelPointer | Op::CopyObject) {
            pointer = self.operand(pointer, 0);
        }
        pointer
    }
}
