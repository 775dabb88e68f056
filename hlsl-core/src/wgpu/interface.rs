//! Stage variables as wgpu wants them: one vector of 32-bit numbers at each location.
//!
//! Any other becomes a private variable, which is filled when the shader starts or read when it ends.

use spirv::{BuiltIn, Decoration, Op, StorageClass};

use super::Adapter;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Annotation, Id};
use crate::types::Scalar;

impl Adapter<'_> {
    pub(super) fn split_stage_variables(&mut self, wider_inputs: &[(Id, u32)]) {
        let blends_two = self.variables.iter().any(|&it| self.decorations.get(it, Decoration::Index).is_some());
        for variable in self.variables.clone() {
            let (Some(location), Some(class)) =
                (self.decorations.get(variable, Decoration::Location), self.ir.storage_class(variable))
            else {
                continue;
            };
            if blends_two
                && class == StorageClass::Output
                && self.decorations.get(variable, Decoration::Index).is_none()
            {
                self.ir.decorate(variable, Decoration::Index, &[0]);
            }
            let (ty, lanes) = (self.ir.pointee(variable), wider_inputs.iter().find(|row| row.0 == variable));
            if self.ir.inst(ty).lanes == 0 || self.ir.inst(ty).scalar.bits() != 32 || lanes.is_some() {
                self.split_variable(variable, class, location, lanes.map(|row| row.1));
            }
        }
    }

    pub(super) fn builtin(&self, builtin: BuiltIn) -> Option<Id> {
        self.variables.iter().copied().find(|&it| self.decorations.get(it, Decoration::BuiltIn) == Some(builtin as u32))
    }

    /// The type of the vectors that a type is made of, and their number.
    pub(super) fn rows_of(&self, ty: Id) -> (Id, u32) {
        if !matches!(self.ir.op(ty), Op::TypeArray | Op::TypeMatrix) {
            return (ty, 1);
        }
        let (row, count) = self.rows_of(self.ir.member_type(ty, 0));
        (row, count.saturating_mul(self.ir.member_count(ty).unwrap_or(1)))
    }

    fn split_variable(&mut self, variable: Id, class: StorageClass, first: u32, lanes: Option<u32>) {
        let (row, count) = self.rows_of(self.ir.pointee(variable));
        let scalar = match self.ir.inst(row).scalar {
            scalar if scalar.is_float() => Scalar::F32,
            scalar if scalar.is_signed() => Scalar::I32,
            _ => Scalar::U32,
        };
        let ty = self.ir.numeric(scalar, lanes.unwrap_or(self.ir.inst(row).lanes.into()));
        let mut shared: Vec<_> = self.ir.annotations.extract_if(.., |it| it.target == variable).collect();
        shared.retain(|it| it.op != Op::Decorate || it.operands[0] != Literal(Decoration::Location as u32));
        let declare = |at: u32| {
            let target = self.ir.variable(class, ty, None);
            self.ir.annotations.extend(shared.iter().map(|it| Annotation { target, ..it.clone() }));
            self.ir.decorate(target, Decoration::Location, &[first.saturating_add(at)]);
            target
        };
        let rows: Vec<_> = (0..count).map(declare).collect();
        let private = self.ir.pointer(StorageClass::Private, self.ir.pointee(variable));
        self.ir.set_type(variable, private);
        self.ir.set_operands(variable, &[Literal(StorageClass::Private as u32)]);
        if class == StorageClass::Output {
            self.ir.entry_points[0].kept.extend(&rows);
        }
        self.split.push((variable, class, rows));
    }

    pub(super) fn copy_stage_variables(&mut self, class: StorageClass) {
        for (variable, _, rows) in self.split.clone().into_iter().filter(|row| row.1 == class) {
            let ty = self.ir.pointee(variable);
            if class == StorageClass::Input {
                let value = self.read_rows(ty, &rows);
                self.ir.store(variable, value);
            } else {
                let value = self.ir.ordered(Op::Load, ty, &[Ref(variable)]);
                self.write_rows(value, &rows);
            }
        }
    }

    fn read_rows(&mut self, ty: Id, rows: &[Id]) -> Id {
        let (scalar, lanes) = (self.ir.inst(ty).scalar, self.ir.inst(ty).lanes);
        if lanes > 0 {
            let whole = self.ir.pure(Op::Load, self.ir.pointee(rows[0]), &[Ref(rows[0])]);
            let wanted = self.ir.slice(whole, 0, lanes.into());
            return self.ir.convert(wanted, scalar);
        }
        let member = self.ir.member_type(ty, 0);
        let members: Vec<_> =
            rows.chunks(self.rows_of(member).1 as usize).map(|it| self.read_rows(member, it)).collect();
        self.ir.construct(ty, &members)
    }

    fn write_rows(&mut self, value: Id, rows: &[Id]) {
        if self.ir.inst(value).lanes > 0 {
            let wide = self.ir.convert(value, self.ir.inst(self.ir.pointee(rows[0])).scalar);
            self.ir.store(rows[0], wide);
            return;
        }
        let each = self.rows_of(self.ir.member_type(self.ir.type_of(value), 0)).1;
        for (at, rows) in (0..).zip(rows.chunks(each as usize)) {
            let member = self.ir.extract(value, at);
            self.write_rows(member, rows);
        }
    }
}
