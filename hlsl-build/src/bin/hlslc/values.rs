//! The values that flags take, read from their text.

use hlsl_core::{BindRegister, Dialect, RegisterClass, RegisterShift, Slot, Target};

pub fn number(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("`{text}` is not a number from 0 to {}", u32::MAX))
}

/// The value that `choices` pairs with `text`.
pub fn one_of<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    choices.iter().find(|(name, _)| *name == text).map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        format!("`{text}` is not one of {}", names.join(", "))
    })
}

pub fn target(text: &str) -> Result<Target, String> {
    one_of(text, &Target::ALL.iter().map(|&target| (target.name(), target)).collect::<Vec<_>>())
}

pub fn dialect(text: &str) -> Result<Dialect, String> {
    use Dialect::{Hlsl202x, Hlsl2018, Hlsl2021};
    one_of(text, &[("2016", Hlsl2018), ("2017", Hlsl2018), ("2018", Hlsl2018), ("2021", Hlsl2021), ("202x", Hlsl202x)])
}

/// `NAME=TEXT`, or `NAME` for `NAME=1`.
pub fn define(text: &str) -> Result<(String, String), String> {
    match text.split_once('=').unwrap_or((text, "1")) {
        ("", _) => Err("the macro has no name".to_owned()),
        (name, value) => Ok((name.to_owned(), value.to_owned())),
    }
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
    use RegisterClass::{B, S, T, U};
    let register = values[0].to_ascii_lowercase();
    let (letter, digits) = register.split_at_checked(1).unwrap_or((&register, ""));
    let class = one_of(letter, &[("b", B), ("t", T), ("s", S), ("u", U)])?;
    Ok(BindRegister { class, number: number(digits)?, space: number(values[1])?, slot: slot(&values[2..])? })
}

/// `None` leaves it to whether standard error is a terminal.
pub fn when(text: &str) -> Result<Option<bool>, String> {
    one_of(text, &[("auto", None), ("always", Some(true)), ("never", Some(false))])
}
