//! Global variables: statics, `groupshared`, uniforms and specialization constants.

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Decoration, Op, StorageClass};

use super::Lowerer;
use super::facts::Fact;
use super::memory::Pointer;
use super::place::Place;
use super::slots::SlotId;
use super::stage::SharedVariable;
use super::types::{Form, literal_words};
use super::value::{Resource, Value};
use crate::Stage;
use crate::attribute::Attr;
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::handle::Table;
use crate::interface::{DescriptorId, is_one_descriptor};
use crate::ir::{Flags, Id, Operand};
use crate::syntax::ast::Modifiers;
use crate::typed::{BlockField, Effect, FunctionId, Global, GlobalId, Override, Program, Storage, Variable};
use crate::types::{Scalar, TypeId};

/// What lowering has made of the globals.
pub struct Globals {
    /// The place of each global that the current entry point has used.
    places: Table<GlobalId, Option<Place>>,
    /// The slots that say whether static locals have been initialised.
    guards: FxHashMap<GlobalId, SlotId>,
    has_slots: bool,
    /// The initialisers of statics are being evaluated.
    is_initializing: bool,
    /// The variable that holds each constant that is indexed at run time.
    pub tables: FxHashMap<Id, Id>,
    /// The variable of each static that exported functions change. It outlasts their calls.
    lasting: FxHashMap<GlobalId, Id>,
    pub spec_constants: FxHashMap<GlobalId, Id>,
    /// Whether anything that an entry point calls names each global.
    pub named: Table<GlobalId, bool>,
}

impl Globals {
    /// Before any entry point is lowered.
    pub fn new(program: &Program) -> Self {
        Self {
            places: Table::default(),
            guards: FxHashMap::default(),
            has_slots: false,
            is_initializing: false,
            tables: FxHashMap::default(),
            lasting: FxHashMap::default(),
            spec_constants: FxHashMap::default(),
            named: Table::filled(false, program.globals.len()),
        }
    }

    /// Forgets the places that the last entry point has used.
    pub fn start_entry_point(&mut self, program: &Program) {
        self.places = vec![None; program.globals.len()].into();
        self.guards.clear();
    }

    /// The slot that holds a global's value, if one does.
    pub fn slot_of(&self, global: GlobalId) -> Option<SlotId> {
        self.places[global].as_ref().and_then(Place::slot)
    }

    /// The slots that writing a global can change: that of its value, and that of its guard.
    pub fn slots_of(&self, global: GlobalId) -> impl Iterator<Item = SlotId> {
        self.slot_of(global).into_iter().chain(self.guards.get(&global).copied())
    }

    /// Whether any global can change, so that a call may write a slot.
    pub fn has_slots(&self) -> bool {
        self.has_slots
    }
}

/// The globals that `roots` name, directly or not, and the statics whose initialisers do something. In order.
pub fn needed_globals(program: &Program, roots: &[FunctionId]) -> Vec<GlobalId> {
    let mut pending = roots.iter().map(|&root| Effect::Call(root, program[root].span)).collect_vec();
    for (id, global) in program.globals.entries() {
        let is_parameter = global.owner.is_some_and(|owner| roots.contains(&owner));
        let has_side_effects = global.storage == Storage::Static
            && global.effects.iter().any(|effect| !matches!(effect, Effect::NameGlobal(_)));
        if is_parameter || has_side_effects {
            pending.push(Effect::NameGlobal(id));
        }
    }

    let mut is_needed: Table<GlobalId, bool> = Table::filled(false, program.globals.len());
    let mut is_called: Table<FunctionId, bool> = Table::filled(false, program.functions.len());
    while let Some(effect) = pending.pop() {
        match effect {
            Effect::NameGlobal(id) if !is_needed[id] => {
                is_needed[id] = true;
                pending.extend(&program[id].effects);
                if let Storage::Uniform(Some(BlockField { block, .. })) = program[id].storage {
                    is_needed[block] = true;
                }
            }
            Effect::Call(id, span) if !is_called[id] => {
                is_called[id] = true;
                pending.extend(&program[id].effects);
                for &Override { method, implementation, .. } in &program.overrides {
                    if method == id {
                        pending.push(Effect::Call(implementation, span));
                    }
                }
            }
            _ => {}
        }
    }
    is_needed.handles().filter(|&id| is_needed[id]).collect_vec()
}

/// Whether a global's value can change while the shader runs. FXC lets a shader write its copy of a uniform.
fn is_mutable(global: &Global) -> bool {
    match global.storage {
        Storage::StaticLocal => true,
        Storage::Static | Storage::Uniform(_) => global.variable.written && global.variable.constant.is_none(),
        _ => false,
    }
}

impl Lowerer<'_> {
    /// Initialises, in order, the statics that these functions name and those whose initialisers do something.
    pub(super) fn initialize_globals(&mut self, roots: &[FunctionId]) {
        let program = self.program;
        let needed = needed_globals(program, roots);
        // An initialiser may call a function that writes a later global, so all have their places first.
        for &id in &needed {
            self.globals.named[id] = true;
            if is_mutable(&program[id]) {
                self.declare_mutable_global(id);
            } else if program[id].storage == Storage::Static {
                self.globals.places[id] = None;
            }
        }
        self.globals.is_initializing = true;
        for id in program.statics_in_order(&needed) {
            self.initialize_static(id);
        }
        self.globals.is_initializing = false;
    }

    /// As [`Self::initialize_globals`], for a function that is called any number of times in one invocation.
    pub(super) fn initialize_globals_of_export(&mut self, function: FunctionId) {
        let program = self.program;
        let needed = needed_globals(program, &[function]);
        let mut changing = Vec::new();
        for &id in &needed {
            self.globals.named[id] = true;
            let global = &program[id];
            self.ir.span = global.variable.span;
            if matches!(global.storage, Storage::External(_)) {
                self.error(Code::Unsupported, format!("an exported function cannot use `{}`", global.name));
            } else if is_mutable(global) && global.variable.constant.is_none() {
                self.declare_lasting_global(id);
                changing.push(id);
            }
        }
        self.globals.is_initializing = true;
        let mut in_order = program.statics_in_order(&needed);
        in_order.extend(changing.iter().filter(|&&id| program[id].storage == Storage::StaticLocal));
        for id in in_order {
            let first_built = self.ir.len();
            if changing.contains(&id) {
                self.initialize_lasting_global(id);
            } else {
                self.initialize_static(id);
            }
            let lasting = self.globals.lasting.values().copied().collect_vec();
            self.require_repeatable(&program[id], first_built, lasting);
        }
        self.globals.is_initializing = false;
    }

    fn declare_lasting_global(&mut self, id: GlobalId) {
        let global = &self.program[id];
        let ty = global.variable.ty;
        if matches!(global.storage, Storage::Uniform(_)) || self.types.contents(ty).has_objects {
            let message =
                format!("`{}` changes, so an exported function needs it to be static plain data", global.name);
            self.error(Code::Unsupported, message);
            return;
        }
        let variable = match self.globals.lasting.get(&id) {
            Some(&variable) => variable,
            None => {
                let variable = self.own_variable(StorageClass::Private, ty, None);
                self.ir.name(variable, &global.name);
                self.globals.lasting.insert(id, variable);
                variable
            }
        };
        let pointer = Pointer { precise: global.variable.has(Modifiers::PRECISE), ..self.variable_pointer(variable) };
        self.globals.places[id] = Some(Place::Pointer(pointer));
    }

    /// No code runs before a library's first call, so the first value has to be a part of the declaration.
    fn initialize_lasting_global(&mut self, id: GlobalId) {
        let global = &self.program[id];
        let Some(&variable) = self.globals.lasting.get(&id) else { return };
        let value = match global.init {
            Some(init) => self.eval(init),
            None => self.zero(global.variable.ty),
        };
        let value = self.id(&value, global.variable.ty);
        self.ir.span = global.variable.span;
        if !self.ir.is_constant(value) {
            let message =
                format!("`{}` outlasts a call of an exported function, so it has to start as a constant", global.name);
            self.error(Code::NotConstant, message);
            return;
        }
        self.ir.set_operands(variable, &[Operand::Literal(StorageClass::Private as u32), Operand::Ref(value)]);
        // A declaration comes after those that it refers to.
        self.ir.globals.retain(|&other| other != variable);
        self.ir.globals.push(variable);
    }

    fn declare_mutable_global(&mut self, id: GlobalId) {
        let global = &self.program[id];
        if global.storage == Storage::StaticLocal {
            let guard = self.slots.push(Value::Id(self.ir.boolean(false)), TypeId::BOOL);
            self.globals.guards.insert(id, guard);
        }
        self.ir.span = global.variable.span;
        let first_value = match global.storage {
            Storage::Uniform(_) => self.uniform_value(id),
            _ => self.zero(global.variable.ty),
        };
        let variable = Variable { written: true, ..global.variable.clone() };
        self.globals.places[id] = Some(self.bind(&variable, first_value, StorageClass::Private));
        self.globals.has_slots = true;
    }

    fn initialize_static(&mut self, id: GlobalId) {
        let Global { variable, init, .. } = &self.program[id];
        let value = init.map(|init| self.eval(init));
        self.ir.span = variable.span;
        match (self.globals.places[id].clone(), value) {
            (Some(place), Some(value)) => self.store(&place, variable.ty, value),
            (Some(_), None) => {}
            (None, value) => {
                let value = value.unwrap_or_else(|| self.zero(variable.ty));
                self.globals.places[id] = Some(self.bind(variable, value, StorageClass::Private));
            }
        }
    }

    /// Initialises a static local, unless its guard says that this has been done.
    pub(super) fn initialize_once(&mut self, id: GlobalId) {
        let global = &self.program[id];
        let Some(&guard) = self.globals.guards.get(&id) else { return };
        let Some(init) = global.init else { return };
        let is_done = self.slots.get(guard).clone();
        let is_done = self.id(&is_done, TypeId::BOOL);
        let is_first = self.ir.unary(Op::LogicalNot, is_done);
        self.when(is_first, &mut |this| {
            let value = this.eval(init);
            let place = this.global_place(id);
            this.store(&place, global.variable.ty, value);
        });
        *self.slots.get_mut(guard) = Value::Id(self.ir.boolean(true));
    }

    /// Where a global is. What it needs in the module is declared at its first use.
    pub(super) fn global_place(&mut self, id: GlobalId) -> Place {
        if let Some(place) = &self.globals.places[id] {
            return place.clone();
        }
        let global = &self.program[id];
        let ty = global.variable.ty;
        let has_objects = self.types.contents(ty).has_objects;
        let place = match (global.storage, &global.variable.constant) {
            (Storage::SpecConstant(number), _) => Place::Value(Value::Id(self.spec_constant(id, number))),
            (_, Some(scalars)) => {
                let use_span = std::mem::replace(&mut self.ir.span, global.variable.span);
                let value = self.known_constant(&mut &scalars[..], ty);
                let value = if ty.is_numeric() { value } else { Value::Id(self.id(&value, ty)) };
                self.ir.span = use_span;
                Place::Value(value)
            }
            // An earlier static's initialiser has called a function that names it.
            (Storage::Static, None) if self.globals.is_initializing && !has_objects => {
                return Place::Value(self.zero(ty));
            }
            // An entry point's `uniform` argument can name a static that no function does.
            (Storage::Static | Storage::StaticLocal, None) => {
                return Place::Value(match global.init {
                    Some(init) => self.eval(init),
                    None => self.zero(ty),
                });
            }
            (Storage::Uniform(Some(BlockField { block, index })), _) if !has_objects => {
                self.block_member(block, index).map_or(Place::Unbound, Place::Pointer)
            }
            (Storage::Uniform(_), _) => return Place::Value(self.uniform_value(id)),
            (Storage::Block | Storage::BlockVariable, _) => match self.resource_of(id, 0) {
                Some(block) if has_objects => Place::Value(Value::Resource(block)),
                Some(block) => Place::Pointer(self.buffer_pointer(block)),
                None => Place::Unbound,
            },
            (Storage::GroupShared, _) => Place::Pointer(self.shared_variable(id, global)),
            (Storage::External(class), _) => Place::Pointer(self.external_variable(global, class)),
        };
        self.globals.places[id] = Some(place.clone());
        place
    }

    /// A global's descriptor at `position` among its own. `None` has been reported.
    fn resource_of(&mut self, id: GlobalId, position: u32) -> Option<Resource> {
        let Some(DescriptorId(first)) = self.interface.descriptors.first_of(id) else {
            self.bug("a uniform has no descriptor");
            return None;
        };
        Some(Resource { descriptor: DescriptorId(first + position), index: Id::NONE })
    }

    fn block_member(&mut self, block: GlobalId, index: u32) -> Option<Pointer> {
        let block = self.resource_of(block, 0)?;
        let pointer = self.buffer_pointer(block);
        Some(self.member_pointer(&pointer, self.descriptors.get(block.descriptor).element(), index))
    }

    fn uniform_value(&mut self, id: GlobalId) -> Value {
        let global = &self.program[id];
        let data = match global.storage {
            Storage::Uniform(Some(BlockField { block, index })) => self.block_member(block, index),
            _ => None,
        };
        self.uniform_part(id, global.variable.ty, data, &mut 0)
    }

    /// Takes its data from `data`, and its resources from the global's descriptors from `next_resource` on.
    fn uniform_part(&mut self, id: GlobalId, ty: TypeId, data: Option<Pointer>, next_resource: &mut u32) -> Value {
        if !self.types.contents(ty).has_objects {
            return data.map_or(Value::Undefined, |pointer| self.read(pointer, ty));
        }
        if is_one_descriptor(self.input, ty) {
            let resource = self.resource_of(id, *next_resource);
            *next_resource += 1;
            return resource.map_or(Value::Undefined, Value::Resource);
        }
        let count = self.types.member_count(ty);
        if self.types.object(ty).is_some() || !self.spend(count.into()) {
            return Value::Undefined;
        }
        let mut members = Vec::new();
        for index in 0..count {
            let member = self.types.member(ty, index);
            let member_data = match &data {
                Some(pointer) if self.types.contents(member).has_data => Some(self.member_pointer(pointer, ty, index)),
                _ => None,
            };
            members.push(self.uniform_part(id, member, member_data, next_resource));
        }
        Value::aggregate(members)
    }

    fn spec_constant(&mut self, id: GlobalId, number: u32) -> Id {
        if let Some(&known) = self.globals.spec_constants.get(&id) {
            return known;
        }
        let global = &self.program[id];
        let scalar = self.types.arithmetic(global.variable.ty).map_or(Scalar::U32, |(scalar, _)| scalar);
        let default = global.variable.constant.as_ref().map_or(0, |scalars| scalars[0]);
        let ty = self.ir.numeric(scalar, 1);
        let constant = match scalar {
            Scalar::Bool if default == 0 => self.ir.declare(Op::SpecConstantFalse, ty, &[]),
            Scalar::Bool => self.ir.declare(Op::SpecConstantTrue, ty, &[]),
            _ => self.ir.declare(Op::SpecConstant, ty, &literal_words(scalar, default)),
        };
        self.ir.decorate(constant, Decoration::SpecId, &[number]);
        self.ir.name(constant, &global.name);
        self.globals.spec_constants.insert(id, constant);
        constant
    }

    fn shared_variable(&mut self, id: GlobalId, global: &Global) -> Pointer {
        let is_payload = self.facts.has(Fact::Payload(id)) && self.stage() == Stage::Amplification;
        let class = if is_payload { StorageClass::TaskPayloadWorkgroupEXT } else { StorageClass::Workgroup };
        let variable = self.own_variable(class, global.variable.ty, None);
        self.ir.name(variable, &global.name);
        self.needs_stage(variable, &[Stage::Compute, Stage::Mesh, Stage::Amplification], "`groupshared` memory");
        self.shader.shared.push(SharedVariable { global: id, variable });
        if global.variable.has(Modifiers::VOLATILE) {
            self.ir.set_flag(variable, Flags::VOLATILE);
        }
        Pointer { precise: global.variable.has(Modifiers::PRECISE), ..self.variable_pointer(variable) }
    }

    /// A variable that the source declares in SPIR-V's terms.
    fn external_variable(&mut self, global: &Global, class: StorageClass) -> Pointer {
        let ty = global.variable.ty;
        let annotations = &global.variable.annotations;
        let variable = match annotations.number(Attr::ExtBuiltinInput).or(annotations.number(Attr::ExtBuiltinOutput)) {
            Some(number) => self.external_builtin(number, class, ty),
            None => self.own_variable(class, ty, None),
        };
        self.decorate_inline(variable, None, annotations);
        if let Some(location) = annotations.number(Attr::Location) {
            self.ir.decorate(variable, Decoration::Location, &[location]);
        }
        Pointer::new(variable, class, Form::Value)
    }

    fn external_builtin(&mut self, number: u32, class: StorageClass, ty: TypeId) -> Id {
        let Some(builtin) = BuiltIn::from_u32(number) else {
            self.error(Code::Unsupported, "SPIR-V has no built-in of this number");
            return self.own_variable(class, ty, None);
        };
        let stored = self.value_type(ty);
        let variable = self.builtin_variable(builtin, class, stored);
        if self.ir.pointee(variable) != stored {
            self.error(Code::Semantic, format!("the built-in {builtin:?} is declared with two types"));
        }
        variable
    }
}
