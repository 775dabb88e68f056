//! Between a caller's [`Data`] and the cells of a type.

use super::checked::Checked;
use super::fault::{Fault, Run};
use super::machine::Machine;
use super::values::Value;
use super::values::cells::{Cells, Form, Leaf};
use super::values::mark::DEFINED;
use super::values::scalar::{self, BitRange, Kind};
use super::{Data, Number};
use crate::diagnostic::Code;
use crate::layout::Rule;
use crate::source::Span;
use crate::types::{Shape, Type, TypeId};

/// Where a part of a [`Data`] lies among the cells of the whole.
#[derive(Clone, Copy)]
struct Part {
    ty: TypeId,
    cell: usize,
    /// From one component of a vector to the next, which is more than 1 in a matrix's column.
    step: usize,
    bits: Option<BitRange>,
}

impl Part {
    fn new(ty: TypeId, cell: usize) -> Self {
        Self { ty, cell, step: 1, bits: None }
    }
}

/// Pairs each number, run of bytes and resource of a [`Data`] with its part of a type.
struct Pairing<'a> {
    file: &'a Checked,
    cells: &'a Cells<'a>,
}

type Visit<'v> = dyn FnMut(&mut Data, Part) -> Result<(), String> + 'v;

impl Pairing<'_> {
    fn walk(&self, data: &mut Data, part: Part, visit: &mut Visit) -> Result<(), String> {
        let types = self.cells.types;
        let mismatch = |data: &Data| Err(format!("expected `{}`, found {}", types.name(part.ty), data.describe()));
        match data {
            Data::Number(number) => {
                let wanted = self.cells.kind(part.ty);
                let is_scalar = matches!(types.get(part.ty), Type::Numeric(..) | Type::Enum(_) | Type::Pointer(..))
                    && self.cells.count(part.ty) == 1;
                let is_like = number.kind == wanted || (number.kind, wanted) == (Kind::F32, Kind::F16);
                if is_scalar && is_like { visit(data, part) } else { mismatch(data) }
            }
            Data::Bytes(_) if types.contents(part.ty).has_objects || part.step != 1 || part.bits.is_some() => {
                mismatch(data)
            }
            Data::Resource(_) if types.contents(part.ty).has_data || !types.contents(part.ty).has_objects => {
                mismatch(data)
            }
            Data::Bytes(_) | Data::Resource(_) => visit(data, part),
            Data::List(items) => match self.members(part, items.len()) {
                Some(members) => {
                    items.iter_mut().zip(members).try_for_each(|(item, (_, own))| self.walk(item, own, visit))
                }
                None => mismatch(data),
            },
            Data::Struct(_) if types.structure(part.ty).is_none() => mismatch(data),
            Data::Struct(fields) => self.walk_fields(fields, part, visit),
        }
    }

    fn walk_fields(&self, fields: &mut [(String, Data)], whole: Part, visit: &mut Visit) -> Result<(), String> {
        let mut members = Vec::new();
        self.add_fields(whole, &mut members);
        let owner = self.cells.types.name(whole.ty);
        if let Some((extra, _)) =
            fields.iter().find(|(own, _)| !members.iter().any(|(name, _)| is_same_name(own, name)))
        {
            return Err(format!("`{owner}` has no member `{extra}`"));
        }
        for (name, part) in members {
            let exact = fields.iter().position(|(own, _)| own == name);
            let Some(index) = exact.or_else(|| fields.iter().position(|(own, _)| is_same_name(own, name))) else {
                return Err(format!("the struct lacks `{name}` of `{owner}`"));
            };
            self.walk(&mut fields[index].1, part, visit).map_err(|why| format!("{why}, for `{owner}::{name}`"))?;
        }
        Ok(())
    }

    /// The members of a part, with the names that they have, if there are `count` of them.
    fn members(&self, whole: Part, count: usize) -> Option<Vec<(&str, Part)>> {
        let types = self.cells.types;
        let row = |length: usize, member: &dyn Fn(usize) -> Part| {
            (length == count).then(|| (0..length).map(|index| ("", member(index))).collect())
        };
        match types.get(whole.ty) {
            Type::Void => (count == 0).then(Vec::new),
            Type::Numeric(scalar, Shape::Matrix(rows, columns)) => {
                let ty = TypeId::new(scalar, Shape::Vector(rows));
                row(columns.into(), &|index| Part { step: columns.into(), ..Part::new(ty, whole.cell + index) })
            }
            Type::Numeric(scalar, Shape::Vector(length)) => {
                row(length.into(), &|index| Part::new(TypeId::scalar(scalar), whole.cell + index * whole.step))
            }
            Type::Array(element, Some(length)) => {
                row(length as usize, &|index| Part::new(element, whole.cell + index * self.cells.count(element)))
            }
            Type::Struct(_) if !types.is_interface(whole.ty) => {
                let mut members = Vec::new();
                self.add_fields(whole, &mut members);
                (members.len() == count).then_some(members)
            }
            _ => None,
        }
    }

    fn add_fields<'s>(&'s self, whole: Part, members: &mut Vec<(&'s str, Part)>) {
        let mut cell = whole.cell;
        for field in self.cells.types.fields(whole.ty) {
            let unit = self.cells.kind(field.ty);
            for bitfield in &field.bitfields {
                let bits = Some(BitRange { unit, first: bitfield.first, width: bitfield.width });
                members.push((self.file.text(bitfield.name), Part { bits, ..Part::new(bitfield.ty, cell) }));
            }
            if field.is_base {
                self.add_fields(Part::new(field.ty, cell), members);
            } else if field.bitfields.is_empty() {
                members.push((self.file.text(field.name), Part::new(field.ty, cell)));
            }
            cell += self.cells.count(field.ty);
        }
    }

    /// The cells of `ty` in the one layout of the file's buffers that gives it `size` bytes.
    fn layout_of(&self, ty: TypeId, size: usize) -> Result<Vec<Leaf>, String> {
        let options = &self.file.options;
        let forms = [Rule::storage(options.layout), Rule::uniform(options.layout), Rule::Scalar];
        let forms = forms.map(|rule| Form::new(rule, options.row_major));
        let is_of_size =
            |&&form: &&Form| [self.cells.size(ty, form), self.cells.stride(ty, form)].contains(&(size as u32));
        let mut layouts = forms.iter().filter(is_of_size).map(|&form| self.cells.leaves(ty, form));
        let name = self.cells.types.name(ty);
        let first = layouts.next().ok_or_else(|| format!("`{name}` does not take {size} bytes in any buffer"))?;
        // Tight packing is meant only where no buffer's layout has the size.
        let buffers = forms[..2].iter().filter(is_of_size).count();
        match layouts.next() {
            Some(second) if buffers == 2 && second != first => {
                Err(format!("`{name}` has two different layouts of {size} bytes: pass it by its fields"))
            }
            _ => Ok(first),
        }
    }
}

/// Rust's `base_color` stands for HLSL's `baseColor` or `BaseColor`.
fn is_same_name(rust: &str, hlsl: &str) -> bool {
    let letters = |name: &str| name.replace('_', "").to_lowercase();
    letters(rust) == letters(hlsl)
}

/// Why `data` cannot stand for a `ty`, if it cannot.
pub fn fits(file: &Checked, cells: &Cells, data: &Data, ty: TypeId) -> Result<(), String> {
    let pairing = Pairing { file, cells };
    pairing.walk(&mut data.clone(), Part::new(ty, 0), &mut |data, part| match data {
        Data::Bytes(bytes) => pairing.layout_of(part.ty, bytes.len()).map(drop),
        _ => Ok(()),
    })
}

impl Machine<'_> {
    /// The cells of `data`, which [`fits`] `ty`.
    pub(super) fn encode(&mut self, data: &Data, ty: TypeId, span: Span) -> Run<Vec<u64>> {
        let mut bits = vec![0; self.cells_of(ty, span)?];
        let mut resources = Vec::new();
        let pairing = Pairing { file: self.file, cells: &self.cells };
        let walked = pairing.walk(&mut data.clone(), Part::new(ty, 0), &mut |data, part| {
            match data {
                Data::Number(number) => {
                    let own = number.convert(pairing.cells.kind(part.ty)).bits;
                    bits[part.cell] = part.bits.map_or(own, |range| range.insert(bits[part.cell], own));
                }
                Data::Bytes(bytes) => {
                    for (cell, leaf) in (part.cell..).zip(pairing.layout_of(part.ty, bytes.len())?) {
                        let kind = leaf.kind.unwrap_or(Kind::U64);
                        bits[cell] =
                            scalar::from_stored(kind, scalar::read(bytes, leaf.offset as usize, kind.size() as usize));
                    }
                }
                Data::Resource(name) => resources.push((name.clone(), part)),
                Data::List(_) | Data::Struct(_) => {}
            }
            Ok(())
        });
        walked.map_err(|why| Fault::new(Code::TestSetup, span, why))?;
        for (name, part) in resources {
            let mut handles = Vec::new();
            self.add_handles(&name, part.ty, false, span, &mut handles)?;
            bits[part.cell..part.cell + handles.len()].copy_from_slice(&handles);
        }
        Ok(bits)
    }

    /// Fills `data`, which [`fits`] `ty`, with the defined cells that `value` has at its first position.
    pub(super) fn decode(&self, value: &Value, ty: TypeId, data: &mut Data, span: Span) -> Run<()> {
        let pairing = Pairing { file: self.file, cells: &self.cells };
        let walked = pairing.walk(data, Part::new(ty, 0), &mut |data, part| {
            match data {
                Data::Number(number) if value.mark(part.cell, 0) == DEFINED => {
                    let kind = self.cells.kind(part.ty);
                    let unit = value.get(part.cell, 0);
                    *number = Number { kind, bits: part.bits.map_or(unit, |range| range.extract(unit, kind)) }
                        .convert(number.kind);
                }
                Data::Bytes(bytes) => {
                    for (cell, leaf) in (part.cell..).zip(pairing.layout_of(part.ty, bytes.len())?) {
                        if let Some(kind) = leaf.kind
                            && value.mark(cell, 0) == DEFINED
                        {
                            scalar::write(bytes, leaf.offset as usize, kind.size() as usize, value.get(cell, 0));
                        }
                    }
                }
                _ => {}
            }
            Ok(())
        });
        walked.map_err(|why| Fault::new(Code::TestSetup, span, why))
    }
}
