//! The table of flags: how each is spelt, what it takes, what it does and what `--help` says of it.

use hlsl_core::{Layout, RegisterClass, WarningLevel};

use super::profile::Profile;
use super::request::{Action, Request, When};
use super::values::{bind_register, define, image_format, message_format, number, one_of, option, shift, slot, when};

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

impl Flag {
    /// Whether its value names a file or a folder.
    pub fn takes_path(&self) -> bool {
        matches!(self.values, "FILE" | "FOLDER") || self.names == "MT"
    }

    /// How many values follow the flag.
    pub fn value_count(&self) -> usize {
        self.values.split_whitespace().count()
    }
}

/// Flags under one heading of `--help`.
pub struct Section {
    pub title: &'static str,
    pub flags: &'static [Flag],
}

/// A row: the names, the values if it takes any, the help, then the effect if it has any.
macro_rules! flag {
    ($names:literal, $values:literal, $help:literal, |$request:pat_param, $given:pat_param| $effect:expr) => {
        Flag {
            names: $names,
            values: $values,
            help: $help,
            apply: |$request, $given| {
                $effect;
                Ok(())
            },
        }
    };
    ($names:literal, $help:literal, |$request:pat_param| $effect:expr) => {
        flag!($names, "", $help, |$request, _| $effect)
    };
    ($names:literal, $values:literal, $help:literal) => {
        Flag { names: $names, values: $values, help: $help, apply: |_, _| Ok(()) }
    };
}

/// Every flag, in the order of `--help`.
pub const SECTIONS: &[Section] = &[
    Section { title: "Input", flags: INPUT },
    Section { title: "Output", flags: OUTPUT },
    Section { title: "Reflection", flags: REFLECTION },
    Section { title: "Code", flags: CODE },
    Section { title: "Memory layout", flags: LAYOUT },
    Section { title: "Bindings", flags: BINDINGS },
    Section { title: "Stage inputs and outputs", flags: STAGES },
    Section { title: "Tests", flags: TESTS },
    Section { title: "Messages", flags: MESSAGES },
    Section { title: "Accepted and ignored", flags: IGNORED },
];

#[rustfmt::skip]
const INPUT: &[Flag] = &[
    flag!("T", "PROFILE", "The stage and shader model, such as ps_6_0; lib_6_3 for a library",
        |request, values| request.profile = Some(Profile::parse(values[0])?)),
    flag!("E", "NAME", "The entry point (default: main)", |request, values| request.entry = Some(values[0].into())),
    flag!("D", "NAME[=TEXT]", "Define a macro", |request, values| request.options.defines.push(define(values[0])?)),
    flag!("I", "FOLDER", "Look for included files here too",
        |request, values| request.include_dirs.push(values[0].into())),
    flag!("-force-include", "FILE", "Include this file before the first line",
        |request, values| request.options.forced_includes.push(values[0].into())),
    flag!("HV", "VERSION", "The language: 2016, 2017, 2018, 2021 (default) or 202x",
        |request, values| request.language_version = Some(values[0].into())),
    flag!("Gec", "The legacy dialect: 2018, plus what FXC and glslang accept", |request| request.legacy = true),
    flag!("enable-16bit-types", "Make half and min16 types 16 bits wide",
        |request| request.options.enable_16bit_types = true),
    flag!("flegacy-macro-expansion", "Expand the operands of ## before they are joined",
        |request| request.options.legacy_macro_expansion = true),
    flag!("ignore-line-directives", "#line has no effect", |request| request.options.ignore_line_directives = true),
];

#[rustfmt::skip]
const OUTPUT: &[Flag] = &[
    flag!("Fo", "FILE", "Write the module: SPIR-V, or WGSL if the target is that", |request, values| request.binary = Some(values[0].into())),
    flag!("Fc", "FILE", "Write its disassembly", |request, values| request.listing = Some(values[0].into())),
    flag!("Fh", "FILE", "Write it as a C array", |request, values| request.c_header = Some(values[0].into())),
    flag!("Vn", "NAME", "The name of that array (default: g_ and the entry point)",
        |request, values| request.c_variable = Some(values[0].into())),
    flag!("P", "Only preprocess", |request| request.action = Action::Preprocess),
    flag!("Po", "FILE", "The same as -P -Fi FILE", |request, values| {
        request.action = Action::Preprocess;
        request.preprocessed = Some(values[0].into());
    }),
    flag!("H Vi", "Print each included file when it is first opened", |request| request.show_includes = true),
    flag!("Fi", "FILE", "Where -P writes (default: standard output)",
        |request, values| request.preprocessed = Some(values[0].into())),
    flag!("M", "Only list the files that the shader reads, as a Make rule",
        |request| request.action = Action::ListDependencies),
    flag!("MD", "Compile, and write that rule beside the output, as a .d file", |request| request.write_depfile = true),
    flag!("MF", "FILE", "Write that rule here", |request, values| request.depfile = Some(values[0].into())),
    flag!("MT", "NAME", "The target of that rule (default: the output)",
        |request, values| request.depfile_target = Some(values[0].into())),
    flag!("-help h ? -help-hidden", "Print this", |request| request.action = Action::Help),
    flag!("-version", "Print the version", |request| request.action = Action::Version),
];

#[rustfmt::skip]
const REFLECTION: &[Flag] = &[
    flag!("-reflect", "FILE", "Write the module's reflection as JSON",
        |request, values| request.reflection = Some(values[0].into())),
    flag!("-dump-reflection", "Print it as glslang -q does, with the options below",
        |request| request.dump_reflection = true),
    flag!("-reflect-strict-array-suffix", "List each element of an array of structs",
        |request| request.flat.strict_array_suffix = true),
    flag!("-reflect-basic-array-suffix", "End the names of other arrays with [0]",
        |request| request.flat.basic_array_suffix = true),
    flag!("-reflect-unwrap-io-blocks", "Do that for stage inputs and outputs too",
        |request| request.flat.unwrap_io_blocks = true),
    flag!("-reflect-separate-buffers", "List storage buffers apart from uniforms",
        |request| request.flat.separate_buffers = true),
    flag!("-reflect-all-block-variables", "List unused members too", |request| request.flat.all_block_variables = true),
    flag!("-reflect-intermediate-io", "List the inputs and outputs of any stage",
        |request| request.flat.intermediate_io = true),
];

#[rustfmt::skip]
const CODE: &[Flag] = &[
    flag!("fspv-target-env=", "TARGET", "vulkan1.0 (default), vulkan1.1, vulkan1.1spirv1.4, vulkan1.2, vulkan1.3 or universal1.5",
        |request, values| if !request.options.target.is_wgpu() {
            request.options.target = option(values[0])?;
        }),
    flag!("-target=", "TARGET", "The same, or wgpu, wgsl or webgpu, which no -fspv-target-env overrides",
        |request, values| request.options.target = option(values[0])?),
    flag!("fspv-extension=", "NAME", "Allow only the SPIR-V extensions so named; KHR is all of Khronos's",
        |request, values| request.options.extensions.push(values[0].into())),
    flag!("fspv-entrypoint-name=", "NAME", "The entry point's name in the module",
        |request, values| request.options.entry_point_name = Some(values[0].into())),
    flag!("Od O0", "Keep every operation, stage input and stage output", |request| request.options.unoptimized = true),
    flag!("O1 O2 O3", "Optimise (default); the levels are the same", |request| request.options.unoptimized = false),
    flag!("Gis", "Treat all floating-point arithmetic as precise", |request| request.options.ieee_strict = true),
    flag!("-relaxed-precision", "Let a device compute the min16 types with 16 bits",
        |request| request.options.relaxed_precision = true),
    flag!("denorm", "MODE", "Denormal floats: any (default), preserve or ftz",
        |request, values| request.options.denormals = option(&values[0].to_ascii_lowercase())?),
    flag!("Zi", "Embed the source and line numbers", |request| request.options.debug_info = true),
    flag!("fspv-debug=", "KIND", "In place of -Zi: file, source, line, tool, vulkan or vulkan-with-source",
        |request, values| request.options.debug_kinds.push(option(values[0])?)),
    flag!("fspv-reflect", "Decorate variables with their HLSL semantics, types and counters",
        |request| request.options.source_decorations = true),
    flag!("-image-format", "NAME=FORMAT", "The format of a storage image, as [[vk::image_format]] states it",
        |request, values| request.options.image_formats.push(image_format(values[0])?)),
    flag!("fspv-use-unknown-image-format", "Do not guess the formats of storage images",
        |request| request.options.unknown_image_format = true),
    flag!("fspv-enable-maximal-reconvergence", "Ask for maximal reconvergence",
        |request| request.options.maximal_reconvergence = true),
    flag!("fspv-use-vulkan-memory-model", "Use the Vulkan memory model",
        |request| request.options.vulkan_memory_model = true),
];

#[rustfmt::skip]
const LAYOUT: &[Flag] = &[
    flag!("Zpr", "Matrices are row_major unless they say otherwise", |request| request.options.row_major = true),
    flag!("Zpc", "Matrices are column_major unless they say otherwise (default)",
        |request| request.options.row_major = false),
    flag!("fvk-use-dx-layout", "Lay buffers out as Direct3D does", |request| request.options.layout = Layout::Dx),
    flag!("fvk-use-gl-layout", "Lay buffers out by strict std140 and std430",
        |request| request.options.layout = Layout::Gl),
    flag!("fvk-use-scalar-layout", "Align everything as its scalars",
        |request| request.options.layout = Layout::Scalar),
    flag!("fspv-use-legacy-buffer-matrix-order", "Raw buffer loads and stores take matrices by rows",
        |request| request.options.legacy_buffer_matrix_order = true),
];

#[rustfmt::skip]
const BINDINGS: &[Flag] = &[
    flag!("auto-binding-space", "SET", "The set of resources that name none",
        |request, values| request.options.default_set = number(values[0])?),
    flag!("fvk-b-shift", "SHIFT SPACE", "Add to the numbers of b registers in a space, or in all",
        |request, values| request.options.shifts.push(shift(RegisterClass::B, values)?)),
    flag!("fvk-t-shift", "SHIFT SPACE", "The same for t registers",
        |request, values| request.options.shifts.push(shift(RegisterClass::T, values)?)),
    flag!("fvk-s-shift", "SHIFT SPACE", "The same for s registers",
        |request, values| request.options.shifts.push(shift(RegisterClass::S, values)?)),
    flag!("fvk-u-shift", "SHIFT SPACE", "The same for u registers",
        |request, values| request.options.shifts.push(shift(RegisterClass::U, values)?)),
    flag!("fvk-auto-shift-bindings", "Shift resources without a register too",
        |request| request.options.auto_shift_bindings = true),
    flag!("fvk-bind-register vkbr", "REGISTER SPACE BINDING SET", "Place one register; every resource then needs one",
        |request, values| request.options.bind_registers.push(bind_register(values)?)),
    flag!("fvk-bind-globals", "BINDING SET", "Place $Globals",
        |request, values| request.options.bind_globals = Some(slot(values)?)),
    flag!("fvk-bind-resource-heap", "BINDING SET", "Place ResourceDescriptorHeap",
        |request, values| request.options.bind_resource_heap = Some(slot(values)?)),
    flag!("fvk-bind-sampler-heap", "BINDING SET", "Place SamplerDescriptorHeap",
        |request, values| request.options.bind_sampler_heap = Some(slot(values)?)),
    flag!("fvk-bind-counter-heap", "BINDING SET", "Place the counters of the heap's buffers",
        |request, values| request.options.bind_counter_heap = Some(slot(values)?)),
    flag!("fspv-preserve-bindings", "Keep unused resources in the module",
        |request| request.options.preserve_bindings = true),
    flag!("fspv-flatten-resource-arrays", "Give each element of an array of resources its own binding",
        |request| request.options.flatten_resource_arrays = true),
];

#[rustfmt::skip]
const STAGES: &[Flag] = &[
    flag!("fspv-preserve-interface", "Keep unused stage inputs in the module",
        |request| request.options.preserve_interface = true),
    flag!("fvk-invert-y", "Negate SV_Position.y on output", |request| request.options.invert_y = true),
    flag!("fvk-use-dx-position-w", "A pixel shader's SV_Position.w is Direct3D's",
        |request| request.options.dx_position_w = true),
    flag!("fvk-support-nonzero-base-vertex", "SV_VertexID leaves out the base vertex",
        |request| request.options.nonzero_base_vertex = true),
    flag!("fvk-support-nonzero-base-instance", "SV_InstanceID leaves out the base instance",
        |request| request.options.nonzero_base_instance = true),
    flag!("fvk-stage-io-order=", "ORDER", "Locations follow declarations (decl, default) or semantics (alpha)",
        |request, values| request.options.alphabetical_locations = one_of(values[0], &[("decl", false), ("alpha", true)])?),
];

#[rustfmt::skip]
const TESTS: &[Flag] = &[
    flag!("-test", "Run the [test] functions of the file or the folder on the CPU",
        |request| request.action = Action::Test),
    flag!("-filter=", "TEXT", "Only those whose path and name contain it",
        |request, values| request.testing.filter = Some(values[0].into())),
    flag!("-wave-size=", "N", "The lanes of a wave (default: 32)",
        |request, values| request.testing.wave_size = Some(number(values[0])?)),
    flag!("-steps=", "N", "The most turns of all loops together (default: 2000000)",
        |request, values| request.testing.steps = Some(number(values[0])?)),
    flag!("-check=", "CODE", "Turn a check on: nan or undefined-result",
        |request, values| request.testing.checks.push((values[0].into(), true))),
    flag!("-allow=", "CODE", "Turn a check off, such as race or out-of-bounds",
        |request, values| request.testing.checks.push((values[0].into(), false))),
];

#[rustfmt::skip]
const MESSAGES: &[Flag] = &[
    flag!("WX Werror", "Make errors of the warnings that DXC has too",
        |request| request.options.warnings_as_errors = true),
    flag!("W", "NAME", "Report this warning",
        |request, values| request.options.warnings.push((values[0].into(), WarningLevel::Warn))),
    flag!("Wno-", "NAME", "Do not report it",
        |request, values| request.options.warnings.push((values[0].into(), WarningLevel::Allow))),
    flag!("Werror=", "NAME", "Make an error of it",
        |request, values| request.options.warnings.push((values[0].into(), WarningLevel::Deny))),
    flag!("-all-warnings", "The same as -Wall",
        |request| request.options.warnings.push(("all".into(), WarningLevel::Warn))),
    flag!("Fe", "FILE", "Write errors and warnings here", |request, values| request.message_file = Some(values[0].into())),
    flag!("no-warnings w", "Show no warnings", |request| request.messages.hide_warnings = true),
    flag!("-message-format=", "FORMAT", "human (default), or json for one object a line",
        |request, values| request.messages.format = message_format(values[0])?),
    flag!("-color=", "WHEN", "auto (default), always or never",
        |request, values| request.messages.colour = when(values[0])?),
    flag!("-progress=", "WHEN", "The progress bar of a folder: auto (default), always or never",
        |request, values| request.messages.progress = when(values[0])?),
    flag!("fcolor-diagnostics fdiagnostics-color", "The same as --color=always", |request| request.messages.colour = When::Always),
    flag!("fno-color-diagnostics", "The same as --color=never", |request| request.messages.colour = When::Never),
];

/// None of these can change what a module does.
#[rustfmt::skip]
const IGNORED: &[Flag] = &[
    flag!("spirv", "", "The output is SPIR-V without this too"),
    flag!("Vd", "", "No validator is run"),
    flag!("Ges", "", "Legacy syntax needs -Gec anyway"),
    flag!("nologo", "", "There is no banner"),
    flag!("Gfa Gfp all-resources-bound all_resources_bound ffinite-math-only fno-finite-math-only", "", "Hints"),
    flag!("fcgl fspv-reduce-load-size fspv-fix-func-call-arguments", "", "Settings of DXC's optimiser"),
    flag!("Oconfig= fspv-max-id opt-enable opt-disable memdep-block-scan-limit", "VALUE", "Settings of DXC's optimiser"),
    flag!("opt-select", "NAME VALUE", "Another of those"),
    flag!("fspv-use-emulated-heap", "", "Descriptor heaps are always arrays of descriptors"),
    flag!("flegacy-resource-reservation", "", "Unused resources always take their numbers"),
    flag!("pack-prefix-stable pack_prefix_stable res-may-alias res_may_alias export-shaders-only", "", "Only for DXIL"),
    flag!("no-legacy-cbuf-layout not_use_legacy_cbuf_load preserve-intermediate-values", "", "Only for DXIL"),
    flag!("enable-lifetime-markers disable-lifetime-markers force-zero-store-lifetimes", "", "Only for DXIL"),
    flag!("fdisable-loc-tracking fnew-inlining-behavior ignore-opt-semdefs", "", "Only for DXIL"),
    flag!("exports default-linkage validator-version precise-output ignore-semdef override-semdef", "VALUE",
        "Only for DXIL"),
    flag!("Qsource_in_debug_module Qpdb_in_private Qkeep_reflect_in_dxil Qstrip_reflect_from_dxil Zs", "",
        "Parts of a DXIL container"),
    flag!("Qembed_debug Qstrip_debug Qstrip_priv Qstrip_reflect Qstrip_rootsignature Zss Zsb", "",
        "Parts of a DXIL container"),
    flag!("enable-payload-qualifiers disable-payload-qualifiers", "", "A payload is always passed whole"),
    flag!("fvk-allow-rwstructuredbuffer-arrays enable_unbounded_descriptor_tables", "", "Such arrays are always allowed"),
    flag!("rootsig-define force-rootsig-ver force_rootsig_ver", "NAME", "Vulkan has no root signatures"),
    flag!("fdiagnostics-show-option fno-diagnostics-show-option", "", "Messages always show their code"),
    flag!("fdiagnostics-format= ferror-limit=", "VALUE", "Messages have one form, and end after 100 errors"),
    flag!("Cc Ni No Lx", "", "The disassembly has one form"),
    flag!("Qunused-arguments verbose v disable-exception-handling", "", "Settings of DXC's own process"),
    flag!("encoding", "utf8", "Text is written as UTF-8", |_, values| one_of(values[0], &[("utf8", ())])?),
];

/// Flags of DXC that would change the result in a way that is not implemented.
pub struct Refused {
    /// As in [`Flag::names`].
    pub names: &'static str,
    pub advice: &'static str,
}

/// They are errors that say what to do.
#[rustfmt::skip]
pub const REFUSED: &[Refused] = &[
    Refused { names: "Fd", advice: "debug information goes into the module, with `-Zi` or `-fspv-debug=`" },
    Refused { names: "Fre", advice: "`--reflect FILE` writes the reflection" },
    Refused { names: "Frs setrootsignature extractrootsignature verifyrootsignature",
        advice: "Vulkan has no root signatures" },
    Refused { names: "Fsh setprivate getprivate dumpbin recompile link metal",
        advice: "the input is always HLSL, and the output is no DXIL container" },
    Refused { names: "pack-optimized pack_optimized",
        advice: "each stage input and output has its own locations; pack them into vectors in the source" },
    Refused { names: "fspv-use-descriptor-heap",
        advice: "descriptor heaps are arrays of descriptors, which `-fvk-bind-resource-heap` places" },
    Refused { names: "import-binding-table binding-table-define", advice: "`-fvk-bind-register` places resources" },
    Refused { names: "ast-dump Odump verify fspv-print-all print-before print-before-all print-after print-after-all",
        advice: "it shows DXC's own stages" },
    Refused { names: "ftime-report ftime-trace ftime-trace-granularity external external-fn skip-serialization",
        advice: "it concerns DXC's own process" },
];
