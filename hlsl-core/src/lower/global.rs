//! Global variables: statics, `groupshared`, uniforms and specialization constants.

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Decoration, Op, StorageClass};

use super::Lowerer;
use super::facts::Fact;
use super::memory::Pointer;
use super::place::Place;
use super::slots::SlotId;
use super::types::{Form, literal_words};
use super::value::{Resource, Value};
use crate::Stage;
use crate::attribute::Attr;
use crate::diagnostic::Code;
use crate::ir::Id;
use crate::syntax::ast::Modifiers;
use crate::typed::{Effect, FunctionId, Global, GlobalId, Storage};
use crate::types::{Scalar, TypeId};

#[derive(Default)]
pub struct Globals {
    /// For each global, once the current entry point has used it.
    places: Vec<Option<Place>>,
    /// The slots that say whether static locals have been initialised.
    guards: FxHashMap<GlobalId, SlotId>,
    has_slots: bool,
    /// The variable that holds each constant that is indexed at run time.
    pub tables: FxHashMap<Id, Id>,
    pub spec_constants: FxHashMap<GlobalId, Id>,
    /// For each global, whether anything that an entry point calls names it.
    pub named: Vec<bool>,
}

impl Globals {
    pub fn slots_of(&self, global: GlobalId) -> [Option<SlotId>; 2] {
        [self.places[global.0 as usize].as_ref().and_then(Place::slot), self.guards.get(&global).copied()]
    }

    pub fn has_slots(&self) -> bool {
        self.has_slots
    }
}

impl<'p> Lowerer<'p> {
    /// Initialises, in order, the statics that these functions name and those whose initialisers do something.
    pub(super) fn initialize_globals(&mut self, roots: &[FunctionId]) {
        let program = self.program;
        let needed = self.needed_globals(roots);
        self.globals.places = vec![None; program.globals.len()];
        self.globals.named.resize(program.globals.len(), false);
        self.globals.guards.clear();
        let ids = || (0..).map(GlobalId).zip(&program.globals).filter(|(id, _)| needed[id.0 as usize]);
        for (id, global) in ids() {
            self.globals.named[id.0 as usize] = true;
            let variable = &global.variable;
            let is_static = matches!(global.storage, Storage::Static | Storage::StaticLocal);
            if global.storage == Storage::StaticLocal {
                let guard = self.slots.push(Value::Id(self.ir.boolean(false)), TypeId::BOOL);
                self.globals.guards.insert(id, guard);
            } else if variable.constant.is_some()
                || !variable.written
                || !(is_static || matches!(global.storage, Storage::Uniform(_)))
            {
                continue;
            }
            self.ir.span = variable.span;
            let first = if is_static { self.zero(variable.ty) } else { self.uniform_value(id) };
            let changing = crate::typed::Variable { written: true, ..variable.clone() };
            self.globals.places[id.0 as usize] = Some(self.bind(&changing, first, StorageClass::Private));
            self.globals.has_slots = true;
        }
        for (id, global) in
            ids().filter(|(_, global)| global.storage == Storage::Static && global.variable.constant.is_none())
        {
            let value = global.init.map(|init| self.eval(init));
            self.ir.span = global.variable.span;
            match (self.globals.places[id.0 as usize].clone(), value) {
                (Some(place), Some(value)) => self.store(&place, global.variable.ty, value),
                (Some(_), None) => {}
                (None, value) => {
                    let value = value.unwrap_or_else(|| self.zero(global.variable.ty));
                    self.globals.places[id.0 as usize] =
                        Some(self.bind(&global.variable, value, StorageClass::Private));
                }
            }
        }
    }

    fn needed_globals(&self, roots: &[FunctionId]) -> Vec<bool> {
        let program = self.program;
        let mut needed = vec![false; program.globals.len()];
        let mut seen = vec![false; program.functions.len()];
        let mut pending: Vec<Effect> = roots.iter().map(|&root| Effect::Call(root, Default::default())).collect();
        for (id, global) in (0..).map(GlobalId).zip(&program.globals) {
            let acts = global.effects.iter().any(|effect| !matches!(effect, Effect::NameGlobal(_)));
            if global.owner.is_some_and(|owner| roots.contains(&owner)) || (acts && global.storage == Storage::Static) {
                pending.push(Effect::NameGlobal(id));
            }
        }
        while let Some(effect) = pending.pop() {
            match effect {
                Effect::NameGlobal(id) if !std::mem::replace(&mut needed[id.0 as usize], true) => {
                    pending.extend(&program[id].effects);
                    if let Storage::Uniform(Some((block, _))) = program[id].storage {
                        needed[block.0 as usize] = true;
                    }
                }
                Effect::Call(id, span) if !std::mem::replace(&mut seen[id.0 as usize], true) => {
                    pending.extend(&program[id].effects);
                    pending.extend(
                        program.overrides.iter().filter(|row| row.1 == id).map(|row| Effect::Call(row.2, span)),
                    );
                }
                _ => {}
            }
        }
        needed
    }

    pub(super) fn initialize_once(&mut self, id: GlobalId) {
        let global = &self.program[id];
        let (Some(&guard), Some(init)) = (self.globals.guards.get(&id), global.init) else { return };
        let done = self.id(&self.slots.get(guard).clone(), TypeId::BOOL);
        let is_first = self.ir.unary(Op::LogicalNot, done);
        self.when(is_first, &mut |this| {
            let (value, place) = (this.eval(init), this.global_place(id));
            this.store(&place, global.variable.ty, value);
        });
        *self.slots.get_mut(guard) = Value::Id(self.ir.boolean(true));
    }

    pub(super) fn global_place(&mut self, id: GlobalId) -> Place {
        if let Some(place) = &self.globals.places[id.0 as usize] {
            return place.clone();
        }
        let global = &self.program[id];
        let (ty, contents) = (global.variable.ty, self.types.contents(global.variable.ty));
        let place = match (global.storage, &global.variable.constant) {
            (Storage::SpecConstant(number), _) => Place::Value(Value::Id(self.spec_constant(id, number))),
            (_, Some(scalars)) => {
                let value = self.known_constant(&mut &scalars[..], ty);
                Place::Value(if ty.is_numeric() { value } else { Value::Id(self.id(&value, ty)) })
            }
            // A default argument can name a static that no function does.
            (Storage::Static | Storage::StaticLocal, None) => {
                return Place::Value(match global.init {
                    Some(init) => self.eval(init),
                    None => self.zero(ty),
                });
            }
            (Storage::Uniform(Some((block, index))), _) if !contents.has_objects => {
                Place::Pointer(self.block_member(block, index))
            }
            (Storage::Uniform(_), _) => return Place::Value(self.uniform_value(id)),
            (Storage::Block | Storage::BlockVariable, _) => {
                let block = self.resource_of(id, 0);
                if contents.has_objects {
                    Place::Value(Value::Resource(block))
                } else {
                    Place::Pointer(self.buffer_pointer(block))
                }
            }
            (Storage::GroupShared, _) => Place::Pointer(self.shared_variable(id, global)),
            (Storage::External(class), _) => Place::Pointer(self.external_variable(global, class)),
        };
        self.globals.places[id.0 as usize].insert(place).clone()
    }

    fn resource_of(&self, id: GlobalId, offset: u32) -> Resource {
        Resource { descriptor: self.descriptors.first_of(id) + offset, index: Id::NONE }
    }

    fn block_member(&mut self, block: GlobalId, index: u32) -> Pointer {
        let block = self.resource_of(block, 0);
        let pointer = self.buffer_pointer(block);
        self.member_pointer(&pointer, self.descriptors.element_of(block.descriptor), index)
    }

    fn uniform_value(&mut self, id: GlobalId) -> Value {
        let global = &self.program[id];
        let data = if let Storage::Uniform(Some((block, index))) = global.storage {
            Some(self.block_member(block, index))
        } else {
            None
        };
        self.uniform_part(id, global.variable.ty, data, &mut 0)
    }

    /// Takes its data from `data`, and its resources from the global's descriptors from `next` on.
    fn uniform_part(&mut self, id: GlobalId, ty: TypeId, data: Option<Pointer>, next: &mut u32) -> Value {
        if !self.types.contents(ty).has_objects {
            return data.map_or(Value::Undefined, |pointer| self.read(pointer, ty));
        } else if self.is_one_descriptor(ty) {
            *next += 1;
            return Value::Resource(self.resource_of(id, *next - 1));
        } else if self.types.object(ty).is_some() || !self.spend(self.types.member_count(ty).into()) {
            return Value::Undefined;
        }
        let count = self.types.member_count(ty);
        let member = |index| {
            let member = self.types.member(ty, index);
            let data = data
                .as_ref()
                .filter(|_| self.types.contents(member).has_data)
                .map(|it| self.member_pointer(it, ty, index));
            self.uniform_part(id, member, data, next)
        };
        Value::aggregate((0..count).map(member).collect())
    }

    fn spec_constant(&mut self, id: GlobalId, number: u32) -> Id {
        if let Some(&known) = self.globals.spec_constants.get(&id) {
            return known;
        }
        let global = &self.program[id];
        let scalar = self.types.arithmetic(global.variable.ty).map_or(Scalar::U32, |it| it.0);
        let (bits, ty) = (global.variable.constant.as_ref().map_or(0, |it| it[0]), self.ir.numeric(scalar, 1));
        let constant = match scalar {
            Scalar::Bool => {
                self.ir.declare(if bits == 0 { Op::SpecConstantFalse } else { Op::SpecConstantTrue }, ty, &[])
            }
            _ => self.ir.declare(Op::SpecConstant, ty, &literal_words(scalar, bits).collect::<Vec<_>>()),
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
        self.shader.shared.push((id, variable));
        Pointer { coherent: global.variable.has(Modifiers::VOLATILE), ..self.variable_pointer(variable) }
    }

    fn external_variable(&mut self, global: &Global, class: StorageClass) -> Pointer {
        let (ty, annotations) = (global.variable.ty, &global.variable.annotations);
        let number = annotations.number(Attr::ExtBuiltinInput).or(annotations.number(Attr::ExtBuiltinOutput));
        let variable = match number.map(BuiltIn::from_u32) {
            Some(Some(builtin)) => {
                let stored = self.value_type(ty);
                let variable = self.builtin_variable(builtin, class, stored);
                if self.ir.pointee(variable) != stored {
                    self.error(Code::Semantic, format!("the built-in {builtin:?} is declared with two types"));
                }
                variable
            }
            Some(None) => {
                self.error(Code::Unsupported, "SPIR-V has no built-in of this number");
                self.own_variable(class, ty, None)
            }
            None => self.own_variable(class, ty, None),
        };
        self.decorate_inline(variable, None, annotations);
        if let Some(location) = annotations.number(Attr::Location) {
            self.ir.decorate(variable, Decoration::Location, &[location]);
        }
        Pointer::new(variable, class, Form::Value)
    }
}
