//! Writes the live part of the IR as SPIR-V's words.

mod features;

pub use features::Features;
use spirv::{AddressingModel, Capability, Decoration, MemoryModel, Op, SourceLanguage, StorageClass};

use crate::Options;
use crate::ir::Operand::{self, Key, Literal, Ref};
use crate::ir::{EntryPoint, Function, Id, Liveness, Module, flag, text};
use crate::source::Sources;

const MAGIC: u32 = 0x0723_0203;
const MOST_WORDS: usize = 0xffff;

struct Writer<'a> {
    module: &'a Module,
    live: &'a Liveness,
    sources: &'a Sources,
    numbers: Vec<u32>,
    bound: u32,
    words: Vec<u32>,
    /// The files that line numbers refer to, each with the number of its `OpString`.
    files: Vec<(&'a str, u32)>,
    has_lines: bool,
    /// An instruction has more words than its header can count.
    overflow: bool,
}

/// `None` if an instruction is too long for SPIR-V.
pub fn write(
    module: &Module,
    live: &Liveness,
    features: &Features,
    options: &Options,
    sources: &Sources,
) -> Option<Vec<u32>> {
    let numbers = vec![0; module.len()];
    let mut writer = Writer {
        module,
        live,
        sources,
        numbers,
        bound: 1,
        words: Vec::new(),
        files: Vec::new(),
        has_lines: options.debug_info,
        overflow: false,
    };
    writer.declarations();
    module.functions.iter().for_each(|function| writer.function(function));
    let minor = u32::from(options.target.spirv_minor_version());
    let code = std::mem::replace(&mut writer.words, vec![MAGIC, 1 << 16 | minor << 8, 0, 0, 0]);
    writer.preamble(features, options);
    writer.debug_section(options);
    writer.decorations();
    writer.words.extend(code);
    writer.words[3] = writer.bound;
    (!writer.overflow).then_some(writer.words)
}

impl<'a> Writer<'a> {
    #[inline(always)]
    fn number(&mut self, id: Id) -> u32 {
        if self.numbers[id.index()] == 0 {
            self.numbers[id.index()] = self.bound;
            self.bound += 1;
        }
        self.numbers[id.index()]
    }

    fn put(&mut self, op: Op, ids: &[Id], operands: &[Operand]) {
        let start = self.words.len();
        self.words.push(0);
        for &id in ids {
            let number = self.number(id);
            self.words.push(number);
        }
        for &operand in operands {
            let word = match operand {
                Ref(id) => self.number(id),
                Literal(word) => word,
                Key(_) => continue,
            };
            self.words.push(word);
        }
        let count = self.words.len() - start;
        self.overflow |= count > MOST_WORDS;
        self.words[start] = (count as u32) << 16 | op as u32;
    }

    fn inst(&mut self, id: Id) {
        let inst = self.module.inst(id);
        let ids = [inst.ty, id];
        let ids = if inst.flags & flag::HAS_RESULT == 0 { &[] } else { &ids[usize::from(!inst.ty.is_some())..] };
        self.put(inst.op, ids, self.module.operands(id));
    }

    fn globals(&mut self, wanted: impl Fn(Op) -> bool) {
        let module = self.module;
        for &id in &module.globals {
            let subject = if module.op(id) == Op::TypeForwardPointer { module.operand(id, 0) } else { id };
            if self.live.has(subject) && wanted(module.op(id)) {
                self.inst(id);
            }
        }
    }

    fn declarations(&mut self) {
        self.globals(|op| !matches!(op, Op::String | Op::ExtInstImport));
    }

    fn function(&mut self, function: &Function) {
        let (module, live) = (self.module, self.live);
        self.inst(function.id);
        function.params.iter().for_each(|&param| self.inst(param));
        let blocks =
            || function.order.iter().map(|&block| &module.blocks[block as usize]).filter(|block| live.has_block(block));
        // A dropped construct's merge block joins its entry block, whose label then stands for both.
        let mut joined = None;
        for block in blocks() {
            let label = joined.unwrap_or_else(|| self.number(block.label));
            self.numbers[block.label.index()] = label;
            joined = live.falls_through(block).then_some(label);
        }
        let (mut is_joined, mut variables) = (false, &function.variables[..]);
        for block in blocks() {
            if !is_joined {
                self.put(Op::Label, &[block.label], &[]);
            }
            for &id in std::mem::take(&mut variables).iter().chain(&block.phis) {
                if live.has(id) {
                    self.inst(id);
                }
            }
            let mut line = None;
            for &id in &block.body {
                if live.has(id) {
                    if self.has_lines {
                        self.line(id, &mut line);
                    }
                    self.inst(id);
                }
            }
            is_joined = live.falls_through(block);
            for id in [block.merge, block.terminator].into_iter().filter(|id| id.is_some() && !is_joined) {
                self.inst(id);
            }
        }
        self.put(Op::FunctionEnd, &[], &[]);
    }

    fn line(&mut self, id: Id, last: &mut Option<(u32, u32)>) {
        let Some((path, line)) =
            self.module.spans.as_ref().and_then(|spans| self.sources.line(spans[id.index()].start))
        else {
            return;
        };
        let file = self.file(path);
        if last.replace((file, line)) != Some((file, line)) {
            self.put(Op::Line, &[], &[Literal(file), Literal(line), Literal(0)]);
        }
    }

    fn file(&mut self, path: &'a str) -> u32 {
        self.files.iter().find(|file| file.0 == path).map(|file| file.1).unwrap_or_else(|| {
            self.files.push((path, self.bound));
            self.bound += 1;
            self.bound - 1
        })
    }

    fn preamble(&mut self, features: &Features, options: &Options) {
        for &capability in &features.capabilities {
            self.put(Op::Capability, &[], &[Literal(capability as u32)]);
        }
        for extension in &features.extensions {
            self.put(Op::Extension, &[], &text(extension).collect::<Vec<_>>());
        }
        self.globals(|op| op == Op::ExtInstImport);
        let has = |capability| features.capabilities.contains(&capability);
        let addressing = match has(Capability::PhysicalStorageBufferAddresses) {
            true => AddressingModel::PhysicalStorageBuffer64,
            false => AddressingModel::Logical,
        };
        let memory = if has(Capability::VulkanMemoryModel) { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
        self.put(Op::MemoryModel, &[], &[Literal(addressing as u32), Literal(memory as u32)]);
        let module = self.module;
        for entry in &module.entry_points {
            let mut operands = vec![Literal(entry.model as u32), Ref(entry.function)];
            operands.extend(text(&entry.name).chain(self.interface(entry, options).into_iter().map(Ref)));
            self.put(Op::EntryPoint, &[], &operands);
        }
        for entry in &module.entry_points {
            for mode in &entry.modes {
                let by_id = mode.iter().any(|operand| matches!(operand, Ref(_)));
                self.put(if by_id { Op::ExecutionModeId } else { Op::ExecutionMode }, &[entry.function], mode);
            }
        }
    }

    /// The global variables that an entry point uses. Before SPIR-V 1.4, only its inputs and outputs.
    fn interface(&self, entry: &EntryPoint, options: &Options) -> Vec<Id> {
        let module = self.module;
        let (mut used, mut functions, mut next) = (entry.kept.clone(), vec![entry.function], 0);
        while let Some(function) = functions.get(next).and_then(|&id| module.functions.iter().find(|it| it.id == id)) {
            for &block in &function.order {
                for &id in module.blocks[block as usize].body.iter().filter(|&&id| self.live.has(id)) {
                    for operand in module.operands(id) {
                        match *operand {
                            Ref(id) if module.op(id) == Op::Variable && module.is_global(id) => used.push(id),
                            Ref(id) if module.op(id) == Op::Function && !functions.contains(&id) => functions.push(id),
                            _ => {}
                        }
                    }
                }
                used.extend(
                    module.operands(module.blocks[block as usize].terminator).iter().map(|operand| operand.id()),
                );
            }
            next += 1;
        }
        used.sort_unstable();
        used.dedup();
        let lists_all = options.target.spirv_minor_version() >= 4;
        let is_stage_variable =
            |id| matches!(module.storage_class(id), Some(StorageClass::Input | StorageClass::Output));
        used.retain(|&id| module.op(id) == Op::Variable && self.live.has(id) && (lists_all || is_stage_variable(id)));
        used
    }

    fn debug_section(&mut self, options: &Options) {
        /// Leaves room for the instruction's other words.
        const CHUNK_BYTES: usize = (MOST_WORDS - 8) * 4;
        self.globals(|op| op == Op::String);
        let version = u32::from(options.shader_model.major) * 100 + u32::from(options.shader_model.minor) * 10;
        let language = [Literal(SourceLanguage::HLSL as u32), Literal(version)];
        let files = if options.debug_info { self.sources.files() } else { &[] };
        let numbers: Vec<_> = files.iter().map(|file| self.file(file.path())).collect();
        for (path, number) in self.files.clone() {
            self.put(Op::String, &[], &std::iter::once(Literal(number)).chain(text(path)).collect::<Vec<_>>());
        }
        for (file, number) in files.iter().zip(numbers) {
            let (mut rest, mut op, mut head) = (file.text(), Op::Source, [&language[..], &[Literal(number)]].concat());
            // naga does not read `OpSourceContinued`.
            while op == Op::Source || !rest.is_empty() && options.target != crate::Target::Wgpu {
                let chunk;
                (chunk, rest) = rest.split_at(rest.floor_char_boundary(CHUNK_BYTES));
                self.put(op, &[], &head.drain(..).chain(text(chunk)).collect::<Vec<_>>());
                op = Op::SourceContinued;
            }
        }
        if files.is_empty() {
            self.put(Op::Source, &[], &language);
        }
        self.annotations(true);
    }

    fn annotations(&mut self, names: bool) {
        let module = self.module;
        for annotation in &module.annotations {
            if self.live.has(annotation.target) && matches!(annotation.op, Op::Name | Op::MemberName) == names {
                self.put(annotation.op, &[annotation.target], &annotation.operands);
            }
        }
    }

    fn decorations(&mut self) {
        self.annotations(false);
        let module = self.module;
        for id in module.ids() {
            if !module.has(id, flag::NON_UNIFORM | flag::NO_CONTRACTION) || !self.live.has(id) {
                continue;
            }
            if features::is_marked_non_uniform(module, id) {
                self.put(Op::Decorate, &[id], &[Literal(Decoration::NonUniform as u32)]);
            }
            if module.has(id, flag::NO_CONTRACTION) {
                self.put(Op::Decorate, &[id], &[Literal(Decoration::NoContraction as u32)]);
            }
        }
    }
}
