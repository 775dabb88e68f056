//! The stack of open files. It gives their cached tokens this compilation's symbols and offsets.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::conditional::Conditional;
use super::macros::Macros;
use crate::SourceFile;
use crate::source::lexer::{Directive, Lexed};
use crate::source::{Interner, Sources, Span, Stretch, Symbol, Token, TokenKind, words};

/// Comparable text starts at a multiple of these offsets and origins, which hides shorter directives and comments.
const OFFSET_ALIGNMENT: u32 = 1 << 13;
const ORIGIN_ALIGNMENT: u32 = 1 << 10;

/// How many tokens are copied at a time, before it is known whether a macro is among them.
const TOKENS_AT_ONCE: usize = 64;

/// The symbols that one interner has for those of included files, by the address of a file's tokens.
#[derive(Default)]
pub struct FileSymbols(FxHashMap<usize, ClosedFile>);

/// What is kept of an included file until it is opened again.
struct ClosedFile {
    /// Held so that no other file gets its address.
    _lexed: Arc<Lexed>,
    symbols: Vec<Symbol>,
}

/// The files that are being read.
#[derive(Default)]
pub struct Input {
    pub sources: Sources,
    readers: Vec<Reader>,
    /// The file of each reader.
    open: Vec<Arc<SourceFile>>,
    /// The first offset after the last file that was closed.
    next_offset: u32,
    /// Whether the tokens are to be compared with those of other units.
    is_comparable: bool,
    /// `is_comparable`, and no text has been read since a file was opened or closed.
    needs_alignment: bool,
    pub file_symbols: FileSymbols,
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
    /// An input whose tokens are to be compared with those of other units.
    pub fn comparable(file_symbols: FileSymbols) -> Self {
        Self { is_comparable: true, file_symbols, ..Self::default() }
    }

    /// Moves the next token, if there is one before a directive, and all after it to a round offset.
    #[cold]
    fn align(&mut self) {
        let reader = self.reader();
        if reader.next_token == reader.text_end() {
            return;
        }
        let start = reader.lexed.tokens[reader.next_token].span.start;
        reader.stretch.start = (reader.stretch.base + start).next_multiple_of(OFFSET_ALIGNMENT);
        reader.stretch.base = reader.stretch.start - start;
        let stretch = reader.stretch.clone();
        self.sources.add_stretch(stretch);
        self.sources.align_origins(ORIGIN_ALIGNMENT);
        self.needs_alignment = false;
    }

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
        let symbols = match self.file_symbols.0.remove(&Arc::as_ptr(&lexed).addr()) {
            Some(closed) => closed.symbols,
            None => vec![Symbol::EMPTY; lexed.names.len()],
        };
        self.needs_alignment = self.is_comparable;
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
        self.needs_alignment = self.is_comparable;
        if self.is_comparable && !self.readers.is_empty() {
            let address = Arc::as_ptr(&reader.lexed).addr();
            self.file_symbols.0.insert(address, ClosedFile { _lexed: reader.lexed, symbols: reader.symbols });
        }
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
        if self.needs_alignment {
            self.align();
        }
        let reader = self.reader();
        let end = reader.text_end();
        let base = reader.stretch.base;
        let lexed = &*reader.lexed;
        let symbols = reader.symbols.as_mut_slice();
        let defined = macros.names();
        while reader.next_token < end {
            let first = output.len();
            let count = if end - reader.next_token < TOKENS_AT_ONCE { end - reader.next_token } else { TOKENS_AT_ONCE };
            output.extend_from_slice(&lexed.tokens.as_slice()[reader.next_token..reader.next_token + count]);
            // At opt-level 0, a slice pattern is several times faster than an index or an iterator.
            let mut rest = &mut output.as_mut_slice()[first..];
            while let [token, later @ ..] = rest {
                if token.symbol.0 >= words::COUNT {
                    let symbol = &mut symbols[token.symbol.0 as usize];
                    if symbol.0 == Symbol::EMPTY.0 {
                        *symbol = names.import(&lexed.names, token.symbol);
                    }
                    token.symbol = *symbol;
                }
                if !matches!(token.kind, TokenKind::Punctuator) && defined.has(token.symbol) {
                    let plain = count - later.len() - 1;
                    output.truncate(first + plain);
                    reader.next_token += plain;
                    return;
                }
                token.span.start += base;
                token.span.end += base;
                rest = later;
            }
            reader.next_token += count;
        }
    }

    /// The next token, unless a directive or the end comes first. [`Self::copy_plain_tokens`] has stopped at it.
    pub fn peek_text(&mut self, names: &mut Interner) -> Option<Token> {
        let reader = self.reader();
        if reader.next_token == reader.text_end() {
            return None;
        }
        let lexed = &*reader.lexed;
        let token = lexed.tokens.as_slice()[reader.next_token];
        Some(translate(token, reader.stretch.base, &mut reader.symbols, &lexed.names, names))
    }

    /// Takes the token that [`Self::peek_text`] has given.
    pub fn skip_token(&mut self) {
        self.reader().next_token += 1;
    }

    /// Whether the file's next token is `(`.
    pub fn at_open_paren(&mut self) -> bool {
        let reader = self.reader();
        reader.lexed.tokens.get(reader.next_token).is_some_and(|token| token.is(words::OPEN_PAREN))
    }

    /// The next token, unless the file ends. No directive may be next.
    pub fn take_token(&mut self, names: &mut Interner) -> Option<Token> {
        if self.needs_alignment {
            self.align();
        }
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
