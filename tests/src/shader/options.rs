//! The words of an `options` directive.

use hlsl_core::{Dialect, Layout, Options, RegisterClass, RegisterShift};

use super::memory::slot;
use crate::Result;

/// Sets the option that `word` names.
pub fn apply(options: &mut Options, word: &str) -> Result<()> {
    if let Ok(target) = word.parse() {
        options.target = target;
        return Ok(());
    }
    let (name, value) = word.split_once('=').unwrap_or((word, ""));
    let shift = |class| value.parse().map(|shift| RegisterShift { class, space: None, shift });
    match name {
        "legacy" => options.dialect = Dialect::Legacy,
        "2018" => options.dialect = Dialect::Hlsl2018,
        "202x" => options.dialect = Dialect::Hlsl202x,
        "dx-layout" => options.layout = Layout::Dx,
        "gl-layout" => options.layout = Layout::Gl,
        "scalar-layout" => options.layout = Layout::Scalar,
        "16bit" => options.enable_16bit_types = true,
        "relaxed-precision" => options.relaxed_precision = true,
        "row-major" => options.row_major = true,
        "legacy-matrix-order" => options.legacy_buffer_matrix_order = true,
        "unknown-image-format" => options.unknown_image_format = true,
        "preserve-bindings" => options.preserve_bindings = true,
        "preserve-interface" => options.preserve_interface = true,
        "flatten-resource-arrays" => options.flatten_resource_arrays = true,
        "source-decorations" => options.source_decorations = true,
        "invert-y" => options.invert_y = true,
        "dx-position-w" => options.dx_position_w = true,
        "nonzero-base" => {
            options.nonzero_base_vertex = true;
            options.nonzero_base_instance = true;
        }
        "alphabetical" => options.alphabetical_locations = true,
        "memory-model" => options.vulkan_memory_model = true,
        "unoptimized" => options.unoptimized = true,
        "ieee-strict" => options.ieee_strict = true,
        "auto-shift" => options.auto_shift_bindings = true,
        "globals" => options.bind_globals = Some(slot(value)?),
        "resource-heap" => options.bind_resource_heap = Some(slot(value)?),
        "sampler-heap" => options.bind_sampler_heap = Some(slot(value)?),
        "counter-heap" => options.bind_counter_heap = Some(slot(value)?),
        "extension" => options.extensions.push(value.into()),
        "default-set" => options.default_set = value.parse()?,
        "b-shift" => options.shifts.push(shift(RegisterClass::B)?),
        "t-shift" => options.shifts.push(shift(RegisterClass::T)?),
        "s-shift" => options.shifts.push(shift(RegisterClass::S)?),
        "u-shift" => options.shifts.push(shift(RegisterClass::U)?),
        _ => return Err(format!("`{word}` is not an option").into()),
    }
    Ok(())
}
