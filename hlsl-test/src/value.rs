//! The Rust values that stand for HLSL's.

use bytemuck::Pod;
use hlsl_core::interpret::{Argument, Data, Number};

/// An argument, a result, a uniform or a vertex attribute. Its type is checked against the shader's when it is used.
///
/// | HLSL | Rust |
/// |---|---|
/// | a scalar or an enum | `bool`, `i32`, `u32`, `f32`, `f64`, `i64`, `u64`, `i16`, `u16`; `f32` for every kind of `half` |
/// | a vector or an array | an array or a `Vec` |
/// | a matrix | an array of its columns |
/// | a struct | a struct with `#[derive(Value)]`, a tuple, or a generated struct in [`Packed`] |
/// | an `out` or `inout` parameter | `&mut` of any of those |
/// | a resource | [`Resource`] |
/// | `void` | `()` |
///
/// With the feature `glam`, its vectors and matrices are values too.
pub trait Value {
    /// Whether it is for an `out` or `inout` parameter.
    const IS_OUTPUT: bool = false;

    /// It, in the interpreter's terms.
    fn to_data(&self) -> Data;

    /// Takes the numbers of `data`, which has the shape that [`to_data`](Self::to_data) gave.
    fn set(&mut self, data: &Data);
}

macro_rules! numbers {
    ($($ty:ty = $from_bits:expr;)*) => {$(
        impl Value for $ty {
            fn to_data(&self) -> Data {
                Data::Number(Number::from(*self))
            }

            fn set(&mut self, data: &Data) {
                if let Data::Number(number) = data {
                    *self = $from_bits(number.to_bits());
                }
            }
        }
    )*};
}

numbers! {
    bool = |bits| bits != 0;
    i16 = |bits| bits as i16;
    u16 = |bits| bits as u16;
    i32 = |bits| bits as i32;
    u32 = |bits| bits as u32;
    i64 = |bits| bits as i64;
    u64 = |bits| bits;
    f32 = |bits| f32::from_bits(bits as u32);
    f64 = f64::from_bits;
}

impl<T: Value> Value for [T] {
    fn to_data(&self) -> Data {
        Data::List(self.iter().map(T::to_data).collect())
    }

    fn set(&mut self, data: &Data) {
        if let Data::List(items) = data {
            for (element, item) in self.iter_mut().zip(items) {
                element.set(item);
            }
        }
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn to_data(&self) -> Data {
        self[..].to_data()
    }

    fn set(&mut self, data: &Data) {
        self[..].set(data);
    }
}

impl<T: Value> Value for Vec<T> {
    fn to_data(&self) -> Data {
        self[..].to_data()
    }

    fn set(&mut self, data: &Data) {
        self[..].set(data);
    }
}

impl<T: Value + ?Sized> Value for &T {
    fn to_data(&self) -> Data {
        T::to_data(self)
    }

    fn set(&mut self, _: &Data) {}
}

impl<T: Value + ?Sized> Value for &mut T {
    const IS_OUTPUT: bool = true;

    fn to_data(&self) -> Data {
        T::to_data(self)
    }

    fn set(&mut self, data: &Data) {
        T::set(self, data);
    }
}

/// A struct that the build has generated for a buffer, as the HLSL struct that it was generated from.
///
/// It needs `With::Bytemuck`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packed<T>(pub T);

impl<T: Pod> Value for Packed<T> {
    fn to_data(&self) -> Data {
        Data::Bytes(bytemuck::bytes_of(&self.0).to_vec())
    }

    fn set(&mut self, data: &Data) {
        if let Data::Bytes(bytes) = data {
            self.0 = bytemuck::pod_read_unaligned(bytes);
        }
    }
}

/// The buffer, texture or sampler that the run has bound under this name, which can be any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resource<'a>(pub &'a str);

impl Value for Resource<'_> {
    fn to_data(&self) -> Data {
        Data::Resource(self.0.to_owned())
    }

    fn set(&mut self, _: &Data) {}
}

/// The arguments of a call: a tuple of up to 16 [`Value`]s. One argument is `(x,)`.
pub trait Arguments {
    /// Them, in the interpreter's terms.
    fn to_arguments(&self) -> Vec<Argument>;

    /// Takes what the call has left in them.
    fn update(&mut self, arguments: &[Argument]);
}

/// Implements the traits for tuples of this length, and of each shorter one.
macro_rules! tuples {
    (@one $($ty:ident $name:ident)*) => {
        #[allow(unused_variables, unused_mut)]
        impl<$($ty: Value),*> Value for ($($ty,)*) {
            fn to_data(&self) -> Data {
                let ($($name,)*) = self;
                Data::List(vec![$($name.to_data()),*])
            }

            fn set(&mut self, data: &Data) {
                let ($($name,)*) = self;
                if let Data::List(items) = data {
                    let mut items = items.iter();
                    $(if let Some(item) = items.next() {
                        $name.set(item);
                    })*
                }
            }
        }

        impl<$($ty: Value),*> Arguments for ($($ty,)*) {
            fn to_arguments(&self) -> Vec<Argument> {
                let ($($name,)*) = self;
                vec![$(Argument { data: $name.to_data(), is_output: $ty::IS_OUTPUT }),*]
            }

            fn update(&mut self, arguments: &[Argument]) {
                self.set(&Data::List(arguments.iter().map(|argument| argument.data.clone()).collect()));
            }
        }
    };
    () => { tuples!(@one); };
    ($first:ident $first_name:ident $($ty:ident $name:ident)*) => {
        tuples!(@one $first $first_name $($ty $name)*);
        tuples!($($ty $name)*);
    };
}

tuples!(A a B b C c D d E e F f G g H h I i J j K k L l M m N n O o P p);
