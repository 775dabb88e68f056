//! Variables, and the parts of them that can be read and assigned.

use std::rc::Rc;

use super::expression::Expression;
use super::types::{Kind, Scalar, Shape, Type};
use super::{Generator, Machine};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// A local, a parameter or a static.
    Own,
    /// The invocation's own element of an array that all of them share.
    Shared,
    /// A method's object. The variable's one cell holds the object's address.
    This,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub address: usize,
    /// Constants are not, and neither are loop counters, so that loops end.
    pub writable: bool,
    pub storage: Storage,
}

impl Variable {
    /// Its type and its name.
    pub fn declaration(&self) -> String {
        self.ty.declare(&self.name)
    }

    /// The whole of it.
    pub fn place(&self) -> Place {
        let Self { address, storage, .. } = *self;
        let size = self.ty.cells().len();
        let locate = move |machine: &Machine| {
            let start = if storage == Storage::This { machine.word(address) as usize } else { address };
            (start..start + size).collect()
        };
        let text = if storage == Storage::Shared { format!("{}[lane].own", self.name) } else { self.name.clone() };
        Place { text, ty: self.ty.clone(), locate: Rc::new(locate) }
    }
}

type Locate = Rc<dyn Fn(&Machine) -> Vec<usize>>;

#[derive(Clone)]
pub struct Place {
    pub text: String,
    pub ty: Type,
    /// The address of each of its scalars.
    pub locate: Locate,
}

impl Place {
    /// Its value.
    pub fn read(self) -> Expression {
        Expression::new(self.text, move |machine| machine.load(&(self.locate)(machine)))
    }

    /// The part made of the scalars with these indices.
    pub fn select(self, suffix: &str, ty: Type, indices: Vec<usize>) -> Self {
        let locate = move |machine: &Machine| {
            let whole = (self.locate)(machine);
            indices.iter().map(|&index| whole[index]).collect()
        };
        Self { text: self.text + suffix, ty, locate: Rc::new(locate) }
    }

    /// Its element at `index`, which has the type `ty`.
    pub fn element(self, ty: Type, index: Expression) -> Self {
        let text = format!("{}[{}]", self.text, index.text);
        let size = ty.cells().len();
        let locate = move |machine: &Machine| {
            let start = size * index.scalar(machine).bits() as usize;
            (self.locate)(machine)[start..start + size].to_vec()
        };
        Self { text, ty, locate: Rc::new(locate) }
    }

    /// The member at `index` of a struct with these `members`.
    pub fn member(self, members: &[Type], index: usize) -> Self {
        let start: usize = members[..index].iter().map(|member| member.kinds().len()).sum();
        let indices = (start..start + members[index].kinds().len()).collect();
        self.select(&format!(".m{index}"), members[index].clone(), indices)
    }

    /// An object's base, which the text does not name: the compiler has to convert.
    pub fn implicit_base(self, base: &Type) -> Self {
        self.select("", base.clone(), (0..base.cells().len()).collect())
    }

    /// The part that a cast to `ty` names, which is made of the scalars with these indices.
    fn cast(self, ty: Type, indices: Vec<usize>) -> Self {
        let text = format!("(({}){})", ty.declare(""), self.text);
        Self { text, ..self.select("", ty, indices) }
    }
}

impl Generator {
    /// Room for a variable, which is not yet in scope.
    pub(super) fn allocate(&mut self, ty: Type) -> Variable {
        let address = self.cells.len();
        self.cells.extend(ty.cells());
        Variable { name: format!("v{address}"), ty, address, writable: true, storage: Storage::Own }
    }

    /// Any part of a variable in scope that `accept` takes, if a few tries find one.
    pub(super) fn place(&mut self, to_write: bool, depth: u32, accept: impl Fn(&Type) -> bool) -> Option<Place> {
        let variables: Vec<_> =
            self.variables.iter().filter(|variable| variable.writable || !to_write).cloned().collect();
        for _ in 0..variables.len().min(6) {
            let mut place = Some(self.pick(&variables).place());
            let mut found = None;
            while let Some(current) = place {
                if accept(&current.ty) && (found.is_none() || self.rng.bool()) {
                    found = Some(current.clone());
                }
                place = self.part(current, depth);
            }
            if found.is_some() {
                return found;
            }
        }
        None
    }

    fn part(&mut self, whole: Place, depth: u32) -> Option<Place> {
        Some(match whole.ty.clone() {
            Type::Numeric(_, Shape::SCALAR) | Type::Bitfield(..) => return None,
            Type::Numeric(kind, shape) if self.one_in(6) => self.truncation(whole, kind, shape),
            Type::Numeric(kind, Shape::Vector(length)) if self.one_in(3) => {
                whole.element(Type::Numeric(kind, Shape::SCALAR), self.index(length, depth))
            }
            Type::Numeric(kind, Shape::Matrix(rows, columns)) if self.rng.bool() => {
                whole.element(Type::Numeric(kind, Shape::Vector(columns)), self.index(rows, depth))
            }
            Type::Numeric(kind, shape) => {
                let mut indices: Vec<_> = (0..shape.scalars()).collect();
                self.rng.shuffle(&mut indices);
                indices.truncate(self.rng.usize(1..=shape.scalars().min(4)));
                whole.select(&swizzle(shape, &indices), Type::Numeric(kind, Shape::Vector(indices.len())), indices)
            }
            Type::Array(element, length) => whole.element(*element, self.index(length, depth)),
            Type::Struct(declared) => match declared.base.clone().map(Type::Struct) {
                Some(base) if self.one_in(3) => {
                    let indices = (0..base.cells().len()).collect();
                    whole.cast(base, indices)
                }
                _ => whole.member(&declared.members, self.rng.usize(..declared.members.len())),
            },
        })
    }

    /// A cast that keeps the first lanes of a vector, or the first rows and columns of a matrix.
    fn truncation(&mut self, whole: Place, kind: Kind, shape: Shape) -> Place {
        match shape {
            Shape::Vector(length) => {
                let kept = self.rng.usize(1..length);
                whole.cast(Type::Numeric(kind, Shape::Vector(kept)), (0..kept).collect())
            }
            Shape::Matrix(rows, columns) => {
                let kept_rows = self.rng.usize(2..=rows);
                let kept_columns = self.rng.usize(2..=columns);
                let indices = (0..kept_rows).flat_map(|row| row * columns..row * columns + kept_columns).collect();
                whole.cast(Type::Numeric(kind, Shape::Matrix(kept_rows, kept_columns)), indices)
            }
        }
    }

    fn index(&mut self, length: usize, depth: u32) -> Expression {
        if depth == 0 || self.rng.bool() {
            return Expression::constant(Scalar::Int(self.rng.usize(..length) as i32));
        }
        let any = self.expression(Kind::Uint, Shape::SCALAR, 0);
        any.map(&format!("# % {length}"), move |value| Scalar::Uint(value.bits() % length as u32))
    }
}

/// `.zx` or `._m01_m10`.
pub fn swizzle(shape: Shape, indices: &[usize]) -> String {
    let name = |&index: &usize| match shape {
        Shape::Vector(_) => "xyzw"[index..=index].to_owned(),
        Shape::Matrix(_, columns) => format!("_m{}{}", index / columns, index % columns),
    };
    format!(".{}", indices.iter().map(name).collect::<String>())
}
