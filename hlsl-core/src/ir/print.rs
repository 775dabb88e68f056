//! The text form of a module's live code, for snapshot tests and for the verifier's messages.
//!
//! Types and constants are spelled where they are used. All else is numbered as it first appears, so that dead
//! instructions leave no trace.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op, StorageClass};

use super::Operand::{self, Key, Literal, Ref};
use super::region::{Case, End, Jump, Region, Step};
use super::{Annotation, Flags, Id, Liveness, Module};

/// Types that nest deeper are cut short. A pointer's type can even contain itself.
const DEEPEST_TYPE: usize = 8;

/// The flags that become decorations.
const SHOWN_FLAGS: &[(Flags, &str)] = &[(Flags::NON_UNIFORM, "NonUniform"), (Flags::NO_CONTRACTION, "NoContraction")];

/// The variables and functions of a module. The line of `marked` gets an arrow.
pub fn print(module: &Module, live: &Liveness, marked: Option<Id>) -> String {
    let mut printer = Printer { module, live, marked, numbers: FxHashMap::default(), text: String::new(), depth: 0 };
    for &id in &module.globals {
        if module.op(id) == Op::Variable || Some(id) == marked {
            printer.instructions(&[id]);
        }
    }
    for function in &module.functions {
        printer.line("function {");
        printer.depth += 1;
        printer.instructions(&function.params);
        printer.instructions(&function.variables);
        printer.depth -= 1;
        printer.region(&module.regions(function, live));
        printer.line("}");
    }
    printer.text
}

struct Printer<'a> {
    module: &'a Module,
    live: &'a Liveness,
    marked: Option<Id>,
    numbers: FxHashMap<Id, usize>,
    text: String,
    /// The indentation, in steps of two spaces.
    depth: usize,
}

impl Printer<'_> {
    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(self.depth));
    }

    /// The line that stands for an instruction.
    fn line_of(&mut self, id: Id, line: &str) {
        let arrow = if Some(id) == self.marked { "  <-- here" } else { "" };
        self.line(&format!("{line}{arrow}"));
    }

    fn region(&mut self, region: &Region) {
        self.depth += 1;
        for step in region {
            self.step(step);
        }
        self.depth -= 1;
    }

    fn step(&mut self, step: &Step) {
        let block = &self.module.blocks[step.block];
        let label = self.value(block.label);
        self.line(&format!("{label}:"));
        self.instructions(&block.phis);
        self.instructions(&block.body);
        let branch = block.terminator;
        match &step.end {
            End::If { condition, accept, reject } => {
                let condition = self.value(*condition);
                self.line_of(branch, &format!("if {condition} {{"));
                self.region(accept);
                if !reject.is_empty() {
                    self.line("} else {");
                    self.region(reject);
                }
                self.line("}");
            }
            End::Switch { selector, cases } => {
                let selector = self.value(*selector);
                self.line_of(branch, &format!("switch {selector} {{"));
                for case in cases {
                    self.line(&case_head(case));
                    self.region(&case.body);
                }
                self.line("}");
            }
            End::Loop { body, continuing } => {
                self.line("loop {");
                self.region(body);
                self.line("} continuing {");
                self.region(continuing);
                self.line("}");
            }
            End::Jump(Jump::Next) => {}
            End::Jump(target) => self.line_of(branch, &jump(*target)),
            End::JumpIf { condition, accept, reject } => {
                let condition = self.value(*condition);
                self.line_of(branch, &format!("if {condition} then {} else {}", jump(*accept), jump(*reject)));
            }
            End::Leave(terminator) => self.instruction(*terminator),
        }
    }

    fn instructions(&mut self, ids: &[Id]) {
        for &id in ids {
            if self.live.has(id) {
                self.instruction(id);
            }
        }
    }

    fn instruction(&mut self, id: Id) {
        let module = self.module;
        let inst = module.inst(id);
        let mut words = Vec::new();
        if inst.flags.has(Flags::HAS_RESULT) {
            words.push(format!("{}: {} =", self.number(id), self.type_name(inst.ty, 0)));
        }
        let mut operands = module.operands(id);
        if let Some(function) = module.glsl_function(id) {
            words.push(format!("glsl.{function:?}"));
            operands = &operands[2..];
        } else {
            words.push(format!("{:?}", inst.op));
        }
        if inst.op == Op::Variable && !operands.is_empty() {
            // Its type shows the storage class already.
            operands = &operands[1..];
        }
        for &operand in operands {
            words.push(self.operand(operand));
        }
        for &(flag, name) in SHOWN_FLAGS {
            if inst.flags.has(flag) {
                words.push(format!("[{name}]"));
            }
        }
        if inst.op == Op::Variable {
            words.extend(module.annotations.iter().filter(|it| it.target == id).filter_map(decoration));
        }
        self.line_of(id, &words.join(" "));
    }

    fn operand(&mut self, operand: Operand) -> String {
        match operand {
            Ref(id) => self.value(id),
            Literal(word) | Key(word) => format!("#{word}"),
        }
    }

    fn number(&mut self, id: Id) -> String {
        let next = self.numbers.len();
        format!("%{}", self.numbers.entry(id).or_insert(next))
    }

    fn value(&mut self, id: Id) -> String {
        let module = self.module;
        let scalar = module.inst(id).scalar;
        if let Some(bits) = module.value(id) {
            return match bits {
                _ if scalar.is_bool() => (bits != 0).to_string(),
                _ if scalar.is_float() => format!("{:?}", f64::from_bits(bits)),
                _ if scalar.is_signed() => (bits as i64).to_string(),
                _ => format!("{bits}u"),
            };
        }
        match module.op(id) {
            Op::ConstantComposite => {
                let parts: Vec<_> = module.references(id).map(|part| self.value(part)).collect();
                format!("({})", parts.join(", "))
            }
            Op::ConstantNull => "null".to_owned(),
            Op::Undef if module.is_global(id) => "undefined".to_owned(),
            Op::Nop => "NONE".to_owned(),
            _ => self.number(id),
        }
    }

    fn type_name(&self, ty: Id, depth: usize) -> String {
        let module = self.module;
        let inst = module.inst(ty);
        if depth > DEEPEST_TYPE {
            return "...".to_owned();
        }
        let inner = |ty: Id| self.type_name(ty, depth + 1);
        match (inst.op, module.operands(ty)) {
            _ if inst.lanes == 1 => inst.scalar.name().to_owned(),
            _ if inst.lanes > 1 => format!("{}{}", inst.scalar.name(), inst.lanes),
            (Op::TypeMatrix, &[Ref(column), Literal(count)]) => format!("matrix<{}, {count}>", inner(column)),
            (Op::TypeArray | Op::TypeRuntimeArray, &[Ref(element), ..]) => match module.member_count(ty) {
                Some(count) => format!("array<{}, {count}>", inner(element)),
                None => format!("array<{}>", inner(element)),
            },
            (Op::TypeStruct, _) => format!("{{{}}}", module.references(ty).map(inner).collect::<Vec<_>>().join(", ")),
            (Op::TypePointer, &[Literal(class), Ref(pointee)]) => match StorageClass::from_u32(class) {
                Some(class) => format!("ptr<{class:?}, {}>", inner(pointee)),
                None => format!("ptr<{class}, {}>", inner(pointee)),
            },
            (op, _) => format!("{op:?}"),
        }
    }
}

fn jump(target: Jump) -> String {
    match target {
        Jump::Next => "next".to_owned(),
        Jump::Exit(0) => "exit".to_owned(),
        Jump::Exit(depth) => format!("exit ^{depth}"),
        Jump::Continue(0) => "continue".to_owned(),
        Jump::Continue(depth) => format!("continue ^{depth}"),
        Jump::Repeat => "repeat".to_owned(),
    }
}

fn case_head(case: &Case) -> String {
    let mut labels: Vec<_> = case.values.iter().map(|value| format!("case {value}")).collect();
    if case.is_default {
        labels.push("default".to_owned());
    }
    format!("{}:", labels.join(", "))
}

fn decoration(annotation: &Annotation) -> Option<String> {
    let (Op::Decorate, [kind, values @ ..]) = (annotation.op, &annotation.operands[..]) else { return None };
    let mut words = vec![format!("{:?}", Decoration::from_u32(kind.word())?)];
    words.extend(values.iter().map(|value| value.word().to_string()));
    Some(format!("[{}]", words.join(" ")))
}
