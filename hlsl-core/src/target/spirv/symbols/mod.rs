//! Writes a module's symbols as the extended instructions of `NonSemantic.Shader.DebugInfo.100`.
//!
//! All their operands are ids, even names and line numbers. So a function's code can call for a new string or constant,
//! and those are gathered apart from it.

mod code;
mod declare;

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op, Word};

use super::Writer;
use super::debug::take_chunk;
use crate::collect::{CollectVec, PushAll};
use crate::handle::Table;
use crate::ir::Operand::Literal;
use crate::ir::symbols::{CallRef, ScopeRef, TypeRef, VariableRef};
use crate::ir::{Id, text};
use crate::source::{SourceLine, Span};

/// What has been written for the symbols. A `Word` is the number of an instruction in the output.
#[derive(Default)]
pub(super) struct Written<'a> {
    /// The words that go among the module's strings, and after its globals.
    pub strings: Vec<u32>,
    pub declarations: Vec<u32>,
    set: Word,
    void: Word,
    uint: Word,
    unit: Word,
    /// The expression that stands for a value itself.
    identity: Word,
    texts: FxHashMap<String, Word>,
    constants: FxHashMap<u32, Word>,
    /// The `OpUndef` of each type.
    undefined: FxHashMap<Id, Word>,
    /// Declarations of the IR that are not live, and that only the symbols need.
    dead_declarations: FxHashSet<Id>,
    files: FxHashMap<&'a str, Word>,
    types: Table<TypeRef, Word>,
    scopes: Table<ScopeRef, Word>,
    variables: Table<VariableRef, Word>,
    calls: Table<CallRef, Word>,
}

/// A `DebugSource`, and the constant that numbers a line of it.
#[derive(Clone, Copy, PartialEq)]
struct Line {
    source: Word,
    number: Word,
}

impl<'a> Writer<'a> {
    /// Imports the set of instructions, if the module has symbols.
    pub(super) fn import_symbols_set(&mut self) {
        if self.module.symbols.is_some() {
            let mut operands = vec![Literal(self.symbols.set)];
            operands.push_all(text("NonSemantic.Shader.DebugInfo.100"));
            self.put(Op::ExtInstImport, &[], &operands);
        }
    }

    /// Writes an instruction of the set where code is being written.
    fn debug_instruction(&mut self, op: DebugOp, operands: &[Word]) -> Word {
        let result = self.fresh_number();
        let head = [self.symbols.void, result, self.symbols.set, op as u32];
        let operands = head.iter().chain(operands).copied().map(Literal).collect_vec();
        self.put(Op::ExtInst, &[], &operands);
        result
    }

    /// Writes one among the declarations.
    fn debug_declaration(&mut self, op: DebugOp, operands: &[Word]) -> Word {
        self.among_declarations(|writer| writer.debug_instruction(op, operands))
    }

    fn among_declarations<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.words.len();
        let result = write(self);
        self.symbols.declarations.push_all(self.words.drain(start..));
        result
    }

    /// An `OpString`, of as much of `contents` as fits one.
    fn string(&mut self, mut contents: &str) -> Word {
        if let Some(&known) = self.symbols.texts.get(contents) {
            return known;
        }
        let result = self.fresh_number();
        self.symbols.texts.insert(contents.to_owned(), result);
        let mut operands = vec![Literal(result)];
        operands.push_all(text(take_chunk(&mut contents)));
        let start = self.words.len();
        self.put(Op::String, &[], &operands);
        self.symbols.strings.push_all(self.words.drain(start..));
        result
    }

    fn constant(&mut self, value: u32) -> Word {
        if let Some(&known) = self.symbols.constants.get(&value) {
            return known;
        }
        let result = self.fresh_number();
        let operands = [self.symbols.uint, result, value].map(Literal);
        self.among_declarations(|writer| writer.put(Op::Constant, &[], &operands));
        self.symbols.constants.insert(value, result);
        result
    }

    /// The number of a type or a constant, which is written if it is not live. `None` if it may need a capability.
    fn declared_number(&mut self, id: Id) -> Option<Word> {
        let module = self.module;
        if self.live.has(id) || self.symbols.dead_declarations.contains(&id) {
            return Some(self.number(id));
        }
        let is_plain = match module.op(id) {
            Op::TypeInt | Op::TypeFloat => module.operands(id)[0] == Literal(32),
            Op::TypeVoid | Op::TypeBool | Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeStruct => true,
            _ => module.is_constant(id),
        };
        if !is_plain {
            return None;
        }
        let ty = module.type_of(id);
        if ty.is_some() {
            self.declared_number(ty)?;
        }
        for operand in module.references(id) {
            self.declared_number(operand)?;
        }
        self.among_declarations(|writer| writer.instruction(id));
        self.symbols.dead_declarations.insert(id);
        Some(self.number(id))
    }

    /// The `DebugSource` of a file. Its text is given when it is first asked for, or never.
    fn debug_source(&mut self, path: &'a str, contents: Option<&str>) -> Word {
        if let Some(&known) = self.symbols.files.get(path) {
            return known;
        }
        // Tools count only line feeds.
        let lines = contents.unwrap_or_default().replace("\r\n", "\n").replace('\r', "\n");
        let mut rest = lines.as_str();
        let mut operands = vec![self.string(path)];
        if contents.is_some() {
            operands.push(self.string(take_chunk(&mut rest)));
        }
        let source = self.debug_declaration(DebugOp::DebugSource, &operands);
        while !rest.is_empty() {
            let chunk = self.string(take_chunk(&mut rest));
            self.debug_declaration(DebugOp::DebugSourceContinued, &[chunk]);
        }
        self.symbols.files.insert(path, source);
        source
    }

    /// Where `span` starts. With the text in the module, that is a line of the text, whatever `#line` says.
    fn debug_line(&mut self, span: Span) -> Line {
        let sources = self.sources;
        let line = if self.debug.text { sources.physical_line(span.start) } else { sources.line(span.start) };
        let SourceLine { file, number } = line.unwrap_or_default();
        Line { source: self.debug_source(file, None), number: self.constant(number.max(1)) }
    }
}
