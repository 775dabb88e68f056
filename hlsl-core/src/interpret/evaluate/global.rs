//! Global variables: constants, statics, `groupshared` memory, uniforms and resources.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Place, Root};
use crate::attribute::Attr;
use crate::diagnostic::Code;
use crate::interpret::fault::{Fault, Run};
use crate::interpret::machine::Machine;
use crate::interpret::memory::clock::Scope;
use crate::interpret::memory::descriptor::{Declaration, Handle};
use crate::interpret::memory::region::{Region, region_of, start_of};
use crate::interpret::values::cells::Form;
use crate::interpret::values::mark::Cause;
use crate::interpret::values::{Value, lanes, scalar};
use crate::interpret::{Check, Memory, marshal};
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{BlockField, Effect, FunctionId, GlobalId, Program, Storage};
use crate::types::{Object, Type, TypeId};

/// The globals that one run can reach.
#[derive(Default)]
pub struct Globals {
    /// In the order of their declarations.
    reached: Vec<GlobalId>,
    /// The uniforms that the legacy dialect writes to, of which each invocation has a copy.
    copied: FxHashSet<GlobalId>,
    /// The places that are the same in every batch: constants, handles and `groupshared` memory.
    fixed: FxHashMap<GlobalId, Place>,
    /// The running batch's statics.
    own: FxHashMap<GlobalId, Place>,
    /// For each static local, whether each lane has initialised it.
    guards: FxHashMap<GlobalId, Place>,
    /// The struct of `$Globals`, where the entry point's `uniform` parameters extend it.
    loose_uniforms: Option<TypeId>,
    /// The first handle of a descriptor heap, for each type that it is used as.
    pub heaps: Vec<(Object, Handle)>,
}

/// What `root` and the initialisers that have effects can name, and what they can write to.
fn reachable_globals(program: &Program, root: FunctionId) -> (Vec<GlobalId>, FxHashSet<GlobalId>) {
    let mut pending = vec![Effect::Call(root, Span::default())];
    for (id, global) in program.globals.entries() {
        let has_effects = global.effects.iter().any(|effect| !matches!(effect, Effect::NameGlobal(_)));
        if global.owner == Some(root) || (has_effects && global.storage == Storage::Static) {
            pending.push(Effect::NameGlobal(id));
        }
    }
    let mut named = FxHashSet::default();
    let mut written = FxHashSet::default();
    let mut called = FxHashSet::default();
    while let Some(effect) = pending.pop() {
        match effect {
            Effect::NameGlobal(id) if named.insert(id) => pending.extend(&program[id].effects),
            Effect::WriteGlobal(id) => {
                written.insert(id);
            }
            Effect::Call(id, span) if called.insert(id) => {
                pending.extend(&program[id].effects);
                pending.extend(program.overrides_of(id).map(|own| Effect::Call(own, span)));
            }
            _ => {}
        }
    }
    let mut named: Vec<_> = named.into_iter().collect();
    named.sort_unstable();
    (named, written)
}

impl Machine<'_> {
    /// Sets up, once for the run, the globals that `root` can reach.
    pub(in crate::interpret) fn prepare_globals(&mut self, root: FunctionId) -> Run<()> {
        let (reached, mut written) = reachable_globals(self.program, root);
        written.retain(|&id| matches!(self.program[id].storage, Storage::Uniform(_)));
        let entry = self.file.entries.iter().find(|entry| entry.function == root);
        self.globals.loose_uniforms = entry.and_then(|entry| entry.loose_uniforms);
        self.globals.copied = written;
        // Every writable resource is watched before anything reads its memory under another name.
        for &id in &reached {
            self.fixed_place(id)?;
        }
        self.globals.reached = reached;
        Ok(())
    }

    /// Gives the running batch its statics, in order, and fresh `groupshared` memory.
    pub(in crate::interpret) fn initialize_globals(&mut self) -> Run<()> {
        let program = self.program;
        let reached = self.globals.reached.clone();
        let width = self.mask.count();
        self.globals.own.clear();
        for &id in &reached {
            let variable = &program[id].variable;
            let first = match program[id].storage {
                Storage::GroupShared => {
                    self.clear_groupshared(id)?;
                    continue;
                }
                Storage::Static | Storage::StaticLocal if variable.constant.is_none() => {
                    Value::zeros(self.cells_of(variable.ty, variable.span)?, width)
                }
                Storage::Uniform(_) if self.globals.copied.contains(&id) => {
                    let place = self.global_place(id, variable.span)?;
                    self.load(&place, variable.span)?
                }
                _ => continue,
            };
            let place = self.new_variable(variable.ty, first);
            self.globals.own.insert(id, place);
            if program[id].storage == Storage::StaticLocal {
                let guard = self.new_variable(TypeId::BOOL, Value::zeros(1, width));
                self.globals.guards.insert(id, guard);
            }
        }
        for id in program.statics_in_order(&reached) {
            self.run_initializer(id)?;
        }
        Ok(())
    }

    fn run_initializer(&mut self, id: GlobalId) -> Run<()> {
        let global = &self.program[id];
        let (Some(init), Some(place)) = (global.init, self.globals.own.get(&id).cloned()) else { return Ok(()) };
        let value = self.eval(init)?;
        self.store(&place, &value, global.variable.span)
    }

    /// Initialises a static local in the active lanes that have not done so yet.
    pub(super) fn initialize_once(&mut self, id: GlobalId) -> Run<()> {
        let span = self.program[id].variable.span;
        let Some(guard) = self.globals.guards.get(&id).cloned() else { return Ok(()) };
        let done = self.load(&guard, span)?;
        let entered = self.mask.active.clone();
        self.store(&guard, &Value::uniform(&[1], entered.len()), span)?;
        self.mask.active = lanes::filter(&entered, &done.bits, false);
        if self.mask.width() > 0 {
            self.run_initializer(id)?;
        }
        self.mask.active = entered;
        Ok(())
    }

    fn clear_groupshared(&mut self, id: GlobalId) -> Run<()> {
        let variable = &self.program[id].variable;
        let Some(place) = self.fixed_place(id)? else { return Ok(()) };
        let mark = self.mark(variable.span, Cause::Variable(variable.name));
        let region = &mut self.descriptors.regions[region_of(place.base)];
        region.bytes = vec![0; region.bytes.len()];
        region.marks = [mark].repeat(region.units());
        if self.settings.checks(Check::Race) {
            region.watch(false);
        }
        Ok(())
    }

    /// The place of a global. A uniform that has been given no value is a fault.
    pub(super) fn global_place(&mut self, id: GlobalId, span: Span) -> Run<Place> {
        if let Some(place) = self.globals.own.get(&id) {
            return Ok(place.clone());
        }
        let global = &self.program[id];
        let ty = global.variable.ty;
        let fixed = self.fixed_place(id)?;
        match (global.storage, fixed) {
            (Storage::External(_), _) => Err(self.unsupported(span, "inline SPIR-V")),
            (Storage::Uniform(Some(BlockField { block, index })), fixed) if !self.is_given(id) => {
                let member = self.block_place(block, Some(id), span)?.field(&self.cells, index as usize);
                let Some(handles) = fixed else { return Ok(member) };
                // Its data is in the block, and its resources are bound apart. Each is zero in the other's cells.
                let data = self.load(&member, span)?;
                Ok(Place::temporary(data.zip(&self.load(&handles, span)?, |data, handle| data | handle), ty))
            }
            (Storage::BlockVariable, _) if !self.is_given(id) && self.cells.types.object(ty).is_none() => {
                self.block_place(id, None, span)
            }
            (_, Some(place)) => Ok(place),
            // The size of a workgroup, or a default argument, can name a static that no function does.
            (_, None) => match global.init {
                Some(init) => Ok(Place::temporary(self.eval(init)?, ty)),
                None => Ok(Place::constant(&vec![0; self.cells_of(ty, span)?], ty)),
            },
        }
    }

    fn is_given(&self, id: GlobalId) -> bool {
        self.given.iter().any(|(name, _)| *name == self.program[id].name)
    }

    /// The contents of a `cbuffer`, a `tbuffer`, `$Globals` or a push-constant struct, for the sake of `member`.
    fn block_place(&mut self, block: GlobalId, member: Option<GlobalId>, span: Span) -> Run<Place> {
        let program = self.program;
        let name = &program[block].name;
        if self.descriptors.bound_names().all(|bound| bound != name) {
            let wanted = &program[member.unwrap_or(block)].name;
            let help = format!("a test in Rust can set it by name, or bind a buffer to `{name}`");
            return Err(self.fault(Code::Unbound, span, format!("`{wanted}` has been given no value")).help(help));
        }
        let ty = match (self.cells.types.object(program[block].variable.ty), self.globals.loose_uniforms) {
            (_, Some(extended)) if program.loose_uniforms == Some(block) => extended,
            (Some(Object::Constant { element, .. }), _) => element,
            _ => program[block].variable.ty,
        };
        let handle = match self.fixed_place(block)? {
            Some(Place { root: Root::Constant(handle), .. }) => handle.get(0, 0),
            _ => 0,
        };
        self.buffer_place(&Value::uniform(&[handle], self.mask.width()), ty, false, span)
    }

    /// The place of a global, or of its handles, if that is the same throughout the run.
    fn fixed_place(&mut self, id: GlobalId) -> Run<Option<Place>> {
        if let Some(place) = self.globals.fixed.get(&id) {
            return Ok(Some(place.clone()));
        }
        let global = &self.program[id];
        let variable = &global.variable;
        let ty = variable.ty;
        let place = match (global.storage, &variable.constant) {
            (Storage::GroupShared, _) => self.new_groupshared(id)?,
            (Storage::Uniform(_) | Storage::BlockVariable | Storage::SpecConstant(_), _) if self.is_given(id) => {
                Place::constant(&self.given_cells(id)?, ty)
            }
            (Storage::Static | Storage::StaticLocal | Storage::SpecConstant(_), Some(scalars)) => {
                let kinds = self.cells.kinds(ty).into_iter();
                let cells: Vec<_> =
                    kinds.zip(&**scalars).map(|(kind, &bits)| scalar::from_constant(kind, bits)).collect();
                Place::constant(&cells, ty)
            }
            (Storage::Block | Storage::BlockVariable, _) => {
                let object = self.cells.types.object(ty).unwrap_or(Object::Constant { element: ty, texture: false });
                let annotations = &variable.annotations;
                let is_push_constant = annotations.has(Attr::PushConstant) || annotations.has(Attr::ShaderRecord);
                let declared = Declaration { is_push_constant, ..Declaration::plain(object) };
                Place::constant(&[self.add_descriptor(&global.name, declared, variable.span)?], ty)
            }
            (Storage::Uniform(_), _) if self.cells.types.contents(ty).has_objects => {
                let mut handles = Vec::with_capacity(self.cells_of(ty, variable.span)?);
                let is_coherent = variable.has(Modifiers::GLOBALLY_COHERENT);
                self.add_handles(&global.name, ty, is_coherent, variable.span, &mut handles)?;
                Place::constant(&handles, ty)
            }
            _ => return Ok(None),
        };
        self.globals.fixed.insert(id, place.clone());
        Ok(Some(place))
    }

    fn given_cells(&mut self, id: GlobalId) -> Run<Vec<u64>> {
        let global = &self.program[id];
        let span = global.variable.span;
        let Some((_, data)) = self.given.iter().rfind(|(name, _)| *name == global.name).cloned() else {
            return Ok(Vec::new());
        };
        if let Err(why) = marshal::fits(self.file, &self.cells, &data, global.variable.ty) {
            return Err(Fault::new(
                Code::TestSetup,
                span,
                format!("the value given for `{}` does not fit: {why}", global.name),
            ));
        }
        self.encode(&data, global.variable.ty, span)
    }

    fn new_groupshared(&mut self, id: GlobalId) -> Run<Place> {
        let global = &self.program[id];
        let ty = global.variable.ty;
        if self.cells.count(ty) > limits::INTERPRETED_SCALARS {
            let message = format!("this has more than {} scalars", limits::INTERPRETED_SCALARS);
            return Err(Fault::new(Code::Limit, global.variable.span, message));
        }
        let memory = Memory::buffer(vec![0; self.cells.size(ty, Form::PACKED) as usize]);
        let mut region = Region::new(global.name.clone(), memory, Scope::Group, self.descriptors.unit);
        region.marks = vec![0; region.units()];
        if matches!(self.cells.types.get(ty), Type::Array(..)) {
            region.stride = Some(self.cells.array_stride(ty, Form::PACKED) as usize);
        }
        self.descriptors.regions.push(region);
        let base = start_of(self.descriptors.regions.len() - 1);
        Ok(Place { base, ..Place::memory(Vec::new(), Form::PACKED, true, ty) })
    }

    /// Appends the cells of a uniform: a handle for each resource, under the name that reflection has for it, and zeros.
    pub(in crate::interpret) fn add_handles(
        &mut self,
        name: &str,
        ty: TypeId,
        is_coherent: bool,
        span: Span,
        handles: &mut Vec<Handle>,
    ) -> Run<()> {
        let types = self.cells.types;
        let count = self.cells.count(ty);
        match types.object(types.innermost(ty)) {
            Some(object) if object.register_class().is_some() => {
                let first =
                    self.add_descriptor(name, Declaration { is_coherent, ..Declaration::plain(object) }, span)?;
                handles.extend(first..first + count as u64);
            }
            None if types.contents(ty).has_objects && types.member_count(ty) > 0 && !types.is_interface(ty) => {
                for index in 0..types.member_count(ty) {
                    let field = types.fields(ty).get(index as usize);
                    let name = match field {
                        Some(field) if field.is_base => name.to_owned(),
                        Some(field) => format!("{name}.{}", self.file.text(field.name)),
                        None => format!("{name}[{index}]"),
                    };
                    let is_own =
                        field.is_some_and(|field| field.annotations.modifiers.has(Modifiers::GLOBALLY_COHERENT));
                    self.add_handles(&name, types.member(ty, index), is_coherent || is_own, span, handles)?;
                }
            }
            _ => handles.resize(handles.len() + count, 0),
        }
        Ok(())
    }
}
