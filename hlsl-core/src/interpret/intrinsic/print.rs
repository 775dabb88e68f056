//! `printf`, with C's conversions and Vulkan's `%v3f` for vectors.

use super::{Call, Operand};
use crate::diagnostic::Code;
use crate::interpret::Number;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::values::mark::DEFINED;
use crate::interpret::values::scalar::{self, Kind};
use crate::limits;
use crate::typed::{ExprId, ExprKind};
use crate::types::TypeId;

/// The greatest width or precision that a conversion may ask for.
const WIDEST: usize = 200;

/// What lies between a `%` and its letter.
struct Conversion<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    letter: char,
}

impl<'a> Conversion<'a> {
    /// Reads one from the text after a `%`, and returns the rest.
    fn parse(text: &'a str) -> Option<(Self, &'a str)> {
        let end = text.find(|letter| "diuxXoeEfFgGaAsc%".contains(letter))?;
        let letter = text[end..].chars().next()?;
        // The argument's own type says how many components it has, and how wide they are.
        let modifiers = text[..end].split(['v', 'l', 'h']).next()?;
        let sizes = modifiers.trim_start_matches(['-', '+', ' ', '#', '0']);
        let number = |digits: &str| digits.parse().unwrap_or(0).min(WIDEST);
        let (width, precision) = match sizes.split_once('.') {
            Some((width, precision)) => (number(width), Some(number(precision))),
            None => (number(sizes), None),
        };
        // Vulkan spells a 64-bit integer `%ul`.
        let rest = &text[end + 1..];
        let rest = if letter == 'u' { rest.strip_prefix('l').unwrap_or(rest) } else { rest };
        Some((Self { flags: &modifiers[..modifiers.len() - sizes.len()], width, precision, letter }, rest))
    }

    fn number(&self, number: Number) -> String {
        let digits = self.precision.unwrap_or(6);
        let whole = if scalar::is_float(number.kind) { number.convert(Kind::I64) } else { number };
        let unsigned = scalar::unsigned(whole.kind, whole.bits);
        let text = match self.letter {
            'd' | 'i' => (whole.bits as i64).to_string(),
            'u' => unsigned.to_string(),
            'x' => format!("{unsigned:x}"),
            'X' => format!("{unsigned:X}"),
            'o' => format!("{unsigned:o}"),
            'c' => char::from(unsigned as u8).to_string(),
            'f' | 'F' => format!("{:.digits$}", number.to_f64()),
            'e' | 'E' => format!("{:.digits$e}", number.to_f64()),
            _ => number.to_string(),
        };
        self.pad(if self.flags.contains('+') && !text.starts_with('-') { format!("+{text}") } else { text })
    }

    fn pad(&self, text: String) -> String {
        let width = self.width;
        if self.flags.contains('-') {
            format!("{text:<width$}")
        } else if self.flags.contains('0') {
            let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+'])));
            format!("{sign}{digits:0>0$}", width.saturating_sub(sign.len()))
        } else {
            format!("{text:>width$}")
        }
    }
}

impl Machine<'_> {
    /// Prints a line for each active lane.
    pub(super) fn print(&mut self, call: &Call) -> Run<()> {
        for at in 0..self.mask.width() {
            if self.is_helper(at) || self.printed.len() > limits::PRINTED_BYTES {
                continue;
            }
            let Some(line) = self.format(call, at) else {
                return Err(self.fault(
                    Code::InvalidOperand,
                    call.span,
                    "the arguments of `printf` do not fit its format",
                ));
            };
            self.printed += line.strip_suffix('\n').unwrap_or(&line);
            self.printed.push('\n');
            if self.printed.len() > limits::PRINTED_BYTES {
                self.printed += "(the rest is left out)\n";
            }
        }
        Ok(())
    }

    fn string(&self, arg: &Operand, at: usize) -> Option<&str> {
        if arg.ty != TypeId::STRING {
            return None;
        }
        let expr = ExprId(arg.value.get(0, at) as u32);
        if expr.0 as usize >= self.program.exprs.len() {
            return None;
        }
        match &self.program[expr].kind {
            ExprKind::String(text) => Some(text),
            _ => None,
        }
    }

    fn format(&self, call: &Call, at: usize) -> Option<String> {
        let mut rest = self.string(&call.args[0], at)?;
        let mut args = call.args[1..].iter();
        let mut line = String::new();
        while let Some((plain, after)) = rest.split_once('%') {
            line += plain;
            let (conversion, after) = Conversion::parse(after)?;
            rest = after;
            line += &match conversion.letter {
                '%' => "%".to_owned(),
                's' => conversion.pad(self.string(args.next()?, at)?.to_owned()),
                _ => self.components(&conversion, args.next()?, at),
            };
        }
        Some(line + rest)
    }

    fn components(&self, conversion: &Conversion, arg: &Operand, at: usize) -> String {
        let component = |(cell, kind)| match arg.value.mark(cell, at) {
            DEFINED => conversion.number(Number { kind, bits: arg.value.get(cell, at) }),
            _ => "undefined".to_owned(),
        };
        self.cells.kinds(arg.ty).into_iter().enumerate().map(component).collect::<Vec<_>>().join(", ")
    }
}
