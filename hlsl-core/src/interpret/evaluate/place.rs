//! Expressions, as places: where each active lane finds a value.

use std::rc::Rc;

use crate::diagnostic::Code;
use crate::interpret::Check;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::memory::region::{Address, NOWHERE};
use crate::interpret::values::Value;
use crate::interpret::values::cells::{Cells, Form};
use crate::interpret::values::scalar::{self, BitRange};
use crate::layout::Rule;
use crate::source::Span;
use crate::typed::{ExprId, ExprKind};
use crate::types::{Object, Shape, Type, TypeId};

/// What a place is a part of. Offsets count bytes in [`Root::Memory`], and cells elsewhere.
#[derive(Clone, Debug)]
pub enum Root {
    /// One of the machine's variables, by its number.
    Variable(usize),
    /// A value that has no home.
    Temporary(Rc<Value>),
    /// Cells that are the same in every lane, as a value of width 1.
    Constant(Rc<Value>),
    /// The place's offsets are addresses.
    Memory { form: Form, is_writable: bool },
    /// With the address of a texel for each position.
    Texels { element: TypeId, addresses: Vec<Address> },
}

/// Where each active lane finds a value of one type.
#[derive(Clone, Debug)]
pub struct Place {
    pub root: Root,
    pub ty: TypeId,
    /// The offset that all lanes share.
    pub base: u64,
    /// What each position adds to that. Empty where it is nothing.
    pub offsets: Vec<u64>,
    /// The offset of each scalar, where they are some of a vector or a matrix.
    pub picked: Option<Vec<u64>>,
    /// For a bitfield, its part of the integer that the rest describes.
    pub bits: Option<BitRange>,
}

impl Place {
    /// All of `root`, which holds a `ty`.
    #[inline(always)]
    pub fn whole(root: Root, ty: TypeId) -> Self {
        Self { root, ty, base: 0, offsets: Vec::new(), picked: None, bits: None }
    }

    /// A value that can be read and taken apart, but not written.
    pub fn temporary(value: Value, ty: TypeId) -> Self {
        Self::whole(Root::Temporary(Rc::new(value)), ty)
    }

    /// Cells that are the same in every lane, and cannot be written.
    pub fn constant(cells: &[u64], ty: TypeId) -> Self {
        Self::whole(Root::Constant(Rc::new(Value::uniform(cells, 1))), ty)
    }

    /// A `ty` in shared memory, at an address for each position.
    pub fn memory(addresses: Vec<Address>, form: Form, is_writable: bool, ty: TypeId) -> Self {
        Self { offsets: addresses, ..Self::whole(Root::Memory { form, is_writable }, ty) }
    }

    /// Whether a store to it is allowed.
    pub fn is_writable(&self) -> bool {
        matches!(self.root, Root::Variable(_) | Root::Memory { is_writable: true, .. } | Root::Texels { .. })
    }

    /// Whether other invocations can see it.
    pub fn is_shared(&self) -> bool {
        matches!(self.root, Root::Memory { .. } | Root::Texels { .. })
    }

    /// The layout of what it holds, if it is in memory.
    pub fn form(&self) -> Form {
        if let Root::Memory { form, .. } = self.root { form } else { Form::PACKED }
    }

    /// The same place, for only these positions.
    pub fn narrow(&self, positions: &[usize]) -> Self {
        let kept = |all: &[u64]| positions.iter().filter_map(|&at| all.get(at).copied()).collect();
        let root = match &self.root {
            Root::Temporary(value) => Root::Temporary(Rc::new(value.narrow(positions))),
            Root::Texels { element, addresses } => Root::Texels { element: *element, addresses: kept(addresses) },
            root => root.clone(),
        };
        Self { root, offsets: kept(&self.offsets), picked: self.picked.clone(), ..*self }
    }

    /// A struct's field `index`.
    pub fn field(mut self, cells: &Cells, index: usize) -> Self {
        let field = &cells.types.fields(self.ty)[index];
        if let Root::Memory { form, .. } = &mut self.root {
            self.base += cells.field_offset(self.ty, index, *form);
            *form = form.of_field(field);
        } else {
            self.base += cells.before_field(self.ty, index) as u64;
        }
        Self { ty: field.ty, ..self }
    }

    /// The offset of each of its cells from where it starts.
    pub fn cell_offsets(&self, cells: &Cells) -> Vec<u64> {
        match (&self.picked, &self.root) {
            (Some(picked), _) => picked.clone(),
            (None, Root::Memory { form, .. }) => cells.leaves(self.ty, *form).iter().map(|leaf| leaf.offset).collect(),
            (None, _) => (0..cells.count(self.ty) as u64).collect(),
        }
    }

    /// Some scalars of a vector or a matrix, as a `ty`.
    fn pick(self, cells: &Cells, scalars: impl Iterator<Item = usize>, ty: TypeId) -> Self {
        let all = self.cell_offsets(cells);
        Self { picked: Some(scalars.map(|index| all[index]).collect()), ty, ..self }
    }

    /// Moves each position on by `step` of its index, or to nowhere.
    pub fn advance(&mut self, indices: &[u64], step: impl Fn(u64) -> u64) {
        if self.offsets.is_empty() {
            self.offsets = vec![0; indices.len()];
        }
        let offsets = self.offsets.as_mut_slice();
        let mut at = 0;
        while at < indices.len() {
            let is_lost = indices[at] == NOWHERE || offsets[at] == NOWHERE;
            offsets[at] = if is_lost { NOWHERE } else { offsets[at] + step(indices[at]) };
            at += 1;
        }
    }
}

impl Machine<'_> {
    /// The place that an expression names. Any other expression is evaluated into a temporary.
    pub(in crate::interpret) fn place(&mut self, id: ExprId) -> Run<Place> {
        let program = self.program;
        let expr = &program[id];
        match expr.kind {
            ExprKind::Local(local) => self.local_place(local, expr.span),
            ExprKind::Global(global) => self.global_place(global, expr.span),
            ExprKind::Field(base, index) => Ok(self.place(base)?.field(&self.cells, index as usize)),
            ExprKind::Bitfield { unit, first, width } => {
                let place = self.place(unit)?;
                let bits = Some(BitRange { unit: self.cells.kind(place.ty), first, width });
                Ok(Place { bits, ty: expr.ty, picked: Some(vec![0]), ..place })
            }
            ExprKind::Swizzle(base, swizzle) => {
                let scalars = swizzle.lanes().iter().map(|&lane| usize::from(lane));
                Ok(self.place(base)?.pick(&self.cells, scalars, expr.ty))
            }
            ExprKind::Index(base, index) => self.subscript(base, index, expr.ty, expr.span),
            ExprKind::Texel { image, coordinate, level } => self.texel_place(image, coordinate, level, expr.span),
            ExprKind::Contents(base) => {
                let value = self.eval(base)?;
                match program.types.get(program[base].ty) {
                    Type::Pointer(..) => self.pointee(&value, expr.ty, expr.span),
                    _ => self.buffer_place(&value, expr.ty, false, expr.span),
                }
            }
            ExprKind::Convert(base)
                if program.types.is_interface(program[base].ty) && program.types.is_interface(expr.ty) =>
            {
                Ok(Place { ty: expr.ty, ..self.place(base)? })
            }
            // A cast that only drops scalars names part of its operand.
            ExprKind::Convert(base) => match (program[base].ty.numeric(), expr.ty.numeric()) {
                (Some((from, wide)), Some((to, narrow)))
                    if from.machine() == to.machine() && narrow.len() <= wide.len() =>
                {
                    let scalars = (0..narrow.len()).map(|cell| narrow.source_in(wide, cell) as usize);
                    Ok(self.place(base)?.pick(&self.cells, scalars, expr.ty))
                }
                _ => Ok(Place::temporary(self.eval(id)?, expr.ty)),
            },
            ExprKind::Assign(..) | ExprKind::Compound { postfix: false, .. } => Ok(self.assignment(id)?.0),
            ExprKind::Comma(first, second) => {
                self.eval(first)?;
                self.place(second)
            }
            _ => Ok(Place::temporary(self.eval(id)?, expr.ty)),
        }
    }

    /// What a buffer pointer or a raw address points to.
    pub(in crate::interpret) fn pointee(&self, addresses: &Value, ty: TypeId, span: Span) -> Run<Place> {
        self.require_defined(addresses, span, "is used as an address")?;
        let options = &self.file.options;
        let form = Form::new(Rule::storage(options.layout), options.row_major);
        Ok(Place::memory(addresses.bits.clone(), form, true, ty))
    }

    fn subscript(&mut self, base: ExprId, index: ExprId, element: TypeId, span: Span) -> Run<Place> {
        let mut place = self.place(base)?;
        let indices = self.eval(index)?;
        self.require_defined(&indices, self.program[index].span, "is used as an index")?;
        let types = self.cells.types;
        match types.get(place.ty) {
            Type::Object(Object::Heap { .. }) => Ok(Place::temporary(indices, element)),
            Type::Object(Object::Structured { kind, .. }) => {
                let handles = self.load(&place, span)?;
                self.element_place(&handles, indices, element, kind.is_writable(), span)
            }
            Type::Array(_, None) => {
                let count = self.cells.count(element);
                let first = self.load(&place, span)?;
                let mut handles = Value::empty(first.width);
                for cell in 0..count as u64 {
                    let offset =
                        |index: u64| (index.saturating_mul(count as u64).saturating_add(cell)).min(u32::MAX.into());
                    handles.append(&first.clone().zip(&indices, |handle, index| handle + offset(index)));
                }
                Ok(Place::temporary(handles, element))
            }
            Type::Numeric(_, shape) => {
                let indices = self.within_type(indices, place.ty, index, span)?;
                let row = if let Shape::Matrix(_, columns) = shape { usize::from(columns) } else { 1 };
                let all = place.cell_offsets(&self.cells);
                place.advance(&indices, |index| all[index as usize * row]);
                let picked = all[..row].iter().map(|offset| offset - all[0]).collect();
                Ok(Place { picked: Some(picked), ty: element, ..place })
            }
            Type::Array(..) => {
                let indices = self.within_type(indices, place.ty, index, span)?;
                let stride = match place.root {
                    Root::Memory { form, .. } => self.cells.array_stride(place.ty, form),
                    _ => self.cells.count(element) as u64,
                };
                place.advance(&indices, |index| index * stride);
                Ok(Place { ty: element, ..place })
            }
            _ => Err(self.unsupported(span, "tessellation")),
        }
    }

    /// The indices into an array, a vector or a matrix, with [`NOWHERE`] for those that are allowed to be wrong.
    fn within_type(&self, indices: Value, ty: TypeId, index: ExprId, span: Span) -> Run<Vec<u64>> {
        let length = u64::from(self.cells.types.member_count(ty));
        let mut checked = indices.bits;
        let slots = checked.as_mut_slice();
        let mut at = 0;
        while at < slots.len() {
            if slots[at] >= length {
                if self.should_report(Check::OutOfBounds, at) {
                    let is_signed = scalar::is_signed(self.cells.kind(self.program[index].ty));
                    let shown = if is_signed { i128::from(slots[at] as i64) } else { i128::from(slots[at]) };
                    let message = format!("`{}` has no element {shown}", self.cells.types.name(ty));
                    return Err(self.lane_fault(Code::OutOfBounds, span, at, message));
                }
                slots[at] = NOWHERE;
            }
            at += 1;
        }
        Ok(checked)
    }
}
