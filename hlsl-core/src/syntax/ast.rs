//! The untyped tree. Expressions, statements and types live in arenas and refer to each other by index.

use std::sync::Arc;

pub use crate::source::literal::{FloatSuffix, IntSuffix};
use crate::source::{Span, Symbol};

/// An index into [`Ast::exprs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(pub u32);

/// An index into [`Ast::stmts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StmtId(pub u32);

/// An index into [`Ast::types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeExprId(pub u32);

/// A translation unit, or the part of one that follows `earlier`. It can be indexed by each kind of id.
#[derive(Debug, Default)]
pub struct Ast {
    pub items: Vec<Item>,
    pub exprs: Vec<Expr>,
    pub stmts: Vec<Stmt>,
    pub types: Vec<TypeExpr>,
    /// The shaders that effect passes compile.
    pub pass_shaders: Vec<PassShader>,
    /// Some `register(vs, c0)` and some `register(ps, c0)` number the constants of different stages.
    pub has_constants_by_stage: bool,
    pub macro_exprs: Vec<MacroExpr>,
    /// The part that has the nodes with lower ids.
    pub earlier: Option<Arc<Ast>>,
    /// The id of the first node in each arena.
    pub first_expr: u32,
    pub first_stmt: u32,
    pub first_type: u32,
}

impl Ast {
    /// A part without nodes that follows `earlier`.
    pub fn after(earlier: &Arc<Self>) -> Self {
        Self {
            pass_shaders: earlier.pass_shaders.clone(),
            has_constants_by_stage: earlier.has_constants_by_stage,
            earlier: Some(Arc::clone(earlier)),
            first_expr: earlier.first_expr + earlier.exprs.len() as u32,
            first_stmt: earlier.first_stmt + earlier.stmts.len() as u32,
            first_type: earlier.first_type + earlier.types.len() as u32,
            ..Self::default()
        }
    }
}

/// An exported macro whose expansion is an expression.
#[derive(Debug)]
pub struct MacroExpr {
    pub name: Symbol,
    pub span: Span,
    pub value: ExprId,
}

macro_rules! index {
    ($($id:ty => $arena:ident from $first:ident: $node:ty),*) => {$(
        impl std::ops::Index<$id> for Ast {
            type Output = $node;

            #[inline(always)]
            fn index(&self, id: $id) -> &$node {
                let mut part = self;
                while id.0 < part.$first
                    && let Some(earlier) = &part.earlier
                {
                    part = earlier;
                }
                &part.$arena.as_slice()[(id.0 - part.$first) as usize]
            }
        }
    )*};
}

index!(
    ExprId => exprs from first_expr: Expr,
    StmtId => stmts from first_stmt: Stmt,
    TypeExprId => types from first_type: TypeExpr
);

/// An identifier, where it is written.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

/// A name with qualifiers or template arguments: `::a::b<int>::c`.
#[derive(Debug)]
pub struct Path {
    /// It starts with `::`.
    pub global: bool,
    /// Never empty.
    pub segments: Vec<Segment>,
}

/// One name of a [`Path`].
#[derive(Debug)]
pub struct Segment {
    pub name: Name,
    pub args: Option<Vec<TemplateArg>>,
}

/// One argument between `<` and `>`.
#[derive(Clone, Copy, Debug)]
pub enum TemplateArg {
    Type(TypeExprId),
    /// Also a dependent name that may turn out to be a type.
    Value(ExprId),
}

/// The keywords before a type, as a bit set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers(pub u64);

impl Modifiers {
    pub const NONE: Self = Self(0);
    pub const CONST: Self = Self(1 << 0);
    pub const STATIC: Self = Self(1 << 1);
    pub const UNIFORM: Self = Self(1 << 2);
    pub const EXTERN: Self = Self(1 << 3);
    pub const SHARED: Self = Self(1 << 4);
    pub const GROUPSHARED: Self = Self(1 << 5);
    pub const VOLATILE: Self = Self(1 << 6);
    pub const PRECISE: Self = Self(1 << 7);
    pub const INLINE: Self = Self(1 << 8);
    pub const EXPORT: Self = Self(1 << 9);
    /// `inout` sets both `IN` and `OUT`.
    pub const IN: Self = Self(1 << 10);
    pub const OUT: Self = Self(1 << 11);
    pub const ROW_MAJOR: Self = Self(1 << 12);
    pub const COLUMN_MAJOR: Self = Self(1 << 13);
    pub const SNORM: Self = Self(1 << 14);
    pub const UNORM: Self = Self(1 << 15);
    /// `unsigned` alone is parsed as `unsigned int`.
    pub const UNSIGNED: Self = Self(1 << 16);
    pub const GLOBALLY_COHERENT: Self = Self(1 << 17);
    /// Those that apply to every value that a variable or a field comes to hold.
    pub const QUALIFIERS: Self = Self::PRECISE.with(Self::GLOBALLY_COHERENT);
    pub const LINEAR: Self = Self(1 << 18);
    pub const CENTROID: Self = Self(1 << 19);
    pub const NO_INTERPOLATION: Self = Self(1 << 20);
    pub const NO_PERSPECTIVE: Self = Self(1 << 21);
    pub const SAMPLE: Self = Self(1 << 22);
    /// Those that ask for interpolation.
    pub const INTERPOLATED: Self = Self::LINEAR.with(Self::CENTROID).with(Self::NO_PERSPECTIVE).with(Self::SAMPLE);
    pub const POINT: Self = Self(1 << 23);
    pub const LINE: Self = Self(1 << 24);
    pub const TRIANGLE: Self = Self(1 << 25);
    pub const LINE_ADJ: Self = Self(1 << 26);
    pub const TRIANGLE_ADJ: Self = Self(1 << 27);
    pub const VERTICES: Self = Self(1 << 28);
    pub const INDICES: Self = Self(1 << 29);
    pub const PRIMITIVES: Self = Self(1 << 30);
    pub const PAYLOAD: Self = Self(1 << 31);
    /// `#pragma pack_matrix(row_major)` is in force where the type is written.
    pub const PRAGMA_ROW_MAJOR: Self = Self(1 << 32);
    /// `#pragma pack_matrix(column_major)` is in force where the type is written.
    pub const PRAGMA_COLUMN_MAJOR: Self = Self(1 << 33);
    /// The type is an image whose template argument is `unorm` or `snorm`.
    pub const NORMALIZED_TEXELS: Self = Self(1 << 34);

    /// Whether any of `other` is set.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Both sets together.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// These, but for `other`.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Those of these that are among `other`.
    pub const fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Whether none is set.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// A type as it is written.
#[derive(Debug)]
pub struct TypeExpr {
    pub kind: TypeExprKind,
    /// All the declaration's keywords, storage classes included.
    pub modifiers: Modifiers,
    pub span: Span,
}

/// The ways to write a type.
#[derive(Debug)]
pub enum TypeExprKind {
    Error,
    /// A plain name, `void` and the built-in types included.
    Name(Symbol),
    /// `struct S` without a body, which declares `S` if it is new.
    Mention(Symbol),
    Path(Box<Path>),
    /// A definition in place.
    Struct(Box<Struct>),
    Enum(Box<Enum>),
    /// `__decltype(x)`.
    Of(ExprId),
    /// `T[2][3]` in a cast, a template argument or `sizeof`; outermost first.
    Array(TypeExprId, Vec<Option<ExprId>>),
}

/// An expression, as it is written.
#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// The whole expression.
    pub span: Span,
}

/// The forms of an expression.
#[derive(Debug)]
pub enum ExprKind {
    Error,
    Bool(bool),
    /// Character literals too.
    Int {
        value: u64,
        suffix: IntSuffix,
        decimal: bool,
    },
    Float(f64, FloatSuffix),
    /// Adjacent literals joined, escapes resolved.
    String(String),
    Name(Symbol),
    Path(Box<Path>),
    This,
    Unary(UnaryOp, ExprId),
    /// `++` or `--`.
    Step {
        target: ExprId,
        increment: bool,
        postfix: bool,
    },
    Binary(BinaryOp, ExprId, ExprId),
    /// `=`, or a compound assignment.
    Assign(Option<BinaryOp>, ExprId, ExprId),
    Conditional(ExprId, ExprId, ExprId),
    Comma(ExprId, ExprId),
    /// `(T)x` and `static_cast<T>(x)`.
    Cast(TypeExprId, ExprId),
    /// `T(a, b)`, where the parser knows `T` as a type.
    Construct(TypeExprId, Vec<ExprId>),
    /// The callee of a method call is a `Member` or a `MemberPath`.
    Call(ExprId, Vec<ExprId>),
    Member(ExprId, Name),
    /// `a.Load<T>` or `a.Base::f`.
    MemberPath(ExprId, Box<Path>),
    Index(ExprId, ExprId),
    /// `{ a, b }`.
    List(Vec<ExprId>),
    SizeOf(TemplateArg),
}

/// `+`, `-`, `!` and `~`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
}

/// The operators on two values, without assignment and the comma.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl BinaryOp {
    /// Whether it is one of `==`, `!=`, `<`, `<=`, `>` and `>=`.
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual | Self::Less | Self::LessEqual | Self::Greater | Self::GreaterEqual)
    }

    /// The operator as the source writes it.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::And => "&&",
            Self::Or => "||",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessEqual => "<=",
            Self::Greater => ">",
            Self::GreaterEqual => ">=",
        }
    }
}

/// A statement, with the attributes before it.
#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub attributes: Vec<Attribute>,
    pub span: Span,
}

/// The forms of a statement.
#[derive(Debug)]
pub enum StmtKind {
    /// `;`. A statement with a syntax error is an error expression.
    Empty,
    Expr(ExprId),
    /// Variables, a type, a typedef, a `using`, a static assertion or a function's prototype.
    Item(Box<Item>),
    Block(Vec<StmtId>),
    /// `if (int x = f())` is parsed as a block of the declaration and an `if` on its name; `switch` likewise.
    If(ExprId, StmtId, Option<StmtId>),
    /// `while (c)` is `for (; c; )`.
    For {
        init: Option<StmtId>,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
    },
    DoWhile(StmtId, ExprId),
    /// The labels are statements of their own among the body's.
    Switch(ExprId, Vec<StmtId>),
    Case(ExprId),
    Default,
    Break,
    Continue,
    Discard,
    Return(Option<ExprId>),
}

/// `[name(args)]` or `[[namespace::name(args)]]`. glslang's `layout(…)` is parsed into the `vk::` attributes.
#[derive(Debug)]
pub struct Attribute {
    pub namespace: Option<Symbol>,
    pub name: Name,
    pub args: Vec<ExprId>,
}

/// A declaration.
#[derive(Debug)]
pub enum Item {
    /// Also `struct S { … };`, with no declarators.
    Variables(Variables),
    /// Also `using A = B;`.
    Typedef(Variables),
    Function(Box<Function>),
    Buffer(Buffer),
    Namespace(Name, Vec<Item>),
    /// `namespace a = b::c;`
    NamespaceAlias(Name, Path),
    UsingNamespace(Path),
    Using(Path),
    /// `struct S;`
    ForwardStruct(Name),
    /// The item is a function, a struct without declarators, a forward struct, a `using` alias or a variable.
    /// There are no parameters in an explicit specialisation.
    Template(Vec<TemplateParam>, Box<Item>),
    /// `_Static_assert(condition, "message")`, or `static_assert`.
    StaticAssert(ExprId, Option<String>),
}

/// One parameter of a template.
#[derive(Debug)]
pub struct TemplateParam {
    pub name: Option<Name>,
    /// The type of a non-type parameter.
    pub ty: Option<TypeExprId>,
    /// It stands for a class template, whose own parameters are not kept.
    pub is_template: bool,
    pub default: Option<TemplateArg>,
}

/// A type and the names that are declared with it: `static float a, b[2];`.
#[derive(Debug)]
pub struct Variables {
    pub attributes: Vec<Attribute>,
    pub ty: TypeExprId,
    pub declarators: Vec<Declarator>,
}

/// One declared name. Annotations and state blocks are dropped.
#[derive(Debug)]
pub struct Declarator {
    /// An unnamed parameter or bitfield has `Symbol::EMPTY`.
    pub name: Name,
    /// The `S` of `S::x`, a static member defined out of line.
    pub owner: Option<Box<Path>>,
    /// The `<T, T>` of a variable template's specialisation.
    pub template_args: Option<Vec<TemplateArg>>,
    /// Outermost first; `None` is `[]`.
    pub dimensions: Vec<Option<ExprId>>,
    pub semantic: Option<Name>,
    pub registers: Vec<Register>,
    pub pack_offset: Option<PackOffset>,
    pub bit_width: Option<ExprId>,
    pub init: Option<ExprId>,
}

/// `packoffset(c1.y)`.
#[derive(Clone, Copy, Debug)]
pub struct PackOffset {
    pub bytes: u32,
    pub span: Span,
}

/// The `t3` of `register(t3, space1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterSlot {
    /// In lower case.
    pub letter: u8,
    pub number: u32,
}

/// `register(t3, space1)`. `register(t3[2])` has the number 5.
#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// `None` in `register(space1)`.
    pub slot: Option<RegisterSlot>,
    pub space: Option<u32>,
    /// The profile of `register(ps_5_0, t3)`.
    pub profile: Option<Symbol>,
    pub span: Span,
}

/// A function or a method, with or without its body.
#[derive(Debug)]
pub struct Function {
    pub attributes: Vec<Attribute>,
    /// `float f()[2]` has an array type here.
    pub result: TypeExprId,
    /// An operator's name is interned without spaces: `operator+`, `operator()`, `operator[]`.
    /// A conversion operator is named `operator`, with its type as the result.
    pub name: Name,
    /// The `S` of `S::f`, a method defined out of line.
    pub owner: Option<Box<Path>>,
    /// The `<int>` of an explicit specialisation.
    pub template_args: Option<Vec<TemplateArg>>,
    /// `(void)` has none.
    pub params: Vec<Param>,
    pub semantic: Option<Name>,
    /// `const` follows the parameters.
    pub is_const: bool,
    /// A block.
    pub body: Option<StmtId>,
}

/// One parameter of a function.
#[derive(Debug)]
pub struct Param {
    pub attributes: Vec<Attribute>,
    pub ty: TypeExprId,
    pub declarator: Declarator,
}

/// A `struct`, `class` or `interface`. Access specifiers are dropped.
#[derive(Debug)]
pub struct Struct {
    pub attributes: Vec<Attribute>,
    pub is_interface: bool,
    pub name: Option<Name>,
    /// The `A` of `struct A::B { … }`.
    pub owner: Option<Box<Path>>,
    /// The `<T, 1>` of a specialisation.
    pub template_args: Option<Vec<TemplateArg>>,
    pub bases: Vec<TypeExprId>,
    pub members: Vec<Item>,
}

/// The declaration of an `enum`.
#[derive(Debug)]
pub struct Enum {
    pub name: Option<Name>,
    /// `enum class`.
    pub scoped: bool,
    pub underlying: Option<TypeExprId>,
    /// `None` in `enum E : int;`.
    pub values: Option<Vec<(Name, Option<ExprId>)>>,
}

/// A `cbuffer` or a `tbuffer`.
#[derive(Debug)]
pub struct Buffer {
    pub attributes: Vec<Attribute>,
    pub is_texture_buffer: bool,
    /// `Symbol::EMPTY` if it has none.
    pub name: Name,
    pub registers: Vec<Register>,
    pub members: Vec<Item>,
}

/// `compile vs_2_0 f(args)` or `CompileShader(vs_4_0, f(args))`, in a pass or in a shader object's initialiser.
#[derive(Clone, Debug)]
pub struct PassShader {
    /// The technique's and the pass's names joined by `_` (a number for an unnamed one), or the shader object's.
    pub pass: String,
    pub profile: Name,
    pub function: Name,
    /// The arguments of the function's `uniform` parameters.
    pub args: Vec<ExprId>,
}
