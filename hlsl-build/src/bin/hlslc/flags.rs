//! The table of flags: how each is spelt, what it takes, what it does and what `--help` says of it.

use hlsl_core::{Layout, RegisterClass, Target, WarningLevel};

use crate::profile::Profile;
use crate::request::{Action, Request};
use crate::values::{bind_register, define, number, one_of, shift, slot, target, when};

/// One row of the table.
pub struct Flag {
    /// The names, without the leading `-`, `--` or `/`, with spaces between them. A name that ends in `=` is
    /// DXC's way to write it; the parser takes any value joined, after `=` or separate.
    pub names: &'static str,
    /// A word for each value that it takes.
    pub values: &'static str,
    pub help: &'static str,
    /// Gets as many values as `values` has words.
    pub apply: fn(&mut Request, &[&str]) -> Result<(), String>,
}

/// Flags under one heading of `--help`.
pub struct Section {
    pub title: &'static str,
    pub flags: &'static [Flag],
}

/// A row: names, values, help, then the effect on the request `r` of the values `v`.
macro_rules! flag {
    ($names:literal, $values:literal, $help:literal, |$r:pat_param, $v:pat_param| $effect:expr) => {
        Flag {
            names: $names,
            values: $values,
            help: $help,
            apply: |$r, $v| {
                $effect;
                Ok(())
            },
        }
    };
    ($names:literal, $help:literal, |$r:pat_param| $effect:expr) => {
        flag!($names, "", $help, |$r, _| $effect)
    };
    ($names:literal, $values:literal, $help:literal) => {
        Flag { names: $names, values: $values, help: $help, apply: |_, _| Ok(()) }
    };
}

pub const SECTIONS: &[Section] = &[
    Section { title: "Input", flags: INPUT },
    Section { title: "Output", flags: OUTPUT },
    Section { title: "Reflection", flags: REFLECTION },
    Section { title: "Code", flags: CODE },
    Section { title: "Memory layout", flags: LAYOUT },
    Section { title: "Bindings", flags: BINDINGS },
    Section { title: "Stage inputs and outputs", flags: STAGES },
    Section { title: "Messages", flags: MESSAGES },
    Section { title: "Accepted and ignored", flags: IGNORED },
];

#[rustfmt::skip]
const INPUT: &[Flag] = &[
    flag!("T", "PROFILE", "The stage and shader model, such as ps_6_0; lib_6_3 for a library",
        |r, v| r.profile = Some(Profile::parse(v[0])?)),
    flag!("E", "NAME", "The entry point (default: main)", |r, v| r.entry = Some(v[0].into())),
    flag!("D", "NAME[=TEXT]", "Define a macro", |r, v| r.options.defines.push(define(v[0])?)),
    flag!("I", "FOLDER", "Look for included files here too", |r, v| r.include_dirs.push(v[0].into())),
    flag!("HV", "VERSION", "The language: 2016, 2017, 2018, 2021 (default) or 202x",
        |r, v| r.language_version = Some(v[0].into())),
    flag!("Gec", "The legacy dialect: 2018, plus what FXC and glslang accept", |r| r.legacy = true),
    flag!("enable-16bit-types", "Make half and min16 types 16 bits wide", |r| r.options.enable_16bit_types = true),
];

#[rustfmt::skip]
const OUTPUT: &[Flag] = &[
    flag!("Fo", "FILE", "Write the SPIR-V module", |r, v| r.binary = Some(v[0].into())),
    flag!("Fc", "FILE", "Write its disassembly", |r, v| r.listing = Some(v[0].into())),
    flag!("Fh", "FILE", "Write it as a C array", |r, v| r.c_header = Some(v[0].into())),
    flag!("Vn", "NAME", "The name of that array (default: g_ and the entry point)",
        |r, v| r.c_variable = Some(v[0].into())),
    flag!("P", "Only preprocess", |r| r.action = Action::Preprocess),
    flag!("Fi", "FILE", "Where -P writes (default: standard output)", |r, v| r.preprocessed = Some(v[0].into())),
    flag!("M", "Only list the files that the shader reads, as a Make rule", |r| r.action = Action::ListDependencies),
    flag!("MD", "Compile, and write that rule beside the output, as a .d file", |r| r.write_depfile = true),
    flag!("MF", "FILE", "Write that rule here", |r, v| r.depfile = Some(v[0].into())),
    flag!("MT", "NAME", "The target of that rule (default: the output)", |r, v| r.depfile_target = Some(v[0].into())),
    flag!("-help h ?", "Print this", |r| r.action = Action::Help),
    flag!("-version", "Print the version", |r| r.action = Action::Version),
];

#[rustfmt::skip]
const REFLECTION: &[Flag] = &[
    flag!("-reflect", "FILE", "Write the module's reflection as JSON", |r, v| r.reflection = Some(v[0].into())),
    flag!("-dump-reflection", "Print it as glslang -q does, with the options below", |r| r.dump_reflection = true),
    flag!("-reflect-strict-array-suffix", "List each element of an array of structs",
        |r| r.flat.strict_array_suffix = true),
    flag!("-reflect-basic-array-suffix", "End the names of other arrays with [0]", |r| r.flat.basic_array_suffix = true),
    flag!("-reflect-unwrap-io-blocks", "Do that for stage inputs and outputs too", |r| r.flat.unwrap_io_blocks = true),
    flag!("-reflect-separate-buffers", "List storage buffers apart from uniforms", |r| r.flat.separate_buffers = true),
    flag!("-reflect-all-block-variables", "List unused members too", |r| r.flat.all_block_variables = true),
    flag!("-reflect-intermediate-io", "List the inputs and outputs of any stage", |r| r.flat.intermediate_io = true),
];

#[rustfmt::skip]
const CODE: &[Flag] = &[
    flag!("fspv-target-env=", "TARGET", "vulkan1.0 (default), vulkan1.1, vulkan1.1spirv1.4, vulkan1.2 or vulkan1.3",
        |r, v| if r.options.target != Target::Wgpu { r.options.target = target(v[0])? }),
    flag!("-target=", "TARGET", "The same, or wgpu, which no -fspv-target-env overrides",
        |r, v| r.options.target = target(v[0])?),
    flag!("fspv-extension=", "NAME", "Allow only the SPIR-V extensions so named; KHR is all of Khronos's",
        |r, v| r.options.extensions.push(v[0].into())),
    flag!("fspv-entrypoint-name=", "NAME", "The entry point's name in the module",
        |r, v| r.options.entry_point_name = Some(v[0].into())),
    flag!("Od O0", "Keep every operation, stage input and stage output", |r| r.options.unoptimized = true),
    flag!("O1 O2 O3", "Optimise (default); the levels are the same", |r| r.options.unoptimized = false),
    flag!("Gis", "Treat all floating-point arithmetic as precise", |r| r.options.ieee_strict = true),
    flag!("Zi", "Embed the source and line numbers", |r| r.options.debug_info = true),
    flag!("fspv-debug=", "KIND", "The same as -Zi, for any of DXC's kinds", |r, v| {
        const KINDS: &[&str] = &["file", "source", "line", "tool", "rich", "rich-with-source", "vulkan", "vulkan-with-source"];
        r.options.debug_info = one_of(v[0], &KINDS.iter().map(|&kind| (kind, true)).collect::<Vec<_>>())?;
    }),
    flag!("fspv-reflect", "Decorate variables with their HLSL semantics, types and counters",
        |r| r.options.source_decorations = true),
    flag!("fspv-use-unknown-image-format", "Do not guess the formats of storage images",
        |r| r.options.unknown_image_format = true),
    flag!("fspv-enable-maximal-reconvergence", "Ask for maximal reconvergence",
        |r| r.options.maximal_reconvergence = true),
];

#[rustfmt::skip]
const LAYOUT: &[Flag] = &[
    flag!("Zpr", "Matrices are row_major unless they say otherwise", |r| r.options.row_major = true),
    flag!("Zpc", "Matrices are column_major unless they say otherwise (default)", |r| r.options.row_major = false),
    flag!("fvk-use-dx-layout", "Lay buffers out as Direct3D does", |r| r.options.layout = Layout::Dx),
    flag!("fvk-use-gl-layout", "Lay buffers out by strict std140 and std430", |r| r.options.layout = Layout::Gl),
    flag!("fvk-use-scalar-layout", "Align everything as its scalars", |r| r.options.layout = Layout::Scalar),
    flag!("fspv-use-legacy-buffer-matrix-order", "Raw buffer loads and stores take matrices by rows",
        |r| r.options.legacy_buffer_matrix_order = true),
];

#[rustfmt::skip]
const BINDINGS: &[Flag] = &[
    flag!("auto-binding-space", "SET", "The set of resources that name none",
        |r, v| r.options.default_set = number(v[0])?),
    flag!("fvk-b-shift", "SHIFT SPACE", "Add to the numbers of b registers in a space, or in all",
        |r, v| r.options.shifts.push(shift(RegisterClass::B, v)?)),
    flag!("fvk-t-shift", "SHIFT SPACE", "The same for t registers",
        |r, v| r.options.shifts.push(shift(RegisterClass::T, v)?)),
    flag!("fvk-s-shift", "SHIFT SPACE", "The same for s registers",
        |r, v| r.options.shifts.push(shift(RegisterClass::S, v)?)),
    flag!("fvk-u-shift", "SHIFT SPACE", "The same for u registers",
        |r, v| r.options.shifts.push(shift(RegisterClass::U, v)?)),
    flag!("fvk-auto-shift-bindings", "Shift resources without a register too",
        |r| r.options.auto_shift_bindings = true),
    flag!("fvk-bind-register vkbr", "REGISTER SPACE BINDING SET", "Place one register; every resource then needs one",
        |r, v| r.options.bind_registers.push(bind_register(v)?)),
    flag!("fvk-bind-globals", "BINDING SET", "Place $Globals", |r, v| r.options.bind_globals = Some(slot(v)?)),
    flag!("fvk-bind-resource-heap", "BINDING SET", "Place ResourceDescriptorHeap",
        |r, v| r.options.bind_resource_heap = Some(slot(v)?)),
    flag!("fvk-bind-sampler-heap", "BINDING SET", "Place SamplerDescriptorHeap",
        |r, v| r.options.bind_sampler_heap = Some(slot(v)?)),
    flag!("fvk-bind-counter-heap", "BINDING SET", "Place the counters of the heap's buffers",
        |r, v| r.options.bind_counter_heap = Some(slot(v)?)),
    flag!("fspv-preserve-bindings", "Keep unused resources in the module", |r| r.options.preserve_bindings = true),
];

#[rustfmt::skip]
const STAGES: &[Flag] = &[
    flag!("fvk-invert-y", "Negate SV_Position.y on output", |r| r.options.invert_y = true),
    flag!("fvk-use-dx-position-w", "A pixel shader's SV_Position.w is Direct3D's", |r| r.options.dx_position_w = true),
    flag!("fvk-support-nonzero-base-vertex", "SV_VertexID leaves out the base vertex",
        |r| r.options.nonzero_base_vertex = true),
    flag!("fvk-support-nonzero-base-instance", "SV_InstanceID leaves out the base instance",
        |r| r.options.nonzero_base_instance = true),
    flag!("fvk-stage-io-order=", "ORDER", "Locations follow declarations (decl, default) or semantics (alpha)",
        |r, v| r.options.alphabetical_locations = one_of(v[0], &[("decl", false), ("alpha", true)])?),
];

#[rustfmt::skip]
const MESSAGES: &[Flag] = &[
    flag!("WX Werror", "Make errors of the warnings that DXC has too", |r| r.options.warnings_as_errors = true),
    flag!("W", "NAME", "Report this warning", |r, v| r.options.warnings.push((v[0].into(), WarningLevel::Warn))),
    flag!("Wno-", "NAME", "Do not report it", |r, v| r.options.warnings.push((v[0].into(), WarningLevel::Allow))),
    flag!("Werror=", "NAME", "Make an error of it", |r, v| r.options.warnings.push((v[0].into(), WarningLevel::Deny))),
    flag!("no-warnings w", "Show no warnings", |r| r.messages.hide_warnings = true),
    flag!("-message-format=", "FORMAT", "human (default), or json for one object a line",
        |r, v| r.messages.json = one_of(v[0], &[("human", false), ("json", true)])?),
    flag!("-color=", "WHEN", "auto (default), always or never",
        |r, v| r.messages.colour = when(v[0])?),
    flag!("-progress=", "WHEN", "The progress bar of a folder: auto (default), always or never",
        |r, v| r.messages.progress = when(v[0])?),
    flag!("fcolor-diagnostics", "The same as --color=always", |r| r.messages.colour = Some(true)),
    flag!("fno-color-diagnostics", "The same as --color=never", |r| r.messages.colour = Some(false)),
];

/// None of these can change what a module does.
#[rustfmt::skip]
const IGNORED: &[Flag] = &[
    flag!("spirv", "", "The output is always SPIR-V"),
    flag!("Vd", "", "No validator is run"),
    flag!("Ges", "", "Legacy syntax needs -Gec anyway"),
    flag!("nologo", "", "There is no banner"),
    flag!("Gfa Gfp all-resources-bound all_resources_bound ffinite-math-only fno-finite-math-only", "", "Hints"),
    flag!("fcgl fspv-reduce-load-size fspv-fix-func-call-arguments", "", "Settings of DXC's optimiser"),
    flag!("Qembed_debug Qstrip_debug Qstrip_priv Qstrip_reflect Qstrip_rootsignature Zss Zsb", "",
        "Parts of a DXIL container"),
    flag!("enable-payload-qualifiers disable-payload-qualifiers", "", "A payload is always passed whole"),
    flag!("fvk-allow-rwstructuredbuffer-arrays enable_unbounded_descriptor_tables", "", "Such arrays are always allowed"),
    flag!("rootsig-define force-rootsig-ver", "NAME", "Vulkan has no root signatures"),
    flag!("fdiagnostics-show-option fno-diagnostics-show-option", "", "Messages always show their code"),
];
