//! Local variables and parameters, and whether each is a value, a slot or a SPIR-V variable.

use spirv::{Op, StorageClass};

use super::Lowerer;
use super::facts::Fact;
use super::place::Place;
use super::slots::SlotId;
use super::value::{SMALL_ARRAY, Value};
use crate::diagnostic::Code;
use crate::handle::{Handle, Table};
use crate::ir::Operand::Ref;
use crate::syntax::ast::Modifiers;
use crate::typed::{ExprId, Function, FunctionId, LocalId, Loop, Variable};
use crate::types::{Contents, Object, Type, TypeId, Types};

/// An array that changes and has more scalars than this lives in memory, however few elements it has.
const MOST_SCALARS_IN_SLOT: u64 = 1024;

/// A struct that changes and has more members than this lives in memory. In a slot, it would need that many phis in
/// each loop that writes it.
const MOST_MEMBERS_IN_SLOT: u64 = 128;

/// A call that is being inlined.
pub struct Frame<'p> {
    pub id: FunctionId,
    pub function: &'p Function,
    /// The slot that `return` writes.
    pub result: SlotId,
    /// For each of the function's locals.
    locals: Table<LocalId, Local>,
}

#[derive(Clone, Default)]
struct Local {
    /// `None` until its declaration has been reached.
    place: Option<Place>,
    /// A `switch` has declared it ahead of its cases.
    is_hoisted: bool,
}

impl<'p> Frame<'p> {
    /// A frame in which only the parameters have places.
    pub fn new(id: FunctionId, function: &'p Function, result: SlotId, params: Vec<Place>) -> Self {
        let mut locals = Table::with_capacity(function.locals.len());
        for place in params {
            locals.push(Local { place: Some(place), is_hoisted: false });
        }
        locals.resize(function.locals.len(), Local::default());
        Self { id, function, result, locals }
    }

    /// What the checker knows of a local.
    pub fn variable(&self, local: LocalId) -> &'p Variable {
        &self.function.locals[local.index()]
    }

    /// The slot of a local that is declared outside the loop.
    pub fn slot_outside(&self, local: LocalId, statement: &Loop) -> Option<SlotId> {
        if local.0 >= statement.first_local {
            return None;
        }
        self.locals[local].place.as_ref()?.slot()
    }
}

/// Whether a variable can get another value than its first.
fn is_mutable(variable: &Variable) -> bool {
    variable.written || variable.has(Modifiers::OUT)
}

/// Whether a variable that holds this, and changes, lives in memory because of its many members.
pub fn is_large_struct(contents: Contents) -> bool {
    contents.members > MOST_MEMBERS_IN_SLOT && !contents.has_objects
}

fn has_ray_query(types: &Types, ty: TypeId) -> bool {
    let ty = types.innermost(ty);
    matches!(types.object(ty), Some(Object::RayQuery(_)))
        || types.fields(ty).iter().any(|field| has_ray_query(types, field.ty))
}

impl<'p> Lowerer<'p> {
    /// The frame of the function whose statements are being lowered.
    pub(super) fn frame(&self) -> &Frame<'p> {
        self.frames.last().expect("a statement is in a function")
    }

    fn local_mut(&mut self, local: LocalId) -> &mut Local {
        &mut self.frames.last_mut().expect("a statement is in a function").locals[local]
    }

    /// The place of a local of the innermost call.
    pub(super) fn local_place(&mut self, local: LocalId) -> Place {
        if self.frames.is_empty() && self.is_export() {
            let message = "in an exported function, a static variable has to start as a constant";
            return Place::Value(self.error(Code::NotConstant, message));
        }
        let Some(frame) = self.frames.last() else { return Place::Value(self.bug("a local is outside its function")) };
        match &frame.locals[local].place {
            Some(place) => place.clone(),
            // Its own initialiser names it.
            None => Place::Slot(self.slots.push(Value::Undefined, frame.variable(local).ty), Vec::new()),
        }
    }

    /// Lowers a declaration.
    pub(super) fn declare_local(&mut self, local: LocalId, init: Option<ExprId>) {
        let variable = self.frame().variable(local);
        let state = self.local_mut(local);
        let is_hoisted = state.is_hoisted;
        if !is_hoisted {
            state.place = None;
        }
        let value = match init {
            Some(init) => Some(self.eval(init)),
            None => self.unfoldable_zero(variable.ty),
        };
        if !is_hoisted {
            self.ir.span = variable.span;
            let place = self.bind(variable, value.unwrap_or(Value::Undefined), StorageClass::Function);
            self.local_mut(local).place = Some(place);
        } else if let Some(value) = value {
            let place = self.local_place(local);
            self.store(&place, variable.ty, value);
        }
    }

    /// Without optimisation, what is computed from a variable that has no value stays too.
    fn unfoldable_zero(&mut self, ty: TypeId) -> Option<Value> {
        let contents = self.types.contents(ty);
        if !self.options.unoptimized || contents.has_objects || contents.has_arrays {
            return None;
        }
        let zero = self.zero_id(ty);
        Some(Value::Id(self.ir.pure(Op::CopyObject, self.ir.type_of(zero), &[Ref(zero)])))
    }

    /// Declares a local ahead of a `switch`, whose later cases can see it. Its declaration then only assigns.
    pub(super) fn hoist_local(&mut self, local: LocalId) {
        self.local_mut(local).is_hoisted = false;
        self.declare_local(local, None);
        self.local_mut(local).is_hoisted = true;
    }

    /// The place of a new variable with this first value. What it keeps in memory has storage class `class`.
    pub(super) fn bind(&mut self, variable: &Variable, mut value: Value, class: StorageClass) -> Place {
        let ty = variable.ty;
        self.qualify(&value, ty, variable.annotations.modifiers);
        if variable.in_memory && !self.types.contents(ty).has_objects {
            value = self.allocate(&value, ty, variable, class);
        } else if !ty.is_numeric() {
            value = self.allocate_parts(value, ty, variable, class);
        }
        if !is_mutable(variable) {
            return Place::Value(value);
        }
        let slot = self.slots.push(value, ty);
        self.slots.set_modifiers(slot, variable.annotations.modifiers);
        self.slot_place(slot, Vec::new())
    }

    /// Makes a SPIR-V variable for `variable`, or for a part of it that has type `ty`.
    fn allocate(&mut self, value: &Value, ty: TypeId, variable: &Variable, class: StorageClass) -> Value {
        let memory = self.own_variable(class, ty, None);
        self.ir.name(memory, self.input.names.text(variable.name));
        if !matches!(value, Value::Undefined) {
            self.write(&self.variable_pointer(memory), ty, value);
        }
        Value::Stored(memory)
    }

    /// Makes SPIR-V variables for the parts that need them: ray queries, indexed arrays, and what is large.
    fn allocate_parts(&mut self, value: Value, ty: TypeId, variable: &Variable, class: StorageClass) -> Value {
        let contents = self.types.contents(ty);
        let needs_queries = contents.has_objects && matches!(value, Value::Undefined) && has_ray_query(self.types, ty);
        if needs_queries && self.types.object(self.types.innermost(ty)).is_some() {
            return Value::Query(self.query_variable(ty));
        }
        let is_mutable = is_mutable(variable);
        let prefers_values = self.facts.has(Fact::KeepOutOfMemory);
        let is_indexed = variable.indexed && !prefers_values;
        if is_mutable && is_large_struct(contents) && !prefers_values {
            return self.allocate(&value, ty, variable, class);
        }
        match self.types.get(ty) {
            Type::Array(_, Some(length)) if !contents.has_objects => {
                let is_large = length > SMALL_ARRAY || contents.leaves > MOST_SCALARS_IN_SLOT;
                if is_mutable && (is_indexed || is_large) {
                    self.allocate(&value, ty, variable, class)
                } else if is_indexed {
                    self.spill_unless_constant(value, ty)
                } else {
                    value
                }
            }
            Type::Array(_, Some(_)) | Type::Struct(_) => {
                let is_large = contents.leaves > SMALL_ARRAY.into();
                let needs_arrays = contents.has_arrays && contents.has_data && (is_indexed || (is_mutable && is_large));
                let stays_in_buffer = !is_mutable && matches!(value, Value::Lazy(_));
                if !(needs_queries || needs_arrays) || stays_in_buffer {
                    return value;
                }
                let mut members = Vec::new();
                for (index, member) in (0..).zip(self.members(&value, ty)) {
                    members.push(self.allocate_parts(member, self.types.member(ty, index), variable, class));
                }
                Value::aggregate(members)
            }
            _ => value,
        }
    }

    /// A constant array stays a value, so that a constant index still finds a constant in it.
    fn spill_unless_constant(&mut self, array: Value, ty: TypeId) -> Value {
        if !matches!(array, Value::Id(_) | Value::Aggregate(_)) {
            return array;
        }
        let id = self.id(&array, ty);
        if self.ir.is_constant(id) { Value::Id(id) } else { self.spill(&Value::Id(id), ty) }
    }
}
