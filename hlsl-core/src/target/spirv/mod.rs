//! Writes the live part of a module as SPIR-V's words.

mod debug;
mod descriptor;
mod features;
mod function;
mod preamble;
mod symbols;
mod widen;

use spirv::{Decoration, Op};

use self::debug::File;
pub use self::features::Features;
use crate::Options;
use crate::handle::Table;
use crate::ir::Operand::{self, Key, Literal, Ref};
use crate::ir::{Annotation, Flags, Id, Liveness, Module};
use crate::options::DebugParts;
use crate::source::Sources;
use crate::target::WiderInput;

/// An instruction counts its words in 16 bits.
const MOST_WORDS: usize = 0xffff;

struct Writer<'a> {
    module: &'a Module,
    live: &'a Liveness,
    options: &'a Options,
    sources: &'a Sources,
    /// The number that stands for each id in the output, or 0 until it is first written.
    numbers: Table<Id, u32>,
    next_number: u32,
    words: Vec<u32>,
    debug: DebugParts,
    symbols: symbols::Written<'a>,
    /// The files that debug information refers to.
    files: Vec<File<'a>>,
    /// An instruction has more than [`MOST_WORDS`].
    has_overflowed: bool,
}

/// Changes in a module what Vulkan would otherwise ask further features for. Returns what is live afterwards.
pub fn adapt(module: &mut Module, live: &Liveness, wider_inputs: &[WiderInput], options: &Options) -> Liveness {
    descriptor::declare_image_access(module, live);
    if wider_inputs.is_empty() {
        return live.clone();
    }
    widen::widen_inputs(module, live, wider_inputs, options.unoptimized)
}

/// The words of a module, or `None` if an instruction is too long for SPIR-V.
pub fn write(
    module: &Module,
    live: &Liveness,
    features: &Features,
    options: &Options,
    sources: &Sources,
) -> Option<Vec<u32>> {
    let mut writer = Writer {
        module,
        live,
        options,
        sources,
        numbers: Table::filled(0, module.len()),
        next_number: 1,
        words: Vec::new(),
        debug: options.debug_parts(),
        symbols: symbols::Written::default(),
        files: Vec::new(),
        has_overflowed: false,
    };
    // The code comes last, but is written first: it decides which files the debug section names.
    writer.globals(|op| !matches!(op, Op::String | Op::ExtInstImport));
    let globals = std::mem::take(&mut writer.words);
    if let Some(symbols) = &module.symbols {
        writer.declare_symbols(symbols);
    }
    for function in module.functions.iter() {
        writer.function(function);
    }
    let code = std::mem::take(&mut writer.words);
    writer.preamble(features);
    writer.debug_section();
    writer.decorations();
    if writer.has_overflowed {
        return None;
    }
    let version = 1 << 16 | u32::from(options.target.spirv_minor_version()) << 8;
    let generator = 0;
    let schema = 0;
    let header = [spirv::MAGIC_NUMBER, version, generator, writer.next_number, schema];
    Some([&header[..], &writer.words, &globals, &writer.symbols.declarations, &code].concat())
}

impl Writer<'_> {
    /// Ids are numbered as they are first written, so that dead instructions leave no trace.
    #[inline(always)]
    fn number(&mut self, id: Id) -> u32 {
        if self.numbers[id] == 0 {
            self.numbers[id] = self.fresh_number();
        }
        self.numbers[id]
    }

    fn fresh_number(&mut self) -> u32 {
        self.next_number += 1;
        self.next_number - 1
    }

    /// Writes one instruction: its opcode, `ids`, and then `operands`.
    fn put(&mut self, op: Op, ids: &[Id], operands: &[Operand]) {
        let start = self.words.len();
        self.words.push(0);
        for &id in ids {
            let number = self.number(id);
            self.words.push(number);
        }
        for &operand in operands {
            let word = match operand {
                Ref(id) => {
                    if !id.is_some() {
                        self.module.note_broken("a live instruction has no value for one of its operands");
                    }
                    self.number(id)
                }
                Literal(word) => word,
                Key(_) => continue,
            };
            self.words.push(word);
        }
        let count = self.words.len() - start;
        self.has_overflowed |= count > MOST_WORDS;
        self.words[start] = (count as u32) << 16 | op as u32;
    }

    fn instruction(&mut self, id: Id) {
        let inst = self.module.inst(id);
        let operands = self.module.operands(id);
        if !inst.flags.has(Flags::HAS_RESULT) {
            self.put(inst.op, &[], operands);
        } else if inst.ty.is_some() {
            self.put(inst.op, &[inst.ty, id], operands);
        } else {
            self.put(inst.op, &[id], operands);
        }
    }

    /// Writes the live declarations whose opcodes are wanted.
    fn globals(&mut self, is_wanted: impl Fn(Op) -> bool) {
        let module = self.module;
        for &id in &module.globals {
            let op = module.op(id);
            // Nothing refers to a forward declaration. It is needed if its pointer type is.
            let subject = if matches!(op, Op::TypeForwardPointer) { module.operand(id, 0) } else { id };
            if self.live.has(subject) && is_wanted(op) {
                self.instruction(id);
            }
        }
    }

    /// Writes the wanted annotations whose targets are live.
    fn annotations(&mut self, is_wanted: impl Fn(&Annotation) -> bool) {
        for annotation in &self.module.annotations {
            if self.live.has(annotation.target) && is_wanted(annotation) {
                self.put(annotation.op, &[annotation.target], &annotation.operands);
            }
        }
    }

    /// Writes the module's decorations, and then those that flags stand for.
    fn decorations(&mut self) {
        self.annotations(|annotation| !annotation.is_name());
        let module = self.module;
        for id in module.ids() {
            if !self.live.has(id) || !module.has(id, Flags::NON_UNIFORM | Flags::NO_CONTRACTION | Flags::RELAXED) {
                continue;
            }
            for (flag, decoration) in [
                (Flags::NON_UNIFORM, Decoration::NonUniform),
                (Flags::NO_CONTRACTION, Decoration::NoContraction),
                (Flags::RELAXED, Decoration::RelaxedPrecision),
            ] {
                if module.has(id, flag) {
                    self.put(Op::Decorate, &[id], &[Literal(decoration as u32)]);
                }
            }
        }
    }
}
