//! Takes composites apart and puts them together, looking through the instructions that did so before.

use spirv::Op;

use super::Builder;
use crate::ir::Id;
use crate::ir::Operand::{Literal, Ref};

/// One lane of a vector, or a scalar as its lane 0.
pub type Lane = (Id, u32);

impl Builder {
    /// The earliest value that holds this lane.
    pub fn lane(&self, mut id: Id, mut lane: u32) -> Lane {
        loop {
            let (inst, operands) = (self.inst(id), self.operands(id));
            let width = |at: usize| u32::from(self.inst(self.operand(id, at)).lanes);
            (id, lane) = match inst.op {
                Op::ConstantComposite => return (self.operand(id, lane as usize), 0),
                Op::CompositeConstruct => {
                    let mut at = 0;
                    while lane >= width(at) {
                        lane -= width(at);
                        at += 1;
                    }
                    (self.operand(id, at), lane)
                }
                Op::VectorShuffle => match (operands[2 + lane as usize].word(), width(0)) {
                    (chosen, first) if chosen < first => (self.operand(id, 0), chosen),
                    (chosen, first) => (self.operand(id, 1), chosen - first),
                },
                Op::CompositeInsert if operands[2].word() == lane => (self.operand(id, 0), 0),
                Op::CompositeInsert => (self.operand(id, 1), lane),
                Op::CompositeExtract if width(0) > 1 => (self.operand(id, 0), operands[1].word()),
                _ => return (id, lane),
            };
        }
    }

    /// The value of a lane, if it is a constant.
    pub fn lane_value(&self, id: Id, lane: u32) -> Option<u64> {
        self.value(self.lane(id, lane).0)
    }

    pub fn lanes(&self, id: Id) -> impl Iterator<Item = Lane> + use<> {
        (0..u32::from(self.inst(id).lanes)).map(move |lane| (id, lane))
    }

    fn scalar_of(&mut self, (id, lane): Lane) -> Id {
        if self.inst(id).lanes <= 1 {
            return id;
        }
        let ty = self.numeric(self.inst(id).scalar, 1);
        self.pure(Op::CompositeExtract, ty, &[Ref(id), Literal(lane)])
    }

    /// A scalar or a vector of one to four lanes, all of one type.
    pub fn gather(&mut self, wanted: &[Lane]) -> Id {
        let count = wanted.len();
        let first = wanted[0].0;
        if usize::from(self.inst(first).lanes) == count && (0..count).all(|at| wanted[at] == (first, at as u32)) {
            return first;
        }
        let mut lanes = [(Id::NONE, 0); 4];
        let (mut constant, mut sources, mut source_count, mut scalars) = (true, [Id::NONE; 4], 0, 0);
        for at in 0..count {
            let lane = self.lane(wanted[at].0, wanted[at].1);
            lanes[at] = lane;
            constant &= self.is_constant(lane.0);
            if self.inst(lane.0).lanes <= 1 {
                scalars += 1;
            } else if !sources[..source_count].contains(&lane.0) {
                sources[source_count] = lane.0;
                source_count += 1;
            }
        }
        let lanes = &lanes[..count];
        if count == 1 {
            return self.scalar_of(lanes[0]);
        }
        let ty = self.numeric(self.inst(lanes[0].0).scalar, count as u32);
        if constant {
            return self.constant_composite(ty, &lanes.iter().map(|lane| lane.0).collect::<Vec<_>>());
        }
        let in_place = |at: usize| lanes[at] == (sources[0], at as u32);
        let kept = if self.type_of(sources[0]) == ty { (0..count).filter(|&at| in_place(at)).count() } else { 0 };
        match (source_count, scalars) {
            _ if kept == count => sources[0],
            (1 | 2, 0) => self.shuffle(ty, [sources[0], sources[source_count - 1]], lanes),
            (1, 1) if kept == count - 1 => {
                let at = (0..count).find(|&at| !in_place(at)).unwrap_or(0);
                self.pure(Op::CompositeInsert, ty, &[Ref(lanes[at].0), Ref(sources[0]), Literal(at as u32)])
            }
            _ => self.concatenate(ty, lanes),
        }
    }

    fn shuffle(&mut self, ty: Id, [first, second]: [Id; 2], lanes: &[Lane]) -> Id {
        let mut operands = [Ref(first), Ref(second), Literal(0), Literal(0), Literal(0), Literal(0)];
        let width = u32::from(self.inst(first).lanes);
        for (at, &(source, lane)) in lanes.iter().enumerate() {
            operands[2 + at] = Literal(if source == first { lane } else { width + lane });
        }
        self.pure(Op::VectorShuffle, ty, &operands[..2 + lanes.len()])
    }

    fn concatenate(&mut self, ty: Id, mut lanes: &[Lane]) -> Id {
        let (mut parts, mut count) = ([Literal(0); 4], 0);
        while let Some(&(source, _)) = lanes.first() {
            let is_vector = self.inst(source).lanes > 1;
            let run = if is_vector { lanes.iter().take_while(|lane| lane.0 == source).count() } else { 1 };
            parts[count] = Ref(self.gather(&lanes[..run]));
            (lanes, count) = (&lanes[run..], count + 1);
        }
        self.pure(Op::CompositeConstruct, ty, &parts[..count])
    }

    pub fn splat(&mut self, scalar: Id, lanes: u32) -> Id {
        if lanes <= 1 { scalar } else { self.gather(&[(scalar, 0); 4][..lanes as usize]) }
    }

    /// `count` lanes from `first` on.
    pub fn slice(&mut self, vector: Id, first: u32, count: u32) -> Id {
        self.gather(&[0, 1, 2, 3].map(|at| (vector, first + at))[..count as usize])
    }

    /// A vector of all the lanes of `parts`.
    pub fn join(&mut self, parts: &[Id]) -> Id {
        let lanes: Vec<_> = parts.iter().flat_map(|&part| self.lanes(part)).collect();
        self.gather(&lanes)
    }

    /// A member of any composite, or a scalar as its own lane.
    pub fn extract(&mut self, composite: Id, index: u32) -> Id {
        if self.inst(composite).lanes > 0 {
            return self.gather(&[(composite, index)]);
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
        } else if members.iter().all(|&member| self.is_constant(member)) {
            return self.constant_composite(ty, members);
        }
        let whole = self.references(members[0]).next().unwrap_or(Id::NONE);
        let is_part = |(at, &member): (usize, &Id)| {
            self.op(member) == Op::CompositeExtract && self.operands(member) == [Ref(whole), Literal(at as u32)]
        };
        if self.type_of(whole) == ty && members.iter().enumerate().all(is_part) {
            return whole;
        }
        self.pure(Op::CompositeConstruct, ty, &members.iter().map(|&member| Ref(member)).collect::<Vec<_>>())
    }
}
