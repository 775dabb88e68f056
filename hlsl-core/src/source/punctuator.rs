//! The spellings of the punctuators.

use super::Symbol;
use super::words::*;

/// A punctuator, and the bytes that it takes.
pub struct Punctuator {
    pub symbol: Symbol,
    pub length: usize,
}

/// The longest punctuator that the three bytes start with.
pub const fn punctuator(first: u8, second: u8, third: u8) -> Option<Punctuator> {
    let (symbol, length) = match (first, second, third) {
        (b'(', ..) => (OPEN_PAREN, 1),
        (b')', ..) => (CLOSE_PAREN, 1),
        (b'[', ..) => (OPEN_BRACKET, 1),
        (b']', ..) => (CLOSE_BRACKET, 1),
        (b'{', ..) => (OPEN_BRACE, 1),
        (b'}', ..) => (CLOSE_BRACE, 1),
        (b',', ..) => (COMMA, 1),
        (b';', ..) => (SEMICOLON, 1),
        (b'?', ..) => (QUESTION, 1),
        (b'~', ..) => (TILDE, 1),
        (b'.', b'.', b'.') => (ELLIPSIS, 3),
        (b'.', ..) => (DOT, 1),
        (b':', b':', _) => (COLON_COLON, 2),
        (b':', ..) => (COLON, 1),
        (b'#', b'#', _) => (HASH_HASH, 2),
        (b'#', ..) => (HASH, 1),
        (b'=', b'=', _) => (EQUAL_EQUAL, 2),
        (b'=', ..) => (EQUAL, 1),
        (b'!', b'=', _) => (BANG_EQUAL, 2),
        (b'!', ..) => (BANG, 1),
        (b'+', b'+', _) => (PLUS_PLUS, 2),
        (b'+', b'=', _) => (PLUS_EQUAL, 2),
        (b'+', ..) => (PLUS, 1),
        (b'-', b'-', _) => (MINUS_MINUS, 2),
        (b'-', b'=', _) => (MINUS_EQUAL, 2),
        (b'-', b'>', _) => (ARROW, 2),
        (b'-', ..) => (MINUS, 1),
        (b'*', b'=', _) => (STAR_EQUAL, 2),
        (b'*', ..) => (STAR, 1),
        (b'/', b'=', _) => (SLASH_EQUAL, 2),
        (b'/', ..) => (SLASH, 1),
        (b'%', b'=', _) => (PERCENT_EQUAL, 2),
        (b'%', ..) => (PERCENT, 1),
        (b'^', b'=', _) => (CARET_EQUAL, 2),
        (b'^', ..) => (CARET, 1),
        (b'&', b'&', _) => (AND_AND, 2),
        (b'&', b'=', _) => (AMPERSAND_EQUAL, 2),
        (b'&', ..) => (AMPERSAND, 1),
        (b'|', b'|', _) => (BAR_BAR, 2),
        (b'|', b'=', _) => (BAR_EQUAL, 2),
        (b'|', ..) => (BAR, 1),
        (b'<', b'<', b'=') => (SHIFT_LEFT_EQUAL, 3),
        (b'<', b'<', _) => (SHIFT_LEFT, 2),
        (b'<', b'=', _) => (LESS_EQUAL, 2),
        (b'<', ..) => (LESS, 1),
        (b'>', b'>', b'=') => (SHIFT_RIGHT_EQUAL, 3),
        (b'>', b'>', _) => (SHIFT_RIGHT, 2),
        (b'>', b'=', _) => (GREATER_EQUAL, 2),
        (b'>', ..) => (GREATER, 1),
        _ => return None,
    };
    Some(Punctuator { symbol, length })
}
