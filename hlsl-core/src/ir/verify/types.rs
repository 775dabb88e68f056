//! Checks the types of an instruction's result and operands.

use spirv::Op;

use super::signature::{self, Lanes, Signature, Wanted};
use crate::ir::Operand::{self, Literal, Ref};
use crate::ir::{Id, Inst, Module};

/// Checks one instruction. The error is the rule that it breaks.
pub fn check(module: &Module, id: Id) -> Result<(), String> {
    let op = module.op(id);
    if module.is_global(id) && op != Op::Variable {
        let is_composite = matches!(op, Op::ConstantComposite | Op::SpecConstantComposite);
        return if is_composite { require(has_its_members(module, id), "has the wrong members") } else { Ok(()) };
    }
    let (signature, operands) = match module.glsl_function(id) {
        Some(function) => (signature::of_glsl(function), &module.operands(id)[2..]),
        None => (signature::of(op), module.operands(id)),
    };
    let signature = signature.ok_or("has no row in `ir/verify/signature.rs`")?;
    let first = operands.first().and_then(|operand| operand.id()).map(|first| module.type_of(first));
    Context { module, result: module.type_of(id), first }.check(&signature, operands)?;
    check_relations(module, id)
}

fn require(holds: bool, rule: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(rule.to_owned()) }
}

/// The types that the conditions of a signature refer to.
struct Context<'m> {
    module: &'m Module,
    result: Id,
    first: Option<Id>,
}

impl Context<'_> {
    fn check(&self, signature: &Signature, operands: &[Operand]) -> Result<(), String> {
        let count = signature.operands.len();
        if operands.len() < count || (operands.len() > count && !signature.is_open) {
            return Err(format!("has {} operands, not {count}", operands.len()));
        }
        for (position, (&operand, &wanted)) in operands.iter().zip(signature.operands).enumerate() {
            let fits = match (operand, wanted) {
                (Literal(_), Wanted::Literal) => true,
                (Ref(id), Wanted::Target) => self.module.op(id) == Op::Label,
                (Ref(id), _) => self.fits(self.module.type_of(id), wanted),
                _ => false,
            };
            if !fits {
                return Err(format!("has an operand {position} that is not {wanted:?}"));
            }
        }
        if !self.fits(self.result, signature.result) {
            return Err(format!("has a result that is not {:?}", signature.result));
        }
        Ok(())
    }

    fn fits(&self, ty: Id, wanted: Wanted) -> bool {
        let module = self.module;
        let inst = module.inst(ty);
        let is_int_like = |other: Id| {
            let other = module.inst(other);
            inst.lanes == other.lanes && inst.scalar.is_integer() && inst.scalar.bits() == other.scalar.bits()
        };
        match wanted {
            Wanted::Nothing => !ty.is_some(),
            Wanted::Value => ty.is_some(),
            Wanted::Literal | Wanted::Target => false,
            Wanted::SameAsResult => ty == self.result,
            Wanted::SameAsFirst => Some(ty) == self.first,
            Wanted::ResultLane => is_lane_of(inst, module.inst(self.result)),
            Wanted::FirstLane => self.first.is_some_and(|first| is_lane_of(inst, module.inst(first))),
            Wanted::Pointee => self.first.is_some_and(|first| module.operands(first).get(1) == Some(&Ref(ty))),
            Wanted::Typed(op) => inst.op == op,
            Wanted::Bool(lanes) => self.has_lanes(inst, lanes) && inst.scalar.is_bool(),
            Wanted::Int(lanes) => self.has_lanes(inst, lanes) && inst.scalar.is_integer(),
            Wanted::Float(lanes) => self.has_lanes(inst, lanes) && inst.scalar.is_float(),
            Wanted::IntLikeResult => is_int_like(self.result),
            Wanted::IntLikeFirst => self.first.is_some_and(is_int_like),
        }
    }

    fn has_lanes(&self, ty: &Inst, wanted: Lanes) -> bool {
        match wanted {
            _ if ty.lanes == 0 => false,
            Lanes::Exactly(count) => ty.lanes == count,
            Lanes::AsResult => ty.lanes == self.module.inst(self.result).lanes,
            Lanes::AsFirst => self.first.is_some_and(|first| ty.lanes == self.module.inst(first).lanes),
            Lanes::OneToFour => true,
        }
    }
}

fn is_lane_of(lane: &Inst, vector: &Inst) -> bool {
    lane.lanes == 1 && vector.lanes > 0 && lane.scalar == vector.scalar
}

/// Checks what a signature cannot say. The instruction has passed its signature.
fn check_relations(module: &Module, id: Id) -> Result<(), String> {
    let result = module.inst(id);
    let operands = module.operands(id);
    let operand = |position: usize| module.inst(module.operand(id, position));
    match result.op {
        Op::Phi => require(
            module.references(id).step_by(2).all(|value| module.type_of(value) == result.ty),
            "has a value of another type",
        ),
        Op::Select => require([1, result.lanes].contains(&operand(0).lanes), "has a condition of other lanes"),
        Op::UDiv | Op::UMod | Op::UConvert | Op::ConvertFToU => require(!result.scalar.is_signed(), "is signed"),
        Op::SConvert | Op::FConvert => require(result.scalar.bits() != operand(0).scalar.bits(), "keeps the width"),
        Op::Bitcast => require(keeps_size(result, operand(0)), "changes the number of bits"),
        Op::CompositeConstruct => require(has_its_members(module, id), "has the wrong members"),
        Op::CompositeExtract => {
            require(part_type(module, operand(0).ty, &operands[1..]) == Some(result.ty), "names a part of another type")
        }
        Op::CompositeInsert => {
            require(part_type(module, result.ty, &operands[2..]) == Some(operand(0).ty), "names a part of another type")
        }
        Op::VectorShuffle => {
            let available = u32::from(operand(0).lanes + operand(1).lanes);
            require(operand(0).scalar == result.scalar && operand(1).scalar == result.scalar, "mixes scalar types")?;
            require(operands[2..].len() == result.lanes.into(), "has the wrong number of lanes")?;
            require(operands[2..].iter().all(|lane| lane.word() < available), "names a lane that does not exist")
        }
        Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix | Op::Transpose => {
            require(dimensions_agree(module, id), "has dimensions that do not agree")
        }
        Op::Variable => {
            require(operands[0] == module.operands(result.ty)[0], "has another storage class than its type")?;
            let fits = module.initializer(id).is_none_or(|value| module.type_of(value) == module.pointee(id));
            require(fits, "has an initializer of another type")
        }
        Op::AccessChain => {
            let base = module.operand(id, 0);
            require(module.storage_class(id) == module.storage_class(base), "changes the storage class")?;
            require(chain_type(module, id) == Some(module.pointee(id)), "does not lead to the type that it points to")
        }
        Op::SampledImage => require(module.operand(result.ty, 0) == operand(0).ty, "has an image of another type"),
        _ => Ok(()),
    }
}

/// A pointer has no lanes, and its size is not checked.
fn keeps_size(to: &Inst, from: &Inst) -> bool {
    let bits = |inst: &Inst| u32::from(inst.lanes) * inst.scalar.bits();
    to.lanes == 0 || from.lanes == 0 || bits(to) == bits(from)
}

/// Whether the operands of a composite are its members. Those of a vector can be shorter vectors.
fn has_its_members(module: &Module, id: Id) -> bool {
    let whole = module.inst(id);
    let parts: Vec<_> = module.references(id).map(|part| module.inst(part)).collect();
    if whole.lanes > 0 {
        let lanes: usize = parts.iter().map(|part| usize::from(part.lanes)).sum();
        return lanes == whole.lanes.into() && parts.iter().all(|part| part.lanes > 0 && part.scalar == whole.scalar);
    }
    module.member_count(whole.ty).is_none_or(|count| count as usize == parts.len())
        && (0..).zip(parts).all(|(index, part)| member(module, whole.ty, index) == Some(part.ty))
}

/// The type of a member, if there is one at `index`.
fn member(module: &Module, ty: Id, index: u32) -> Option<Id> {
    if module.member_count(ty).is_some_and(|count| index >= count) {
        return None;
    }
    let position = if module.op(ty) == Op::TypeStruct { index as usize } else { 0 };
    module.operands(ty).get(position)?.id()
}

/// The type that literal indices lead to.
fn part_type(module: &Module, whole: Id, indices: &[Operand]) -> Option<Id> {
    indices.iter().try_fold(whole, |ty, index| member(module, ty, index.word()))
}

/// The type that the indices of an access chain lead to. Only an index into a struct has to be in range.
fn chain_type(module: &Module, chain: Id) -> Option<Id> {
    let mut ty = module.pointee(module.operand(chain, 0));
    for index in module.references(chain).skip(1) {
        if module.inst(index).lanes != 1 || !module.inst(index).scalar.is_integer() {
            return None;
        }
        let position = if module.op(ty) == Op::TypeStruct { module.value(index)? as u32 } else { 0 };
        ty = member(module, ty, position)?;
    }
    Some(ty)
}

/// A matrix's size in SPIR-V's terms. A vector is one column.
#[derive(Clone, Copy, PartialEq)]
struct Dimensions {
    rows: u8,
    columns: u8,
}

impl Dimensions {
    fn of(module: &Module, value: Id) -> Self {
        let ty = module.type_of(value);
        match *module.operands(ty) {
            [Ref(column), Literal(columns)] if module.op(ty) == Op::TypeMatrix => {
                Self { rows: module.inst(column).lanes, columns: columns as u8 }
            }
            _ => Self { rows: module.inst(ty).lanes, columns: 1 },
        }
    }

    fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }

    fn times(self, right: Self) -> Option<Self> {
        (self.columns == right.rows).then_some(Self { rows: self.rows, columns: right.columns })
    }
}

fn dimensions_agree(module: &Module, id: Id) -> bool {
    let result = Dimensions::of(module, id);
    let operand = |position: usize| Dimensions::of(module, module.operand(id, position));
    match module.op(id) {
        Op::Transpose => result == operand(0).transposed(),
        Op::VectorTimesMatrix => operand(0).transposed().times(operand(1)) == Some(result.transposed()),
        _ => operand(0).times(operand(1)) == Some(result),
    }
}
