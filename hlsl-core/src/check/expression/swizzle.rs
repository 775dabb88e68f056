//! Reads swizzles: `xyzw` or `rgba` of a scalar or a vector, and `_m00` or `_11` of a matrix.

use crate::typed::Swizzle;
use crate::types::Shape;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Position,
    Color,
    ZeroBased,
    OneBased,
}

struct Component {
    notation: Notation,
    /// `None` if the value does not have it.
    lane: Option<u8>,
    /// How many bytes spell it.
    length: usize,
}

/// The lanes that `text` chooses of a value of this shape, or why it is no swizzle of it.
pub fn parse(text: &str, shape: Shape) -> Result<Swizzle, &'static str> {
    let mut lanes = [0; 4];
    let mut count = 0;
    let mut notation = None;
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        let component = match shape {
            Shape::Matrix(rows, columns) => matrix_component(rest, rows, columns)?,
            _ => vector_component(rest[0], shape)?,
        };
        if *notation.get_or_insert(component.notation) != component.notation {
            return Err("a swizzle cannot mix notations");
        }
        let Some(lane) = component.lane else { return Err("it is too small for that") };
        if count == lanes.len() {
            return Err("a swizzle has at most four components");
        }
        lanes[count] = lane.into();
        count += 1;
        rest = &rest[component.length..];
    }
    Ok(Swizzle::new(lanes.into_iter().take(count)))
}

fn vector_component(letter: u8, shape: Shape) -> Result<Component, &'static str> {
    let lane = match letter {
        b'x' | b'r' => 0,
        b'y' | b'g' => 1,
        b'z' | b'b' => 2,
        b'w' | b'a' => 3,
        _ => return Err("a swizzle is made of `xyzw` or of `rgba`"),
    };
    let notation = if matches!(letter, b'w'..=b'z') { Notation::Position } else { Notation::Color };
    Ok(Component { notation, lane: (u32::from(lane) < shape.len()).then_some(lane), length: 1 })
}

fn matrix_component(text: &[u8], rows: u8, columns: u8) -> Result<Component, &'static str> {
    let lane = |row: u8, column: u8| (row < rows && column < columns).then_some(row * columns + column);
    match *text {
        [b'_', b'm', row @ b'0'..=b'3', column @ b'0'..=b'3', ..] => {
            Ok(Component { notation: Notation::ZeroBased, lane: lane(row - b'0', column - b'0'), length: 4 })
        }
        [b'_', row @ b'1'..=b'4', column @ b'1'..=b'4', ..] => {
            Ok(Component { notation: Notation::OneBased, lane: lane(row - b'1', column - b'1'), length: 3 })
        }
        _ => Err("a matrix's elements are `_m00` to `_m33`, or `_11` to `_44`"),
    }
}
