//! Functions' bodies, and when each is checked: at once, after its struct, or when a call asks for it.

use rustc_hash::FxHashMap;

use crate::check::name::scope::{Entity, Kind, ScopeId};
use crate::check::statement::flow;
use crate::check::template::Trace;
use crate::check::{Body, Checker};
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::{self, Name};
use crate::typed::{Effect, ExprId, Function, FunctionId, LocalId, Variable};
use crate::types::TypeId;

#[derive(Default)]
pub struct Bodies<'a> {
    /// How many struct definitions are unfinished.
    pub open_structs: u32,
    /// Methods that wait for those.
    methods: Vec<Pending<'a>>,
    /// Bodies that come from templates, which are checked only if something calls them.
    lazy: FxHashMap<FunctionId, Pending<'a>>,
    /// Functions that were called before their bodies were checked, with the instantiations that led there.
    pub wanted: Vec<(FunctionId, Trace)>,
    /// Each function's definition, or else its declaration.
    pub syntax: Vec<&'a ast::Function>,
    /// The scope that each function is a member of, and its first declaration.
    homes: Vec<(ScopeId, Span)>,
    /// The type of each function's first parameter, or `void`. It tells most overloads apart.
    first_parameters: Vec<TypeId>,
    /// Whether each function has been given a body.
    pub defined: Vec<bool>,
    /// What evaluating each default argument may do. That counts for the function whose call leaves it out.
    pub default_effects: FxHashMap<ExprId, Vec<Effect>>,
    /// Each `inout` parameter that is passed on, and the parameter that takes it.
    pub forwarded: Vec<[(FunctionId, usize); 2]>,
    serial: u32,
}

impl Bodies<'_> {
    pub fn home(&self, function: FunctionId) -> ScopeId {
        self.homes[function.0 as usize].0
    }

    pub fn first_declared(&self, function: FunctionId) -> Span {
        self.homes[function.0 as usize].1
    }

    #[inline]
    pub fn first_parameter(&self, function: FunctionId) -> TypeId {
        self.first_parameters.as_slice()[function.0 as usize]
    }
}

pub fn first_parameter(function: &Function) -> TypeId {
    function.params().first().map_or(TypeId::VOID, |param| param.ty)
}

struct Pending<'a> {
    function: FunctionId,
    syntax: &'a ast::Function,
    scope: ScopeId,
}

impl<'a> Checker<'a> {
    pub fn add_function(&mut self, function: Function, syntax: &'a ast::Function, home: ScopeId) -> FunctionId {
        self.bodies.first_parameters.push(first_parameter(&function));
        self.bodies.homes.push((home, syntax.name.span));
        self.bodies.defined.push(syntax.body.is_some());
        self.bodies.syntax.push(syntax);
        self.program.functions.push(function)
    }

    pub fn is_in_template(&self, scope: ScopeId) -> bool {
        self.scopes.chain(scope).any(|scope| self.scopes.kind(scope) == Kind::Arguments)
    }

    pub fn schedule_body(&mut self, function: FunctionId, syntax: &'a ast::Function, scope: ScopeId) {
        if syntax.body.is_none() {
            return;
        }
        let pending = Pending { function, syntax, scope };
        if self.is_in_template(scope) {
            self.bodies.lazy.insert(function, pending);
        } else if self.bodies.open_structs > 0 {
            self.bodies.methods.push(pending);
        } else {
            self.bodies.lazy.remove(&function);
            self.check_body(&pending);
        }
    }

    /// Makes room for an explicit specialisation.
    pub fn forget_body(&mut self, function: FunctionId) {
        if self.bodies.lazy.remove(&function).is_some() {
            self.bodies.defined[function.0 as usize] = false;
        }
    }

    pub fn check_methods(&mut self) {
        if self.bodies.open_structs == 0 {
            for pending in std::mem::take(&mut self.bodies.methods) {
                self.check_body(&pending);
            }
        }
    }

    pub fn want_body(&mut self, function: FunctionId, span: Span) {
        if self.program[function].body.is_none() {
            let name = self.program[function].name;
            self.bodies.wanted.push((function, self.templates.trace.through(span, name)));
        }
    }

    /// Checks the bodies from templates that calls have asked for, and those that these ask for.
    pub fn check_wanted_bodies(&mut self) {
        while let Some((function, trace)) = self.bodies.wanted.pop() {
            if let Kind::Members(class) = self.scopes.kind(self.bodies.home(function)) {
                self.define_members_out_of_line(class);
            }
            if let Some(pending) = self.bodies.lazy.remove(&function).filter(|_| !self.reports.is_full()) {
                self.instantiating(trace, |checker| checker.check_body(&pending));
            }
        }
    }

    fn check_body(&mut self, pending: &Pending<'a>) {
        let Some(block) = pending.syntax.body else { return };
        self.complete_signature(pending.function, true, pending.syntax.name.span);
        let function = &self.program[pending.function];
        let (result, receiver, span) = (function.result, function.receiver, function.span);
        self.bodies.serial += 1;
        let serial = self.bodies.serial;
        let count = if let ast::StmtKind::Block(statements) = &self.ast[block].kind { statements.len() } else { 0 };
        let mut locals = Vec::with_capacity(function.locals.len() + count.min(16));
        locals.extend_from_slice(&function.locals);
        let body = Body {
            serial,
            function: Some(pending.function),
            result: Some(result),
            receiver,
            locals,
            ..Body::default()
        };
        let outer = std::mem::replace(&mut self.body, body);
        let (scope, errors) = (self.scopes.add(Kind::Block, pending.scope, ""), self.reports.error_count());
        let mut statements = Vec::with_capacity(count);
        self.in_scope(scope, |checker| {
            for index in usize::from(receiver.is_some())..checker.body.locals.len() {
                let Variable { name: symbol, span, ty, .. } = checker.body.locals[index];
                checker.require_complete(ty, span);
                checker.declare(Name { symbol, span }, Entity::Local(serial, LocalId(index as u32)));
            }
            checker.statements_of(block, &mut statements);
        });
        let body = std::mem::replace(&mut self.body, outer);
        let has_result = result != TypeId::VOID && !result.is_error() && self.require_complete(result, span);
        if has_result && self.reports.error_count() == errors && flow::completes(&self.program, &statements) {
            self.missing_return(pending, &statements);
        }
        let function = &mut self.program[pending.function];
        function.has_unset_variables |= body.has_unset_variables;
        function.returns_early = flow::place_returns(&mut statements);
        (function.locals, function.effects, function.body) = (body.locals, body.effects, Some(statements));
    }

    fn missing_return(&mut self, pending: &Pending, statements: &[crate::typed::Stmt]) {
        let (Some(block), name) = (pending.syntax.body, pending.syntax.name) else { return };
        if self.is_legacy() && flow::count_returns(statements) > 0 {
            return;
        }
        let message = format!("`{}` can reach its end without returning a value", self.text(name.symbol));
        let after = self.ast.stmts[block.0 as usize].span.end;
        let end = Span { start: after - 1, end: after, origin: 0 };
        self.error(Code::MissingReturn, end, message).label(name.span, "it is declared with a result");
    }
}
