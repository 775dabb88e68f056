//! The text of `--help`, made from the table of flags.

use crate::command_line::flags::{Flag, SECTIONS};

const HEAD: &str = "\
Compiles HLSL to SPIR-V, with the flags of `dxc -spirv`.

Usage: hlslc [FLAGS] FILE
       hlslc [FLAGS] FOLDER -Fo FOLDER    Compile every entry point under the first folder into the second
       hlslc [FLAGS] --test FILE|FOLDER   Run the tests on the CPU

A flag starts with - or /, and its value may be joined to it. An output FILE of - is standard output.
";

/// Where the description of a flag starts. A longer flag gets a line of its own.
const HELP_COLUMN: usize = 40;

/// The usage, then a line for each flag.
pub fn text() -> String {
    let mut text = HEAD.to_owned();
    for section in SECTIONS {
        text += &format!("\n{}:\n", section.title);
        for flag in section.flags {
            let mut usage = format!("  {} ", usage(flag));
            if usage.len() > HELP_COLUMN {
                text += usage.trim_end();
                text.push('\n');
                usage.clear();
            }
            text += &format!("{usage:HELP_COLUMN$}{}\n", flag.help);
        }
    }
    text
}

fn usage(flag: &Flag) -> String {
    let names = format!("-{}", flag.names.replace(' ', ", -"));
    let is_joined = flag.values.is_empty() || names.ends_with(['=', '-']) || names == "-W";
    let separator = if is_joined { "" } else { " " };
    format!("{names}{separator}{}", flag.values)
}
