//! Takes an entry point's parameter or result apart into rows, each with its semantic.

use rustc_hash::FxHashMap;

use crate::attribute::{Annotations, Attr};
use crate::interpret::Semantic;
use crate::interpret::checked::Checked;
use crate::interpret::values::cells::Cells;
use crate::interpret::values::scalar::Kind;
use crate::source::{Span, Symbol};
use crate::syntax::ast::Modifiers;
use crate::types::{Shape, Type, TypeId};

/// A scalar, a vector or a row of a matrix.
#[derive(Clone, Debug)]
pub struct Row {
    /// A `[[vk::builtin]]` has its name in place of a semantic's.
    pub semantic: Semantic,
    pub kind: Kind,
    pub components: usize,
    /// Its own modifiers, and those of the structs around it.
    pub modifiers: Modifiers,
    /// The declaration that it is a part of.
    pub name: Symbol,
    pub span: Span,
}

/// What is known of a value from the declarations around it.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub name: Symbol,
    pub span: Span,
    pub annotations: &'a Annotations,
}

struct Builder<'a> {
    file: &'a Checked,
    cells: &'a Cells<'a>,
    rows: Vec<Row>,
    /// How many rows each declaration with a semantic has had so far.
    counts: FxHashMap<(Span, Symbol), u32>,
}

/// The rows of a value, in the order of its cells.
pub fn rows(file: &Checked, cells: &Cells, ty: TypeId, declared: Declared) -> Vec<Row> {
    let mut builder = Builder { file, cells, rows: Vec::new(), counts: FxHashMap::default() };
    builder.add(ty, declared, declared.annotations.modifiers);
    builder.rows
}

impl<'a> Builder<'a> {
    fn add(&mut self, ty: TypeId, declared: Declared<'a>, modifiers: Modifiers) {
        let types = self.cells.types;
        match types.get(ty) {
            Type::Void => {}
            Type::Numeric(_, shape @ Shape::Matrix(rows, columns)) if shape.grid().is_some() => {
                for _ in 0..rows {
                    self.add_row(ty, columns.into(), declared, modifiers);
                }
            }
            Type::Array(element, Some(length)) => {
                for _ in 0..length {
                    self.add(element, declared, modifiers);
                }
            }
            Type::Struct(_) if !types.is_interface(ty) => {
                for field in types.fields(ty) {
                    // A semantic on a struct numbers all its members.
                    let own = Declared { name: field.name, span: field.span, annotations: &field.annotations };
                    let declared = if declared.annotations.semantic.is_some() { declared } else { own };
                    self.add(field.ty, declared, Modifiers(modifiers.0 | field.annotations.modifiers.0));
                }
            }
            _ => self.add_row(ty, self.cells.count(ty), declared, modifiers),
        }
    }

    fn add_row(&mut self, ty: TypeId, components: usize, declared: Declared, modifiers: Modifiers) {
        let Declared { name, span, annotations } = declared;
        let symbol = annotations.semantic.map_or(name, |semantic| semantic.symbol);
        let mut semantic = Semantic::from(annotations.text(Attr::Builtin).unwrap_or(self.file.text(symbol)));
        let count = self.counts.entry((span, symbol)).or_default();
        semantic.index = semantic.index.saturating_add(*count);
        *count += 1;
        self.rows.push(Row { semantic, kind: self.cells.kind(ty), components, modifiers, name, span });
    }
}
