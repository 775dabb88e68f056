//! Writes what only tools read: names, line numbers and the source text.

use spirv::{Op, SourceLanguage};

use super::{MOST_WORDS, Writer};
use crate::collect::{CollectVec, PushAll};
use crate::ir::Operand::{self, Literal};
use crate::ir::{Annotation, Id, text};
use crate::source::SourceLine;
use crate::{ShaderModel, Target};

/// The most source text in one instruction. It leaves room for the other operands.
const CHUNK_BYTES: usize = (MOST_WORDS - 8) * 4;

/// How the compiler names itself.
pub(super) const COMPILER: &str = concat!("hlslc ", env!("CARGO_PKG_VERSION"));

/// A source file, with the number of the `OpString` that holds its path.
#[derive(Clone, Copy)]
pub(super) struct File<'a> {
    path: &'a str,
    number: u32,
}

/// What an `OpLine` says.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Line {
    file: u32,
    line: u32,
}

impl<'a> Writer<'a> {
    /// Writes the line of an instruction, unless it is the current one already.
    pub(super) fn line_number(&mut self, id: Id, current: &mut Option<Line>) {
        let Some(span) = self.module.span_of(id) else { return };
        let Some(SourceLine { file: path, number: line }) = self.sources.line(span.start) else {
            return;
        };
        let file = self.file_number(path);
        if *current != Some(Line { file, line }) {
            *current = Some(Line { file, line });
            let column = 0;
            self.put(Op::Line, &[], &[Literal(file), Literal(line), Literal(column)]);
        }
    }

    /// Writes the strings, the sources and the names.
    pub(super) fn debug_section(&mut self) {
        self.globals(|op| op == Op::String);
        self.words.append(&mut self.symbols.strings);
        // With symbols, those describe the files.
        let named = if self.debug.paths && self.module.symbols.is_none() { self.sources.files() } else { &[] };
        let numbers = named.iter().map(|file| self.file_number(file.path())).collect_vec();
        for file in self.files.clone() {
            let mut operands = vec![Literal(file.number)];
            operands.push_all(text(file.path));
            self.put(Op::String, &[], &operands);
        }
        for (file, number) in named.iter().zip(numbers) {
            self.source(number, file.text());
        }
        if named.is_empty() {
            self.put(Op::Source, &[], &language(self.options.shader_model));
        }
        self.annotations(Annotation::is_name);
        if self.debug.tool && self.options.target.spirv_minor_version() >= 1 {
            self.put(Op::ModuleProcessed, &[], &text(COMPILER).collect_vec());
        }
    }

    fn source(&mut self, file_number: u32, mut source: &str) {
        let mut operands = language(self.options.shader_model);
        operands.push(Literal(file_number));
        if !self.debug.text {
            return self.put(Op::Source, &[], &operands);
        }
        operands.push_all(text(take_chunk(&mut source)));
        self.put(Op::Source, &[], &operands);
        // naga does not read `OpSourceContinued`.
        if self.options.target == Target::Wgpu {
            return;
        }
        while !source.is_empty() {
            let operands = text(take_chunk(&mut source)).collect_vec();
            self.put(Op::SourceContinued, &[], &operands);
        }
    }

    fn file_number(&mut self, path: &'a str) -> u32 {
        if let Some(known) = self.files.iter().find(|file| file.path == path) {
            return known.number;
        }
        let number = self.fresh_number();
        self.files.push(File { path, number });
        number
    }
}

/// The first operands of `OpSource`. Shader model 6.5 is version 650.
fn language(model: ShaderModel) -> Vec<Operand> {
    let version = u32::from(model.major) * 100 + u32::from(model.minor) * 10;
    vec![Literal(SourceLanguage::HLSL as u32), Literal(version)]
}

/// Takes from the start of `source` as much as one instruction holds.
pub(super) fn take_chunk<'s>(source: &mut &'s str) -> &'s str {
    let (chunk, rest) = source.split_at(source.floor_char_boundary(CHUNK_BYTES));
    *source = rest;
    chunk
}
