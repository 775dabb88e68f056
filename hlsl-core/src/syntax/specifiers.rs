//! The modifiers and the type that start a declaration.

use super::Parser;
use super::ast::{Attribute, Modifiers, TypeExpr, TypeExprId, TypeExprKind};
use super::path::PathUse;
use super::scope::Meaning;
use crate::diagnostic::Code;
use crate::source::words::*;
use crate::source::{Span, Symbol};

/// What comes before the names in a declaration.
pub struct Specifiers {
    pub ty: TypeExprId,
    pub is_typedef: bool,
    pub meaning: Meaning,
}

/// The modifier that `word` spells. Some have no effect in SPIR-V.
fn modifier(word: Symbol) -> Option<Modifiers> {
    Some(match word {
        CONST => Modifiers::CONST,
        STATIC => Modifiers::STATIC,
        UNIFORM => Modifiers::UNIFORM,
        EXTERN => Modifiers::EXTERN,
        SHARED => Modifiers::SHARED,
        GROUPSHARED => Modifiers::GROUPSHARED,
        VOLATILE => Modifiers::VOLATILE,
        PRECISE => Modifiers::PRECISE,
        INLINE => Modifiers::INLINE,
        EXPORT => Modifiers::EXPORT,
        IN => Modifiers::IN,
        OUT => Modifiers::OUT,
        INOUT => Modifiers::IN.with(Modifiers::OUT),
        ROW_MAJOR => Modifiers::ROW_MAJOR,
        COLUMN_MAJOR => Modifiers::COLUMN_MAJOR,
        SNORM => Modifiers::SNORM,
        UNORM => Modifiers::UNORM,
        UNSIGNED => Modifiers::UNSIGNED,
        GLOBALLYCOHERENT | REORDERCOHERENT => Modifiers::GLOBALLY_COHERENT,
        LINEAR => Modifiers::LINEAR,
        CENTROID => Modifiers::CENTROID,
        NOINTERPOLATION => Modifiers::NO_INTERPOLATION,
        NOPERSPECTIVE => Modifiers::NO_PERSPECTIVE,
        SAMPLE => Modifiers::SAMPLE,
        CENTER => Modifiers::NONE,
        POINT => Modifiers::POINT,
        LINE => Modifiers::LINE,
        TRIANGLE => Modifiers::TRIANGLE,
        LINEADJ => Modifiers::LINE_ADJ,
        TRIANGLEADJ => Modifiers::TRIANGLE_ADJ,
        VERTICES => Modifiers::VERTICES,
        INDICES => Modifiers::INDICES,
        PRIMITIVES => Modifiers::PRIMITIVES,
        PAYLOAD => Modifiers::PAYLOAD,
        _ => return None,
    })
}

/// What HLSL has in place of one of C++'s keywords.
fn in_place_of(word: Symbol) -> Option<&'static str> {
    Some(match word {
        CONSTEXPR => "a constant is `static const`, and a function needs no keyword",
        SIGNED => "`int` is signed already",
        VIRTUAL => "a class implements the methods of an `interface`",
        MUTABLE => "leave the `const` off the methods that write to it",
        UNION => "`asuint` and `asfloat` read the same bits as another type",
        _ => return None,
    })
}

impl Parser<'_> {
    /// What to write instead, if the current name is used as C++'s keyword.
    fn cpp_keyword(&mut self) -> Option<&'static str> {
        let advice = in_place_of(self.token.symbol)?;
        let is_keyword = self.peek(1).is_word() || (self.at(UNION) && self.peek(1).is(OPEN_BRACE));
        (is_keyword && !self.scopes.find(self.token.symbol).is_type()).then_some(advice)
    }

    /// The modifier that is next. A word that can also be a name is one only before another word.
    fn next_modifier(&mut self) -> Option<Modifiers> {
        let found = modifier(self.token.symbol)?;
        if !self.at_name() {
            return Some(found);
        }
        let next = *self.peek(1);
        let is_type =
            self.scopes.find(self.token.symbol).is_type() && !self.peek(2).is_word() && !self.peek(2).is(LESS);
        (next.is_word() && !is_type).then_some(found)
    }

    /// Whether the current word can only start a type.
    pub(super) fn at_type_keyword(&mut self) -> bool {
        is_known(self.token.symbol)
            && (matches!(self.token.symbol, STRUCT | CLASS | ENUM | TYPENAME | DECLTYPE)
                || self.at_interface()
                || self.next_modifier().is_some()
                || self.cpp_keyword().is_some())
    }

    fn at_interface(&self) -> bool {
        self.at(INTERFACE) && self.peek(1).is_name()
    }

    /// Whether a type is next, and not a constructor call.
    pub(super) fn at_type_name(&mut self) -> bool {
        if self.at_type_keyword() {
            return true;
        }
        if !self.at_path() {
            return false;
        }
        let (meaning, end) = self.peek_path();
        meaning.is_type() && !self.tokens[end].is(OPEN_PAREN)
    }

    /// A type without a declarator, as in a cast.
    pub(super) fn type_name(&mut self) -> TypeExprId {
        self.type_name_and_meaning().0
    }

    /// [`Self::type_name`], and what its name means.
    pub(super) fn type_name_and_meaning(&mut self) -> (TypeExprId, Meaning) {
        let start = self.token.span;
        let Specifiers { ty, is_typedef, meaning } = self.specifiers(&mut Vec::new());
        if is_typedef {
            self.error(Code::Syntax, start, "`typedef` is not allowed here");
        }
        (self.array_of(ty), meaning)
    }

    /// `element`, with any dimensions that follow.
    pub(super) fn array_of(&mut self, element: TypeExprId) -> TypeExprId {
        if !self.at(OPEN_BRACKET) {
            return element;
        }
        let TypeExpr { modifiers, span, .. } = self.ast[element];
        let kind = TypeExprKind::Array(element, self.dimensions());
        self.add_type(kind, modifiers, span)
    }

    /// Modifiers and a type. Attributes among the modifiers are added to `attributes`.
    pub(super) fn specifiers(&mut self, attributes: &mut Vec<Attribute>) -> Specifiers {
        let mut modifiers = Modifiers::NONE;
        let mut is_typedef = false;
        while is_known(self.token.symbol) {
            if let Some(found) = self.next_modifier() {
                if modifiers.has(found.only(Modifiers::IN.with(Modifiers::OUT))) {
                    self.require_legacy(self.token.span, "a direction that is stated twice");
                }
                modifiers = modifiers.with(found);
                self.advance();
            } else if self.eat(TYPEDEF) {
                is_typedef = true;
            } else if self.at_attribute() {
                self.attributes_into(attributes);
            } else if let Some(advice) = self.cpp_keyword() {
                self.error(Code::Syntax, self.token.span, format!("HLSL has no `{}`: {advice}", self.text()));
                // It goes on as the nearest thing that HLSL has, so that no more errors follow.
                if self.at(UNION) {
                    self.token.symbol = STRUCT;
                    break;
                } else if self.at(CONSTEXPR) {
                    modifiers = modifiers.with(Modifiers::STATIC).with(Modifiers::CONST);
                }
                self.advance();
            } else {
                break;
            }
        }
        let start = self.token.span;
        let first = self.at;
        let (kind, meaning) = self.base_type(modifiers);
        let span = if self.at == first { self.previous } else { self.since(start) };
        if !matches!(kind, TypeExprKind::Struct(_) | TypeExprKind::Enum(_)) {
            while let Some(found) = self.next_modifier()
                && self.modifier_can_follow_type()
            {
                modifiers = modifiers.with(found);
                self.advance();
            }
        }
        let ty = self.add_type_at(kind, modifiers.with(self.matrix_packing(first)), span);
        Specifiers { ty, is_typedef, meaning }
    }

    /// Whether the modifier that is next can follow a type, as in `float const x` or `(float const)`.
    fn modifier_can_follow_type(&self) -> bool {
        self.at(CONST) || self.peek(1).is_word()
    }

    fn base_type(&mut self, modifiers: Modifiers) -> (TypeExprKind, Meaning) {
        match self.token.symbol {
            STRUCT | CLASS => self.record(),
            INTERFACE if self.at_interface() => self.record(),
            ENUM => self.enumeration(),
            DECLTYPE => {
                self.advance();
                if !self.at(OPEN_PAREN) {
                    self.expected("`(`");
                }
                (TypeExprKind::Of(self.bracketed(CLOSE_PAREN)), Meaning::OPAQUE_TYPE)
            }
            // A conversion operator's type comes later.
            OPERATOR => (TypeExprKind::Error, Meaning::OPAQUE_TYPE),
            _ if modifiers.has(Modifiers::UNSIGNED) && !self.scopes.find(self.token.symbol).is_type() => {
                (TypeExprKind::Name(INT), Meaning::OPAQUE_TYPE)
            }
            _ => {
                self.eat(TYPENAME);
                self.named_type()
            }
        }
    }

    /// A type that is written as a name or a path.
    pub(super) fn named_type(&mut self) -> (TypeExprKind, Meaning) {
        if self.at_plain_name() {
            let name = self.take_name().symbol;
            return (TypeExprKind::Name(name), self.scopes.find(name));
        }
        if !self.at_path() {
            self.expected("a type");
            return (TypeExprKind::Error, Meaning::OPAQUE_TYPE);
        }
        let (path, meaning) = self.path(PathUse::Type);
        let kind = match path.as_name() {
            _ if self.has_failed() => TypeExprKind::Error,
            Some(name) => TypeExprKind::Name(name.symbol),
            None => TypeExprKind::Path(Box::new(path)),
        };
        (kind, meaning)
    }

    /// What `#pragma pack_matrix` says at the token `at`.
    pub(super) fn matrix_packing(&self, at: usize) -> Modifiers {
        if self.pack_matrix.is_empty() {
            return Modifiers::NONE;
        }
        let earlier = self.pack_matrix.partition_point(|pragma| pragma.next_token <= at);
        match self.pack_matrix[..earlier].last() {
            Some(pragma) if pragma.row_major => Modifiers::PRAGMA_ROW_MAJOR,
            Some(_) => Modifiers::PRAGMA_COLUMN_MAJOR,
            None => Modifiers::NONE,
        }
    }

    /// Adds a type that ends with the last token.
    pub(super) fn add_type(&mut self, kind: TypeExprKind, modifiers: Modifiers, start: Span) -> TypeExprId {
        self.add_type_at(kind, modifiers, self.since(start))
    }

    fn add_type_at(&mut self, kind: TypeExprKind, modifiers: Modifiers, span: Span) -> TypeExprId {
        self.ast.types.push(TypeExpr { kind, modifiers, span });
        TypeExprId(self.ast.first_type + self.ast.types.len() as u32 - 1)
    }
}
