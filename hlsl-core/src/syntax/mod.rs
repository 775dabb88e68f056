//! The parser: tokens in, an untyped tree out. It always gives a tree, with error nodes where the source is wrong.

pub mod ast;
mod attribute;
mod cursor;
mod declarator;
mod effect;
mod export;
mod expr;
mod function;
mod item;
mod path;
mod record;
mod recover;
mod register;
mod scope;
mod specifiers;
mod stmt;
mod template;
#[cfg(test)]
mod tests;

use crate::diagnostic::{Code, Reports};
use crate::preprocess::{PackMatrix, Tokens};
use crate::source::{Interner, Sources, Span, Token};
use crate::{Dialect, Options};
use ast::Ast;
use function::DeferredBody;
use path::PeekedPath;
use recover::Recovery;
use scope::Scopes;

/// Parses a translation unit. After a fatal error, the tree is empty.
pub fn parse(
    mut tokens: Tokens,
    sources: &Sources,
    options: &Options,
    names: &mut Interner,
    reports: &mut Reports,
) -> Ast {
    // Real shaders stay below these shares, so the arenas are not moved as they grow.
    let count = tokens.list.len();
    let ast = Ast {
        exprs: Vec::with_capacity(count / 2),
        stmts: Vec::with_capacity(count / 8),
        types: Vec::with_capacity(count / 6),
        ..Ast::default()
    };
    let mut parser = Parser {
        token: tokens.list[0],
        tokens: &mut tokens.list,
        at: 0,
        previous: Span::default(),
        pack_matrix: &tokens.pack_matrix,
        sources,
        options,
        scopes: Scopes::new(names, options),
        names,
        reports,
        ast,
        recovery: Recovery::default(),
        depth: 0,
        peak: 0,
        in_template_args: false,
        peeked: None,
        deferred: None,
        stage_of_constants: None,
    };
    parser.ast.items = parser.file();
    parser.ast.macro_exprs = parser.macro_exprs(&mut tokens.exported_macros);
    if parser.reports.is_full() { Ast::default() } else { parser.ast }
}

struct Parser<'a> {
    tokens: &'a mut [Token],
    at: usize,
    /// `tokens[at]`.
    token: Token,
    /// The last token that was taken.
    previous: Span,
    /// In the order of the tokens.
    pack_matrix: &'a [PackMatrix],
    sources: &'a Sources,
    options: &'a Options,
    names: &'a mut Interner,
    reports: &'a mut Reports,
    ast: Ast,
    scopes: Scopes,
    recovery: Recovery,
    /// How deep in the tree the current node is.
    depth: u32,
    /// How deep its deepest leaf is, so far.
    peak: u32,
    /// A `>` ends the expression.
    in_template_args: bool,
    peeked: Option<PeekedPath>,
    /// Inside a struct, the method bodies that wait for its end.
    deferred: Option<Vec<DeferredBody>>,
    /// The first letter of the profile in the first `register(vs, c0)` or the like.
    stage_of_constants: Option<u8>,
}

impl Parser<'_> {
    #[inline(always)]
    fn is_legacy(&self) -> bool {
        matches!(self.options.dialect, Dialect::Legacy)
    }

    /// Reports `what`, a plural, in the dialects before HLSL 2021.
    fn require_2021(&mut self, span: Span, what: &str) {
        if self.options.dialect < Dialect::Hlsl2021 && !self.has_failed() {
            let report = self.reports.error(Code::Dialect, span, format!("{what} need HLSL 2021"));
            report.help("choose the 2021 dialect (`-HV 2021`)");
        }
    }

    /// Reports `what` in every dialect but the legacy one.
    fn require_legacy(&mut self, span: Span, what: &str) {
        if !self.is_legacy() && !self.has_failed() {
            let report = self.reports.error(Code::Dialect, span, format!("only the legacy dialect allows {what}"));
            report.help("choose the legacy dialect (`-Gec`)");
        }
    }
}
