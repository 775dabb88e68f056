//! The stack of open files. It gives their cached tokens this compilation's symbols and offsets.

use std::sync::Arc;

use super::conditional::Conditional;
use super::macros::Macros;
use crate::SourceFile;
use crate::source::lexer::{Directive, Lexed};
use crate::source::{Interner, Sources, Span, Stretch, Symbol, Token, words};

/// The files that are being read.
#[derive(Default)]
pub struct Input {
    pub sources: Sources,
    readers: Vec<Reader>,
    /// The file of each reader.
    open: Vec<Arc<SourceFile>>,
    /// The first offset after the last file that was closed.
    next_offset: u32,
}

/// A position in one open file.
struct Reader {
    lexed: Arc<Lexed>,
    /// This compilation's symbol for each of the file's own; empty until it is needed.
    symbols: Vec<Symbol>,
    next_token: usize,
    next_directive: usize,
    stretch: Stretch,
    conditionals: Vec<Conditional>,
}

/// A file's token, with the compilation's symbol and offsets. `symbols` remembers those that have been imported.
#[inline(always)]
fn translate(mut token: Token, base: u32, symbols: &mut [Symbol], from: &Interner, to: &mut Interner) -> Token {
    if !words::is_known(token.symbol) {
        let symbol = &mut symbols[token.symbol.index()];
        if symbol.0 == Symbol::EMPTY.0 {
            *symbol = to.import(from, token.symbol);
        }
        token.symbol = *symbol;
    }
    token.span.start += base;
    token.span.end += base;
    token
}

impl Reader {
    /// Where the tokens before the next directive end.
    fn text_end(&self) -> usize {
        let directives = self.lexed.directives.as_slice();
        if self.next_directive < directives.len() {
            directives[self.next_directive].hash
        } else {
            self.lexed.tokens.len()
        }
    }

    /// The byte of the file just after the last token that was taken.
    fn consumed(&self) -> u32 {
        self.next_token.checked_sub(1).map_or(0, |last| self.lexed.tokens[last].span.end)
    }
}

impl Input {
    /// How many files are open.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.readers.len()
    }

    /// The open files, the current one last.
    pub fn open_files(&self) -> &[Arc<SourceFile>] {
        &self.open
    }

    #[inline(always)]
    fn reader(&mut self) -> &mut Reader {
        let readers = self.readers.as_mut_slice();
        &mut readers[readers.len() - 1]
    }

    /// The current file's index in the sources.
    pub fn file(&mut self) -> usize {
        self.reader().stretch.file
    }

    /// The current file's open `#if` directives.
    pub fn conditionals(&mut self) -> &mut Vec<Conditional> {
        &mut self.reader().conditionals
    }

    /// Opens `source`, whose offsets follow those that have been read.
    pub fn push(&mut self, source: &Arc<SourceFile>, included_at: Span) {
        let file = self.sources.add_file(source);
        let base = 1 + self.readers.last().map_or(self.next_offset, |reader| reader.stretch.base + reader.consumed());
        let stretch = Stretch { start: base, file, base, included_at, line_shift: 0, alias: None };
        self.sources.add_stretch(stretch.clone());
        let source = Arc::clone(self.sources.file(file));
        let lexed = Arc::clone(source.lexed());
        let symbols = vec![Symbol::EMPTY; lexed.names.len()];
        self.readers.push(Reader { lexed, symbols, next_token: 0, next_directive: 0, stretch, conditionals: vec![] });
        self.open.push(source);
    }

    /// Where the current file has a `/*` that is never closed.
    pub fn open_comment(&mut self) -> Option<Span> {
        let reader = self.reader();
        let start = reader.stretch.base + reader.lexed.open_comment?;
        Some(Span { start, end: start + 2, origin: 0 })
    }

    /// Closes the current file, and gives the place of the end of its last line.
    pub fn pop(&mut self) -> Span {
        let (Some(reader), Some(source)) = (self.readers.pop(), self.open.pop()) else { return Span::default() };
        let text = source.text();
        self.next_offset = reader.stretch.base + text.len() as u32 + 1;
        if let Some(includer) = self.readers.last_mut() {
            includer.stretch.start = self.next_offset;
            includer.stretch.base = self.next_offset - includer.consumed();
            self.sources.add_stretch(includer.stretch.clone());
        }
        let end = reader.stretch.base + text.strip_suffix('\n').unwrap_or(text).len() as u32;
        Span { start: end, end, origin: 0 }
    }

    /// Gives the line after the current one the number `line`, and the file the name `alias`.
    pub fn renumber(&mut self, line: u32, alias: Option<Arc<str>>) {
        let consumed = self.reader().consumed();
        let current = self.open[self.open.len() - 1].line_at(consumed as usize) as i64 + 1;
        let stretch = &mut self.reader().stretch;
        stretch.start = stretch.base + consumed;
        stretch.line_shift = i64::from(line) - (current + 1);
        stretch.alias = alias.or(stretch.alias.take());
        let stretch = stretch.clone();
        self.sources.add_stretch(stretch);
    }

    /// Moves tokens to `output` up to the next directive or macro name. Most tokens take only this loop.
    pub fn copy_plain_tokens(&mut self, macros: &Macros, names: &mut Interner, output: &mut Vec<Token>) {
        let reader = self.reader();
        let mut at = reader.next_token;
        let end = reader.text_end();
        let base = reader.stretch.base;
        let tokens = reader.lexed.tokens.as_slice();
        let own_names = &reader.lexed.names;
        let symbols = reader.symbols.as_mut_slice();
        let defined = macros.names();
        while at < end {
            let token = translate(tokens[at], base, symbols, own_names, names);
            if defined.has(token.symbol) {
                break;
            }
            output.push(token);
            at += 1;
        }
        reader.next_token = at;
    }

    /// Whether the file's next token is `(`.
    pub fn at_open_paren(&mut self) -> bool {
        let reader = self.reader();
        reader.lexed.tokens.get(reader.next_token).is_some_and(|token| token.is(words::OPEN_PAREN))
    }

    /// The next token, unless the file ends. No directive may be next.
    pub fn take_token(&mut self, names: &mut Interner) -> Option<Token> {
        let reader = self.reader();
        let lexed = &*reader.lexed;
        let tokens = lexed.tokens.as_slice();
        if reader.next_token == tokens.len() {
            return None;
        }
        reader.next_token += 1;
        Some(translate(tokens[reader.next_token - 1], reader.stretch.base, &mut reader.symbols, &lexed.names, names))
    }

    /// The tokens of the directive that is next, if one is, from its `#` on.
    pub fn take_directive(&mut self, names: &mut Interner) -> Option<Vec<Token>> {
        let reader = self.reader();
        let lexed = &*reader.lexed;
        let directives = lexed.directives.as_slice();
        if reader.next_directive == directives.len() || directives[reader.next_directive].hash != reader.next_token {
            return None;
        }
        let Directive { hash: mut at, end } = directives[reader.next_directive];
        let tokens = lexed.tokens.as_slice();
        let symbols = reader.symbols.as_mut_slice();
        let mut line = Vec::with_capacity(end - at);
        while at < end {
            line.push(translate(tokens[at], reader.stretch.base, symbols, &lexed.names, names));
            at += 1;
        }
        reader.next_token = end;
        reader.next_directive += 1;
        Some(line)
    }

    /// The offset just after the last token that has been taken or skipped.
    #[cfg(feature = "analysis")]
    pub fn offset(&mut self) -> u32 {
        let reader = self.reader();
        reader.stretch.base + reader.consumed()
    }

    /// Moves to the `#elif`, `#else` or `#endif` that ends the current group, or to the end of the file.
    pub fn skip_group(&mut self) {
        let reader = self.reader();
        reader.next_directive = group_end(&reader.lexed, reader.next_directive);
        reader.next_token = reader.text_end();
    }
}

/// The first directive from `from` on that ends the group that `from` is in, or the number of directives.
pub fn group_end(lexed: &Lexed, from: usize) -> usize {
    let tokens = lexed.tokens.as_slice();
    let directives = lexed.directives.as_slice();
    let mut at = from;
    let mut depth = 0;
    while at < directives.len() {
        let Directive { hash, end } = directives[at];
        let keyword = if hash + 1 < end { tokens[hash + 1].symbol } else { Symbol::EMPTY };
        match keyword {
            words::IF | words::IFDEF | words::IFNDEF => depth += 1,
            words::ELIF | words::ELSE | words::ENDIF if depth == 0 => break,
            words::ENDIF => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    at
}
