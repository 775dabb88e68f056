//! glam's vectors and matrices, as the arrays that they convert to.

use glam::{DMat2, DMat3, DMat4, DVec2, DVec3, DVec4, IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, Quat};
use glam::{UVec2, UVec3, UVec4, Vec2, Vec3, Vec3A, Vec4};
use hlsl_core::interpret::Data;

use crate::Value;

macro_rules! values {
    ($($ty:ty),* => $to_array:ident, |$array:ident| $from_array:expr) => {$(
        impl Value for $ty {
            fn to_data(&self) -> Data {
                self.$to_array().to_data()
            }

            fn set(&mut self, data: &Data) {
                let mut $array = self.$to_array();
                $array.set(data);
                *self = $from_array;
            }
        }
    )*};
}

values!(Vec2, Vec3, Vec3A, Vec4, Quat, DVec2, DVec3, DVec4 => to_array, |array| Self::from_array(array));
values!(IVec2, IVec3, IVec4, UVec2, UVec3, UVec4 => to_array, |array| Self::from_array(array));
values!(Mat2, Mat3, Mat4, DMat2, DMat3, DMat4 => to_cols_array_2d, |array| Self::from_cols_array_2d(&array));
