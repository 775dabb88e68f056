//! Functions' bodies, and when each is checked: at once, after its struct, or when a call asks for it.

use rustc_hash::FxHashMap;

use crate::check::Checker;
use crate::check::declaration::static_member::StaticMember;
use crate::check::name::scope::{Entity, Kind, ScopeId};
use crate::check::statement::{Breakable, flow};
use crate::check::template::Trace;
use crate::diagnostic::Warning;
use crate::handle::Table;
use crate::source::Span;
use crate::syntax::ast::{self, Name, StmtId};
use crate::typed::{Effect, FunctionId, LocalId, Stmt, Variable};
use crate::types::TypeId;

/// The function's body, or the initialiser outside any function, that is being checked.
#[derive(Clone, Default)]
pub struct Body {
    pub function: Option<FunctionId>,
    pub locals: Table<LocalId, Variable>,
    pub effects: Vec<Effect>,
    /// It has a local without an initialiser.
    pub has_unset_variables: bool,
    /// The loops and `switch`es around the current statement.
    pub breakables: Vec<Breakable>,
    /// The locals that have outlived their `for` loops, and may be declared again.
    pub loop_variables: Vec<LocalId>,
    /// The argument of an `assert` is being checked. Its comparisons are not folded, so that a failure can show both sides.
    pub is_asserting: bool,
}

/// The bodies that are not checked where they stand.
#[derive(Clone, Default)]
pub struct PendingBodies<'a> {
    /// How many struct definitions are unfinished.
    pub open_structs: u32,
    /// Methods that wait for those.
    methods: Vec<Pending<'a>>,
    /// Bodies that come from templates, which are checked only if something calls them.
    lazy: FxHashMap<FunctionId, Pending<'a>>,
    pub wanted: Vec<Wanted>,
    /// The `static` members that have no initialiser in their class.
    pub static_members: Vec<StaticMember>,
}

#[derive(Clone)]
struct Pending<'a> {
    function: FunctionId,
    syntax: &'a ast::Function,
    block: StmtId,
    /// The scope around the body.
    scope: ScopeId,
}

/// A function that was called before its body was checked.
#[derive(Clone)]
pub struct Wanted {
    function: FunctionId,
    /// The instantiations that led to the call.
    trace: Trace,
}

impl<'a> Checker<'a> {
    /// Checks the body of `syntax`, if it has one, now or when its time comes.
    pub fn schedule_body(&mut self, function: FunctionId, syntax: &'a ast::Function, scope: ScopeId) {
        let Some(block) = syntax.body else { return };
        let pending = Pending { function, syntax, block, scope };
        if self.scopes.is_in_template(scope) {
            self.pending.lazy.insert(function, pending);
        } else if self.pending.open_structs > 0 {
            self.pending.methods.push(pending);
        } else {
            self.pending.lazy.remove(&function);
            self.check_body(&pending);
        }
    }

    /// Drops the body that a function has from its template, for an explicit specialisation to take its place.
    pub fn forget_body(&mut self, function: FunctionId) {
        if self.pending.lazy.remove(&function).is_some() {
            self.declarations[function].is_defined = false;
        }
    }

    /// Checks the methods that have waited for their structs, if no struct is unfinished.
    pub fn check_methods(&mut self) {
        if self.pending.open_structs == 0 {
            for pending in std::mem::take(&mut self.pending.methods) {
                self.check_body(&pending);
            }
        }
    }

    /// Records that the call at `span` needs a function's body.
    pub fn want_body(&mut self, function: FunctionId, span: Span) {
        if self.program[function].body.is_none() {
            let trace = self.templates.trace.through(span, self.program[function].name);
            self.pending.wanted.push(Wanted { function, trace });
        }
    }

    /// Checks the bodies from templates that calls have asked for, and those that these ask for.
    pub fn check_wanted_bodies(&mut self) {
        let mut members_seen = 0;
        loop {
            self.check_called_bodies();
            // A static member's definition may come after its uses, and its initialiser may call more.
            let Some(member) = self.pending.static_members.get(members_seen) else { return };
            self.define_members_around(member.home);
            members_seen += 1;
        }
    }

    fn check_called_bodies(&mut self) {
        while let Some(Wanted { function, trace }) = self.pending.wanted.pop() {
            self.define_members_around(self.declarations[function].home);
            if let Some(pending) = self.pending.lazy.remove(&function)
                && !self.reports.is_full()
            {
                self.instantiating(trace, |checker| checker.check_body(&pending));
            }
        }
    }

    /// The function that the current statement is in.
    pub fn current_function(&self) -> FunctionId {
        self.body.function.expect("statements are checked only in a function's body")
    }

    /// Runs `work` on an initialiser that belongs to no function. Returns its result, and what evaluating it may do.
    pub fn outside_functions<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<Effect>) {
        let outer = std::mem::take(&mut self.body);
        let result = work(self);
        let body = std::mem::replace(&mut self.body, outer);
        (result, body.effects)
    }

    fn check_body(&mut self, pending: &Pending<'a>) {
        let id = pending.function;
        self.complete_signature(id, pending.syntax.name.span);
        let statement_count = match &self.ast[pending.block].kind {
            ast::StmtKind::Block(statements) => statements.len(),
            _ => 0,
        };
        let arguments = &self.program[id].locals;
        let mut locals = Vec::with_capacity(arguments.len() + statement_count.min(16));
        locals.extend_from_slice(arguments);
        let body = Body { function: Some(id), locals: locals.into(), ..Body::default() };

        let outer = std::mem::replace(&mut self.body, body);
        let errors = self.reports.error_count();
        let scope = self.scopes.add(Kind::Block, pending.scope, "");
        let mut statements = Vec::with_capacity(statement_count);
        self.in_scope(scope, |checker| {
            checker.declare_parameters(id);
            checker.statements_of(pending.block, &mut statements);
        });
        let body = std::mem::replace(&mut self.body, outer);

        let result = self.program[id].result;
        let has_result =
            result != TypeId::VOID && !result.is_error() && self.require_complete(result, self.program[id].span);
        if has_result && self.reports.error_count() == errors && flow::completes(&self.program, &statements) {
            self.missing_return(pending, &statements);
        }
        let function = &mut self.program[id];
        function.has_unset_variables |= body.has_unset_variables;
        function.returns_early = flow::place_returns(&mut statements);
        function.locals = body.locals.into_vec();
        function.effects = body.effects;
        function.body = Some(statements);
    }

    fn declare_parameters(&mut self, function: FunctionId) {
        let this_count = usize::from(self.program[function].receiver.is_some());
        for local in self.body.locals.handles().skip(this_count) {
            let Variable { name: symbol, span, ty, .. } = self.body.locals[local];
            self.require_complete(ty, span);
            self.declare(Name { symbol, span }, Entity::Local(function, local));
        }
    }

    fn missing_return(&mut self, pending: &Pending, statements: &[Stmt]) {
        if self.is_legacy() && flow::count_returns(statements) > 0 {
            return;
        }
        let name = pending.syntax.name;
        let message = format!("`{}` can reach its end without returning a value", self.text(name.symbol));
        let end = self.ast[pending.block].span.end;
        let closing_brace = Span { start: end - 1, end, origin: 0 };
        self.reports
            .warning(Warning::MissingReturn, closing_brace, message)
            .label(name.span, "it is declared with a result");
    }
}
