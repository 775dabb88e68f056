//! Records, for a debugger, which function and block each instruction comes from, and what each variable holds.
//!
//! A variable is an SSA value that assignments, calls, branches and loops all replace. So nothing follows those: after
//! each statement, the variables in scope are compared with what the debugger was last told of them.

mod types;
mod values;

use rustc_hash::FxHashMap;

use self::values::Watch;
use super::Lowerer;
use super::place::Place;
use crate::collect::CollectVec;
use crate::handle::Handle;
use crate::ir::symbols::{self, Call, CallRef, Context, Entry, Scope, ScopeKind, ScopeRef, Stretch, Symbols};
use crate::ir::symbols::{TypeRef, VariableKind, VariableRef};
use crate::ir::{Id, Module, Requirement};
use crate::source::Span;
use crate::typed::{FunctionId, LocalId, Stmt, Variable};
use crate::types::{Scalar, TypeId};

const EXTENSION: &str = "SPV_KHR_non_semantic_info";

/// The symbols so far, and where in the source lowering is.
#[derive(Default)]
pub struct Recorder {
    symbols: Symbols,
    types: types::Described,
    functions: FxHashMap<FunctionId, ScopeRef>,
    /// By the address of the first statement.
    blocks: FxHashMap<usize, ScopeRef>,
    locals: FxHashMap<(FunctionId, LocalId), VariableRef>,
    /// `None` if nothing is being recorded.
    context: Option<Context>,
    /// The variables that can change, in all open scopes, the innermost last.
    watches: Vec<Watch>,
    /// Those before this position belong to callers.
    first_own_watch: usize,
}

/// What to go back to when a function or a block ends.
#[derive(Clone, Copy)]
pub struct Enclosing {
    context: Context,
    watch_count: usize,
    first_own_watch: usize,
}

impl Recorder {
    /// Gives the module its symbols, if any have been recorded.
    pub fn finish(self, module: &mut Module, spirv_minor: u8) {
        if self.symbols.entries.is_empty() {
            return;
        }
        if spirv_minor < 6 {
            module.requirements.push((Id::NONE, Requirement::Extension(EXTENSION.to_owned())));
        }
        module.symbols = Some(self.symbols);
    }

    fn enclosing(&self) -> Option<Enclosing> {
        Some(Enclosing {
            context: self.context?,
            watch_count: self.watches.len(),
            first_own_watch: self.first_own_watch,
        })
    }
}

impl Lowerer<'_> {
    /// Starts to record the entry point whose `OpFunction` has just been built, if the options ask for that.
    pub(super) fn record_entry(&mut self, function: Id) {
        let is_allowed = self.spirv_minor() >= 6 || self.allows(EXTENSION);
        if !self.options.debug_parts().symbols || !is_allowed {
            return;
        }
        let scope = self.function_scope(self.shader.signature.entry.function);
        let symbols = &mut self.recorder.symbols;
        symbols.void = self.ir.void();
        symbols.uint = self.ir.numeric(Scalar::U32, 1);
        symbols.entries.push(Entry { function, scope });
        self.set_context(Context { scope, call: None });
    }

    /// Records the `groupshared` variables of the entry point that has just been lowered.
    pub(super) fn record_shared_variables(&mut self) {
        if self.recorder.context.is_none() {
            return;
        }
        for shared in self.shader.shared.clone() {
            let global = &self.program[shared.global];
            self.describe_variable(&global.name, &global.variable, VariableKind::Global { memory: shared.variable });
        }
    }

    /// Records the call, at `span`, whose frame has just been pushed.
    pub(super) fn record_call(&mut self, span: Span) -> Option<Enclosing> {
        let enclosing = self.recorder.enclosing()?;
        let id = self.frame().id;
        let function = &self.program[id];
        let is_entry = self.frames.len() == 1 && id == self.shader.signature.entry.function;
        let call: Option<CallRef> = if is_entry {
            None
        } else {
            Some(self.recorder.symbols.calls.push(Call { span, caller: enclosing.context }))
        };
        let scope = self.function_scope(id);
        self.set_context(Context { scope, call });
        self.recorder.first_own_watch = enclosing.watch_count;
        self.ir.span = function.span;
        for index in 0..function.arguments().len() {
            self.watch_local(LocalId::from_index(index), VariableKind::Parameter { scope, position: index as u32 + 1 });
        }
        if is_entry {
            self.watch_statics(scope);
        }
        Some(enclosing)
    }

    /// Records the start of a list of statements. One that declares variables is a scope.
    #[inline(always)]
    pub(super) fn record_block(&mut self, statements: &[Stmt]) -> Option<Enclosing> {
        if self.recorder.context.is_some() { self.enter_block(statements) } else { None }
    }

    fn enter_block(&mut self, statements: &[Stmt]) -> Option<Enclosing> {
        let enclosing = self.recorder.enclosing()?;
        let span = statements.iter().find_map(|statement| self.span_of_statement(statement)).unwrap_or(self.ir.span);
        if statements.iter().any(|statement| matches!(statement, Stmt::Declare(..))) {
            let Recorder { blocks, symbols, .. } = &mut self.recorder;
            let block = Scope { kind: ScopeKind::Block { parent: enclosing.context.scope }, span };
            let scope = *blocks.entry(statements.as_ptr().addr()).or_insert_with(|| symbols.scopes.push(block));
            self.set_context(Context { scope, ..enclosing.context });
        }
        self.ir.span = span;
        self.record_changes();
        Some(enclosing)
    }

    /// Gives what is built next the line of `statement`, until one of its expressions says otherwise.
    pub(super) fn record_statement_start(&mut self, statement: &Stmt) {
        if let Some(span) = self.span_of_statement(statement) {
            self.ir.span = span;
        }
    }

    /// Records what a statement has done to variables.
    pub(super) fn record_statement_end(&mut self, statement: &Stmt) {
        if let (&Stmt::Declare(local, _), Some(Context { scope, .. })) = (statement, self.recorder.context) {
            self.watch_local(local, VariableKind::Local { scope });
        }
        self.record_changes();
    }

    /// Ends what [`Self::record_call`] or [`Self::record_block`] has started.
    pub(super) fn record_end(&mut self, enclosing: Enclosing) {
        self.recorder.watches.truncate(enclosing.watch_count);
        self.recorder.first_own_watch = enclosing.first_own_watch;
        self.set_context(enclosing.context);
    }

    fn set_context(&mut self, context: Context) {
        if self.recorder.context != Some(context) {
            self.recorder.context = Some(context);
            self.recorder.symbols.stretches.push(Stretch { after: Id::from_index(self.ir.len() - 1), context });
        }
    }

    fn span_of_statement(&self, statement: &Stmt) -> Option<Span> {
        let expr = match *statement {
            Stmt::Declare(local, _) => return Some(self.frame().variable(local).span),
            Stmt::Loop(ref looped) => return Some(looped.span),
            Stmt::Discard(span) => return Some(span),
            Stmt::Expr(expr) | Stmt::If { condition: expr, .. } => expr,
            Stmt::Switch(ref switch) => switch.selector,
            Stmt::Return { value, .. } => value?,
            Stmt::InitializeStatic(_) | Stmt::Break | Stmt::Continue => return None,
        };
        Some(self.program[expr].span)
    }

    fn function_scope(&mut self, id: FunctionId) -> ScopeRef {
        if let Some(&known) = self.recorder.functions.get(&id) {
            return known;
        }
        let function = &self.program[id];
        let mut name = self.input.text(function.name).to_owned();
        if let Some(receiver) = function.receiver {
            name = format!("{}::{name}", self.types.name(receiver));
        }
        let result = self.describe_type(function.result);
        let params = function.arguments().iter().filter_map(|param| self.describe_type(param.ty)).collect_vec();
        let kind = ScopeKind::Function { name, result, params };
        let scope = self.recorder.symbols.scopes.push(Scope { kind, span: function.span });
        self.recorder.functions.insert(id, scope);
        scope
    }

    /// `None` if the type has no data to show.
    fn describe_type(&mut self, ty: TypeId) -> Option<TypeRef> {
        if ty == TypeId::VOID || !self.types.contents(ty).has_data {
            return None;
        }
        Some(self.recorder.types.of(self.input, &mut self.recorder.symbols, ty))
    }

    fn describe_variable(&mut self, name: &str, variable: &Variable, kind: VariableKind) -> Option<VariableRef> {
        let ty = self.describe_type(variable.ty)?;
        let described = symbols::Variable { name: name.to_owned(), span: variable.span, ty, kind };
        Some(self.recorder.symbols.variables.push(described))
    }

    fn watch_local(&mut self, local: LocalId, kind: VariableKind) {
        let key = (self.frame().id, local);
        let variable = self.frame().variable(local);
        let known = self.recorder.locals.get(&key).copied();
        let name = self.input.text(variable.name);
        let Some(described) = known.or_else(|| self.describe_variable(name, variable, kind)) else { return };
        self.recorder.locals.insert(key, described);
        let place = self.local_place(local);
        self.watch(described, place, variable.ty);
    }

    /// A static has no memory that a global's description could name, so it is shown as a local of the entry point.
    fn watch_statics(&mut self, scope: ScopeRef) {
        for (id, global) in self.program.globals.entries() {
            if let Some(slot) = self.globals.slot_of(id)
                && let Some(described) =
                    self.describe_variable(&global.name, &global.variable, VariableKind::Local { scope })
            {
                self.watch(described, Place::Slot(slot, Vec::new()), global.variable.ty);
            }
        }
    }
}
