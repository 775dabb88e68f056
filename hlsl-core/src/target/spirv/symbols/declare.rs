//! Declares the files, types, scopes, variables and inlined calls.

use spirv::{SourceLanguage, Word};

use super::{DebugOp, Line};
use crate::collect::PushAll;
use crate::ir::symbols::{Member, Scope, ScopeKind, Symbols, Type, TypeKind, Variable, VariableKind};
use crate::source::Span;
use crate::target::spirv::Writer;
use crate::target::spirv::debug::COMPILER;
use crate::types::Scalar;

const SET_VERSION: u32 = 1;
const DWARF_VERSION: u32 = 4;
const STRUCTURE_TAG: u32 = 1;

/// Values of the `Flags` operand.
const NO_FLAGS: u32 = 0;
const IS_PUBLIC: u32 = 3;
const IS_LOCAL: u32 = 4;
const IS_DEFINITION: u32 = 8;

/// The `Encoding` operand of `DebugTypeBasic`.
enum Encoding {
    Boolean = 2,
    Float = 3,
    Signed = 4,
    Unsigned = 6,
}

impl Encoding {
    fn of(scalar: Scalar) -> Self {
        if scalar.is_bool() {
            Self::Boolean
        } else if scalar.is_float() {
            Self::Float
        } else if scalar.is_signed() {
            Self::Signed
        } else {
            Self::Unsigned
        }
    }
}

impl Writer<'_> {
    /// Declares all that the functions' code can refer to.
    pub(in crate::target::spirv) fn declare_symbols(&mut self, symbols: &Symbols) {
        let (Some(void), Some(uint)) = (self.declared_number(symbols.void), self.declared_number(symbols.uint)) else {
            return self.module.note_broken("the symbols lack their basic types");
        };
        self.symbols.void = void;
        self.symbols.uint = uint;
        self.symbols.set = self.fresh_number();
        self.declare_unit();
        self.symbols.identity = self.debug_declaration(DebugOp::DebugExpression, &[]);
        for ty in &symbols.types {
            let declared = self.declare_type(symbols, ty);
            self.symbols.types.push(declared);
        }
        for scope in &symbols.scopes {
            let declared = self.declare_scope(scope);
            self.symbols.scopes.push(declared);
        }
        for variable in &symbols.variables {
            let declared = self.declare_variable(variable);
            self.symbols.variables.push(declared);
        }
        for call in &symbols.calls {
            let mut operands = vec![self.debug_line(call.span).number];
            operands.push_all(self.context_operands(call.caller));
            let declared = self.debug_declaration(DebugOp::DebugInlinedAt, &operands);
            self.symbols.calls.push(declared);
        }
        for entry in &symbols.entries {
            let arguments = self.string("");
            let operands = [self.symbols.scopes[entry.scope], self.symbols.unit, self.string(COMPILER), arguments];
            self.debug_declaration(DebugOp::DebugEntryPoint, &operands);
        }
    }

    fn declare_unit(&mut self) {
        let mut sources = Vec::new();
        for file in self.sources.files() {
            sources.push(self.debug_source(file.path(), self.debug.text.then(|| file.text())));
        }
        let Some(&main) = sources.first() else { return self.module.note_broken("a module has no source file") };
        let language = self.constant(SourceLanguage::HLSL as u32);
        let operands = [self.constant(SET_VERSION), self.constant(DWARF_VERSION), main, language];
        self.symbols.unit = self.debug_declaration(DebugOp::DebugCompilationUnit, &operands);
    }

    /// The operands `Source`, `Line` and `Column`. No column is given.
    fn position(&mut self, span: Span) -> [Word; 3] {
        let Line { source, number } = self.debug_line(span);
        [source, number, self.constant(0)]
    }

    fn declare_type(&mut self, symbols: &Symbols, ty: &Type) -> Word {
        match ty.kind {
            TypeKind::Scalar(scalar) => {
                let encoding = self.constant(Encoding::of(scalar) as u32);
                let operands = [self.string(scalar.name()), self.constant(ty.bits), encoding, self.constant(NO_FLAGS)];
                self.debug_declaration(DebugOp::DebugTypeBasic, &operands)
            }
            TypeKind::Vector { lane, lanes } => {
                let operands = [self.symbols.types[lane], self.constant(lanes)];
                self.debug_declaration(DebugOp::DebugTypeVector, &operands)
            }
            TypeKind::Array { element, length } => {
                let operands = [self.symbols.types[element], self.constant(length)];
                self.debug_declaration(DebugOp::DebugTypeArray, &operands)
            }
            TypeKind::Struct { ref name, span, ref members } => {
                let name = self.string(name);
                let mut operands = vec![name, self.constant(STRUCTURE_TAG)];
                operands.push_all(self.position(span));
                operands.push_all([self.symbols.unit, name, self.constant(ty.bits), self.constant(IS_PUBLIC)]);
                operands.push_all(self.declare_members(symbols, members));
                self.debug_declaration(DebugOp::DebugTypeComposite, &operands)
            }
        }
    }

    fn declare_members(&mut self, symbols: &Symbols, members: &[Member]) -> Vec<Word> {
        let mut declared = Vec::new();
        let mut offset = 0;
        for member in members {
            let bits = symbols.types[member.ty].bits;
            let mut operands = vec![self.string(&member.name), self.symbols.types[member.ty]];
            operands.push_all(self.position(member.span));
            operands.push_all([self.constant(offset), self.constant(bits), self.constant(IS_PUBLIC)]);
            declared.push(self.debug_declaration(DebugOp::DebugTypeMember, &operands));
            offset = offset.saturating_add(bits);
        }
        declared
    }

    fn declare_scope(&mut self, scope: &Scope) -> Word {
        let [source, line, column] = self.position(scope.span);
        match scope.kind {
            ScopeKind::Block { parent } => {
                self.debug_declaration(DebugOp::DebugLexicalBlock, &[source, line, column, self.symbols.scopes[parent]])
            }
            ScopeKind::Function { ref name, result, ref params } => {
                let flags = self.constant(IS_PUBLIC);
                let mut signature = vec![flags, result.map_or(self.symbols.void, |ty| self.symbols.types[ty])];
                signature.push_all(params.iter().map(|&ty| self.symbols.types[ty]));
                let ty = self.debug_declaration(DebugOp::DebugTypeFunction, &signature);
                let name = self.string(name);
                let operands = [name, ty, source, line, column, self.symbols.unit, name, flags, line];
                self.debug_declaration(DebugOp::DebugFunction, &operands)
            }
        }
    }

    fn declare_variable(&mut self, variable: &Variable) -> Word {
        let name = self.string(&variable.name);
        let mut operands = vec![name, self.symbols.types[variable.ty]];
        operands.push_all(self.position(variable.span));
        match variable.kind {
            VariableKind::Local { scope } => operands.push_all([self.symbols.scopes[scope], self.constant(IS_LOCAL)]),
            VariableKind::Parameter { scope, position } => {
                operands.push_all([self.symbols.scopes[scope], self.constant(IS_LOCAL), self.constant(position)]);
            }
            VariableKind::Global { memory } => {
                let memory = if self.live.has(memory) {
                    self.number(memory)
                } else {
                    self.debug_declaration(DebugOp::DebugInfoNone, &[])
                };
                operands.push_all([self.symbols.unit, name, memory, self.constant(IS_DEFINITION)]);
                return self.debug_declaration(DebugOp::DebugGlobalVariable, &operands);
            }
        }
        self.debug_declaration(DebugOp::DebugLocalVariable, &operands)
    }
}
