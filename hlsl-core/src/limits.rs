//! The limits that keep any input from exhausting the stack, the memory or the user's patience.

use std::fmt;

use crate::stack;
pub use crate::stack::run as on_large_stack;

/// The most errors that are reported. The compilation stops there.
pub const ERRORS: usize = 100;
/// The same in an editor, where one missing header may cause many.
pub const EDITOR_ERRORS: usize = 2000;
/// The most warnings that are reported.
pub const WARNINGS: usize = 1000;
/// The most bytes of source text, each inclusion of a file counted.
pub const SOURCE_BYTES: usize = 1 << 28;
/// The most tokens in the source text, each inclusion of a file counted.
pub const SOURCE_TOKENS: usize = 1 << 23;
/// The deepest nesting of `#include`.
pub const INCLUDE_DEPTH: usize = 200;
/// The most `#include` directives that are carried out.
pub const INCLUDES: usize = 1 << 16;
/// The deepest nesting of macro calls in each other's arguments.
pub const MACRO_DEPTH: Nesting = Nesting { most: 256, kib_a_level: 16 };
/// The most tokens that macros have put into the program or hold in calls that are under way.
pub const MACRO_TOKENS: usize = 1 << 22;
/// The most work that macros do: one step for each token that is copied, and some for each call.
pub const MACRO_STEPS: usize = 1 << 27;
/// The most bytes that macros make: by `#`, by `##`, and by copying long tokens.
pub const MACRO_BYTES: usize = 1 << 24;
/// The deepest nesting of expressions, statements, types and declarations. Each operator of a chain is a level.
pub const SYNTAX_DEPTH: Nesting = Nesting { most: 4096, kib_a_level: 16 };
/// The most scopes that the parser looks into, summed over all the type names in a file.
pub const SCOPE_STEPS: usize = 1 << 25;
/// The deepest nesting of arrays and structs. SPIR-V allows 255, and a buffer adds levels of its own.
pub const TYPE_DEPTH: Nesting = Nesting { most: 200, kib_a_level: 32 };
/// The most scalars in one type.
pub const TYPE_SCALARS: u64 = 1 << 28;
/// The most members in one struct, which is SPIR-V's limit.
pub const STRUCT_MEMBERS: usize = 16_383;
/// The most struct members in one type, those of nested structs included.
pub const TYPE_MEMBERS: u64 = 1 << 18;
/// The most scalars that one cast, initialiser or copy takes apart.
pub const FLATTENED_SCALARS: u64 = 1 << 18;
/// The most bindings that a global struct of resources is taken apart into, with those before it.
pub const DESCRIPTORS: usize = 1 << 16;
/// The most overloads of one name in one scope.
pub const OVERLOADS: usize = 4096;
/// The most `case` labels in one `switch`, which is SPIR-V's limit.
pub const SWITCH_CASES: usize = 16_383;
/// The most elements of an array that is built as one value. An instruction has at most 65,535 words.
pub const ARRAY_VALUE_ELEMENTS: u32 = 65_532;
/// The deepest nesting of template instantiations.
pub const TEMPLATE_DEPTH: Nesting = Nesting { most: 256, kib_a_level: 32 };
/// The most template instantiations in one file.
pub const TEMPLATE_INSTANCES: usize = 1 << 16;
/// The deepest chain of calls.
pub const CALL_DEPTH: Nesting = Nesting { most: 1024, kib_a_level: 32 };
/// The deepest nesting of branches and loops after inlining. SPIR-V allows 1,023.
pub const CONTROL_DEPTH: Nesting = Nesting { most: 1000, kib_a_level: 16 };
/// The deepest nesting of expressions and statements, summed over a chain of calls.
pub const LOWERING_DEPTH: Nesting = Nesting { most: 20_000, kib_a_level: 8 };
/// The most iterations of one loop that is unrolled to make an operand constant.
pub const UNROLL: u32 = 1024;
/// The most instructions in a module, dead ones included. SPIR-V allows ids below 4,194,304.
pub const INSTRUCTIONS: usize = 3_000_000;
/// The most expressions that are evaluated for one module, after inlining and unrolling.
pub const LOWERING_STEPS: u64 = 12_000_000;
/// The most scalars that the interpreter holds of one value, over all the invocations of a workgroup.
#[cfg(feature = "interpret")]
pub const INTERPRETED_SCALARS: usize = 1 << 25;
/// The most pixels in a picture that the interpreter draws.
#[cfg(feature = "interpret")]
pub const INTERPRETED_PIXELS: u64 = 1 << 20;
/// The most bytes that `printf` prints in one run of the interpreter.
#[cfg(feature = "interpret")]
pub const PRINTED_BYTES: usize = 1 << 24;

/// A limit of something that the compiler recurses on. It shrinks where the stack is small, and displays as its value.
#[derive(Clone, Copy)]
pub struct Nesting {
    most: usize,
    /// The stack that a level is allowed. An unoptimised build takes under half of it, as several kinds add up.
    kib_a_level: usize,
}

impl Nesting {
    /// No stack is too small for this depth, so that ordinary shaders need not look at its size.
    const LEAST: usize = 16;

    /// Whether `depth` is past the limit.
    #[inline(always)]
    pub fn is_exceeded_by(self, depth: usize) -> bool {
        depth > Self::LEAST && depth > self.value()
    }

    fn value(self) -> usize {
        (stack::size() / 1024 / self.kib_a_level).clamp(Self::LEAST, self.most)
    }
}

impl fmt::Display for Nesting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_gives_each_limit_with_its_value() {
        let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/limits.md")).unwrap();
        let constants = include_str!("limits.rs").lines().filter_map(|line| line.strip_prefix("pub const "));
        for constant in constants {
            let (name, _) = constant.split_once(':').unwrap();
            let (_, expression) = constant.split_once("= ").unwrap();
            let expression = expression.trim_start_matches("Nesting { most: ").split(',').next().unwrap();
            let digits = expression.replace(['_', ';'], "");
            let value: u64 = match digits.strip_prefix("1 << ") {
                Some(bits) => 1 << bits.parse::<u32>().unwrap(),
                None => digits.parse().unwrap(),
            };
            assert!(manual.replace(',', "").contains(&format!("| {value} | `{name}` |")), "`{name}` is {value}");
        }
    }
}
