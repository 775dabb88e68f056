//! The macros' options, a row each.

use hlsl_core::collect::PushAll;
use hlsl_core::{RegisterClass, ShaderModel, Slot};
use syn::Result;

use super::value::{Pair, Value};
use super::{Arguments, Input};
use crate::settings::SWITCHES;
use crate::{Math, Settings, With};

/// What a setter of [`Settings`] returns, or why it was not called.
type Change<'a> = Result<&'a mut Settings>;

/// What an option takes, and what is done with it.
#[derive(Clone, Copy)]
enum Rule {
    /// One value.
    One(for<'a> fn(&'a mut Settings, &Value) -> Change<'a>),
    /// One value, or a list. The function is called for each.
    Each(for<'a> fn(&'a mut Settings, &Value) -> Change<'a>),
    /// `{ key = value, … }`. The function is called for each pair.
    Pairs(for<'a> fn(&'a mut Settings, &Value, &Value) -> Change<'a>),
    /// `true` or `false`.
    Switch(fn(&mut Settings, bool) -> &mut Settings),
    /// Something that is no part of the shader's settings.
    Call(fn(&mut Arguments, &Pair) -> Result<()>),
}

/// The options that are not among the [`SWITCHES`].
const RULES: &[(&str, Rule)] = &[
    ("entry", Rule::Each(|settings, value| Ok(settings.entry(value.text()?)))),
    ("stage", Rule::One(|settings, value| Ok(settings.stage(value.parsed()?)))),
    ("defines", Rule::Pairs(|settings, name, value| Ok(settings.define(name.text()?, value.text()?)))),
    ("include", Rule::Each(|settings, value| Ok(settings.include(value.text()?)))),
    ("force_include", Rule::Each(|settings, value| Ok(settings.force_include(value.text()?)))),
    ("target", Rule::One(|settings, value| Ok(settings.target(value.parsed()?)))),
    ("layout", Rule::One(|settings, value| Ok(settings.layout(value.parsed()?)))),
    ("dialect", Rule::One(|settings, value| Ok(settings.dialect(value.parsed()?)))),
    ("debug", Rule::Each(|settings, value| Ok(settings.debug(value.parsed()?)))),
    ("denormals", Rule::One(|settings, value| Ok(settings.denormals(value.parsed()?)))),
    ("with", Rule::Call(with)),
    ("math", Rule::Call(math)),
    ("derive", Rule::Call(derive)),
    ("export", Rule::Each(|settings, value| Ok(settings.export(value.text()?)))),
    ("vertex_formats", Rule::Pairs(|settings, name, format| Ok(settings.vertex_format(name.text()?, format.text()?)))),
    ("image_formats", Rule::Pairs(|settings, name, format| Ok(settings.image_format(name.text()?, format.text()?)))),
    ("unfilterable", Rule::Each(|settings, value| Ok(settings.unfilterable(value.text()?)))),
    ("program", Rule::Call(program)),
    ("permutations", Rule::Pairs(permute)),
    ("skip_permutations", Rule::Each(skip_permutation)),
    ("warnings", Rule::Pairs(|settings, name, level| Ok(settings.warning(name.text()?, level.parsed()?)))),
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

/// Changes `arguments` as `option` says.
pub(super) fn apply(option: &Pair, arguments: &mut Arguments) -> Result<()> {
    let mut rules = RULES.to_vec();
    rules.push_all(SWITCHES.iter().map(|switch| (switch.name, Rule::Switch(switch.set))));
    let settings = &mut arguments.settings;
    match option.key.one_of("option", &rules)? {
        Rule::One(set) => {
            set(settings, &option.value)?;
        }
        Rule::Each(add) => {
            for element in option.value.list() {
                add(settings, element)?;
            }
        }
        Rule::Pairs(add) => {
            for Pair { key, value } in option.value.map()? {
                add(settings, key, value)?;
            }
        }
        Rule::Switch(set) => {
            set(settings, option.value.one_of("value", &[("true", true), ("false", false)])?);
        }
        Rule::Call(change) => change(arguments, option)?,
    }
    Ok(())
}

/// `[bytemuck, glam]`
fn with(arguments: &mut Arguments, option: &Pair) -> Result<()> {
    for name in option.value.list() {
        arguments.with.push(name.one_of("crate", With::ALL)?);
    }
    Ok(())
}

/// `glam`
fn math(arguments: &mut Arguments, option: &Pair) -> Result<()> {
    arguments.style.math = option.value.one_of("crate", Math::ALL)?;
    Ok(())
}

/// `["serde::Serialize", "Hash"]`
fn derive(arguments: &mut Arguments, option: &Pair) -> Result<()> {
    arguments.style.derives = option.value.texts()?;
    Ok(())
}

/// `["sky.vert", "lit.hlsl:ps_main"]`
fn program(arguments: &mut Arguments, Pair { key, value }: &Pair) -> Result<()> {
    if arguments.input.is_some() {
        return Err(key.error("`program` stands in place of the path; `entry` chooses stages within one file"));
    }
    if value.list().is_empty() {
        return Err(value.error("a program needs at least one stage"));
    }
    arguments.span = value.span;
    arguments.input = Some(Input::Program(value.texts()?));
    Ok(())
}

/// `"FOG" = bool`, or `"LIGHTS" = [1, 4]`
fn permute<'a>(settings: &'a mut Settings, name: &Value, values: &Value) -> Change<'a> {
    if values.text().is_ok_and(|text| text == "bool") {
        return Ok(settings.permute_flag(name.text()?));
    }
    Ok(settings.permute(name.text()?, values.texts()?))
}

/// `{ "FOG" = 1, "SKY" = 1 }`
fn skip_permutation<'a>(settings: &'a mut Settings, defines: &Value) -> Change<'a> {
    let mut conditions = Vec::new();
    for Pair { key, value } in defines.map()? {
        conditions.push((key.text()?, value.text()?));
    }
    Ok(settings.skip_permutation(conditions))
}

/// `"6.6"`
fn shader_model<'a>(settings: &'a mut Settings, value: &Value) -> Change<'a> {
    let ShaderModel { major, minor } = value.parsed()?;
    Ok(settings.shader_model(major, minor))
}

/// `"t" = 10`, or `"t, space1" = 10`
fn shift<'a>(settings: &'a mut Settings, key: &Value, shift: &Value) -> Change<'a> {
    let Some(Register { class, number: None, space }) = Register::parse(key.text()?) else {
        return Err(key.error("expected a register class such as \"t\" or \"t, space1\""));
    };
    Ok(settings.shift(class, space, shift.number()?))
}

/// `"t3" = { set = 0, binding = 1 }`, or `"t3, space1" = …`
fn bind_register<'a>(settings: &'a mut Settings, key: &Value, value: &Value) -> Change<'a> {
    let Some(Register { class, number: Some(number), space }) = Register::parse(key.text()?) else {
        return Err(key.error("expected a register such as \"t3\" or \"t3, space1\""));
    };
    Ok(settings.bind_register(class, number, space.unwrap_or(0), slot(value)?))
}

/// A register or a class of them, as HLSL's `register(…)` writes it.
struct Register {
    class: RegisterClass,
    number: Option<u32>,
    space: Option<u32>,
}

impl Register {
    fn parse(text: &str) -> Option<Self> {
        let (register, space) = match text.split_once(',') {
            Some((register, space)) => (register, Some(space.trim().strip_prefix("space")?.parse().ok()?)),
            None => (text, None),
        };
        let (letter, digits) = register.trim().split_at_checked(1)?;
        let number = if digits.is_empty() { None } else { Some(digits.parse().ok()?) };
        Some(Self { class: letter.parse().ok()?, number, space })
    }
}

/// `{ set = 0, binding = 1 }`
fn slot(value: &Value) -> Result<Slot> {
    let mut set = None;
    let mut binding = None;
    for field in value.map()? {
        let is_set = field.key.one_of("field", &[("set", true), ("binding", false)])?;
        let number = if is_set { &mut set } else { &mut binding };
        *number = Some(field.value.number()?);
    }
    match (set, binding) {
        (Some(set), Some(binding)) => Ok(Slot { set, binding }),
        _ => Err(value.error("expected `{ set = …, binding = … }`")),
    }
}
