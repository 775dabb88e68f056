//! Acceleration structures for rays to be traced through.

use ash::vk::{self, AccelerationStructureTypeKHR as Level, GeometryTypeKHR as Kind};

use super::Memory;
use super::memory::Allocation;
use super::run::Recording;
use crate::Result;

type Geometry = vk::AccelerationStructureGeometryKHR<'static>;
type GeometryData = vk::AccelerationStructureGeometryDataKHR<'static>;

// Sizes in bytes.
const TRANSFORM: usize = 48;
const BOX: usize = 24;
const CORNER: usize = 12;
const TRIANGLE: usize = 3 * CORNER;

/// Records the build of the scene that `bytes` describe, as [`Shape::Scene`](super::Shape::Scene) says.
pub(super) fn build(recording: &mut Recording<'_>, bytes: &[u8]) -> Result<vk::AccelerationStructureKHR> {
    let (head, corners) = bytes.split_at_checked(TRANSFORM + BOX).ok_or("a scene needs a transform and a box")?;
    let (transform, bounds) = head.split_at(TRANSFORM);

    let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
        .vertex_format(vk::Format::R32G32B32_SFLOAT)
        .vertex_data(input(recording, corners)?)
        .vertex_stride(CORNER as u64)
        .max_vertex((corners.len() / CORNER) as u32)
        .index_type(vk::IndexType::NONE_KHR);
    let aabbs = vk::AccelerationStructureGeometryAabbsDataKHR::default().data(input(recording, bounds)?);
    let models = [
        (Kind::TRIANGLES, GeometryData { triangles }, corners.len() / TRIANGLE),
        (Kind::AABBS, GeometryData { aabbs: aabbs.stride(BOX as u64) }, 1),
    ];

    // Each is a `VkAccelerationStructureInstanceKHR`, with all bits of its mask set.
    let mut instances = Vec::new();
    for (index, (kind, data, count)) in (0u32..).zip(models) {
        let model = structure(recording, Level::BOTTOM_LEVEL, kind, data, count as u32)?;
        let info = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(model);
        // SAFETY: see `Recording`.
        let address = unsafe { recording.device.scenes.get_acceleration_structure_device_address(&info) };
        let id = 0xff00_0000 | (10 + index);
        let hit_group = 20 + index;
        instances.extend([transform, &id.to_le_bytes(), &hit_group.to_le_bytes(), &address.to_le_bytes()].concat());
    }
    let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(input(recording, &instances)?);
    structure(recording, Level::TOP_LEVEL, Kind::INSTANCES, GeometryData { instances }, 2)
}

fn buffer(recording: &mut Recording<'_>, bytes: Vec<u8>) -> Result<Allocation> {
    let memory = Memory::bytes(bytes);
    let allocation = Allocation::new(recording, &memory)?;
    allocation.upload(recording, &memory, &[]);
    Ok(allocation)
}

fn input(recording: &mut Recording<'_>, bytes: &[u8]) -> Result<vk::DeviceOrHostAddressConstKHR> {
    Ok(vk::DeviceOrHostAddressConstKHR { device_address: buffer(recording, bytes.to_vec())?.address(recording) })
}

fn structure(
    recording: &mut Recording<'_>,
    level: Level,
    kind: Kind,
    data: GeometryData,
    count: u32,
) -> Result<vk::AccelerationStructureKHR> {
    let scenes = recording.device.scenes.clone();
    let geometries = [Geometry::default().geometry_type(kind).geometry(data)];
    let build = vk::AccelerationStructureBuildGeometryInfoKHR::default().ty(level).geometries(&geometries);
    let on_device = vk::AccelerationStructureBuildTypeKHR::DEVICE;
    let mut sizes = Default::default();
    // SAFETY: see `Recording`. The buffers have the sizes that the device asks for.
    unsafe {
        scenes.get_acceleration_structure_build_sizes(on_device, &build, &[count], &mut sizes);
        let size = sizes.acceleration_structure_size;
        let storage = buffer(recording, vec![0; size as usize])?;
        let scratch = buffer(recording, vec![0; sizes.build_scratch_size as usize])?;
        let info = vk::AccelerationStructureCreateInfoKHR::default().ty(level).buffer(storage.buffer).size(size);
        let structure = scenes.create_acceleration_structure(&info, None)?;
        let scratch = vk::DeviceOrHostAddressKHR { device_address: scratch.address(recording) };
        let build = build.dst_acceleration_structure(structure).scratch_data(scratch);
        let range = vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
        scenes.cmd_build_acceleration_structures(recording.commands, &[build], &[&[range]]);
        recording.barrier(&[]);
        recording.when_over(move |_| scenes.destroy_acceleration_structure(structure, None));
        Ok(structure)
    }
}
