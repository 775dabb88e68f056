//! Single texels: where they are, and their loads and stores.

use super::{Place, Root};
use crate::diagnostic::Code;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::memory::history::Action;
use crate::interpret::memory::region::{Address, NOWHERE, offset_of, region_of};
use crate::interpret::values::Value;
use crate::interpret::values::scalar::{self, Kind};
use crate::interpret::{Check, ImageShape};
use crate::source::Span;
use crate::typed::ExprId;
use crate::types::{ImageKind, Object, TypeId};

/// Which texel of an image.
#[derive(Clone, Copy, Debug)]
pub struct TexelIndex {
    pub position: [i64; 3],
    pub layer: i64,
    pub level: i64,
    pub sample: i64,
}

impl TexelIndex {
    /// Its first byte, if the image has it.
    pub fn offset(&self, image: &ImageShape) -> Option<usize> {
        if self.level as u64 >= image.levels as u64 {
            return None;
        }
        let [width, height, depth] = image.level_size(self.level as u32);
        let [x, y, z] = self.position;
        let exists = (x as u64) < width as u64
            && (y as u64) < height as u64
            && (z as u64) < depth as u64
            && (self.layer as u64) < image.layers as u64
            && (self.sample as u64) < image.samples as u64;
        if !exists {
            return None;
        }
        let texel = ((self.layer * depth as i64 + z) * height as i64 + y) * width as i64 + x;
        let index = image.texels_before(self.level as u32) + (texel * image.samples as i64 + self.sample) as u64;
        Some(index as usize * image.format.size() as usize)
    }
}

impl Machine<'_> {
    /// The kind and the element of an image type.
    pub(in crate::interpret) fn image_type(&self, ty: TypeId, span: Span) -> Run<(ImageKind, TypeId)> {
        match self.cells.types.object(ty) {
            Some(Object::Image(kind, element)) => Ok((kind, element)),
            _ => Err(self.fault(Code::Internal, span, "this is no image")),
        }
    }

    /// The shape of the image that starts at `start`, which is not [`NOWHERE`].
    pub(in crate::interpret) fn image_at(&self, start: Address, span: Span) -> Run<ImageShape> {
        let region = &self.descriptors.regions.as_slice()[region_of(start)];
        match region.image {
            Some(image) => Ok(image),
            None => Err(self.fault(Code::TestSetup, span, format!("`{}` needs an image, not a buffer", region.name))),
        }
    }

    /// The place of `image[coordinate]`. `level` is a mip level or a sample.
    pub(super) fn texel_place(
        &mut self,
        image: ExprId,
        coordinate: ExprId,
        level: Option<ExprId>,
        span: Span,
    ) -> Run<Place> {
        let (kind, element) = self.image_type(self.program[image].ty, span)?;
        let handles = self.eval(image)?;
        let mut indices = self.eval(coordinate)?;
        if let Some(level) = level {
            indices.append(&self.eval(level)?);
        }
        self.texels_at(&handles, kind, element, &indices, span)
    }

    /// `indices` are a coordinate with its layer, and then any level or sample.
    pub(in crate::interpret) fn texels_at(
        &self,
        handles: &Value,
        kind: ImageKind,
        element: TypeId,
        indices: &Value,
        span: Span,
    ) -> Run<Place> {
        self.require_defined(indices, span, "is used as a coordinate")?;
        let mut addresses = self.addresses_of(handles, span, "image", |binding| binding.memory)?;
        let slots = addresses.as_mut_slice();
        let spatial = kind.spatial_lanes() as usize;
        let lanes = kind.coordinate_lanes() as usize;
        let has_last = indices.cells() > lanes;
        let mut at = 0;
        while at < slots.len() {
            if slots[at] != NOWHERE {
                let cell = |cell: usize, exists: bool| if exists { indices.get(cell, at) as i32 as i64 } else { 0 };
                let index = TexelIndex {
                    position: [cell(0, true), cell(1, spatial > 1), cell(2, spatial > 2)],
                    layer: cell(spatial, kind.arrayed),
                    level: cell(lanes, has_last && !kind.multisampled),
                    sample: cell(lanes, has_last && kind.multisampled),
                };
                let image = self.image_at(slots[at], span)?;
                slots[at] = match index.offset(&image) {
                    Some(offset) => slots[at] + offset as u64,
                    None if !self.should_report(Check::OutOfBounds, at) => NOWHERE,
                    None => {
                        let name = &self.descriptors.regions[region_of(slots[at])].name;
                        return Err(self.lane_fault(
                            Code::OutOfBounds,
                            span,
                            at,
                            missing_texel(name, kind, index, image),
                        ));
                    }
                };
            }
            at += 1;
        }
        Ok(Place::whole(Root::Texels { element, addresses }, element))
    }

    /// Fails if an image's floats would be taken for integers, or the reverse.
    pub(in crate::interpret) fn require_like_format(
        &self,
        address: Address,
        kind: Kind,
        span: Span,
    ) -> Run<ImageShape> {
        let image = self.image_at(address, span)?;
        if scalar::is_float(image.format.channel.kind()) == scalar::is_float(kind) {
            return Ok(image);
        }
        let name = &self.descriptors.regions[region_of(address)].name;
        let [wanted, found] = if scalar::is_float(kind) { ["floats", "integers"] } else { ["integers", "floats"] };
        Err(self.fault(
            Code::TestSetup,
            span,
            format!("`{name}` is declared with {wanted}, but its image holds {found}"),
        ))
    }

    /// Reads the texel at each position's address, as an `element`.
    pub(super) fn load_texels(&mut self, addresses: &[Address], element: TypeId, span: Span) -> Run<Value> {
        let kinds = self.cells.kinds(element);
        let kinds = kinds.as_slice();
        let operation = self.memory_op(Action::Read, span);
        let mut value = Value::zeros(kinds.len(), addresses.len());
        for (at, &address) in addresses.iter().enumerate() {
            if !self.record_access(address, 1, at, operation)? {
                continue;
            }
            let format = self.require_like_format(address, kinds[0], span)?.format;
            let bytes = self.descriptors.regions.as_slice()[region_of(address)].bytes.as_slice();
            let texel = format.read(bytes, offset_of(address));
            let stored = format.channel.kind();
            let mut cell = 0;
            while cell < kinds.len() && cell < texel.len() {
                value.set(cell, at, scalar::convert(stored, kinds[cell], texel[cell]));
                cell += 1;
            }
        }
        Ok(value)
    }

    /// Writes the texel at each position's address. Helper lanes write nothing.
    pub(super) fn store_texels(
        &mut self,
        addresses: &[Address],
        element: TypeId,
        value: &Value,
        span: Span,
    ) -> Run<()> {
        self.require_defined(value, span, "is stored in an image")?;
        let kinds = self.cells.kinds(element);
        let operation = self.memory_op(Action::Write, span);
        for (at, &address) in addresses.iter().enumerate() {
            if self.is_helper(at) || !self.record_access(address, 1, at, operation)? {
                continue;
            }
            let format = self.require_like_format(address, kinds[0], span)?.format;
            let mut texel = [0; 4];
            for (cell, (bits, &kind)) in texel.iter_mut().zip(&kinds).enumerate() {
                *bits = scalar::convert(kind, format.channel.kind(), value.get(cell, at));
            }
            format.write(&texel, &mut self.descriptors.regions[region_of(address)].bytes, offset_of(address));
        }
        Ok(())
    }
}

/// The message for an index that is out of bounds.
fn missing_texel(name: &str, kind: ImageKind, index: TexelIndex, image: ImageShape) -> String {
    let spatial = kind.spatial_lanes() as usize;
    let counted = [
        ("level", index.level, image.levels),
        ("layer", index.layer, image.layers),
        ("sample", index.sample, image.samples),
    ];
    if let Some((noun, wanted, count)) =
        counted.into_iter().find(|&(_, wanted, count)| !(0..count.into()).contains(&wanted))
    {
        return format!("`{name}` has no {noun} {wanted}: it has {count}");
    }
    let position: Vec<_> = index.position[..spatial].iter().map(i64::to_string).collect();
    let size: Vec<_> = image.level_size(index.level as u32)[..spatial].iter().map(u32::to_string).collect();
    format!("`{name}` has no texel ({}): its size is {}", position.join(", "), size.join("×"))
}
