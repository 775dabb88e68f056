//! The macros' options, a row each.

use hlsl_build::expansion::{Input, SWITCHES};
use hlsl_build::{Dialect, Layout, RegisterClass, Settings, Slot, Stage, Target, WarningLevel, With};
use syn::Result;

use crate::arguments::Arguments;
use crate::value::Value;

type Change<'a> = Result<&'a mut Settings>;

#[derive(Clone, Copy)]
enum Rule {
    /// Takes one value.
    One(for<'a> fn(&'a mut Settings, &Value) -> Change<'a>),
    /// Takes one value or a list.
    Each(for<'a> fn(&'a mut Settings, &Value) -> Change<'a>),
    /// Takes `{ key = value, … }`.
    Pairs(for<'a> fn(&'a mut Settings, &Value, &Value) -> Change<'a>),
    Switch(fn(&mut Settings, bool) -> &mut Settings),
    With,
    Program,
}

const LAYOUTS: &[(&str, Layout)] =
    &[("default", Layout::Default), ("dx", Layout::Dx), ("gl", Layout::Gl), ("scalar", Layout::Scalar)];
const DIALECTS: &[(&str, Dialect)] = &[
    ("2021", Dialect::Hlsl2021),
    ("2018", Dialect::Hlsl2018),
    ("202x", Dialect::Hlsl202x),
    ("legacy", Dialect::Legacy),
];
const LEVELS: &[(&str, WarningLevel)] =
    &[("allow", WarningLevel::Allow), ("warn", WarningLevel::Warn), ("deny", WarningLevel::Deny)];

const RULES: &[(&str, Rule)] = &[
    ("entry", Rule::Each(|settings, value| Ok(settings.entry(value.text()?)))),
    ("stage", Rule::One(|settings, value| Ok(settings.stage(stage(value)?)))),
    ("defines", Rule::Pairs(|settings, name, value| Ok(settings.define(name.text()?, value.text()?)))),
    ("include", Rule::Each(|settings, value| Ok(settings.include(value.text()?)))),
    ("target", Rule::One(|settings, value| Ok(settings.target(target(value)?)))),
    ("layout", Rule::One(|settings, value| Ok(settings.layout(value.one_of("layout", LAYOUTS)?)))),
    ("dialect", Rule::One(|settings, value| Ok(settings.dialect(value.one_of("dialect", DIALECTS)?)))),
    ("with", Rule::With),
    ("program", Rule::Program),
    ("permutations", Rule::Pairs(permute)),
    (
        "warnings",
        Rule::Pairs(|settings, name, value| Ok(settings.warning(name.text()?, value.one_of("level", LEVELS)?))),
    ),
    ("shader_model", Rule::One(shader_model)),
    ("entry_point_name", Rule::One(|settings, value| Ok(settings.entry_point_name(value.text()?)))),
    ("extensions", Rule::Each(|settings, value| Ok(settings.extension(value.text()?)))),
    ("default_set", Rule::One(|settings, value| Ok(settings.default_set(value.number()?)))),
    ("shifts", Rule::Pairs(shift)),
    ("bind_registers", Rule::Pairs(bind_register)),
    ("bind_globals", Rule::One(|settings, value| Ok(settings.bind_globals(slot(value)?)))),
    ("bind_resource_heap", Rule::One(|settings, value| Ok(settings.bind_resource_heap(slot(value)?)))),
    ("bind_sampler_heap", Rule::One(|settings, value| Ok(settings.bind_sampler_heap(slot(value)?)))),
    ("bind_counter_heap", Rule::One(|settings, value| Ok(settings.bind_counter_heap(slot(value)?)))),
];

pub fn apply(name: &Value, value: &Value, arguments: &mut Arguments) -> Result<()> {
    let switches = SWITCHES.iter().map(|&(name, set)| (name, Rule::Switch(set)));
    let settings = &mut arguments.settings;
    match name.one_of("option", &RULES.iter().copied().chain(switches).collect::<Vec<_>>())? {
        Rule::One(set) => _ = set(settings, value)?,
        Rule::Each(add) => value.list().iter().try_for_each(|each| add(settings, each).map(drop))?,
        Rule::Pairs(add) => value.map()?.iter().try_for_each(|(key, each)| add(settings, key, each).map(drop))?,
        Rule::Switch(set) => _ = set(settings, value.one_of("value", &[("true", true), ("false", false)])?),
        Rule::With => {
            arguments.with = value.list().iter().map(|each| each.one_of("crate", With::ALL)).collect::<Result<_>>()?
        }
        Rule::Program if arguments.input.is_some() => {
            return Err(name.error("`program` stands in place of the path; `entry` chooses stages within one file"));
        }
        Rule::Program if value.list().is_empty() => return Err(value.error("a program needs at least one stage")),
        Rule::Program => {
            let stages = value.list().iter().map(|each| each.text().map(str::to_owned));
            (arguments.span, arguments.input) = (value.span, Some(Input::Program(stages.collect::<Result<_>>()?)));
        }
    }
    Ok(())
}

fn stage(value: &Value) -> Result<Stage> {
    let stages = Stage::ALL.iter().map(|&stage| (stage.name(), stage));
    value.one_of("stage", &stages.chain([("fragment", Stage::Pixel)]).collect::<Vec<_>>())
}

fn target(value: &Value) -> Result<Target> {
    value.one_of("target", &Target::ALL.iter().map(|&target| (target.name(), target)).collect::<Vec<_>>())
}

/// `"FOG" = bool`, or `"LIGHTS" = [1, 4]`
fn permute<'a>(settings: &'a mut Settings, name: &Value, values: &Value) -> Change<'a> {
    if values.text().is_ok_and(|text| text == "bool") {
        return Ok(settings.permute_flag(name.text()?));
    }
    Ok(settings.permute(name.text()?, values.list().iter().map(Value::text).collect::<Result<Vec<_>>>()?))
}

/// `"6.6"`
fn shader_model<'a>(settings: &'a mut Settings, value: &Value) -> Change<'a> {
    let parts = value.text()?.split_once('.').and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()));
    let (major, minor) = parts.ok_or_else(|| value.error("expected a shader model such as \"6.6\""))?;
    Ok(settings.shader_model(major, minor))
}

/// `"t" = 10`, or `"t, space1" = 10`
fn shift<'a>(settings: &'a mut Settings, key: &Value, shift: &Value) -> Change<'a> {
    match register(key.text()?) {
        Some((class, "", space)) => Ok(settings.shift(class, space, shift.number()?)),
        _ => Err(key.error("expected a register class such as \"t\" or \"t, space1\"")),
    }
}

/// `"t3" = { set = 0, binding = 1 }`, or `"t3, space1" = …`
fn bind_register<'a>(settings: &'a mut Settings, key: &Value, value: &Value) -> Change<'a> {
    match register(key.text()?).map(|(class, number, space)| (class, number.parse(), space)) {
        Some((class, Ok(number), space)) => Ok(settings.bind_register(class, number, space.unwrap_or(0), slot(value)?)),
        _ => Err(key.error("expected a register such as \"t3\" or \"t3, space1\"")),
    }
}

/// The class, what follows its letter, and the space.
fn register(text: &str) -> Option<(RegisterClass, &str, Option<u32>)> {
    let (register, space) = match text.split_once(',') {
        Some((register, space)) => (register, Some(space.trim().strip_prefix("space")?.parse().ok()?)),
        None => (text, None),
    };
    let (letter, number) = register.trim().split_at_checked(1)?;
    let classes = [("b", RegisterClass::B), ("t", RegisterClass::T), ("s", RegisterClass::S), ("u", RegisterClass::U)];
    classes.into_iter().find(|(name, _)| *name == letter).map(|(_, class)| (class, number, space))
}

/// `{ set = 0, binding = 1 }`
fn slot(value: &Value) -> Result<Slot> {
    let mut numbers = [None; 2];
    for (name, number) in value.map()? {
        numbers[name.one_of("field", &[("set", 0), ("binding", 1)])?] = Some(number.number()?);
    }
    let [Some(set), Some(binding)] = numbers else {
        return Err(value.error("expected `{ set = …, binding = … }`"));
    };
    Ok(Slot { set, binding })
}
