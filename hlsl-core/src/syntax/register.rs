//! `register(…)` and `packoffset(…)`.

use super::Parser;
use super::ast::{PackOffset, Register, RegisterSlot};
use crate::diagnostic::Code;
use crate::source::words::*;

/// The number that `digits` spell. No digits are 0.
fn number(digits: &str) -> Result<u32, &'static str> {
    if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err("only digits can follow here, as in `t3` or `space1`");
    }
    if digits.is_empty() { Ok(0) } else { digits.parse().map_err(|_| "this number does not fit in 32 bits") }
}

impl Parser<'_> {
    /// `register([profile,] t3[[2]] [, space1])` or `register(space1)`.
    pub(super) fn register(&mut self) -> Option<Register> {
        let start = self.advance();
        let open = self.token.span;
        self.expect(OPEN_PAREN);
        let mut register = Register { slot: None, space: None, profile: None, span: start };
        // `ps`, `vs_5_0` and the like.
        let is_profile = matches!(self.text().as_bytes(), [_, b's' | b'S'] | [_, b's' | b'S', b'_', ..]);
        if is_profile && self.peek(1).is(COMMA) {
            register.profile = Some(self.take_name().symbol);
            self.advance();
        }
        if !self.text().starts_with("space") {
            register.slot = self.register_slot();
        }
        if register.slot.is_none() || self.eat(COMMA) {
            register.space = self.numbered("space", "a register space such as `space1`");
        }
        if let (Some(profile), Some(RegisterSlot { letter: b'c', .. })) = (register.profile, register.slot) {
            let stage = self.names.text(profile).as_bytes()[0].to_ascii_lowercase();
            let first_stage = *self.stage_of_constants.get_or_insert(stage);
            self.ast.has_constants_by_stage |= stage != first_stage;
        }
        self.close(CLOSE_PAREN, open);
        (!self.has_failed()).then_some(Register { span: self.since(start), ..register })
    }

    fn register_slot(&mut self) -> Option<RegisterSlot> {
        let letter = self.text().bytes().next().unwrap_or(0).to_ascii_lowercase();
        if !(b"btsuci".contains(&letter) || (self.is_legacy() && letter.is_ascii_alphabetic())) {
            self.expected("a register such as `b0`, `t0`, `s0`, `u0` or `c0`");
            return None;
        }
        let mut slot = self.numbered(&char::from(letter).to_string(), "a register")?;
        if self.at(OPEN_BRACKET) {
            let open = self.advance();
            let sum = number(self.text()).ok().and_then(|offset| slot.checked_add(offset));
            let Some(sum) = sum else {
                self.expected("a register offset");
                return None;
            };
            slot = sum;
            self.advance();
            self.close(CLOSE_BRACKET, open);
        }
        Some(RegisterSlot { letter, number: slot })
    }

    /// Takes a name that is `prefix`, in any letter case, and a number.
    fn numbered(&mut self, prefix: &str, what: &str) -> Option<u32> {
        let digits = match self.text().split_at_checked(prefix.len()) {
            Some((start, digits)) if self.at_name() && start.eq_ignore_ascii_case(prefix) => digits,
            _ => {
                self.expected(what);
                return None;
            }
        };
        match number(digits) {
            Ok(number) => {
                self.advance();
                Some(number)
            }
            Err(why) => {
                self.fail(Code::Binding, self.token.span, why);
                None
            }
        }
    }

    /// `packoffset(c1.y)`.
    pub(super) fn pack_offset(&mut self) -> Option<PackOffset> {
        let start = self.advance();
        let open = self.token.span;
        self.expect(OPEN_PAREN);
        let vector = self.numbered("c", "a constant register such as `c0`")?;
        let mut lane = 0;
        if self.eat(DOT) {
            lane = match self.text() {
                "x" | "r" => 0,
                "y" | "g" => 1,
                "z" | "b" => 2,
                "w" | "a" => 3,
                _ => {
                    self.expected("`x`, `y`, `z` or `w`");
                    return None;
                }
            };
            self.advance();
        }
        self.close(CLOSE_PAREN, open);
        let Some(offset) = vector.checked_mul(16) else {
            self.error(Code::Layout, self.since(start), "this offset does not fit in 32 bits");
            return None;
        };
        Some(PackOffset { bytes: offset + 4 * lane, span: self.since(start) })
    }
}
