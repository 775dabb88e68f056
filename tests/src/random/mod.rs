//! Seeded random compute shaders that know their own results.
//!
//! Each piece is made as HLSL text together with a Rust closure that does the same to a flat memory of scalars.
//! Programs are well defined by construction: divisors are never 0 or -1, indices are in range, only statements and
//! calls have side effects, and floats are multiples of a quarter up to 256, so that no sum or product is rounded.

mod call;
mod class;
mod expression;
mod function;
mod machine;
mod operator;
mod place;
mod statement;
mod types;

use std::fmt::Write;
use std::rc::Rc;

use hlsl_core::{Entry, Module, NoIncludes, Options, Select, Slot, SourceFile, Stage};

use crate::{BackEnds, RawBuffer, Result, Usage, run_compute, through_naga, validate};
use function::Function;
use machine::Machine;
use place::{Storage, Variable};
use statement::Statement;
use types::{Cell, Kind, Shape, Struct, Type};

/// The invocations of the one workgroup. They read different inputs, so their control flow diverges.
const LANES: usize = 4;
const INPUTS_PER_LANE: usize = 8;
/// The addresses of the two statics that every program has.
const LANE: usize = 0;
const HASH: usize = 1;
/// Room for the lanes' elements of the largest type, in any layout.
pub const SCRATCH_WORDS: usize = 1 << 14;

/// Makes one program, piece by piece.
struct Generator {
    rng: fastrand::Rng,
    structs: Vec<Rc<Struct>>,
    functions: Vec<Rc<Function>>,
    /// The variables in scope.
    variables: Vec<Variable>,
    /// The scalars of all variables, by their addresses.
    cells: Vec<Cell>,
    /// Those of the statics, in the order in which they run.
    initializers: Vec<Statement>,
    names_made: usize,
}

/// A compute shader, its input, and the output that it must give.
#[derive(Debug)]
pub struct Program {
    /// The HLSL.
    pub source: String,
    /// The contents of binding 0.
    pub input: Vec<u32>,
    /// What one workgroup leaves in binding 1. Binding 2 is its scratch memory, of [`SCRATCH_WORDS`].
    pub expected: Vec<u32>,
}

impl Program {
    /// The program of this seed.
    pub fn generate(seed: u64) -> Self {
        let generator = Generator {
            rng: fastrand::Rng::with_seed(seed),
            structs: Vec::new(),
            functions: Vec::new(),
            variables: Vec::new(),
            cells: Type::Numeric(Kind::Uint, Shape::Vector(2)).cells(),
            initializers: Vec::new(),
            names_made: 0,
        };
        generator.program()
    }

    /// Its module.
    ///
    /// # Errors
    /// With the compiler's, if there is none.
    pub fn compile(&self, options: &Options) -> Result<Module> {
        let select = Select::Entries(vec![Entry::new("main", Some(Stage::Compute))]);
        let source = SourceFile::new("random.hlsl", &self.source);
        let mut compilation = hlsl_core::compile(&source, &NoIncludes, options, &select);
        let diagnostics = compilation.diagnostics.iter().map(|error| format!("{error}\n"));
        compilation.modules.pop().ok_or_else(|| diagnostics.collect::<String>().into())
    }

    /// Compiles it, validates the module and runs it on the software device; for wgpu, after naga has rewritten it.
    ///
    /// # Errors
    /// If a step fails, or the device's output is not the expected one.
    pub fn check(&self, options: &Options) -> Result<()> {
        let module = &self.compile(options)?;
        if module.wgsl.is_none() {
            validate(&module.words, options)?;
        }
        let words =
            if options.target.is_wgpu() { through_naga(module, &[], BackEnds::All)? } else { module.words.clone() };
        let buffer = |binding, words: &[u32]| RawBuffer {
            usage: Usage::Storage(Slot { set: 0, binding }),
            bytes: words.iter().flat_map(|word| word.to_le_bytes()).collect(),
        };
        let mut buffers = [buffer(0, &self.input), buffer(1, &[0; LANES]), buffer(2, &[0; SCRATCH_WORDS])];
        run_compute(&words, "main", [1; 3], &mut buffers)?;
        let actual = buffers[1].bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes));
        match actual.zip(&self.expected).enumerate().find(|(_, (actual, expected))| actual != *expected) {
            Some((index, (actual, expected))) => {
                Err(format!("output[{index}] is {actual:#x}, not {expected:#x}").into())
            }
            None => Ok(()),
        }
    }
}

impl Generator {
    fn program(mut self) -> Program {
        let mut source = "StructuredBuffer<uint> input : register(t0);\n".to_owned();
        source += "RWStructuredBuffer<uint> output : register(u1);\nstatic uint lane, hash;\n";
        for _ in 0..self.rng.usize(1..=2) {
            source += &self.declare_struct();
        }
        for _ in 0..self.rng.usize(2..=3) {
            source += &self.declare_static();
        }
        // Initialisers call only these, which cannot reach memory that the invocations share.
        for _ in 0..self.rng.usize(..=2) {
            source += &self.declare_code();
            source += &self.declare_static();
        }
        let (in_buffer, fill_buffer) = self.declare_shared("RWStructuredBuffer<TYPE> NAME : register(u2)");
        let (in_group, fill_group) = self.declare_shared(&format!("groupshared TYPE NAME[{LANES}]"));
        source += &(in_buffer + &in_group);
        for _ in 0..self.rng.usize(1..=3) {
            source += &self.declare_code();
        }
        let body = self.main_body(vec![fill_buffer, fill_group]);
        let _ = write!(
            source,
            "[numthreads({LANES}, 1, 1)]\nvoid main(uint index : SV_GroupIndex) {{\n    lane = index;\n{}    \
             output[index] = hash;\n}}\n",
            body.text
        );

        let input: Vec<_> = (0..LANES * INPUTS_PER_LANE).map(|_| self.interesting_bits()).collect();
        let run = |lane| {
            let mut machine = Machine::new(&self.cells, &input);
            for initializer in &self.initializers {
                (initializer.run)(&mut machine);
            }
            machine.set_word(LANE, lane);
            (body.run)(&mut machine);
            machine.word(HASH)
        };
        let expected = (0..LANES as u32).map(run).collect();
        Program { source, input, expected }
    }

    fn declare_code(&mut self) -> String {
        if self.one_in(3) { self.declare_class() } else { self.declare_function() }
    }

    /// A static global, which may start with the result of a call.
    fn declare_static(&mut self) -> String {
        let initializer = match self.functions.last().cloned() {
            Some(function) if self.rng.bool() => self.call(&function, "static "),
            _ => self.declaration("static "),
        };
        let text = initializer.text.clone();
        self.initializers.push(initializer);
        text
    }

    /// A global with an element for each invocation, and the statement that gives it its first value.
    fn declare_shared(&mut self, pattern: &str) -> (String, Statement) {
        let declared = Rc::new(Struct { name: self.fresh_name("M"), base: None, members: self.members() });
        let ty = if self.rng.bool() { Type::Struct(Rc::clone(&declared)) } else { self.any_type() };
        let value = self.of_type(&ty, 1);
        let variable = Variable { storage: Storage::Shared, ..self.allocate(ty) };
        let element = self.fresh_name("E");
        let place = variable.place();
        let global = pattern.replace("TYPE", &element).replace("NAME", &variable.name);
        let text =
            format!("{}struct {element} {{ {}; }};\n{global};\n", declared.declaration(), variable.ty.declare("own"));
        self.variables.push(variable);
        (text, Statement::assign(format!("{} = {};\n", place.text, value.text), place, value))
    }

    fn fresh_name(&mut self, prefix: &str) -> String {
        self.names_made += 1;
        format!("{prefix}{}", self.names_made)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.rng.u32(..times) == 0
    }

    /// Mostly small numbers and the edges of the ranges, which is where operations differ.
    fn interesting_bits(&mut self) -> u32 {
        match self.rng.u32(..4) {
            0 => self.rng.u32(..),
            1 => self.pick(&[0, 1, 31, 32, 0x7fff_ffff, 0x8000_0000, u32::MAX]),
            _ => self.rng.i32(-9..40) as u32,
        }
    }

    fn kind(&mut self) -> Kind {
        self.pick(&[Kind::Bool, Kind::Int, Kind::Int, Kind::Uint, Kind::Uint, Kind::Float, Kind::Float])
    }

    fn shape(&mut self) -> Shape {
        match self.rng.u32(..8) {
            0 => Shape::Matrix(self.rng.usize(2..=3), self.rng.usize(2..=3)),
            1..4 => Shape::Vector(self.rng.usize(2..=4)),
            _ => Shape::SCALAR,
        }
    }

    fn any_type(&mut self) -> Type {
        let element = if self.one_in(5) && !self.structs.is_empty() {
            Type::Struct(self.pick(&self.structs.clone()))
        } else {
            Type::Numeric(self.kind(), self.shape())
        };
        let small = element.kinds().len() <= 8;
        if small && self.one_in(5) { Type::Array(Box::new(element), self.rng.usize(2..=3)) } else { element }
    }
}
