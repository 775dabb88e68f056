//! Vectors, arrays and matrices: elements at a stride.

use hlsl_core::reflect::{Matrix, Scalar, Type};

use super::wrapper::Wrapper;
use super::{Room, Stored, Types, traits};
use crate::generate::Result;

impl Types<'_, '_> {
    pub(super) fn vector(&mut self, scalar: Scalar, lanes: u32, room: Room) -> Stored {
        let lane = self.scalar(scalar, room);
        self.sequence(&format!("{}{lanes}", lane.label), &lane, lanes, lane.size)
    }

    pub(super) fn array(&mut self, element: &Type, length: u32, stride: u32, room: Room) -> Result<Stored> {
        let last = room.size.saturating_sub(stride.saturating_mul(length.saturating_sub(1)));
        let element = self.stored(element, room.at(stride, stride.min(last)))?;
        Ok(self.sequence(&format!("{}Array{length}", element.label), &element, length, stride))
    }

    pub(super) fn matrix(&mut self, matrix: &Matrix, room: Room) -> Stored {
        let &Matrix { scalar, rows, columns, mut row_major, mut stride, .. } = matrix;
        if row_major && (rows == 1 || (columns == 1 && stride == scalar.size())) {
            // Its elements lie side by side, as those of its columns would.
            (row_major, stride) = (false, rows * scalar.size());
        }
        let room = room.at(stride, room.size);
        let element = self.scalar(scalar, room);
        let (count, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
        let vector = self.vector(scalar, lanes, room);
        let name = format!("{}{}{rows}x{columns}", if row_major { "RowMajor" } else { "" }, element.label);
        let vectors = self.sequence(&format!("{}Array{count}", vector.label), &vector, count, stride);
        if vectors.is_plain() && !row_major {
            return Stored { label: name, ..vectors };
        }

        let place = if row_major { "self.0[row][column]" } else { "self.0[column][row]" };
        let mut items =
            traits::index(&name, "(row, column)", "(usize, usize)", &element.rust, |borrow| format!("{borrow}{place}"));
        if !row_major {
            items += &traits::index(&name, "column", "usize", &vector.rust, |borrow| format!("{borrow}self.0[column]"));
        }
        self.wrapper(&Wrapper {
            name: &name,
            summary: &format!(
                "A matrix of {rows} rows and {columns} columns. Its plain form is its columns; index it \
                by `(row, column)`."
            ),
            repr: "transparent",
            fields: &vectors.rust,
            size: vectors.size,
            plain: &format!("[[{}; {rows}]; {columns}]", element.plain),
            wrap: &format!(
                "let mut this = Self::default();\nfor column in 0..{columns} {{\nfor row in 0..{rows} {{\n\
                 this[(row, column)] = value[column][row].into();\n}}\n}}\nthis"
            ),
            unwrap: "::core::array::from_fn(|column| ::core::array::from_fn(|row| value[(row, column)].into()))",
            items: &items,
        })
    }

    /// An array of `element` if that has the right bytes, or else a wrapper that ends with its last element.
    fn sequence(&mut self, name: &str, element: &Stored, length: u32, stride: u32) -> Stored {
        let Some(last) = length.checked_sub(1) else {
            return Stored::of_plain(format!("[{}; 0]", element.rust), 0, name.to_owned());
        };
        let (rust, gap) = (&element.rust, stride.saturating_sub(element.size));
        let size = last.saturating_mul(element.size + gap).saturating_add(element.size);
        if element.is_plain() && (gap == 0 || last == 0) {
            return Stored::of_plain(format!("[{rust}; {length}]"), size, name.to_owned());
        }
        let mut items = format!("#[repr(C)]\n#[derive(Clone, Copy)]\nstruct Strided({rust}, [u8; {gap}]);\n");
        items += &traits::index(name, "index", "usize", rust, |borrow| {
            let get = if borrow == "&" { "get" } else { "get_mut" };
            format!(
                "::core::assert!(index < {length}, \"index out of bounds: the length is {length} but the index is \
                 {{}}\", index);\n\
                 self.0.{get}(index).map_or({borrow}self.1, |strided| {borrow}strided.0)"
            )
        });
        self.wrapper(&Wrapper {
            name,
            summary: &format!("{length} elements, each {stride} bytes after the one before."),
            repr: "C",
            fields: &format!("[Strided; {last}], {rust}"),
            size,
            plain: &format!("[{}; {length}]", element.plain),
            wrap: &format!(
                "let mut this = Self::default();\nfor index in 0..{length} {{\nthis[index] = value[index].into();\n\
                 }}\nthis"
            ),
            unwrap: "::core::array::from_fn(|index| value[index].into())",
            items: &items,
        })
    }
}
