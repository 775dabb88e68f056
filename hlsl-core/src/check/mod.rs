//! Resolves names, types and overloads, and turns the syntax tree into the typed tree.
//!
//! An expression that has been reported as wrong has the error type, and nothing more is said about it.

mod constant;
mod declaration;
mod entry;
mod expression;
mod lint;
mod name;
mod overload;
mod statement;
mod template;
mod type_expr;
mod workgroup;

use self::declaration::body::Bodies;
use self::name::scope::{ScopeId, Scopes};
use self::template::Templates;
use crate::diagnostic::{Code, Report, Reports};
use crate::handle::Table;
use crate::layout::Layouts;
use crate::source::{Interner, Span, Symbol};
use crate::syntax::ast::{Ast, Item};
use crate::typed::{Effect, EntryPoint, Expr, ExprId, ExprKind, Program, Variable};
use crate::types::{BuiltinType, TypeId, Types};
use crate::{Dialect, Options};

pub struct Checker<'a> {
    ast: &'a Ast,
    options: &'a Options,
    names: &'a mut Interner,
    reports: &'a mut Reports,
    program: Program,
    scopes: Scopes,
    scope: ScopeId,
    templates: Templates<'a>,
    bodies: Bodies<'a>,
    body: Body,
    layouts: Layouts,
    /// By symbol, the built-in type of that name, once it has been looked for.
    builtin_types: Vec<Option<Option<BuiltinType>>>,
    /// `RayDesc` and `BuiltInTriangleIntersectionAttributes`, once named.
    builtin_structs: [Option<TypeId>; 2],
    numbered_types: Vec<type_expr::spirv::Numbered>,
    /// Discovery has found signs of an entry point, whether or not they made one.
    has_shown_entries: bool,
}

/// The function, or the global's initialiser, that is being checked.
#[derive(Default)]
struct Body {
    /// Tells its locals from those of a function around it. Zero outside any function.
    serial: u32,
    function: Option<crate::typed::FunctionId>,
    result: Option<TypeId>,
    receiver: Option<TypeId>,
    locals: Vec<Variable>,
    effects: Vec<Effect>,
    has_unset_variables: bool,
    breakables: Vec<statement::Breakable>,
    /// Those that have outlived their `for` loops, and may be declared again.
    loop_variables: Vec<crate::typed::LocalId>,
}

impl<'a> Checker<'a> {
    /// Checks a whole file.
    pub fn run(ast: &'a Ast, options: &'a Options, names: &'a mut Interner, reports: &'a mut Reports) -> Self {
        let program = Program {
            types: Types::new(),
            exprs: Table::with_capacity(ast.exprs.len() * 5 / 4),
            globals: Table::with_capacity(ast.items.len()),
            functions: Table::with_capacity(ast.items.iter().filter(|item| matches!(item, Item::Function(_))).count()),
            overrides: Vec::new(),
            type_attributes: Vec::new(),
            loose_uniforms: None,
        };
        let names_count = names.len();
        let mut checker = Self {
            ast,
            options,
            names,
            reports,
            program,
            scopes: Scopes::new(names_count),
            scope: ScopeId::GLOBAL,
            templates: Templates::default(),
            bodies: Bodies::default(),
            body: Body::default(),
            layouts: Layouts::default(),
            builtin_types: Vec::new(),
            builtin_structs: [None; 2],
            numbered_types: Vec::new(),
            has_shown_entries: false,
        };
        checker.declare_vulkan_namespace();
        checker.items(&ast.items);
        checker.check_wanted_bodies();
        checker
    }

    /// Applies the rules that depend on the entry points. In a library, exported functions count as reached too.
    pub fn finish(mut self, entries: &[EntryPoint], is_library: bool) -> Program {
        self.check_wanted_bodies();
        if !self.is_legacy() {
            self.check_push_constants();
            entries.iter().for_each(|entry| self.check_workgroup(entry));
        }
        self.check_reach(entries, is_library);
        self.check_spirv_types();
        if !self.reports.has_errors() {
            self.spread_references();
            self.lint(entries);
        }
        self.program
    }

    #[inline]
    fn types(&self) -> &Types {
        &self.program.types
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

    fn is_2021(&self) -> bool {
        self.options.dialect >= Dialect::Hlsl2021
    }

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

    fn fail_type(&mut self, span: Span, message: impl Into<String>) -> TypeId {
        self.reports.error(Code::InvalidType, span, message);
        TypeId::ERROR
    }

    /// Reports a construct that only another dialect has.
    fn wrong_dialect(&mut self, span: Span, message: impl Into<String>, dialect: Dialect) -> &mut Report {
        let (name, flag) = match dialect {
            Dialect::Legacy => ("legacy", "-Gec"),
            Dialect::Hlsl2018 => ("2018", "-HV 2018"),
            _ => ("2021", "-HV 2021"),
        };
        let help = format!("the {name} dialect accepts this: set `dialect = \"{name}\"`, or pass `{flag}` to hlslc");
        self.error(Code::Dialect, span, message).help(help)
    }

    fn in_scope<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = work(self);
        self.scope = outer;
        result
    }
}
