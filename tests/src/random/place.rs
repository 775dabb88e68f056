//! Variables, and the parts of them that can be read and assigned.

use std::rc::Rc;

use super::expression::Expression;
use super::types::{Kind, Scalar, Shape, Type};
use super::{Generator, Machine};

#[derive(Clone)]
pub struct Variable {
    pub ty: Type,
    pub address: usize,
    /// Loop counters are not, so that loops end.
    pub writable: bool,
    /// It is the invocation's own element of an array that all of them share.
    pub is_shared: bool,
}

impl Variable {
    pub fn name(&self) -> String {
        format!("v{}", self.address)
    }

    pub fn place(&self) -> Place {
        let addresses: Vec<_> = (self.address..self.address + self.ty.kinds().len()).collect();
        let text = self.name() + if self.is_shared { "[lane].own" } else { "" };
        Place { text, ty: self.ty.clone(), locate: Rc::new(move |_| addresses.clone()) }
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

    pub fn element(self, ty: Type, index: Expression) -> Self {
        let (text, size) = (format!("{}[{}]", self.text, index.text), ty.kinds().len());
        let locate = move |machine: &Machine| {
            let start = size * index.scalar(machine).bits() as usize;
            (self.locate)(machine)[start..start + size].to_vec()
        };
        Self { text, ty, locate: Rc::new(locate) }
    }

    pub fn member(self, members: &[Type], index: usize) -> Self {
        let start: usize = members[..index].iter().map(|member| member.kinds().len()).sum();
        let indices = (start..start + members[index].kinds().len()).collect();
        self.select(&format!(".m{index}"), members[index].clone(), indices)
    }
}

impl Machine {
    pub fn load(&self, addresses: &[usize]) -> Vec<Scalar> {
        addresses.iter().map(|&address| self.memory[address]).collect()
    }

    pub fn store(&mut self, addresses: &[usize], values: Vec<Scalar>) {
        assert_eq!(addresses.len(), values.len());
        addresses.iter().zip(values).for_each(|(&address, value)| self.memory[address] = value);
    }
}

impl Generator {
    /// Room for a variable, which is not yet in scope.
    pub(super) fn allocate(&mut self, ty: Type) -> Variable {
        let address = self.memory_size;
        self.memory_size += ty.kinds().len();
        Variable { ty, address, writable: true, is_shared: false }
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
            Type::Numeric(_, Shape::SCALAR) => return None,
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
            Type::Struct(declared) => whole.member(&declared.members, self.rng.usize(..declared.members.len())),
        })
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
