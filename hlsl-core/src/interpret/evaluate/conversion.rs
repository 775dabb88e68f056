//! Conversions, casts, constructors and initialisers.

use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::values::convert::{Bitfields, items, to_kind, to_shape};
use crate::interpret::values::{Value, scalar};
use crate::source::Span;
use crate::typed::ExprId;
use crate::types::{Object, Type, TypeId};

impl Machine<'_> {
    /// A conversion or a cast that the checker has allowed.
    pub(in crate::interpret) fn convert(&mut self, value: Value, from: TypeId, to: TypeId, span: Span) -> Run<Value> {
        if from == to {
            return Ok(value);
        }
        let types = self.cells.types;
        if let (Some((_, wide)), Some((_, narrow))) = (types.arithmetic(from), types.arithmetic(to)) {
            // A scalar is converted before it is repeated, and anything else after it is cut down.
            if wide.len() == 1 {
                return Ok(to_shape(self.convert_scalars(value, from, to, span), wide, narrow));
            }
            return Ok(self.convert_scalars(to_shape(value, wide, narrow), from, to, span));
        }
        match (types.get(from), types.get(to)) {
            (_, Type::Void) => Ok(Value::empty(value.width)),
            (Type::Object(Object::HeapItem { .. }), Type::Object(object)) => self.heap_item(value, object, span),
            (Type::Pointer(..), _) | (_, Type::Pointer(..)) => Ok(self.convert_scalars(value, from, to, span)),
            (Type::Object(_), _) | (Type::Array(_, None), _) => Ok(value),
            (Type::Array(..), Type::Array(_, None)) => Ok(value.slice(0, 1)),
            _ if types.is_interface(from) && types.is_interface(to) => Ok(value),
            _ if types.is_interface(from) => self.object_of(&value, to, span),
            _ if types.is_interface(to) => Ok(self.new_instance(from, value)),
            _ => self.flat_cast(&value, from, to, span),
        }
    }

    /// Converts each scalar of a `from` to that of `to`, and leaves the shape.
    fn convert_scalars(&mut self, mut value: Value, from: TypeId, to: TypeId, span: Span) -> Value {
        let source = self.cells.kind(from);
        let target = self.cells.kind(to);
        if scalar::is_float(source) && !scalar::is_float(target) && target != scalar::Kind::Bool {
            self.mark_undefined(&mut value, span, "an integer from a float that does not fit it", |value, cell, at| {
                !scalar::fits(scalar::to_real(source, value.get(cell, at)), target)
            });
        }
        to_kind(value, source, target)
    }

    /// Evaluates the operands of a constructor or an initialiser list, and fills a `ty` with them.
    pub(super) fn flatten(&mut self, parts: &[ExprId], ty: TypeId, span: Span) -> Run<Value> {
        let mut values = Vec::with_capacity(parts.len());
        for &part in parts {
            values.push((self.eval(part)?, self.program[part].ty));
        }
        self.refill(&values, ty, span)
    }

    /// Fills `ty` with the items of `parts`, in order. One scalar fills all of it.
    fn refill(&mut self, parts: &[(Value, TypeId)], ty: TypeId, span: Span) -> Run<Value> {
        let cells = self.cells_of(ty, span)?;
        let mut result = Value::empty(self.mask.width());
        if let [(value, from)] = parts
            && self.cells.types.arithmetic(*from).is_some_and(|(_, shape)| shape.len() == 1)
        {
            return self.splat(value, *from, ty, Bitfields::Apart, span);
        }
        if ty.is_numeric() && parts.iter().all(|(_, from)| from.is_numeric()) {
            for (value, from) in parts {
                result.append(&self.convert_scalars(value.clone(), *from, ty, span));
            }
            return Ok(if result.cells() == cells { result } else { result.slice(0, cells) });
        }
        let mut targets = items(&self.cells, ty, Bitfields::Apart).into_iter();
        for (value, from) in parts {
            for (source, target) in items(&self.cells, *from, Bitfields::Apart).into_iter().zip(&mut targets) {
                let item = self.convert(source.read(value, &self.cells), source.ty, target.ty, span)?;
                target.append(&mut result, &item);
            }
        }
        Ok(result)
    }

    /// A cast from or to a struct or an array. It takes the bitfields that share an integer as that integer.
    fn flat_cast(&mut self, value: &Value, from: TypeId, to: TypeId, span: Span) -> Run<Value> {
        // Where there are too few integers, DXC takes each once for each of its bitfields.
        let is_short = value.cells() > 1 && value.cells() < self.cells_of(to, span)?;
        let sources = items(&self.cells, from, if is_short { Bitfields::Repeated } else { Bitfields::Together });
        if let [only] = sources[..]
            && self.cells.types.arithmetic(only.ty).is_some()
        {
            return self.splat(value, only.ty, to, Bitfields::Together, span);
        }
        let mut result = Value::empty(value.width);
        for (source, target) in sources.into_iter().zip(items(&self.cells, to, Bitfields::Together)) {
            result.append(&self.convert(source.read(value, &self.cells), source.ty, target.ty, span)?);
        }
        Ok(result)
    }

    fn splat(&mut self, scalar: &Value, from: TypeId, ty: TypeId, bitfields: Bitfields, span: Span) -> Run<Value> {
        let types = self.cells.types;
        self.cells_of(ty, span)?;
        if let Type::Array(element, Some(length)) = types.get(ty) {
            return Ok(self.splat(scalar, from, element, bitfields, span)?.repeat(length as usize));
        }
        let mut result = Value::empty(scalar.width);
        for target in items(&self.cells, ty, bitfields) {
            let is_number = types.arithmetic(target.ty).is_some() || matches!(types.get(target.ty), Type::Pointer(..));
            let item = if is_number {
                self.convert(scalar.clone(), from, target.ty, span)?
            } else {
                Value::zeros(1, scalar.width)
            };
            target.append(&mut result, &item);
        }
        Ok(result)
    }
}
