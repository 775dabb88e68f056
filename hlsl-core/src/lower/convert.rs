//! Conversions between types. The checker has decided that each is allowed.

use spirv::Op;

use super::Lowerer;
use super::rows::of_scalars;
use super::value::{Resource, Value};
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::ir::Operand::Ref;
use crate::types::{Object, Type, TypeId};

impl Lowerer<'_> {
    /// A value of type `from`, as one of type `to`.
    pub(super) fn convert(&mut self, mut value: Value, from: TypeId, to: TypeId) -> Value {
        if from == to {
            return value;
        }
        let Some((from_scalar, from_shape)) = self.types.arithmetic(from) else {
            return self.convert_non_number(value, from, to);
        };
        let Some((to_scalar, to_shape)) = self.types.arithmetic(to) else {
            return self.convert_non_number(value, from, to);
        };
        if from_shape.len() == 1 && to_shape.grid().is_none() {
            let scalar = self.id(&value, from);
            let converted = self.ir.convert(scalar, to_scalar);
            return Value::Id(self.ir.splat(converted, to_shape.len()));
        }
        if from_shape != to_shape {
            let scalars = self.scalars(&value, from);
            let source = |position| scalars[to_shape.source_in(from_shape, position) as usize];
            let kept = (0..to_shape.len()).map(source).collect_vec();
            value = of_scalars(&mut self.ir, &kept, to_shape);
        }
        if from_scalar.machine() == to_scalar.machine() {
            return value;
        }
        let reshaped = TypeId::new(from_scalar, to_shape);
        self.by_rows(&[(&value, reshaped)], |this, row| this.ir.convert(row[0], to_scalar))
    }

    /// A conversion of which at least one side is no number.
    fn convert_non_number(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        match (self.types.get(from), self.types.get(to)) {
            (_, Type::Void) => Value::Undefined,
            (Type::Object(Object::HeapItem { .. }), _) => {
                let index = self.id(&value, TypeId::UINT);
                Value::Resource(Resource { descriptor: self.heap_descriptor(to), index })
            }
            (Type::Pointer(..), Type::Pointer(..)) => self.cast_pointer(Op::Bitcast, &value, from, to),
            (Type::Numeric(..), Type::Pointer(..)) => self.cast_pointer(Op::ConvertUToPtr, &value, from, to),
            (Type::Pointer(..), _) => {
                let address = self.cast_pointer(Op::ConvertPtrToU, &value, from, TypeId::UINT64);
                self.convert(address, TypeId::UINT64, to)
            }
            _ if self.types.is_interface(from) => self.convert_interface(value, to),
            _ if self.types.is_interface(to) => Value::instance(from, value),
            (Type::Object(_), _) | (Type::Array(..), Type::Array(_, None)) | (Type::Array(_, None), _) => value,
            _ => self.flat_cast(value, from, to),
        }
    }

    fn cast_pointer(&mut self, op: Op, value: &Value, from: TypeId, to: TypeId) -> Value {
        let operand = self.id(value, from);
        let result_type = self.value_type(to);
        if self.ir.type_of(operand) == result_type {
            return Value::Id(operand);
        }
        Value::Id(self.ir.pure(op, result_type, &[Ref(operand)]))
    }

    /// To another interface, or back to the object's class when an `out` parameter is copied to its argument.
    fn convert_interface(&mut self, value: Value, to: TypeId) -> Value {
        if self.types.is_interface(to) {
            return value;
        }
        match value {
            Value::Instance { class, object } if class == to => Value::clone(&object),
            _ => self.error(Code::Resource, "this gives the caller an object of another class"),
        }
    }
}
