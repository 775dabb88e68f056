//! The typed tree, which `check` makes and `lower` reads. Every conversion in it is explicit.

use std::ops::{Index, Range};
use std::rc::Rc;

use crate::Stage;
use crate::attribute::Annotations;
use crate::collect::CollectVec;
pub use crate::handle::{ExprId, FunctionId, GlobalId, LocalId};
use crate::handle::{Handle, Table};
use crate::intrinsics::{Intrinsic, Role};
use crate::pages::Pages;
use crate::sort;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{Ast, BinaryOp, Item, Modifiers, Register, UnaryOp};
pub use crate::types::Direction;
use crate::types::{TypeId, Types};

/// A checked translation unit. It can be indexed by the handle of an expression, a global or a function.
#[derive(Clone)]
pub struct Program {
    pub types: Types,
    pub exprs: Pages<ExprId, Expr, 256>,
    pub globals: Pages<GlobalId, Global, 4>,
    pub functions: Pages<FunctionId, Function, 4>,
    pub overrides: Vec<Override>,
    /// The attributes of aliases of types that are spelled in SPIR-V, which say what those need.
    pub type_attributes: Vec<(TypeId, Annotations)>,
    /// `$Globals`, if anything is in it.
    pub loose_uniforms: Option<GlobalId>,
    pub macro_constants: Vec<MacroConstant>,
    /// The expressions that may reach memory at an address, in order: operations on buffers, and what pointers point to.
    pub addressing: Vec<ExprId>,
}

/// The method that a class has for a method of an interface.
#[derive(Clone, Copy)]
pub struct Override {
    pub class: TypeId,
    /// The interface's.
    pub method: FunctionId,
    /// The class's own, or one that it inherits.
    pub implementation: FunctionId,
}

/// An exported macro whose value is a constant.
#[derive(Clone)]
pub struct MacroConstant {
    pub name: Symbol,
    pub span: Span,
    pub ty: TypeId,
    /// In `fold`'s form.
    pub scalars: Vec<u64>,
}

impl Program {
    /// A program with nothing in it.
    pub fn new() -> Self {
        Self {
            types: Types::new(),
            exprs: Pages::new(),
            globals: Pages::new(),
            functions: Pages::new(),
            overrides: Vec::new(),
            type_attributes: Vec::new(),
            loose_uniforms: None,
            macro_constants: Vec::new(),
            addressing: Vec::new(),
        }
    }

    /// Makes room for what the items of `ast` usually give.
    pub fn reserve_for(&mut self, ast: &Ast) {
        self.exprs.reserve(ast.exprs.len() * 5 / 4);
        self.globals.reserve(ast.items.len());
        self.functions.reserve(ast.items.iter().filter(|item| matches!(item, Item::Function(_))).count());
    }

    /// Makes clones of it cheap.
    pub fn share(&mut self) {
        self.types.share();
        self.exprs.share();
        self.globals.share();
        self.functions.share();
    }

    /// Of `globals`, the statics that are initialised before an entry point runs, in that order. As in C++, those
    /// with constant initialisers come first, and the rest follow in the order of their definitions.
    pub fn statics_in_order(&self, globals: &[GlobalId]) -> Vec<GlobalId> {
        let names_constant =
            |effect: &Effect| matches!(*effect, Effect::NameGlobal(named) if self[named].variable.constant.is_some());
        let mut statics = globals.to_vec();
        statics.retain(|&id| self[id].storage == Storage::Static && self[id].variable.constant.is_none());
        sort::by_key(&mut statics, |&id| {
            let is_dynamic = !self[id].effects.iter().all(names_constant);
            // Expressions are numbered as they are checked, and a static member is defined after it is declared.
            (is_dynamic, self[id].init.map(Handle::index))
        });
        statics
    }

    /// `roots`, and every function that a call of them can run, through interfaces too.
    pub fn reachable(&self, roots: &[FunctionId]) -> Vec<FunctionId> {
        let mut all = roots.to_vec();
        let mut seen = Table::filled(false, self.functions.len());
        for &root in roots {
            seen[root] = true;
        }
        let mut next = 0;
        while let Some(&function) = all.get(next) {
            let callees = self[function].effects.iter().filter_map(|effect| match *effect {
                Effect::Call(callee, _) => Some(callee),
                _ => None,
            });
            for target in self.overrides_of(function).chain(callees) {
                if !seen[target] {
                    seen[target] = true;
                    all.push(target);
                }
            }
            next += 1;
        }
        all
    }

    /// The methods of classes that a call of an interface's `method` may run.
    pub fn overrides_of(&self, method: FunctionId) -> impl Iterator<Item = FunctionId> {
        self.overrides.iter().filter(move |each| each.method == method).map(|each| each.implementation)
    }

    /// The method that a call of an interface's `method` runs on an object of `class`.
    pub fn implementation(&self, class: TypeId, method: FunctionId) -> Option<FunctionId> {
        let found = self.overrides.iter().find(|each| each.class == class && each.method == method)?;
        Some(found.implementation)
    }
}

macro_rules! index {
    ($id:ty, $item:ty, $arena:ident) => {
        impl Index<$id> for Program {
            type Output = $item;

            #[inline(always)]
            fn index(&self, id: $id) -> &$item {
                &self.$arena[id]
            }
        }

        impl std::ops::IndexMut<$id> for Program {
            #[inline(always)]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$arena[id]
            }
        }
    };
}
index!(ExprId, Expr, exprs);
index!(GlobalId, Global, globals);
index!(FunctionId, Function, functions);

/// An expression, with its type.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    pub span: Span,
}

/// Up to four scalars of a scalar, a vector or a matrix, each by its position when the rows are laid end to end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swizzle {
    lanes: [u8; 4],
    len: u8,
}

impl Swizzle {
    /// The first four of `lanes`.
    pub fn new(lanes: impl IntoIterator<Item = u32>) -> Self {
        let mut swizzle = Self::default();
        for lane in lanes.into_iter().take(4) {
            swizzle.lanes[swizzle.len as usize] = lane as u8;
            swizzle.len += 1;
        }
        swizzle
    }

    /// The position of each scalar that it takes.
    pub fn lanes(&self) -> &[u8] {
        &self.lanes[..self.len as usize]
    }
}

/// What an expression does. Its operands are in [`Program::exprs`].
#[derive(Clone, Debug)]
pub enum ExprKind {
    Error,
    /// A scalar or an enum, in `fold`'s form.
    Constant(u64),
    String(Rc<str>),
    /// In a method, local 0 is `this`.
    Local(LocalId),
    Global(GlobalId),
    /// A descriptor heap. The type says which.
    Heap,
    /// `RayQuery<…>()`.
    NewQuery,
    Field(ExprId, u32),
    /// Bits of the integer that the operand names.
    Bitfield {
        unit: ExprId,
        first: u32,
        width: u32,
    },
    /// An element of an array, a vector, a patch, a structured buffer or a heap, or a row of a matrix.
    Index(ExprId, ExprId),
    Swizzle(ExprId, Swizzle),
    /// `level` is a mip level or a sample.
    Texel {
        image: ExprId,
        coordinate: ExprId,
        level: Option<ExprId>,
    },
    /// What a `ConstantBuffer<T>` holds, or a buffer pointer points to.
    Contents(ExprId),
    /// From or to a struct or an array, it works as `Flatten` does, but takes the bitfields that share a storage unit
    /// as that one integer.
    Convert(ExprId),
    /// Takes the operands apart into scalars and objects, converts each, and fills the type with them in order.
    /// One scalar fills the whole type.
    Flatten(Vec<ExprId>),
    Unary(UnaryOp, ExprId),
    /// Both operands are evaluated, and have one type.
    Binary(BinaryOp, ExprId, ExprId),
    /// Evaluates all three operands, and chooses lane by lane.
    Select(ExprId, ExprId, ExprId),
    /// Evaluates one of the two choices. `&&` and `||` that short-circuit are this too.
    Conditional(ExprId, ExprId, ExprId),
    Assign(ExprId, ExprId),
    /// The operator works in the type of `value`.
    Compound {
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        postfix: bool,
    },
    Comma(ExprId, ExprId),
    /// The first argument of a method is its object. Those of `out` and `inout` parameters are not converted.
    Call(FunctionId, Vec<ExprId>),
    /// The first argument of a method is its object.
    Intrinsic(&'static str, Intrinsic, Vec<Argument>),
}

/// An argument of an intrinsic, with what its parameter says of it.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub expr: ExprId,
    /// The parameter's type, to which only an `In` argument has been converted.
    pub ty: TypeId,
    pub direction: Direction,
    pub role: Role,
}

/// What the attribute before a branch or a loop asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FlowControl {
    #[default]
    None,
    /// `[flatten]` or `[unroll]`.
    Flatten,
    /// `[branch]` or `[loop]`.
    Keep,
}

/// A statement. Blocks are not kept: their statements stand in the list around them.
#[derive(Clone, Debug)]
pub enum Stmt {
    Expr(ExprId),
    Declare(LocalId, Option<ExprId>),
    /// Initialises a static local, the first time that it is reached.
    InitializeStatic(GlobalId),
    If {
        condition: ExprId,
        accept: Vec<Stmt>,
        reject: Vec<Stmt>,
        hint: FlowControl,
    },
    Loop(Box<Loop>),
    Switch(Box<Switch>),
    Break,
    Continue,
    Discard(Span),
    /// `last` if nothing of the function would run after it anyway.
    Return {
        value: Option<ExprId>,
        last: bool,
    },
}

impl Stmt {
    /// Whether it has a `break` that leaves the loop or the `switch` around it.
    pub fn may_break(&self) -> bool {
        match self {
            Self::Break => true,
            Self::If { accept, reject, .. } => accept.iter().chain(reject).any(Self::may_break),
            _ => false,
        }
    }
}

/// A `for`, a `while` or a `do`. The first clause of a `for` stands before it.
#[derive(Clone, Debug)]
pub struct Loop {
    pub condition: Option<ExprId>,
    /// `false` for `do`.
    pub tests_first: bool,
    pub step: Option<ExprId>,
    pub body: Vec<Stmt>,
    pub hint: FlowControl,
    /// The part of the function's `effects` that lies in the loop.
    pub effects: Range<usize>,
    /// The locals from this one on are declared in it.
    pub first_local: u32,
    pub has_break: bool,
    pub has_continue: bool,
    pub span: Span,
}

/// A `switch`, with its cases in the order of the source.
#[derive(Clone, Debug)]
pub struct Switch {
    pub selector: ExprId,
    /// The variables that one case declares and a later one names.
    pub locals: Vec<LocalId>,
    pub cases: Vec<Case>,
    pub hint: FlowControl,
}

/// The statements from one group of labels to the next, into which they may fall.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub values: Vec<u64>,
    pub is_default: bool,
    pub body: Vec<Stmt>,
}

/// What evaluating a function's body may do to variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    WriteLocal(LocalId),
    WriteGlobal(GlobalId),
    NameGlobal(GlobalId),
    Call(FunctionId, Span),
    /// A write to a resource, or through a pointer.
    WriteMemory,
    DispatchMesh,
    /// A call of an intrinsic that not every shader, or not every invocation alone, may reach.
    Restricted(ExprId),
}

/// What locals, parameters and globals have in common.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Symbol,
    pub span: Span,
    pub ty: TypeId,
    pub annotations: Annotations,
    /// The scalars of a `const` variable whose value the checker knows.
    pub constant: Option<Rc<[u64]>>,
    /// An array in it is indexed with something that is not constant.
    pub indexed: bool,
    pub written: bool,
    /// A parameter that an atomic operation needs as the caller's own place.
    pub by_reference: bool,
    /// Inline SPIR-V may keep a pointer into it.
    pub in_memory: bool,
}

impl Variable {
    /// A variable that nothing has used yet.
    pub fn new(name: Symbol, span: Span, ty: TypeId, annotations: Annotations) -> Self {
        Self {
            name,
            span,
            ty,
            annotations,
            constant: None,
            indexed: false,
            written: false,
            by_reference: false,
            in_memory: false,
        }
    }

    /// Whether it is declared with any of `modifiers`.
    pub fn has(&self, modifiers: Modifiers) -> bool {
        self.annotations.modifiers.has(modifiers)
    }

    /// How a parameter is passed.
    pub fn direction(&self) -> Direction {
        match (self.has(Modifiers::IN), self.has(Modifiers::OUT)) {
            (true, true) => Direction::InOut,
            (false, true) => Direction::Out,
            _ => Direction::In,
        }
    }

    /// For an `out` parameter, whether it starts with the value of an argument of type `ty`.
    ///
    /// What a callee leaves unwritten is undefined. In DXC and FXC it keeps its value, and shaders rely on that.
    pub fn starts_as_argument(&self, ty: TypeId) -> bool {
        match (ty.numeric(), self.ty.numeric()) {
            (Some((_, from)), Some((_, to))) => from == to,
            _ => ty == self.ty,
        }
    }

    /// For a parameter, whether a call needs the place of its argument, and not only the value.
    pub fn takes_place(&self) -> bool {
        self.direction() != Direction::In || self.by_reference || self.has(Modifiers::GROUPSHARED)
    }
}

/// A field of a block of uniforms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockField {
    pub block: GlobalId,
    pub index: u32,
}

/// Where a global lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Static,
    StaticLocal,
    GroupShared,
    /// Its data is a field of a block, if it has any. Each resource in it has a binding of its own.
    Uniform(Option<BlockField>),
    /// A `cbuffer`, a `tbuffer` or `$Globals`, with the type of the `ConstantBuffer` or `TextureBuffer` like it.
    Block,
    /// A push-constant block or a shader record, declared as a variable.
    BlockVariable,
    SpecConstant(u32),
    /// A variable whose storage class the source gives in SPIR-V's terms.
    External(spirv::StorageClass),
}

/// A variable that outlives a call, or a block of uniforms.
#[derive(Clone, Debug)]
pub struct Global {
    pub variable: Variable,
    /// With namespaces.
    pub name: String,
    pub storage: Storage,
    pub init: Option<ExprId>,
    /// What evaluating `init` may do.
    pub effects: Vec<Effect>,
    pub registers: Vec<Register>,
    /// The entry point whose `uniform` parameter it is.
    pub owner: Option<FunctionId>,
    /// It is declared in a function's body.
    pub in_function: bool,
    /// The last global that is declared between the braces of a `cbuffer` or a `tbuffer`.
    pub last_member: Option<GlobalId>,
}

/// A function, a method, or an instance of a template of either.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: Symbol,
    pub span: Span,
    pub result: TypeId,
    /// The attributes, and the result's modifiers and semantic.
    pub annotations: Annotations,
    /// The struct whose method it is. A static method has none.
    pub receiver: Option<TypeId>,
    pub is_const: bool,
    /// `this`, then the parameters, then the body's variables.
    pub locals: Vec<Variable>,
    /// For each parameter.
    pub defaults: Vec<Option<ExprId>>,
    pub body: Option<Vec<Stmt>>,
    /// It has a `return` that is not `last`.
    pub returns_early: bool,
    /// It has an `out` parameter, or a local without an initialiser.
    pub has_unset_variables: bool,
    pub effects: Vec<Effect>,
}

impl Function {
    /// One of its parameters or variables.
    #[inline(always)]
    pub fn local(&self, local: LocalId) -> &Variable {
        &self.locals.as_slice()[local.0 as usize]
    }

    /// The same, to change it.
    pub fn local_mut(&mut self, local: LocalId) -> &mut Variable {
        &mut self.locals[local.0 as usize]
    }

    /// The locals that hold the arguments, `this` included.
    pub fn arguments(&self) -> &[Variable] {
        &self.locals[..self.defaults.len() + usize::from(self.receiver.is_some())]
    }

    /// The declared parameters, without `this`.
    pub fn params(&self) -> &[Variable] {
        &self.arguments()[usize::from(self.receiver.is_some())..]
    }
}

/// A function chosen as a shader.
#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub function: FunctionId,
    pub stage: Stage,
    /// The effect pass that gives it its uniform arguments, where passes give it different ones.
    pub variant: Option<String>,
    /// For each parameter that is not a stage input or output, its value.
    pub uniforms: Vec<Option<ExprId>>,
    /// The struct of `$Globals`, where `uniform` parameters extend it.
    pub loose_uniforms: Option<TypeId>,
    pub patch_function: Option<FunctionId>,
    /// It is an `export` function of a library without shaders. It belongs to no stage, and `stage` is a stand-in.
    pub is_export: bool,
}

impl EntryPoint {
    /// A function that other modules call. A callable shader is the nearest thing to it.
    pub fn export(function: FunctionId) -> Self {
        Self { is_export: true, ..Self::new(function, Stage::Callable) }
    }

    /// A shader whose parameters are yet to be looked at.
    pub fn new(function: FunctionId, stage: Stage) -> Self {
        Self {
            function,
            stage,
            variant: None,
            uniforms: Vec::new(),
            loose_uniforms: None,
            patch_function: None,
            is_export: false,
        }
    }

    /// The functions that the pipeline runs.
    pub fn functions(&self) -> Vec<FunctionId> {
        std::iter::once(self.function).chain(self.patch_function).collect_vec()
    }
}
