//! Conversions between numbers, and the casts and initialisers that take values apart.

use super::Value;
use super::cells::Cells;
use super::scalar::{self, BitRange, Kind};
use crate::types::{Shape, Type, TypeId};

/// Converts each entry.
pub fn to_kind(value: Value, from: Kind, to: Kind) -> Value {
    if from == to { value } else { value.map(|bits| scalar::convert(from, to, bits)) }
}

/// Repeats a scalar, or drops the components that `to` lacks.
pub fn to_shape(value: Value, from: Shape, to: Shape) -> Value {
    if from.len() == to.len() {
        value
    } else if from.len() == 1 {
        value.repeat(to.len() as usize)
    } else {
        value.pick((0..to.len()).map(|cell| to.source_in(from, cell) as usize))
    }
}

/// One of the scalars and objects that an initialiser lists.
#[derive(Clone, Copy)]
pub struct Item {
    pub cell: usize,
    pub ty: TypeId,
    /// Where it is in its cell, if it is a bitfield.
    pub bits: Option<BitRange>,
}

impl Item {
    /// It alone, out of a value of the whole.
    pub fn read(self, whole: &Value, cells: &Cells) -> Value {
        let value = whole.slice(self.cell, 1);
        let kind = cells.kind(self.ty);
        match self.bits {
            Some(range) => value.map(|unit| range.extract(unit, kind)),
            None => value,
        }
    }

    /// Adds it to a value that has all the items before it.
    pub fn append(self, whole: &mut Value, value: &Value) {
        let Some(range) = self.bits else { return whole.append(value) };
        if whole.cells() == self.cell {
            whole.append(&Value::zeros(1, whole.width));
        }
        let unit = whole.slice(self.cell, 1).zip(value, |unit, bits| range.insert(unit, bits));
        for at in 0..unit.width {
            whole.copy_entry(self.cell, at, &unit, 0, at);
        }
    }
}

/// How the bitfields that share an integer are listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bitfields {
    /// Each by itself.
    Apart,
    /// As that integer.
    Together,
    /// As that integer, once for each.
    Repeated,
}

/// The items of a type, in order.
pub fn items(cells: &Cells, ty: TypeId, bitfields: Bitfields) -> Vec<Item> {
    let mut items = Vec::new();
    add_items(cells, ty, bitfields, 0, &mut items);
    items
}

fn add_items(cells: &Cells, ty: TypeId, bitfields: Bitfields, first: usize, items: &mut Vec<Item>) {
    let types = cells.types;
    match types.get(ty) {
        _ if cells.count(ty) == 0 => {}
        Type::Numeric(scalar, shape) => {
            let ty = TypeId::scalar(scalar);
            items.extend((first..first + shape.len() as usize).map(|cell| Item { cell, ty, bits: None }));
        }
        Type::Array(element, Some(length)) => {
            for index in 0..length as usize {
                add_items(cells, element, bitfields, first + index * cells.count(element), items);
            }
        }
        Type::Struct(_) if !types.is_interface(ty) => {
            let mut cell = first;
            for field in types.fields(ty) {
                if field.bitfields.is_empty() || bitfields == Bitfields::Together {
                    add_items(cells, field.ty, bitfields, cell, items);
                } else if bitfields == Bitfields::Repeated {
                    items.extend(field.bitfields.iter().map(|_| Item { cell, ty: field.ty, bits: None }));
                } else {
                    let unit = cells.kind(field.ty);
                    items.extend(field.bitfields.iter().map(|bitfield| {
                        let bits = Some(BitRange { unit, first: bitfield.first, width: bitfield.width });
                        Item { cell, ty: bitfield.ty, bits }
                    }));
                }
                cell += cells.count(field.ty);
            }
        }
        _ => items.push(Item { cell: first, ty, bits: None }),
    }
}
