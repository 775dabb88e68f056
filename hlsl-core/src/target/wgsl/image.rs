//! Textures and samplers: their types, and the functions that use them.

use spirv::{Decoration, Dim, ImageFormat, ImageOperands as Mask, Op};

use super::Writer;
use super::expression::Expr;
use super::literal::constant_lanes;
use super::plan::Holding;
use crate::collect::PushAll;
use crate::ir::{Id, ImageType, Inst};
use crate::target::wgpu::{COMPARISONS, OptionalOperands, accessed_by, atomic_sign, refuse, sampler_of};
use crate::types::Scalar;

impl Writer<'_> {
    /// The type of a variable that holds descriptors of type `ty`.
    pub(super) fn handle_type(&mut self, variable: Id, ty: Id) -> String {
        let module = self.module;
        if let Some(image) = module.image_type(ty) {
            return self.texture_type(variable, image);
        }
        if module.op(ty) == Op::TypeAccelerationStructureKHR {
            self.enable("wgpu_ray_query");
            return "acceleration_structure".to_owned();
        }
        let compares_with_it =
            |&id: &Id| COMPARISONS.contains(&module.op(id)) && sampler_of(module, id) == Some(variable);
        let compares = self.survey.code.iter().any(compares_with_it);
        if compares { "sampler_comparison" } else { "sampler" }.to_owned()
    }

    fn texture_type(&mut self, variable: Id, image: ImageType) -> String {
        let module = self.module;
        let dimension = match image.dimension {
            Dim::Dim1D => "1d",
            Dim::Dim3D => "3d",
            Dim::DimCube => "cube",
            _ => "2d",
        };
        let multisampled = if image.is_multisampled { "multisampled_" } else { "" };
        let shape = format!("{multisampled}{dimension}{}", if image.is_arrayed { "_array" } else { "" });
        if image.is_depth {
            return format!("texture_depth_{shape}");
        }
        if !image.is_storage {
            return format!("texture_{shape}<{}>", self.value_type(image.component));
        }
        let is_texel_of_it = |&id: &Id| module.op(id) == Op::ImageTexelPointer && module.root(id) == variable;
        let access = if self.survey.code.iter().any(is_texel_of_it) {
            "atomic"
        } else if self.survey.decoration(variable, Decoration::NonReadable).is_some() {
            "write"
        } else if self.survey.decoration(variable, Decoration::NonWritable).is_some() {
            "read"
        } else {
            "read_write"
        };
        format!("texture_storage_{shape}<{}, {access}>", texel_format(image.format))
    }

    /// The text of a texture, a sampler or an acceleration structure.
    pub(super) fn handle(&mut self, id: Id) -> Expr {
        if self.module.op(id) != Op::Load {
            self.refuse_operation();
            return Expr::primary("");
        }
        self.reference(self.module.operand(id, 0))
    }

    /// Writes an instruction that works on an image.
    pub(super) fn image(&mut self, id: Id) {
        let Some(image) = accessed_by(self.module, id) else { return self.refuse_operation() };
        let mut value = match self.module.op(id) {
            Op::ImageFetch | Op::ImageRead => self.load_texel(id, image),
            Op::ImageWrite => return self.store_texel(id, image),
            Op::ImageQuerySize | Op::ImageQuerySizeLod => return self.size(id, image),
            Op::ImageQueryLevels => return self.count(id, "textureNumLevels"),
            Op::ImageQuerySamples => return self.count(id, "textureNumSamples"),
            _ => self.sample(id, image),
        };
        let is_one_depth = image.is_depth && !matches!(self.module.op(id), Op::ImageGather | Op::ImageDrefGather);
        if is_one_depth && self.module.inst(id).lanes == 4 {
            value = Expr::call("vec4f", &[value]);
        }
        self.define(id, value);
    }

    /// The arguments for a coordinate, whose last lane WGSL takes apart if it is a layer.
    fn position(&mut self, coordinate: Id, image: ImageType) -> Vec<Expr> {
        let Inst { scalar, lanes, .. } = *self.module.inst(coordinate);
        if !image.is_arrayed {
            return vec![self.value(coordinate)];
        }
        let last = u32::from(lanes) - 1;
        let whole = self.repeatable(coordinate);
        let layer = whole.swizzle([last]);
        vec![whole.swizzle(0..last), if scalar.is_float() { Expr::call("i32", &[layer]) } else { layer }]
    }

    fn sample(&mut self, id: Id, image: ImageType) -> Expr {
        let module = self.module;
        let op = module.op(id);
        let OptionalOperands { mask, first } = OptionalOperands::of(module, id);
        let function = match op {
            Op::ImageGather => "textureGather",
            Op::ImageDrefGather => "textureGatherCompare",
            Op::ImageSampleDrefImplicitLod => "textureSampleCompare",
            Op::ImageSampleDrefExplicitLod => "textureSampleCompareLevel",
            _ if mask.contains(Mask::BIAS) => "textureSampleBias",
            _ if mask.contains(Mask::LOD) => "textureSampleLevel",
            _ if mask.contains(Mask::GRAD) => "textureSampleGrad",
            _ => "textureSample",
        };
        self.needs_derivatives |= matches!(op, Op::ImageSampleImplicitLod | Op::ImageSampleDrefImplicitLod);
        let mut arguments = Vec::new();
        if op == Op::ImageGather && !image.is_depth {
            arguments.push(self.operand(id, 2));
        }
        let sampled_image = module.operand(id, 0);
        arguments.push(self.handle(module.operand(sampled_image, 0)));
        arguments.push(self.handle(module.operand(sampled_image, 1)));
        arguments.push_all(self.position(module.operand(id, 1), image));
        if COMPARISONS.contains(&op) {
            arguments.push(self.operand(id, 2));
        }
        for position in first..module.operands(id).len() {
            let operand = module.operand(id, position);
            let is_level = position == first && mask.contains(Mask::LOD);
            let is_offset = position + 1 == module.operands(id).len() && mask.contains(Mask::CONST_OFFSET);
            let is_zero = constant_lanes(module, operand).is_some_and(|lanes| lanes.iter().all(|&lane| lane == 0));
            // A comparison's level is always the first.
            if (is_level && op == Op::ImageSampleDrefExplicitLod) || (is_offset && is_zero) {
                continue;
            }
            let is_whole_number = is_offset || (is_level && image.is_depth);
            arguments.push(self.value_as(operand, if is_whole_number { Scalar::I32 } else { Scalar::F32 }));
        }
        Expr::call(function, &arguments)
    }

    /// The arguments that name the texel which an instruction works on.
    fn texel(&mut self, id: Id, image: ImageType) -> Vec<Expr> {
        let mut arguments = vec![self.handle(self.module.operand(id, 0))];
        arguments.push_all(self.position(self.module.operand(id, 1), image));
        arguments
    }

    fn load_texel(&mut self, id: Id, image: ImageType) -> Expr {
        let mut arguments = self.texel(id, image);
        let OptionalOperands { mask, first } = OptionalOperands::of(self.module, id);
        if mask.intersects(Mask::LOD | Mask::SAMPLE) {
            arguments.push(self.operand(id, first));
        }
        Expr::call("textureLoad", &arguments)
    }

    fn store_texel(&mut self, id: Id, image: ImageType) {
        let mut arguments = self.texel(id, image);
        let stored = self.module.operand(id, 2);
        let Inst { scalar, lanes, .. } = *self.module.inst(stored);
        let mut texel = vec![self.value(stored)];
        if lanes < 4 {
            texel.resize(usize::from(5 - lanes), self.scalar_literal(scalar, 0));
            texel = vec![Expr::call(&self.numeric_type(scalar, 4), &texel)];
        }
        arguments.push_all(texel);
        self.statement(&format!("{};", Expr::call("textureStore", &arguments)));
    }

    /// Writes an atomic operation on a texel. `operation` ends the name of its function.
    pub(super) fn texel_atomic(&mut self, id: Id, operation: &str) {
        let module = self.module;
        let pointer = module.operand(id, 0);
        let Some(image) = accessed_by(module, pointer) else { return self.refuse_operation() };
        let scalar = module.inst(image.component).scalar;
        let has_other_sign = atomic_sign(module.op(id)).is_some_and(|sign| !sign.is_that_of(scalar));
        if self.plan.holding(id) != Holding::Unused {
            return self
                .refuse(refuse("old value from an atomic operation on a texture", "use a `RWStructuredBuffer`"));
        } else if has_other_sign || !matches!(operation, "Add" | "Min" | "Max" | "And" | "Or" | "Xor") {
            return self.refuse(refuse("such atomic operation on a texture", "use a `RWStructuredBuffer`"));
        }
        let mut arguments = vec![self.reference(module.operand(pointer, 0))];
        arguments.push_all(self.position(module.operand(pointer, 1), image));
        arguments.push(self.value_as(module.operand(id, 3), scalar));
        self.statement(&format!("{};", Expr::call(&format!("textureAtomic{operation}"), &arguments)));
    }

    fn size(&mut self, id: Id, image: ImageType) {
        let module = self.module;
        let texture = self.handle(module.operand(id, 0));
        let mut arguments = vec![texture.clone()];
        arguments.push_all(module.references(id).skip(1).map(|level| self.value(level)));
        let mut size = Expr::call("textureDimensions", &arguments);
        if image.is_arrayed {
            let layers = Expr::call("textureNumLayers", &[texture]);
            size = Expr::call(&self.value_type(module.type_of(id)), &[size, layers]);
        }
        self.define(id, size);
    }

    fn count(&mut self, id: Id, function: &str) {
        let texture = self.handle(self.module.operand(id, 0));
        self.define(id, Expr::call(function, &[texture]));
    }
}

/// WGSL's name for a format.
fn texel_format(format: ImageFormat) -> String {
    /// The endings of SPIR-V's names, and of WGSL's.
    const ENDINGS: [(&str, &str); 4] = [("snorm", "snorm"), ("ui", "uint"), ("i", "sint"), ("f", "float")];
    if format == ImageFormat::R11fG11fB10f {
        return "rg11b10ufloat".to_owned();
    }
    let name = format!("{format:?}").to_ascii_lowercase();
    let renamed = ENDINGS.iter().find_map(|(spirv, wgsl)| Some(format!("{}{wgsl}", name.strip_suffix(spirv)?)));
    renamed.unwrap_or(format!("{name}unorm"))
}
