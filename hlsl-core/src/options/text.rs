//! The options' values as text: `Display` writes the name that flags and macro options use, and `FromStr` reads it.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::{DebugKind, Denormals, Dialect, Layout, RegisterClass, ShaderModel, Stage, Target, WarningLevel};
use crate::collect::CollectVec;
use crate::diagnostic::suggest;

/// Text that names no value of an option.
///
/// ```
/// use hlsl_core::Layout;
///
/// assert_eq!("scalar".parse(), Ok(Layout::Scalar));
/// let error = "std140".parse::<Layout>().unwrap_err();
/// assert_eq!(error.to_string(), "unknown layout `std140`; expected one of `default`, `dx`, `gl`, `scalar`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseOptionError {
    message: String,
}

impl Display for ParseOptionError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseOptionError {}

/// Up to this many names are all listed in an error. Of more, the nearest is suggested if there is one.
const LONGEST_LIST: usize = 6;

fn unknown(option: &str, text: &str, names: &[&str]) -> ParseOptionError {
    let message = match suggest(text, names.iter().copied()) {
        Some(meant) if names.len() > LONGEST_LIST => format!("unknown {option} `{text}`; did you mean `{meant}`?"),
        _ => format!("unknown {option} `{text}`; expected one of `{}`", names.join("`, `")),
    };
    ParseOptionError { message }
}

/// Implements `Display` and `FromStr` for an enum that has `ALL`, or that and a second list, and `name`.
/// The aliases are only read.
macro_rules! text_form {
    ($type:ident $(+ $more:ident)?, $option:literal $(, $alias:pat => $value:ident)*) => {
        impl Display for $type {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $type {
            type Err = ParseOptionError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $(if matches!(text, $alias) {
                    return Ok(Self::$value);
                })*
                let values = [Self::ALL $(, Self::$more)?].concat();
                let names = values.iter().map(|value| value.name()).collect_vec();
                match names.iter().position(|&name| name == text) {
                    Some(index) => Ok(values[index]),
                    None => Err(unknown($option, text, &names)),
                }
            }
        }
    };
}

text_form!(DebugKind, "kind of debug information", "rich" => Vulkan, "rich-with-source" => VulkanWithSource);
text_form!(Denormals, "mode for denormals");
text_form!(Dialect, "dialect", "2016" | "2017" => Hlsl2018);
text_form!(Layout, "layout");
text_form!(RegisterClass, "register class");
text_form!(Stage, "stage", "fragment" => Pixel);
text_form!(Target + WGSL, "target", "universal1.5" => Universal1_5);
text_form!(WarningLevel, "level");

impl Display for ShaderModel {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

impl FromStr for ShaderModel {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((major, minor)) = text.split_once('.')
            && let (Ok(major), Ok(minor)) = (major.parse(), minor.parse())
        {
            return Ok(Self { major, minor });
        }
        Err(ParseOptionError { message: "expected a shader model such as \"6.6\"".to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_round_trips<T>(values: &[T])
    where
        T: Display + FromStr<Err = ParseOptionError> + PartialEq + fmt::Debug,
    {
        for value in values {
            assert_eq!(value.to_string().parse::<T>().as_ref(), Ok(value));
        }
    }

    #[test]
    fn every_value_is_read_back_from_its_text() {
        assert_round_trips(DebugKind::ALL);
        assert_round_trips(Denormals::ALL);
        assert_round_trips(&[Target::Universal1_5]);
        assert_round_trips(Dialect::ALL);
        assert_round_trips(Layout::ALL);
        assert_round_trips(RegisterClass::ALL);
        assert_round_trips(Stage::ALL);
        assert_round_trips(Target::ALL);
        assert_round_trips(Target::WGSL);
        assert_round_trips(WarningLevel::ALL);
        assert_round_trips(&[ShaderModel { major: 6, minor: 10 }]);
    }

    #[test]
    fn other_spellings_are_read() {
        assert_eq!("2016".parse(), Ok(Dialect::Hlsl2018));
        assert_eq!("fragment".parse(), Ok(Stage::Pixel));
    }

    #[test]
    fn a_misspelt_name_gets_a_suggestion() {
        let error = "vertx".parse::<Stage>().unwrap_err();
        assert_eq!(error.to_string(), "unknown stage `vertx`; did you mean `vertex`?");
        assert!("6".parse::<ShaderModel>().is_err());
    }
}
