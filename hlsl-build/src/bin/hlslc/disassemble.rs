//! Turns a module into text, one instruction a line.
//!
//! Each instruction is parsed on its own. Inline SPIR-V can spell one that fits no grammar, and that must not hide
//! the others. It is shown as its words, each after a `!`, which is how `spirv-as` takes them.

use std::collections::HashMap;

use rspirv::binary::{Consumer, Disassemble, ParseAction, parse_words};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::grammar::{ExtInstOp, InstructionTable, ext_inst_table};
use rspirv::spirv::{MAGIC_NUMBER, Op, Word};

const HEADER: [Word; 5] = [MAGIC_NUMBER, 0, 0, 0, 0];

/// The text of a module that the compiler has written.
pub fn module(words: &[Word]) -> String {
    let (header, mut rest) = words.split_at(HEADER.len());
    let header = ModuleHeader { version: header[1], generator: header[2], ..ModuleHeader::new(header[3]) };
    let mut text = header.disassemble() + "\n";
    let mut declarations = Declarations::default();
    while let Some(first) = rest.first() {
        let (instruction, following) = rest.split_at((first >> 16) as usize);
        text += &declarations.line(instruction);
        text.push('\n');
        rest = following;
    }
    text
}

/// What earlier instructions have said that later ones need.
#[derive(Default)]
struct Declarations<'a> {
    /// The instruction that declares each integer or floating-point type.
    number_types: HashMap<Word, &'a [Word]>,
    value_types: HashMap<Word, Word>,
    sets: HashMap<Word, &'static InstructionTable<ExtInstOp>>,
}

impl<'a> Declarations<'a> {
    fn line(&mut self, words: &'a [Word]) -> String {
        let Some(mut instruction) = self.parse(words) else {
            let raw: Vec<_> = words.iter().map(|word| format!("!{word:#010x}")).collect();
            return raw.join(" ");
        };
        self.record(&instruction, words);
        let Some(shown) = self.shown_operands(&instruction) else { return instruction.disassemble() };
        instruction.operands.clear();
        format!("{}  {shown}", instruction.disassemble())
    }

    /// The width of a literal depends on a type, so the parser is given that type first.
    fn parse(&self, words: &[Word]) -> Option<Instruction> {
        let mut module = HEADER.to_vec();
        match (Op::from_u32(words[0] & 0xffff)?, words.get(1)) {
            (Op::Constant | Op::SpecConstant, Some(ty)) => module.extend(*self.number_types.get(ty)?),
            (Op::Switch, Some(&selector)) => {
                let ty = *self.value_types.get(&selector)?;
                module.extend(*self.number_types.get(&ty)?);
                module.extend([3 << 16 | Op::Undef as Word, ty, selector]);
            }
            _ => {}
        }
        module.extend(words);
        let mut last = LastInstruction(None);
        parse_words(&module, &mut last).ok()?;
        last.0
    }

    fn record(&mut self, instruction: &Instruction, words: &'a [Word]) {
        let Some(id) = instruction.result_id else { return };
        match (instruction.class.opcode, instruction.operands.first()) {
            (Op::TypeInt | Op::TypeFloat, _) => {
                self.number_types.insert(id, words);
            }
            (Op::ExtInstImport, Some(Operand::LiteralString(name))) => {
                self.sets.extend(ext_inst_table(name).map(|table| (id, table)));
            }
            _ => self.value_types.extend(instruction.result_type.map(|ty| (id, ty))),
        }
    }

    /// The operands of an instruction, where their plain numbers would say too little.
    fn shown_operands(&self, instruction: &Instruction) -> Option<String> {
        match (instruction.class.opcode, &instruction.operands[..]) {
            (Op::Constant | Op::SpecConstant, [value]) => {
                number(self.number_types.get(&instruction.result_type?)?, value)
            }
            (Op::ExtInst, [Operand::IdRef(set), Operand::LiteralExtInstInteger(opcode), arguments @ ..]) => {
                let mut text = format!("%{set} {}", self.sets.get(set)?.lookup_opcode(*opcode)?.opname);
                for argument in arguments {
                    text += &format!(" {}", argument.disassemble());
                }
                Some(text)
            }
            _ => None,
        }
    }
}

/// A literal of the type that the instruction `ty` declares. A 16-bit float is shown as its bits.
fn number(ty: &[Word], literal: &Operand) -> Option<String> {
    Some(match (Op::from_u32(ty[0] & 0xffff)?, &ty[2..], literal) {
        (Op::TypeInt, [_, 1], &Operand::LiteralBit32(bits)) => bits.cast_signed().to_string(),
        (Op::TypeInt, [_, 1], &Operand::LiteralBit64(bits)) => bits.cast_signed().to_string(),
        (Op::TypeFloat, [32], &Operand::LiteralBit32(bits)) => f32::from_bits(bits).to_string(),
        (Op::TypeFloat, [64], &Operand::LiteralBit64(bits)) => f64::from_bits(bits).to_string(),
        (Op::TypeFloat, _, &Operand::LiteralBit32(bits)) => format!("!{bits:#06x}"),
        _ => return None,
    })
}

struct LastInstruction(Option<Instruction>);

impl Consumer for LastInstruction {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, _: ModuleHeader) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
        self.0 = Some(instruction);
        ParseAction::Continue
    }
}
