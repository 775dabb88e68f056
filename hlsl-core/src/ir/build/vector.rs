//! Takes composites apart and puts them together, looking through the instructions that did so before.

use spirv::Op;

use super::Builder;
use crate::collect::CollectVec;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Id, Module};

/// A vector and the number of one of its lanes. A scalar is its own lane 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lane {
    pub value: Id,
    pub index: u32,
}

impl Lane {
    /// One lane of a vector.
    #[inline(always)]
    pub fn of(value: Id, index: u32) -> Self {
        Self { value, index }
    }

    /// The only lane of a scalar.
    #[inline(always)]
    pub fn scalar(value: Id) -> Self {
        Self { value, index: 0 }
    }
}

/// No vector has more lanes.
const MOST_LANES: usize = 4;

impl Module {
    /// The earliest value that holds a lane.
    pub fn lane(&self, mut value: Id, mut index: u32) -> Lane {
        while let Some(source) = self.source_of_lane(value, index) {
            value = source.value;
            index = source.index;
        }
        Lane { value, index }
    }

    /// Where a lane comes from, if the instruction `value` only moves it.
    fn source_of_lane(&self, value: Id, index: u32) -> Option<Lane> {
        match self.op(value) {
            Op::ConstantComposite => Some(Lane::scalar(self.operand(value, index as usize))),
            Op::CompositeConstruct => Some(self.lane_among_operands(value, index)),
            Op::VectorShuffle => Some(self.lane_among_operands(value, self.operands(value)[2 + index as usize].word())),
            Op::CompositeInsert if self.operands(value)[2].word() == index => {
                Some(Lane::scalar(self.operand(value, 0)))
            }
            Op::CompositeInsert => Some(Lane::of(self.operand(value, 1), index)),
            Op::CompositeExtract if self.inst(self.operand(value, 0)).lanes > 1 => {
                Some(Lane::of(self.operand(value, 0), self.operands(value)[1].word()))
            }
            _ => None,
        }
    }

    /// A lane of an instruction's operands, counted through all of them.
    fn lane_among_operands(&self, id: Id, mut index: u32) -> Lane {
        let mut position = 0;
        loop {
            let part = self.operand(id, position);
            let width = u32::from(self.inst(part).lanes);
            if index < width || !part.is_some() {
                return Lane::of(part, index);
            }
            index -= width;
            position += 1;
        }
    }

    /// The value of a lane, if it is a constant.
    pub fn lane_value(&self, value: Id, index: u32) -> Option<u64> {
        self.value(self.lane(value, index).value)
    }

    /// All the lanes of a scalar or a vector.
    pub fn lanes(&self, value: Id) -> impl Iterator<Item = Lane> + use<> {
        (0..u32::from(self.inst(value).lanes)).map(move |index| Lane { value, index })
    }

    /// Whether `lanes` are all the lanes of one value, in their order.
    fn is_whole_value(&self, lanes: &[Lane]) -> bool {
        let first = lanes[0].value;
        usize::from(self.inst(first).lanes) == lanes.len()
            && (0..lanes.len()).all(|at| lanes[at] == Lane::of(first, at as u32))
    }

    /// The composite that `members` were extracted from, if they are all its members in their order.
    fn whole_of(&self, ty: Id, members: &[Id]) -> Option<Id> {
        let whole = self.references(members[0]).next()?;
        let is_its_member = |(index, &member): (u32, &Id)| {
            self.op(member) == Op::CompositeExtract && self.operands(member) == [Ref(whole), Literal(index)]
        };
        (self.type_of(whole) == ty && (0..).zip(members).all(is_its_member)).then_some(whole)
    }
}

impl Builder {
    /// A scalar or a vector of one to four lanes, all of one type, in as few instructions as can be.
    pub fn gather(&mut self, wanted: &[Lane]) -> Id {
        if self.is_whole_value(wanted) {
            return wanted[0].value;
        }
        let mut earliest = [wanted[0]; MOST_LANES];
        for (at, &Lane { value, index }) in wanted.iter().enumerate() {
            earliest[at] = self.lane(value, index);
        }
        let lanes = &earliest[..wanted.len()];
        let Lane { value: first, index: first_index } = lanes[0];
        let is_scalar = lanes.len() == 1 && self.inst(first).lanes <= 1;
        if is_scalar || self.is_whole_value(lanes) {
            return first;
        }
        let ty = self.numeric(self.inst(first).scalar, lanes.len() as u32);
        if lanes.len() == 1 {
            return self.pure(Op::CompositeExtract, ty, &[Ref(first), Literal(first_index)]);
        }
        self.vector(ty, lanes)
    }

    /// A vector of lanes that are at their earliest holders already.
    fn vector(&mut self, ty: Id, lanes: &[Lane]) -> Id {
        let mut scalars = Vec::new();
        let mut vectors = Vec::new();
        for &Lane { value: source, .. } in lanes {
            if self.inst(source).lanes <= 1 {
                scalars.push(source);
            } else if !vectors.contains(&source) {
                vectors.push(source);
            }
        }
        match (&vectors[..], &scalars[..]) {
            ([], _) if scalars.iter().all(|&scalar| self.is_constant(scalar)) => self.constant_composite(ty, &scalars),
            (&[only], []) => self.shuffle(ty, only, only, lanes),
            (&[first, second], []) => self.shuffle(ty, first, second, lanes),
            (&[vector], &[scalar]) if self.type_of(vector) == ty => {
                let mut changed = (0..).zip(lanes).filter(|&(at, &lane)| lane != Lane::of(vector, at));
                match (changed.next(), changed.next()) {
                    (Some((at, _)), None) => {
                        self.pure(Op::CompositeInsert, ty, &[Ref(scalar), Ref(vector), Literal(at)])
                    }
                    _ => self.concatenate(ty, lanes),
                }
            }
            _ => self.concatenate(ty, lanes),
        }
    }

    fn shuffle(&mut self, ty: Id, first: Id, second: Id, lanes: &[Lane]) -> Id {
        let first_width = u32::from(self.inst(first).lanes);
        let mut operands = [Ref(first), Ref(second), Literal(0), Literal(0), Literal(0), Literal(0)];
        for (at, &Lane { value: source, index }) in lanes.iter().enumerate() {
            operands[2 + at] = Literal(if source == first { index } else { first_width + index });
        }
        self.pure(Op::VectorShuffle, ty, &operands[..2 + lanes.len()])
    }

    /// An `OpCompositeConstruct`, in which neighbouring lanes of one vector are one operand.
    fn concatenate(&mut self, ty: Id, mut lanes: &[Lane]) -> Id {
        let mut parts = Vec::with_capacity(MOST_LANES);
        while let Some(&Lane { value: source, .. }) = lanes.first() {
            let is_vector = self.inst(source).lanes > 1;
            let run = if is_vector { lanes.iter().take_while(|lane| lane.value == source).count() } else { 1 };
            parts.push(Ref(self.gather(&lanes[..run])));
            lanes = &lanes[run..];
        }
        self.pure(Op::CompositeConstruct, ty, &parts)
    }

    /// A scalar in each of so many lanes.
    pub fn splat(&mut self, scalar: Id, lanes: u32) -> Id {
        if lanes <= 1 { scalar } else { self.gather(&[Lane::scalar(scalar); MOST_LANES][..lanes as usize]) }
    }

    /// `count` lanes of a vector, from `first` on.
    pub fn slice(&mut self, vector: Id, first: u32, count: u32) -> Id {
        let lanes = (first..first + count).map(|index| Lane::of(vector, index)).collect_vec();
        self.gather(&lanes)
    }

    /// A vector of all the lanes of `parts`.
    pub fn join(&mut self, parts: &[Id]) -> Id {
        let mut lanes = Vec::with_capacity(MOST_LANES);
        for &part in parts {
            for index in 0..self.inst(part).lanes {
                lanes.push(Lane::of(part, index.into()));
            }
        }
        self.gather(&lanes)
    }

    /// A member of any composite, or a scalar as its own lane.
    pub fn extract(&mut self, composite: Id, index: u32) -> Id {
        if self.inst(composite).lanes > 0 {
            return self.gather(&[Lane::of(composite, index)]);
        }
        let ty = self.member_type(self.type_of(composite), index);
        match self.op(composite) {
            Op::CompositeConstruct | Op::ConstantComposite => self.operand(composite, index as usize),
            Op::ConstantNull | Op::Undef => self.zero(ty),
            _ => self.pure(Op::CompositeExtract, ty, &[Ref(composite), Literal(index)]),
        }
    }

    /// A struct, an array or a matrix.
    pub fn construct(&mut self, ty: Id, members: &[Id]) -> Id {
        if members.is_empty() {
            return self.zero(ty);
        }
        if members.iter().all(|&member| self.is_constant(member)) {
            return self.constant_composite(ty, members);
        }
        if let Some(whole) = self.whole_of(ty, members) {
            return whole;
        }
        let operands = members.iter().copied().map(Ref).collect_vec();
        self.pure(Op::CompositeConstruct, ty, &operands)
    }
}
