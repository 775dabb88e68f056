//! The values that flags take, read from their text.

use std::str::FromStr;

use hlsl_core::{BindRegister, ParseOptionError, RegisterClass, RegisterShift, Slot};

use super::request::{MessageFormat, When};

/// A decimal number.
pub fn number(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("`{text}` is not a number from 0 to {}", u32::MAX))
}

/// The value that `choices` pairs with `text`.
pub fn one_of<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    if let Some(&(_, value)) = choices.iter().find(|(name, _)| *name == text) {
        return Ok(value);
    }
    let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
    Err(format!("`{text}` is not one of {}", names.join(", ")))
}

/// A value of one of the compiler's options, such as a target or a dialect.
pub fn option<T: FromStr<Err = ParseOptionError>>(text: &str) -> Result<T, String> {
    text.parse::<T>().map_err(|error| error.to_string())
}

/// A macro's name and text, from `NAME=TEXT`, or from `NAME` for `NAME=1`.
pub fn define(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    if name.is_empty() {
        return Err("the macro has no name".to_owned());
    }
    Ok((name.to_owned(), value.to_owned()))
}

/// A resource's name and format, from `NAME=FORMAT`.
pub fn image_format(text: &str) -> Result<(String, String), String> {
    let (name, format) = text.split_once('=').ok_or("expected a resource and a format, as in `occlusion=r8`")?;
    Ok((name.to_owned(), format.to_owned()))
}

/// `BINDING SET`
pub fn slot(values: &[&str]) -> Result<Slot, String> {
    Ok(Slot { binding: number(values[0])?, set: number(values[1])? })
}

/// `SHIFT SPACE`, where the space may be `all`.
pub fn shift(class: RegisterClass, values: &[&str]) -> Result<RegisterShift, String> {
    let space = if values[1] == "all" { None } else { Some(number(values[1])?) };
    Ok(RegisterShift { class, space, shift: number(values[0])? })
}

/// `REGISTER SPACE BINDING SET`
pub fn bind_register(values: &[&str]) -> Result<BindRegister, String> {
    let register = values[0].to_ascii_lowercase();
    let (letter, digits) = register.split_at_checked(1).unwrap_or((&register, ""));
    let class = option(letter)?;
    Ok(BindRegister { class, number: number(digits)?, space: number(values[1])?, slot: slot(&values[2..])? })
}

/// The value of `--message-format`.
pub fn message_format(text: &str) -> Result<MessageFormat, String> {
    one_of(text, &[("human", MessageFormat::Human), ("json", MessageFormat::Json)])
}

/// The value of `--color` or `--progress`.
pub fn when(text: &str) -> Result<When, String> {
    one_of(text, &[("auto", When::Auto), ("always", When::Always), ("never", When::Never)])
}
