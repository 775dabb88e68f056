//! Vectors, arrays and matrices: elements at a stride.

use hlsl_core::reflect::{Matrix, Scalar, Type};
use indoc::formatdoc;

use super::math::MathType;
use super::traits::{self, Index};
use super::wrapper::Wrapper;
use super::{Bounds, Plain, RustType, Types, scalar};
use crate::Math;
use crate::generate::Result;

impl Types<'_, '_> {
    /// The type that stores a vector.
    pub(super) fn vector(&mut self, scalar: Scalar, lanes: u32, bounds: Bounds) -> RustType {
        let array = self.lanes(scalar, lanes, bounds);
        match MathType::vector(self.definitions.options.style.math, scalar, lanes) {
            Some(ty) if ty.align <= bounds.align => RustType::of_plain(Plain::Math(ty), array.size, array.label),
            _ => array,
        }
    }

    /// The array of a vector's scalars, or a wrapper of it.
    fn lanes(&mut self, scalar: Scalar, lanes: u32, bounds: Bounds) -> RustType {
        let lane = self.scalar(scalar, bounds);
        self.sequence(&format!("{}{lanes}", lane.label), &lane, lanes, lane.size)
    }

    /// The type of the chosen crate's that has the bytes of `matrix`, and its size.
    fn math_matrix(&self, matrix: &Matrix) -> Option<(MathType, u32)> {
        let Matrix { scalar, rows, columns, row_major, stride, .. } = *matrix;
        let math = self.definitions.options.style.math;
        let ty = if row_major {
            return None;
        } else if stride == rows * scalar.size() {
            MathType::matrix(math, scalar, rows, columns)?
        } else if math == Math::Glam && scalar == Scalar::F32 && rows == 3 && columns == 3 && stride == 16 {
            MathType::padded_glam_matrix()
        } else {
            return None;
        };
        Some((ty, stride * columns))
    }

    /// The type that stores an array.
    pub(super) fn array(&mut self, element: &Type, length: u32, stride: u32, bounds: Bounds) -> Result<RustType> {
        // The next member may start before the last element's stride ends, and all elements have one type.
        let last_offset = stride.saturating_mul(length.saturating_sub(1));
        let element_space = stride.min(bounds.size.saturating_sub(last_offset));
        let element = self.rust_type(element, bounds.inner(stride, element_space))?;
        Ok(self.sequence(&format!("{}Array{length}", element.label), &element, length, stride))
    }

    /// The type that stores a matrix: the array of its columns if that has the right bytes, or else a wrapper.
    pub(super) fn matrix(&mut self, matrix: &Matrix, bounds: Bounds) -> RustType {
        let Matrix { scalar, rows, columns, mut row_major, mut stride, .. } = *matrix;
        if row_major && (rows == 1 || (columns == 1 && stride == scalar.size())) {
            // Its elements lie side by side, as those of its columns would.
            row_major = false;
            stride = rows * scalar.size();
        }
        let math_type = self.math_matrix(matrix);
        if let Some((ty, size)) = math_type.clone()
            && ty.align <= bounds.align
            && size <= bounds.size
        {
            return RustType::of_plain(Plain::Math(ty), size, format!("{}{rows}x{columns}", scalar::label(scalar)));
        }
        let bounds = bounds.inner(stride, bounds.size);
        let element = self.scalar(scalar, bounds);
        let (count, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
        let vector = self.lanes(scalar, lanes, bounds);
        let vectors = self.sequence(&format!("{}Array{count}", vector.label), &vector, count, stride);
        let order = if row_major { "RowMajor" } else { "" };
        let name = format!("{order}{}{rows}x{columns}", element.label);
        // Where the crate's type does not fit, a wrapper at least converts from it.
        if !vectors.is_wrapper && !row_major && math_type.is_none() {
            return RustType { label: name, ..vectors };
        }

        let place = if row_major { "self.0[row][column]" } else { "self.0[column][row]" };
        let by_element = Index { pattern: "(row, column)", index: "(usize, usize)", output: &element.path, place };
        let mut items = traits::index(&name, by_element);
        if !row_major {
            let by_column = Index { pattern: "column", index: "usize", output: &vector.path, place: "self.0[column]" };
            items += &traits::index(&name, by_column);
        }
        let summary = format!(
            "A matrix of {rows} rows and {columns} columns. Its plain form is its columns; index it by `(row, column)`."
        );
        let wrap = formatdoc! {"
            let mut this = Self::default();
            for column in 0..{columns} {{
                for row in 0..{rows} {{
                    this[(row, column)] = value[column][row].into();
                }}
            }}
            this
        "};
        self.wrapper(&Wrapper {
            name: &name,
            summary: &summary,
            repr: "transparent",
            fields: &vectors.path,
            size: vectors.size,
            plain: element.plain.array(rows).array(columns),
            wrap: &wrap,
            unwrap: "::core::array::from_fn(|column| ::core::array::from_fn(|row| value[(row, column)].into()))",
            items: &items,
        })
    }

    /// An array of `element` if that has the right bytes, or else a wrapper that ends with its last element.
    fn sequence(&mut self, name: &str, element: &RustType, length: u32, stride: u32) -> RustType {
        let element_type = &element.path;
        let Some(last) = length.checked_sub(1) else {
            let empty = Plain::Named(element_type.clone()).array(0);
            return RustType::of_plain(empty, 0, name.to_owned());
        };
        let plain = element.plain.array(length);
        let gap = stride.saturating_sub(element.size);
        let size = last.saturating_mul(element.size + gap).saturating_add(element.size);
        if !element.is_wrapper && (gap == 0 || length == 1) {
            return RustType::of_plain(plain, size, name.to_owned());
        }

        let out_of_bounds = format!("index out of bounds: the length is {length} but the index is {{}}");
        let items = formatdoc! {"
            #[repr(C)]
            #[derive(Clone, Copy)]
            struct Strided({element_type}, [u8; {gap}]);
            impl ::core::ops::Index<usize> for {name} {{
                type Output = {element_type};
                #[inline]
                fn index(&self, index: usize) -> &Self::Output {{
                    ::core::assert!(index < {length}, {out_of_bounds:?}, index);
                    self.0.get(index).map_or(&self.1, |strided| &strided.0)
                }}
            }}
            impl ::core::ops::IndexMut<usize> for {name} {{
                #[inline]
                fn index_mut(&mut self, index: usize) -> &mut Self::Output {{
                    ::core::assert!(index < {length}, {out_of_bounds:?}, index);
                    self.0.get_mut(index).map_or(&mut self.1, |strided| &mut strided.0)
                }}
            }}
        "};
        let wrap = formatdoc! {"
            let mut this = Self::default();
            for index in 0..{length} {{
                this[index] = value[index].into();
            }}
            this
        "};
        self.wrapper(&Wrapper {
            name,
            summary: &format!("{length} elements, each {stride} bytes after the one before."),
            repr: "C",
            fields: &format!("[Strided; {last}], {element_type}"),
            size,
            plain,
            wrap: &wrap,
            unwrap: "::core::array::from_fn(|index| value[index].into())",
            items: &items,
        })
    }
}
