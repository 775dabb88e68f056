//! The C preprocessor, as DXC has it: files in, one list of tokens out.

mod builtin;
mod condition;
mod conditional;
mod directive;
mod expand;
mod export;
mod include;
mod input;
mod macros;
#[cfg(feature = "analysis")]
mod notes;
mod pragma;
mod replace;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use crate::diagnostic::{Code, Levels, Reports};
use crate::source::{Interner, Sources, Span, Symbol, Token, TokenKind};
use crate::{Files, Options, SourceFile, Stage, Unit};
use expand::Expansions;
pub use export::ExportedMacro;
use include::Includes;
pub use input::FileSymbols;
use input::Input;
use macros::Macros;
pub use text::{Preprocessed, preprocess};
#[cfg(feature = "analysis")]
pub use {builtin::PREDEFINED_PATH, directive::DIRECTIVES};

/// A translation unit after preprocessing.
#[derive(Debug, Default)]
pub struct Tokens {
    /// The last, and only the last, is the end. After a fatal error there is no other.
    pub list: Vec<Token>,
    pub pack_matrix: Vec<PackMatrix>,
    /// The pragmas that preprocessed text has to repeat.
    pub pragmas: Vec<Pragma>,
    pub exported_macros: Vec<ExportedMacro>,
}

/// A `#pragma pack_matrix`.
#[derive(Clone, Debug, PartialEq)]
pub struct PackMatrix {
    /// The index of the token after it.
    pub next_token: usize,
    pub row_major: bool,
}

/// Any pragma, as it is written.
#[derive(Debug)]
pub struct Pragma {
    /// The index of the token after it.
    pub next_token: usize,
    pub text: String,
}

/// A limit has been passed, and that has been reported.
struct PastLimit;

/// Preprocesses `source`. `stage` is what the predefined macros report; `None` is a library.
pub fn tokens(
    source: &Arc<SourceFile>,
    files: &dyn Files,
    options: &Options,
    stage: Option<Stage>,
    names: &mut Interner,
    reports: &mut Reports,
) -> (Tokens, Sources) {
    let (tokens, input) = run(source, files, options, stage, names, reports, Input::default());
    (tokens, input.sources)
}

/// As [`tokens`], for one of many units that share `names`. Where two start with the same text of the same headers,
/// they get the same spans too, whatever directives and comments stand around their `#include`s.
pub fn comparable_tokens(
    unit: Unit,
    file_symbols: &mut FileSymbols,
    names: &mut Interner,
    reports: &mut Reports,
) -> (Tokens, Sources) {
    let input = Input::comparable(std::mem::take(file_symbols));
    let (tokens, input) = run(unit.source, unit.files, unit.options, unit.select.stage(), names, reports, input);
    *file_symbols = input.file_symbols;
    (tokens, input.sources)
}

fn run(
    source: &Arc<SourceFile>,
    files: &dyn Files,
    options: &Options,
    stage: Option<Stage>,
    names: &mut Interner,
    reports: &mut Reports,
    input: Input,
) -> (Tokens, Input) {
    let mut preprocessor = Preprocessor {
        files,
        options,
        names,
        reports,
        input,
        includes: Includes::default(),
        macros: Macros::default(),
        expansions: Expansions::default(),
        output: Tokens::default(),
        saved_levels: Vec::new(),
        counter: 0,
    };
    preprocessor.define_builtins();
    preprocessor.read(&builtin::prelude(options, stage));
    let end = preprocessor.read(source);
    preprocessor.output.exported_macros = preprocessor.exported_macros();
    let Preprocessor { mut output, input, reports, .. } = preprocessor;
    if reports.is_full() {
        output = Tokens::default();
    }
    output.list.push(Token::new(TokenKind::End, Symbol::EMPTY, end));
    (output, input)
}

struct Preprocessor<'a> {
    files: &'a dyn Files,
    options: &'a Options,
    names: &'a mut Interner,
    reports: &'a mut Reports,
    input: Input,
    includes: Includes,
    macros: Macros,
    expansions: Expansions,
    output: Tokens,
    /// The warning levels that pragmas have pushed.
    saved_levels: Vec<Levels>,
    /// The next value of `__COUNTER__`.
    counter: u32,
}

impl Preprocessor<'_> {
    /// Reads a file with all that it includes, and gives the place of its end.
    fn read(&mut self, source: &Arc<SourceFile>) -> Span {
        self.open(source, Span::default());
        let mut end = Span::default();
        while self.input.depth() > 0 && !self.reports.is_full() {
            if self.expansions.is_idle() {
                self.input.copy_plain_tokens(&self.macros, self.names, &mut self.output.list);
                if self.copy_plain_macro() {
                    continue;
                }
            }
            let token = self.next_expanded();
            if token.is_end() {
                end = self.close();
            } else {
                self.output.list.push(token);
            }
        }
        end
    }

    /// The next token of the current file, after carrying out any directives before it.
    fn next_in_file(&mut self) -> Token {
        while !self.reports.is_full() {
            if let Some(line) = self.input.take_directive(self.names) {
                self.directive(&line);
            } else if let Some(token) = self.input.take_token(self.names) {
                return token;
            } else {
                break;
            }
        }
        Token::new(TokenKind::End, Symbol::EMPTY, Span::default())
    }

    /// Reports that `what` exceeds `limit`, which ends the compilation.
    fn past_limit(&mut self, span: Span, what: &str, limit: impl std::fmt::Display) {
        self.reports.fatal(Code::Limit, span, format!("{what} exceeds the limit of {limit}"));
    }

    /// The spellings of `tokens`, with a space wherever the source has any.
    fn spell(&self, tokens: &[Token]) -> String {
        let mut text = String::new();
        for token in tokens {
            if token.spaced && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(self.names.text(token.symbol));
        }
        text
    }
}
