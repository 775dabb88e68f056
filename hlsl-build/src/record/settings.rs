//! A shader's settings as rows, and back.

use hlsl_core::{Options, ShaderModel, Slot};

use crate::Settings;
use crate::rows::{Row, Rows};
use crate::settings::SWITCHES;

/// Writes all of `settings` but the libraries, which are the same for a whole build.
pub(super) fn write(settings: &Settings) -> Rows {
    let mut rows = Rows::default();
    for folder in &settings.include_dirs {
        rows.push("include", &[&folder.display()]);
    }
    for name in &settings.entries {
        rows.push("entry", &[name]);
    }
    if let Some(stage) = settings.stage {
        rows.push("stage", &[&stage]);
    }
    for axis in &settings.axes {
        match &axis.values {
            Some(values) => rows.push_list("permute", [&axis.define].into_iter().chain(values)),
            None => rows.push("permute_flag", &[&axis.define]),
        }
    }
    for skip in &settings.skips {
        rows.push_list("skip_permutation", skip.iter().flat_map(|condition| [&condition.define, &condition.value]));
    }
    for rule in &settings.vertex_formats {
        rows.push("vertex_format", &[&rule.semantic, &rule.format]);
    }
    for resource in &settings.unfilterable {
        rows.push("unfilterable", &[resource]);
    }
    if settings.has_chosen_target {
        rows.push("target", &[&settings.options.target]);
    }
    for switch in SWITCHES.iter().filter(|switch| (switch.get)(settings)) {
        rows.push(switch.name, &[]);
    }
    write_language(&settings.options, &mut rows);
    write_bindings(&settings.options, &mut rows);
    rows
}

fn write_language(options: &Options, rows: &mut Rows) {
    for path in &options.forced_includes {
        rows.push("force_include", &[path]);
    }
    for (name, value) in &options.defines {
        rows.push("define", &[name, value]);
    }
    for pattern in &options.exports {
        rows.push("export", &[pattern]);
    }
    for (resource, format) in &options.image_formats {
        rows.push("image_format", &[resource, format]);
    }
    rows.push("dialect", &[&options.dialect]);
    rows.push("layout", &[&options.layout]);
    rows.push("denormals", &[&options.denormals]);
    rows.push("shader_model", &[&options.shader_model]);
    if let Some(name) = &options.entry_point_name {
        rows.push("entry_point_name", &[name]);
    }
    for kind in &options.debug_kinds {
        rows.push("debug", &[kind]);
    }
    for name in &options.extensions {
        rows.push("extension", &[name]);
    }
    for (name, level) in &options.warnings {
        rows.push("warning", &[name, level]);
    }
}

fn write_bindings(options: &Options, rows: &mut Rows) {
    rows.push("default_set", &[&options.default_set]);
    for each in &options.shifts {
        match each.space {
            Some(space) => rows.push("shift", &[&each.class, &each.shift, &space]),
            None => rows.push("shift", &[&each.class, &each.shift]),
        }
    }
    for each in &options.bind_registers {
        rows.push("bind_register", &[&each.slot.set, &each.slot.binding, &each.class, &each.number, &each.space]);
    }
    for (key, slot) in [
        ("bind_globals", options.bind_globals),
        ("bind_resource_heap", options.bind_resource_heap),
        ("bind_sampler_heap", options.bind_sampler_heap),
        ("bind_counter_heap", options.bind_counter_heap),
    ] {
        if let Some(Slot { set, binding }) = slot {
            rows.push(key, &[&set, &binding]);
        }
    }
}

/// Changes `settings` as `row` says, or returns `None` if it is not a row that [`write`] writes.
pub(super) fn read<'a>(row: &Row<'_>, settings: &'a mut Settings) -> Option<&'a mut Settings> {
    let text = |index: usize| row.values.get(index);
    let slot = || Some(Slot { set: row.get(0)?, binding: row.get(1)? });
    Some(match row.key {
        "include" => settings.include(text(0)?),
        "entry" => settings.entry(text(0)?),
        "stage" => settings.stage(row.get(0)?),
        "permute" => settings.permute(text(0)?, &row.values[1..]),
        "permute_flag" => settings.permute_flag(text(0)?),
        "skip_permutation" => {
            settings.skip_permutation(row.values.as_chunks().0.iter().map(|[name, value]| (name, value)))
        }
        "target" => settings.target(row.get(0)?),
        "force_include" => settings.force_include(text(0)?),
        "define" => {
            // `Settings::define` would drop an earlier definition that was put there through `Settings::options`.
            let definition = (row.get(0)?, row.get(1)?);
            settings.options(|options| options.defines.push(definition))
        }
        "export" => settings.export(text(0)?),
        "unfilterable" => settings.unfilterable(text(0)?),
        "vertex_format" => settings.vertex_format(text(0)?, text(1)?),
        "image_format" => settings.image_format(text(0)?, text(1)?),
        "dialect" => settings.dialect(row.get(0)?),
        "layout" => settings.layout(row.get(0)?),
        "debug" => settings.debug(row.get(0)?),
        "denormals" => settings.denormals(row.get(0)?),
        "shader_model" => {
            let ShaderModel { major, minor } = row.get(0)?;
            settings.shader_model(major, minor)
        }
        "entry_point_name" => settings.entry_point_name(text(0)?),
        "extension" => settings.extension(text(0)?),
        "warning" => settings.warning(text(0)?, row.get(1)?),
        "default_set" => settings.default_set(row.get(0)?),
        "shift" => settings.shift(row.get(0)?, row.get(2), row.get(1)?),
        "bind_register" => settings.bind_register(row.get(2)?, row.get(3)?, row.get(4)?, slot()?),
        "bind_globals" => settings.bind_globals(slot()?),
        "bind_resource_heap" => settings.bind_resource_heap(slot()?),
        "bind_sampler_heap" => settings.bind_sampler_heap(slot()?),
        "bind_counter_heap" => settings.bind_counter_heap(slot()?),
        key => (SWITCHES.iter().find(|switch| switch.name == key)?.set)(settings, true),
    })
}

#[cfg(test)]
mod tests {
    use hlsl_core::{DebugKind, Denormals, Dialect, Layout, RegisterClass, Stage, Target, WarningLevel};

    use super::*;
    use crate::rows;

    fn every_setting() -> Settings {
        let slot = |binding| Slot { set: 1, binding };
        let mut settings = Settings::default();
        settings.include("lib").force_include("prelude.hlsli").define("A", "x\ty").entry("main").stage(Stage::Pixel);
        settings.permute_flag("FOG").permute("N", [1, 4]).skip_permutation([("FOG", "1"), ("N", "4")]);
        settings.target(Target::Vulkan1_3).layout(Layout::Dx).dialect(Dialect::Legacy).shader_model(5, 1);
        settings.entry_point_name("start").extension("KHR").warning("all", WarningLevel::Deny).default_set(2);
        settings.denormals(Denormals::Preserve).debug(DebugKind::File);
        settings.shift(RegisterClass::T, None, 3).shift(RegisterClass::U, Some(4), 5);
        settings.bind_register(RegisterClass::S, 6, 7, slot(8)).bind_globals(slot(9));
        settings.bind_resource_heap(slot(10)).bind_sampler_heap(slot(11)).bind_counter_heap(slot(12));
        settings.export("MAX_*").vertex_format("COLOR", "unorm8x4").image_format("depth", "r16f").unfilterable("depth");
        for switch in SWITCHES {
            (switch.set)(&mut settings, true);
        }
        settings
    }

    #[test]
    fn settings_come_back_as_they_went_in() {
        for settings in [Settings::default(), every_setting()] {
            let mut read_back = Settings::default();
            for row in rows::parse(&write(&settings).text) {
                read(&row, &mut read_back).unwrap();
            }
            assert_eq!(format!("{read_back:#?}"), format!("{settings:#?}"));
        }
    }

    /// A new option fails this test until it is in `every_setting`, and then the one above until it has a row.
    #[test]
    fn the_round_trip_covers_every_option() {
        let set = format!("{:#?}", every_setting());
        let unset = format!("{:#?}", Settings::default());
        let is_field = |line: &&str| line.contains(": ") && line.ends_with(',') && !line.contains("libraries");
        let missing: Vec<_> =
            unset.lines().filter(is_field).filter(|line| set.lines().any(|other| other == *line)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
}
