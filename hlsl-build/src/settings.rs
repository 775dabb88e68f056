//! The options of a shader, which [`Build`] sets for all files and [`Build::file`] for some.

use std::path::{Path, PathBuf};

use hlsl_core::collect::CollectVec;
use hlsl_core::{
    BindRegister, DebugKind, Denormals, Dialect, Layout, Options, RegisterClass, RegisterShift, ShaderModel, Slot,
};
use hlsl_core::{Stage, Target, WarningLevel};

use crate::Build;
use crate::files::{Mount, display};
use crate::permutation::{Axis, Condition};
use crate::vertex_format::VertexFormatRule;

/// What `shift_registers` adds to each class. Textures come last because there are the most of them.
const REGISTER_SHIFTS: [(RegisterClass, u32); 4] =
    [(RegisterClass::B, 0), (RegisterClass::S, 100), (RegisterClass::U, 200), (RegisterClass::T, 300)];

/// A crate that generated code works with. The crate that includes the code has to depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum With {
    /// `Pod` and `Zeroable` for every generated type.
    Bytemuck,
    /// Conversions from glam's vectors and matrices.
    Glam,
    /// Descriptor set layouts, push-constant ranges, vertex input and specialization for ash 0.38.
    Ash,
    /// Shader modules, bind groups, and pipeline and vertex buffer layouts for wgpu 31. It makes [`Target::Wgpu`] the
    /// default, which needs wgpu's `spirv` feature.
    Wgpu,
    /// encase's `ShaderType` for every generated type, so that its buffers write and read them.
    Encase,
    /// [`With::Encase`] and [`With::Wgpu`] for Bevy 0.19, which has encase 0.12 and wgpu 29. It makes [`Target::Wgsl`]
    /// the default. Bevy asks for the device itself, so there are no `WGPU_FEATURES` and `wgpu_limits`.
    Bevy,
}

impl With {
    /// Every crate, with its name.
    pub const ALL: &[(&str, Self)] = &[
        ("bytemuck", Self::Bytemuck),
        ("glam", Self::Glam),
        ("ash", Self::Ash),
        ("wgpu", Self::Wgpu),
        ("encase", Self::Encase),
        ("bevy", Self::Bevy),
    ];

    /// Its name in [`With::ALL`].
    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// Whether `chosen` has it, or has a crate that implies it.
    pub(crate) fn is_in(self, chosen: &[Self]) -> bool {
        chosen.contains(&self) || (matches!(self, Self::Encase | Self::Wgpu) && chosen.contains(&Self::Bevy))
    }

    /// The crate that has `name` in [`With::ALL`].
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(known, _)| *known == name).map(|&(_, with)| with)
    }
}

/// The options of one shader file. See [`Build::file`].
#[derive(Clone, Debug)]
pub struct Settings {
    pub(crate) options: Options,
    pub(crate) has_chosen_target: bool,
    pub(crate) shift_registers: bool,
    pub(crate) separate_stages: bool,
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) libraries: Vec<Mount>,
    pub(crate) entries: Vec<String>,
    pub(crate) stage: Option<Stage>,
    pub(crate) vertex_formats: Vec<VertexFormatRule>,
    pub(crate) unfilterable: Vec<String>,
    pub(crate) axes: Vec<Axis>,
    /// The permutations that meet all conditions of one of these are left out.
    pub(crate) skips: Vec<Vec<Condition>>,
}

impl Default for Settings {
    fn default() -> Self {
        let mut options = Options::default();
        options.target = Target::Vulkan1_1;
        Self {
            options,
            has_chosen_target: false,
            shift_registers: false,
            separate_stages: false,
            include_dirs: Vec::new(),
            libraries: Vec::new(),
            entries: Vec::new(),
            stage: None,
            vertex_formats: Vec::new(),
            unfilterable: Vec::new(),
            axes: Vec::new(),
            skips: Vec::new(),
        }
    }
}

impl Settings {
    /// What the compiler is given.
    pub(crate) fn compiler_options(&self, with: &[With]) -> Options {
        let mut options = self.options.clone();
        // wgpu would silently miscompute some modules that are made for Vulkan.
        if With::Wgpu.is_in(with) && !self.has_chosen_target {
            options.target = if With::Bevy.is_in(with) { Target::Wgsl } else { Target::Wgpu };
        }
        if self.shift_registers {
            let shifts = REGISTER_SHIFTS.map(|(class, shift)| RegisterShift { class, space: None, shift });
            // They go first, so that the user's own shifts override them.
            options.shifts.splice(..0, shifts);
        }
        options
    }

    fn set_axis(&mut self, axis: Axis) {
        self.axes.retain(|other| other.define != axis.define);
        self.axes.push(axis);
    }
}

/// Gives [`Settings`] and [`Build`] the same chainable methods.
macro_rules! setters {
    ($($(#[$doc:meta])* fn $name:ident($this:ident $(, $parameter:ident: $ty:ty)*) $body:block)*) => {
        impl Settings {
            $($(#[$doc])* pub fn $name(&mut self $(, $parameter: $ty)*) -> &mut Self {
                let $this = &mut *self;
                $body
                self
            })*
        }

        impl Build {
            $($(#[$doc])* pub fn $name(&mut self $(, $parameter: $ty)*) -> &mut Self {
                self.settings.$name($($parameter),*);
                self
            })*
        }
    };
}

/// An option that is on or off.
pub(crate) struct Switch {
    pub(crate) name: &'static str,
    pub(crate) get: fn(&Settings) -> bool,
    pub(crate) set: fn(&mut Settings, bool) -> &mut Settings,
}

/// Makes a setter of each row, and a table of them for the macros and the record.
macro_rules! switches {
    ($($(#[$doc:meta])* $name:ident => $($field:ident).+,)*) => {
        setters! { $($(#[$doc])* fn $name(this, on: bool) { this.$($field).+ = on; })* }

        /// The options that are on or off.
        pub(crate) const SWITCHES: &[Switch] =
            &[$(Switch { name: stringify!($name), get: |settings| settings.$($field).+, set: Settings::$name }),*];
    };
}

setters! {
    /// Adds a folder to search for included files (`-I`). A relative path starts from the crate's folder.
    fn include(this, folder: impl AsRef<Path>) {
        this.include_dirs.push(folder.as_ref().to_owned());
    }
    /// Includes `file` before a shader's first line. It is looked for from the crate's folder, then as any include.
    fn force_include(this, file: impl AsRef<Path>) {
        this.options.forced_includes.push(display(file.as_ref()));
    }
    /// Defines a macro (`-D`), in place of any earlier definition of it.
    fn define(this, name: &str, value: impl ToString) {
        this.options.defines.retain(|(other, _)| other != name);
        this.options.defines.push((name.to_owned(), value.to_string()));
    }
    /// Generates the macros with a constant value, constants, enums and structs whose names match `pattern`, even
    /// where no buffer reaches them. In it, `*` stands for any text and `?` for one letter.
    fn export(this, pattern: &str) {
        this.options.exports.push(pattern.to_owned());
    }
    /// How vertex buffers store the input with `semantic`, by WebGPU's name for the format, such as `unorm8x4`.
    fn vertex_format(this, semantic: &str, format: &str) {
        this.vertex_formats.push(VertexFormatRule { semantic: semantic.to_owned(), format: format.to_owned() });
    }
    /// The format of the storage image or typed buffer `resource`, as `[[vk::image_format]]` would state it (`--image-format`).
    fn image_format(this, resource: &str, format: &str) {
        this.options.image_formats.push((resource.to_owned(), format.to_owned()));
    }
    /// Binds the texture or sampler `resource` as one that does not filter, in every layout for wgpu. A sampled
    /// depth or 32-bit float texture needs that, and so does its sampler.
    fn unfilterable(this, resource: &str) {
        this.unfilterable.push(resource.to_owned());
    }
    /// Adds an entry point (`-E`). With none, they are found in the source.
    fn entry(this, name: &str) {
        if !this.entries.iter().any(|entry| entry == name) {
            this.entries.push(name.to_owned());
        }
    }
    /// States the stage of the named entry points. With none named, only those of this stage are compiled.
    fn stage(this, stage: Stage) {
        this.stage = Some(stage);
    }
    /// Compiles once with `name` undefined and once with it defined as 1.
    fn permute_flag(this, name: &str) {
        this.set_axis(Axis { define: name.to_owned(), values: None });
    }
    /// Compiles once with `name` defined as each of `values`.
    fn permute(this, name: &str, values: impl IntoIterator<Item = impl ToString>) {
        let values = values.into_iter().map(|value| value.to_string()).collect_vec();
        this.set_axis(Axis { define: name.to_owned(), values: Some(values) });
    }
    /// Leaves out the permutations in which each of these defines has its value. A flag's are `"0"` and `"1"`.
    fn skip_permutation(this, defines: impl IntoIterator<Item = (impl ToString, impl ToString)>) {
        let mut conditions = Vec::new();
        for (define, value) in defines {
            conditions.push(Condition { define: define.to_string(), value: value.to_string() });
        }
        this.skips.push(conditions);
    }
    /// The environment that will consume the modules. The default is Vulkan 1.1, or wgpu under [`With::Wgpu`], or WGSL
    /// under [`With::Bevy`].
    fn target(this, target: Target) {
        this.has_chosen_target = true;
        this.options.target = target;
    }
    /// The memory layout of buffers.
    fn layout(this, layout: Layout) {
        this.options.layout = layout;
    }
    /// The language rules (`-HV`). The default is HLSL 2021.
    fn dialect(this, dialect: Dialect) {
        this.options.dialect = dialect;
    }
    /// Adds a kind of debug information (`-fspv-debug`), in place of what `debug_info` gives.
    fn debug(this, kind: DebugKind) {
        this.options.debug_kinds.push(kind);
    }
    /// What arithmetic does with denormal 32-bit floats (`-denorm`).
    fn denormals(this, denormals: Denormals) {
        this.options.denormals = denormals;
    }
    /// The shader model that predefined macros report.
    fn shader_model(this, major: u8, minor: u8) {
        this.options.shader_model = ShaderModel { major, minor };
    }
    /// The entry point's name in the module, where it is not to be the function's (`-fspv-entrypoint-name`).
    fn entry_point_name(this, name: &str) {
        this.options.entry_point_name = Some(name.to_owned());
    }
    /// Allows a SPIR-V extension (`-fspv-extension`). With none named, any is allowed.
    fn extension(this, name: &str) {
        this.options.extensions.push(name.to_owned());
    }
    /// The descriptor set of resources that name none (`-auto-binding-space`).
    fn default_set(this, set: u32) {
        this.options.default_set = set;
    }
    /// Adds `shift` to the registers of one class, in one space or in all (`-fvk-t-shift` and its kin).
    fn shift(this, class: RegisterClass, space: Option<u32>, shift: u32) {
        this.options.shifts.push(RegisterShift { class, space, shift });
    }
    /// Puts the resource on one register in `slot` (`-fvk-bind-register`). Every resource then needs such a rule.
    fn bind_register(this, class: RegisterClass, number: u32, space: u32, slot: Slot) {
        this.options.bind_registers.push(BindRegister { class, number, space, slot });
    }
    /// The slot of the loose uniforms (`-fvk-bind-globals`).
    fn bind_globals(this, slot: Slot) {
        this.options.bind_globals = Some(slot);
    }
    /// The slot of `ResourceDescriptorHeap` (`-fvk-bind-resource-heap`).
    fn bind_resource_heap(this, slot: Slot) {
        this.options.bind_resource_heap = Some(slot);
    }
    /// The slot of `SamplerDescriptorHeap` (`-fvk-bind-sampler-heap`).
    fn bind_sampler_heap(this, slot: Slot) {
        this.options.bind_sampler_heap = Some(slot);
    }
    /// The slot of the counters of buffers in `ResourceDescriptorHeap` (`-fvk-bind-counter-heap`).
    fn bind_counter_heap(this, slot: Slot) {
        this.options.bind_counter_heap = Some(slot);
    }
    /// Allows, reports or denies the warning `name`.
    fn warning(this, name: &str, level: WarningLevel) {
        this.options.warnings.push((name.to_owned(), level));
    }
    /// Changes the compiler's options directly.
    fn options(this, change: impl FnOnce(&mut Options)) {
        let target = this.options.target;
        change(&mut this.options);
        this.has_chosen_target |= this.options.target != target;
    }
}

switches! {
    /// Keeps Direct3D's register classes apart: `b` is shifted by 0, `s` by 100, `u` by 200 and `t` by 300.
    shift_registers => shift_registers,
    /// The stages in a file do not form a program: each gets the locations that DXC would give it.
    separate_stages => separate_stages,
    /// Matrices without a qualifier are `row_major` (`-Zpr`).
    row_major => options.row_major,
    /// `half` is 16 bits wide, and `float16_t`, `int16_t` and `uint16_t` exist (`-enable-16bit-types`).
    enable_16bit_types => options.enable_16bit_types,
    /// Lets a device compute the `min16` types with 16 bits, as mobile GPUs do (`--relaxed-precision`).
    relaxed_precision => options.relaxed_precision,
    /// Keeps every operation, stage input and stage output (`-Od`).
    unoptimized => options.unoptimized,
    /// Treats all floating-point arithmetic as `precise` (`-Gis`).
    ieee_strict => options.ieee_strict,
    /// Embeds the source and line numbers, for debuggers (`-Zi`).
    debug_info => options.debug_info,
    /// Decorates variables with their HLSL semantics, types and counters, for other tools (`-fspv-reflect`).
    source_decorations => options.source_decorations,
    /// Keeps unused resources in the module (`-fspv-preserve-bindings`).
    preserve_bindings => options.preserve_bindings,
    /// Keeps unused stage inputs in the module, and from SPIR-V 1.4 on unused resources (`-fspv-preserve-interface`).
    preserve_interface => options.preserve_interface,
    /// Gives each element of an array of resources a binding of its own (`-fspv-flatten-resource-arrays`).
    flatten_resource_arrays => options.flatten_resource_arrays,
    /// Expands the operands of `##` before they are joined, as FXC does (`-flegacy-macro-expansion`).
    legacy_macro_expansion => options.legacy_macro_expansion,
    /// `#line` has no effect (`-ignore-line-directives`).
    ignore_line_directives => options.ignore_line_directives,
    /// Gives storage images the format `Unknown` in place of a guess (`-fspv-use-unknown-image-format`).
    unknown_image_format => options.unknown_image_format,
    /// Asks for maximal reconvergence (`-fspv-enable-maximal-reconvergence`).
    maximal_reconvergence => options.maximal_reconvergence,
    /// Uses the Vulkan memory model (`-fspv-use-vulkan-memory-model`).
    vulkan_memory_model => options.vulkan_memory_model,
    /// Raw buffer loads and stores take matrices by rows (`-fspv-use-legacy-buffer-matrix-order`).
    legacy_buffer_matrix_order => options.legacy_buffer_matrix_order,
    /// Negates `SV_Position.y` on output (`-fvk-invert-y`).
    invert_y => options.invert_y,
    /// A pixel shader's `SV_Position.w` is Direct3D's (`-fvk-use-dx-position-w`).
    dx_position_w => options.dx_position_w,
    /// `SV_VertexID` leaves out the draw's base vertex (`-fvk-support-nonzero-base-vertex`).
    nonzero_base_vertex => options.nonzero_base_vertex,
    /// `SV_InstanceID` leaves out the draw's base instance (`-fvk-support-nonzero-base-instance`).
    nonzero_base_instance => options.nonzero_base_instance,
    /// Assigns locations in the alphabetical order of semantics (`-fvk-stage-io-order=alpha`).
    alphabetical_locations => options.alphabetical_locations,
    /// Applies the shifts to resources without a `register` too (`-fvk-auto-shift-bindings`).
    auto_shift_bindings => options.auto_shift_bindings,
    /// Makes errors of the warnings that DXC has too (`-WX`).
    warnings_as_errors => options.warnings_as_errors,
}
