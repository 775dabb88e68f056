//! Atomic operations.

use spirv::{MemorySemantics, Op, Scope, StorageClass};

use super::{Argument, Call, number};
use crate::collect::{CollectVec, PushAll};
use crate::diagnostic::Code;
use crate::intrinsics::ByType;
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::lower::Lowerer;
use crate::lower::place::{Part, Place, Texel};
use crate::lower::value::Value;
use crate::types::TypeId;

impl Lowerer<'_> {
    /// An `Interlocked*` function, whose first argument is the place that it works on.
    pub(super) fn atomic(&mut self, ops: ByType<Op>, call: &Call) -> Value {
        let Some(target) = &call.args[0].place else { return self.bug("an atomic operation has no place") };
        self.atomic_at(&target.place, target.ty, ops, &call.args[1..])
    }

    fn atomic_at(&mut self, place: &Place, ty: TypeId, ops: ByType<Op>, args: &[Argument]) -> Value {
        if let Place::Choice(choice) = place {
            return self.dispatch_place(choice, TypeId::VOID, &mut |this, place| this.atomic_at(place, ty, ops, args));
        }
        if let Place::Part(projection) = place
            && let Place::Choice(choice) = &projection.base
        {
            let parts = choice.map(|base| base.part(projection.base_type, projection.part));
            return self.atomic_at(&parts, ty, ops, args);
        }
        if let Some(texel) = self.whole_texel(place) {
            if let Some(element) = self.packed_element(texel.image, texel.coordinate) {
                return self.atomic_in_packed(element, ops, args);
            }
            let pointer = self.texel_pointer(texel);
            return self.atomic_on(pointer, ops, args);
        }
        match self.atomic_pointer(place, ty) {
            Some(pointer) => self.atomic_on(pointer, ops, args),
            None => self.error(
                Code::InvalidOperand,
                "an atomic operation works on a whole integer in a resource or in `groupshared` memory",
            ),
        }
    }

    /// The texel that a place is all of.
    fn whole_texel(&self, place: &Place) -> Option<Texel> {
        if let &Place::Texel(texel) = place {
            return Some(texel);
        }
        // `.x` of a texel that has one component.
        if let Place::Part(projection) = place
            && let (&Place::Texel(texel), Part::Lanes(_)) = (&projection.base, projection.part)
            && self.types.contents(projection.base_type).leaves == 1
        {
            return Some(texel);
        }
        None
    }

    /// The pointer to a place, if that is a whole scalar which other invocations share.
    fn atomic_pointer(&mut self, place: &Place, ty: TypeId) -> Option<Id> {
        use StorageClass::{Function, Input, Output, Private};
        let pointer = self.scalar_in_memory(place, ty, 0)?;
        if matches!(pointer.class, Function | Private | Input | Output) {
            return None;
        }
        Some(self.chain(&pointer, ty))
    }

    /// `args` are any value to compare with, the value, and any `out` argument for the old value.
    pub(super) fn atomic_on(&mut self, pointer: Id, ops: ByType<Op>, args: &[Argument]) -> Value {
        let stored = self.ir.inst(self.ir.pointee(pointer)).scalar;
        let (operand_scalar, _) = number(args[0].ty);
        let working = operand_scalar.machine();
        let op = ops.of(working);
        if stored.bits() != working.bits() || (stored.is_float() && op != Op::AtomicExchange) {
            let message = format!("Vulkan has no such atomic operation on `{}` here", stored.name());
            return self.error(Code::Unsupported, message);
        }
        let (inputs, outputs) = args.split_at(if op == Op::AtomicCompareExchange { 2 } else { 1 });
        // SPIR-V takes the value to compare with last.
        let mut values = inputs.iter().rev().map(|input| self.id(&input.value, input.ty)).collect_vec();
        for value in &mut values {
            *value = self.ir.bitcast(*value, stored);
        }
        let old = self.atomic_instruction(op, pointer, &values);
        let old = self.ir.bitcast(old, working);
        if let Some(original_value) = outputs.first() {
            self.write_out(original_value, Value::Id(old));
        }
        Value::Undefined
    }

    /// A relaxed atomic instruction. Returns the old value.
    pub(super) fn atomic_instruction(&mut self, op: Op, pointer: Id, values: &[Id]) -> Id {
        let scope = match self.ir.storage_class(pointer) {
            Some(StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT) => Scope::Workgroup,
            _ => self.device_scope(),
        };
        let scope = self.ir.uint(scope as u32);
        let relaxed = self.ir.uint(MemorySemantics::empty().bits());
        let mut operands = vec![Ref(pointer), Ref(scope), Ref(relaxed)];
        // That one has a second ordering, for when the comparison fails.
        if op == Op::AtomicCompareExchange {
            operands.push(Ref(relaxed));
        }
        operands.push_all(values.iter().map(|&value| Ref(value)));
        self.ir.effect(op, self.ir.pointee(pointer), &operands)
    }
}
