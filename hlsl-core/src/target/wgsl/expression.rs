//! The text of an expression, with what decides where it needs parentheses.

use std::fmt::{self, Display, Formatter};

use crate::collect::CollectVec;

/// How tightly an expression holds together, from loose to tight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    /// It has a bare `<` or `>`, which in a list of arguments can be read as the bracket of a template.
    Angled,
    /// WGSL mixes bitwise operators and comparisons with nothing else.
    Unmixed,
    Sum,
    Product,
    Prefix,
    Primary,
}

/// An expression. It is displayed as it stands alone.
#[derive(Clone)]
pub struct Expr {
    text: String,
    precedence: Precedence,
}

impl Expr {
    /// A name, a literal, or a call or an access that is given as text.
    pub fn primary(text: impl Into<String>) -> Self {
        let text = text.into();
        let precedence = if text.starts_with(['-', '&']) { Precedence::Prefix } else { Precedence::Primary };
        Self { text, precedence }
    }

    /// A call of a function or of a type's constructor.
    pub fn call(function: &str, arguments: &[Self]) -> Self {
        let arguments = arguments.iter().map(|argument| argument.at_least(Precedence::Unmixed)).collect_vec();
        Self::primary(format!("{function}({})", arguments.join(", ")))
    }

    /// A unary operation.
    pub fn prefix(operator: &str, operand: &Self) -> Self {
        Self { text: format!("{operator}{}", operand.at_least(Precedence::Primary)), precedence: Precedence::Prefix }
    }

    /// A binary operation. It keeps the order of evaluation, since floats do not associate.
    pub fn binary(left: &Self, operator: &str, right: &Self) -> Self {
        use Precedence::*;
        let (precedence, least_left, least_right) = match operator {
            "*" | "/" | "%" => (Product, Product, Prefix),
            "+" | "-" => (Sum, Sum, Product),
            "<" | "<=" | ">" | ">=" => (Angled, Sum, Sum),
            "==" | "!=" => (Unmixed, Sum, Sum),
            "<<" | ">>" => (Angled, Prefix, Prefix),
            _ => (Unmixed, Prefix, Prefix),
        };
        Self { text: format!("{} {operator} {}", left.at_least(least_left), right.at_least(least_right)), precedence }
    }

    /// A member, or a swizzle.
    pub fn member(&self, name: &str) -> Self {
        Self::primary(format!("{}.{name}", self.at_least(Precedence::Primary)))
    }

    /// An element.
    pub fn index(&self, index: &dyn Display) -> Self {
        Self::primary(format!("{}[{index}]", self.at_least(Precedence::Primary)))
    }

    /// The lanes of a vector at these positions.
    pub fn swizzle(&self, lanes: impl IntoIterator<Item = u32>) -> Self {
        let letters: String = lanes.into_iter().map(|lane| ['x', 'y', 'z', 'w'][lane as usize % 4]).collect();
        self.member(&letters)
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The identifiers in it, and the like within its literals.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(|character: char| !character.is_ascii_alphanumeric() && character != '_')
    }

    /// Whether it computes nothing, so that it can be repeated.
    pub fn is_trivial(&self) -> bool {
        !self.text.contains([' ', '('])
    }

    fn at_least(&self, least: Precedence) -> String {
        if self.precedence < least { format!("({})", self.text) } else { self.text.clone() }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
