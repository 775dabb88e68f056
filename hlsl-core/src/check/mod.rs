//! Resolves names, types and overloads, and turns the syntax tree into the typed tree.
//!
//! [`Checker`] walks the syntax tree. The rules that it applies on the way (conversions, constants, the ranking of
//! overloads, deduction) are types of their own, which borrow only what they read.
//!
//! An expression that has been reported as wrong has the error type, and nothing more is said about it.

mod constant;
mod conversion;
mod declaration;
mod dialect;
mod entry;
mod export;
mod expression;
mod lint;
mod lvalue;
mod name;
#[cfg(feature = "analysis")]
pub mod notes;
mod overload;
mod resume;
mod statement;
mod template;
mod type_expr;

use rustc_hash::FxHashMap;

use self::constant::Evaluator;
use self::conversion::Conversions;
use self::declaration::body::{Body, PendingBodies};
use self::declaration::function::FunctionDeclaration;
use self::declaration::global_rules::check_push_constants;
use self::dialect::wrong_dialect;
use self::entry::{reach, workgroup};
use self::expression::access::ForwardedParameters;
use self::lvalue::Lvalues;
use self::name::builtin::BuiltinNames;
use self::name::scope::{ScopeId, Scopes};
use self::overload::rank::Ranking;
use self::template::Templates;
use self::template::deduce::Deducer;
use self::type_expr::builtin_struct::BuiltinStructs;
use self::type_expr::spirv::NumberedTypes;
use crate::diagnostic::{Code, Report, Reports};
use crate::handle::Table;
use crate::layout::Layouts;
use crate::source::{Interner, Span, Symbol};
use crate::syntax::ast::Ast;
use crate::typed::{Effect, EntryPoint, Expr, ExprId, ExprKind, FunctionId, Program};
use crate::types::{TypeId, Types};
use crate::{Dialect, Options};

/// An error that is in the reports already.
pub struct Reported;

/// The state of the walk over one file.
pub struct Checker<'a> {
    ast: &'a Ast,
    options: &'a Options,
    names: &'a mut Interner,
    reports: &'a mut Reports,
    program: Program,
    scopes: Scopes,
    /// The scope of the code that is being checked.
    scope: ScopeId,
    body: Body,
    templates: Templates<'a>,
    declarations: Table<FunctionId, FunctionDeclaration<'a>>,
    pending: PendingBodies<'a>,
    /// What evaluating each default argument may do. That counts for the function whose call leaves it out.
    default_effects: FxHashMap<ExprId, Vec<Effect>>,
    forwarded: ForwardedParameters,
    layouts: Layouts,
    builtin_names: BuiltinNames,
    builtin_structs: BuiltinStructs,
    numbered_types: NumberedTypes,
    /// Discovery has found signs of an entry point, whether or not they made one.
    has_shown_entries: bool,
}

impl<'a> Checker<'a> {
    /// Checks a whole file.
    pub fn run(ast: &'a Ast, options: &'a Options, names: &'a mut Interner, reports: &'a mut Reports) -> Self {
        let mut checker = Self::new(ast, options, names, reports);
        checker.check_to_end();
        checker
    }

    /// Checks the items of its tree, which are the file's last, and then the bodies that have waited.
    pub fn check_to_end(&mut self) {
        self.items(&self.ast.items);
        self.check_wanted_bodies();
    }

    /// A checker that has seen nothing of `ast` yet.
    pub fn new(ast: &'a Ast, options: &'a Options, names: &'a mut Interner, reports: &'a mut Reports) -> Self {
        let mut program = Program::new();
        program.reserve_for(ast);
        let scopes = Scopes::new(names);
        Self {
            ast,
            options,
            names,
            reports,
            program,
            scopes,
            scope: ScopeId::GLOBAL,
            body: Body::default(),
            templates: Templates::default(),
            declarations: Table::with_capacity(ast.items.len()),
            pending: PendingBodies::default(),
            default_effects: FxHashMap::default(),
            forwarded: ForwardedParameters::default(),
            layouts: Layouts::default(),
            builtin_names: BuiltinNames::default(),
            builtin_structs: BuiltinStructs::default(),
            numbered_types: NumberedTypes::default(),
            has_shown_entries: false,
        }
    }

    /// Applies the rules that depend on the entry points. In a library, exported functions count as reached too.
    pub fn finish(mut self, entries: &[EntryPoint], is_library: bool) -> Program {
        self.check_wanted_bodies();
        if !self.is_legacy() {
            self.search(check_push_constants);
            self.require_member_values(entries);
            for entry in entries.iter().filter(|entry| !entry.is_export) {
                workgroup::check(&self.program, self.names, entry, self.reports);
            }
        }
        let exports = if is_library { self.search(|discovery, _| discovery.exports()) } else { Vec::new() };
        reach::check(&self.program, self.names, self.options.dialect, entries, &exports, self.reports);
        self.numbered_types.report_undefined(self.reports);
        if !self.reports.has_errors() {
            self.forwarded.propagate_references(&mut self.program);
            lint::run(&self.program, self.names, entries, self.reports);
        }
        if !self.reports.has_errors() {
            self.program.macro_constants = self.macro_constants();
        }
        self.program
    }

    #[inline]
    fn types(&self) -> &Types {
        &self.program.types
    }

    #[inline(always)]
    fn conversions(&self) -> Conversions<'_> {
        Conversions { types: &self.program.types, dialect: self.options.dialect }
    }

    #[inline(always)]
    fn lvalues(&self) -> Lvalues<'_> {
        Lvalues {
            program: &self.program,
            locals: &self.body.locals,
            dialect: self.options.dialect,
            ignores_const: false,
        }
    }

    #[inline(always)]
    fn ranking(&self) -> Ranking<'_> {
        Ranking { program: &self.program, locals: &self.body.locals, dialect: self.options.dialect }
    }

    fn deducer(&self) -> Deducer<'_, 'a> {
        Deducer {
            ast: self.ast,
            types: self.types(),
            names: self.names,
            scopes: &self.scopes,
            templates: &self.templates,
        }
    }

    /// The scalars of an expression, if it is constant.
    fn evaluate(&self, expr: ExprId) -> Option<Vec<u64>> {
        Evaluator::new(&self.program, &self.body.locals).value(expr)
    }

    fn text(&self, symbol: Symbol) -> &str {
        self.names.text(symbol)
    }

    #[cold]
    fn type_name(&self, ty: TypeId) -> String {
        self.program.types.name(ty)
    }

    #[inline]
    fn is_legacy(&self) -> bool {
        self.options.dialect == Dialect::Legacy
    }

    /// Whether the dialect is HLSL 2021 or a later one.
    fn is_2021(&self) -> bool {
        self.options.dialect >= Dialect::Hlsl2021
    }

    /// Adds an expression to the typed tree.
    #[inline]
    fn add(&mut self, kind: ExprKind, ty: TypeId, span: Span) -> ExprId {
        self.program.exprs.push(Expr { kind, ty, span })
    }

    #[inline]
    fn type_of(&self, expr: ExprId) -> TypeId {
        self.program.exprs[expr].ty
    }

    #[inline]
    fn span_of(&self, expr: ExprId) -> Span {
        self.program.exprs[expr].span
    }

    #[cold]
    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Report {
        self.reports.error(code, span, message)
    }

    /// An expression in place of one that has been reported.
    #[cold]
    fn poison(&mut self, span: Span) -> ExprId {
        self.add(ExprKind::Error, TypeId::ERROR, span)
    }

    /// Reports an error, and gives an expression in place of the wrong one.
    fn fail(&mut self, code: Code, span: Span, message: impl Into<String>) -> ExprId {
        self.reports.error(code, span, message);
        self.poison(span)
    }

    /// The same, with what to do about it if that is known.
    fn fail_with_help(&mut self, code: Code, span: Span, message: String, help: Option<String>) -> ExprId {
        let report = self.reports.error(code, span, message);
        if let Some(help) = help {
            report.help(help);
        }
        self.poison(span)
    }

    /// Reports an error, and gives a type in place of the wrong one.
    fn fail_type(&mut self, span: Span, message: impl Into<String>) -> TypeId {
        self.reports.error(Code::InvalidType, span, message);
        TypeId::ERROR
    }

    /// Reports a construct that only the legacy dialect has, unless that is the dialect.
    fn needs_legacy(&mut self, span: Span, message: &str) {
        if !self.is_legacy() {
            wrong_dialect(self.reports, span, message, Dialect::Legacy);
        }
    }

    /// Runs `work` with `scope` as the current scope.
    fn in_scope<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = work(self);
        self.scope = outer;
        result
    }
}
