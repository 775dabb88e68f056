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

use std::sync::Arc;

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
    let range = Range { after: None, end: None };
    parse_range(&mut tokens, range, &mut BuiltinNames::default(), sources, options, names, reports).ast
}

/// Which of a translation unit's items to parse.
pub struct Range<'e> {
    /// What came of parsing the items before them without an error.
    pub after: Option<Earlier<'e>>,
    /// The index of the token after them, unless they are the last.
    pub end: Option<usize>,
}

/// The items before a [`Range`].
pub struct Earlier<'e> {
    pub state: &'e ParserState,
    pub ast: &'e Arc<Ast>,
}

/// Which names are built in, as far as one interner's have been looked at under one set of options.
pub struct BuiltinNames(Scopes);

impl Default for BuiltinNames {
    fn default() -> Self {
        Self(Scopes::new())
    }
}

/// What the parser remembers between two items of a file that has had no error.
pub struct ParserState {
    /// The index of the next item's first token.
    pub next_token: usize,
    scopes: Scopes,
    stage_of_constants: Option<u8>,
}

/// The result of [`parse_range`].
pub struct Parsed {
    pub ast: Ast,
    pub state: ParserState,
    /// The index of the token after each item that is in no other.
    pub item_ends: Vec<usize>,
}

/// Parses some of the items of a translation unit.
pub fn parse_range(
    tokens: &mut Tokens,
    range: Range,
    BuiltinNames(pristine): &mut BuiltinNames,
    sources: &Sources,
    options: &Options,
    names: &mut Interner,
    reports: &mut Reports,
) -> Parsed {
    let (start, mut ast, mut scopes) = match range.after {
        Some(Earlier { state, ast }) => (state.next_token, Ast::after(ast), state.scopes.clone()),
        None => (0, Ast::default(), Scopes::new()),
    };
    pristine.learn(names, options);
    scopes.learn_from(pristine);
    // Real shaders stay below these shares, so the arenas are not moved as they grow.
    let count = range.end.unwrap_or(tokens.list.len()) - start;
    ast.exprs.reserve(count / 2);
    ast.stmts.reserve(count / 8);
    ast.types.reserve(count / 6);
    let mut parser = Parser {
        token: tokens.list[start],
        previous: if start == 0 { Span::default() } else { tokens.list[start - 1].span },
        tokens: &mut tokens.list,
        at: start,
        pack_matrix: &tokens.pack_matrix,
        sources,
        options,
        scopes,
        names,
        reports,
        ast,
        recovery: Recovery::default(),
        depth: 0,
        peak: 0,
        in_template_args: false,
        peeked: None,
        deferred: None,
        stage_of_constants: range.after.and_then(|earlier| earlier.state.stage_of_constants),
    };
    let item_ends = parser.file(range.end.unwrap_or(usize::MAX));
    let next_token = parser.at;
    if range.end.is_none() {
        parser.ast.macro_exprs = parser.macro_exprs(&mut tokens.exported_macros);
    } else {
        parser.scopes.share();
    }
    let ast = if parser.reports.is_full() { Ast::default() } else { parser.ast };
    let state = ParserState { next_token, scopes: parser.scopes, stage_of_constants: parser.stage_of_constants };
    Parsed { ast, state, item_ends }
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
