//! Reads a command line by the table of flags.

use hlsl_core::Dialect;

use super::flags::REFUSED;
use super::request::{Action, Messages, Request};
use super::spelling::{Recognised, nearest_flag, recognise};
use super::values::option;

/// What `arguments` ask for, or a message that says what is wrong with them.
pub fn parse(arguments: &[String]) -> Result<Request, String> {
    let mut request = Request::default();
    let mut inputs = Vec::new();
    // `/Images/sky.hlsl` reads as `-I` if there is no such file. Where nothing else is the input, that is the error.
    let mut possible_input = None;
    let mut rest = arguments.iter().map(String::as_str);
    while let Some(argument) = rest.next() {
        if argument == "--" {
            inputs.extend(&mut rest);
        } else if let Some(recognised) = recognise(argument) {
            apply(&mut request, argument, &recognised, &mut rest)?;
            if argument.starts_with('/') && recognised.joined_value.is_some() && argument.ends_with(".hlsl") {
                possible_input = Some(argument);
            }
        } else if argument.starts_with('-') {
            return Err(unsupported_flag(argument));
        } else {
            inputs.push(argument);
        }
    }
    if inputs.is_empty() {
        inputs.extend(possible_input);
    }
    choose_input(&mut request, &inputs, arguments)?;
    choose_language(&mut request)?;
    Ok(request)
}

/// The flags of another compiler's command line that can be read, and what is wrong with the others.
///
/// The request has no input.
#[cfg(feature = "editor")]
pub fn parse_leniently(arguments: &[String]) -> (Request, Vec<String>) {
    let mut request = Request::default();
    let mut errors = Vec::new();
    let mut rest = arguments.iter().map(String::as_str).take_while(|argument| *argument != "--");
    while let Some(argument) = rest.next() {
        if let Some(recognised) = recognise(argument) {
            errors.extend(apply(&mut request, argument, &recognised, &mut rest).err());
        } else if argument.starts_with('-') {
            errors.push(unsupported_flag(argument));
        }
    }
    errors.extend(choose_language(&mut request).err());
    (request, errors)
}

/// How to show that the command line is wrong: as the flags on it that can be read say.
pub fn messages(arguments: &[String]) -> Messages {
    let mut request = Request::default();
    for (index, argument) in arguments.iter().enumerate() {
        if let Some(recognised) = recognise(argument) {
            let following = arguments[index + 1..].iter().map(String::as_str);
            // `parse` has already found the error that is shown.
            let _ = apply(&mut request, argument, &recognised, following);
        }
    }
    request.messages
}

/// Carries out the flag `argument`, which takes the values that it needs from `following`.
fn apply<'a>(
    request: &mut Request,
    argument: &str,
    recognised: &Recognised<'a>,
    following: impl Iterator<Item = &'a str>,
) -> Result<(), String> {
    let flag = recognised.flag;
    let count = flag.value_count();
    let values: Vec<_> = recognised.joined_value.into_iter().chain(following).take(count).collect();
    if values.len() < count {
        return Err(format!("`{argument}` must be followed by {}", flag.values));
    }
    (flag.apply)(request, &values).map_err(|why| format!("`{argument}`: {why}"))
}

fn unsupported_flag(argument: &str) -> String {
    let name = argument.trim_start_matches(['-', '/']).split(['=', ' ']).next();
    if let Some(refused) = REFUSED.iter().find(|refused| refused.names.split(' ').any(|known| Some(known) == name)) {
        return format!("the flag `{argument}` is not supported; {}", refused.advice);
    }
    let advice = match nearest_flag(argument) {
        Some(name) => format!("did you mean `-{name}`?"),
        None => "`--help` lists those that are".to_owned(),
    };
    format!("the flag `{argument}` is not supported; {advice}")
}

/// Takes the input from `inputs`, the arguments that are neither flags nor their values.
fn choose_input(request: &mut Request, inputs: &[&str], arguments: &[String]) -> Result<(), String> {
    match *inputs {
        [] => {}
        [input] => request.input = Some(input.into()),
        // FXC and older DXC write `-P OUTPUT INPUT`.
        [output, input] | [input, output]
            if follows_dash_p(arguments, output) && request.action == Action::Preprocess =>
        {
            request.preprocessed = Some(output.into());
            request.input = Some(input.into());
        }
        _ => return Err(format!("expected one input, but found `{}`", inputs.join("`, `"))),
    }
    Ok(())
}

fn follows_dash_p(arguments: &[String], argument: &str) -> bool {
    arguments.windows(2).any(|pair| matches!(&*pair[0], "-P" | "/P") && pair[1] == argument)
}

/// Settles what `-T`, `-HV` and `-Gec` decide together.
fn choose_language(request: &mut Request) -> Result<(), String> {
    if let Some(version) = &request.language_version {
        request.options.dialect = option(version).map_err(|why| format!("`-HV`: {why}"))?;
        if request.legacy && request.options.dialect > Dialect::Hlsl2018 {
            return Err(format!("`-Gec` extends HLSL 2018 and cannot be combined with `-HV {version}`"));
        }
    }
    if request.legacy {
        request.options.dialect = Dialect::Legacy;
    }
    if let Some(profile) = request.profile {
        if profile.is_direct3d_9() && request.options.dialect != Dialect::Legacy {
            return Err("profiles below shader model 4.0 belong to the legacy dialect; add `-Gec`".to_owned());
        }
        request.options.shader_model = profile.shader_model();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use hlsl_core::{BindRegister, RegisterClass, RegisterShift, Select, Slot, Stage, Target, WarningLevel};

    use super::*;

    fn read(line: &str) -> Result<Request, String> {
        parse(&line.split(' ').map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn values_are_joined_or_separate_after_a_dash_or_a_slash() {
        for line in ["-T ps_6_0 -D N=4 -Fo a.spv", "/Tps_6_0 /DN=4 /Foa.spv", "-T=ps_6_0 /D N=4 -Fo=a.spv"] {
            let request = read(line).unwrap();
            assert_eq!(request.profile.unwrap().stage, Some(Stage::Pixel));
            assert_eq!(request.options.defines, [("N".to_owned(), "4".to_owned())]);
            assert_eq!(request.binary, Some("a.spv".into()));
        }
        assert_eq!(read("-fspv-target-env vulkan1.2").unwrap().options.target, Target::Vulkan1_2);
    }

    #[test]
    fn a_flag_and_its_value_can_be_one_argument_with_a_space() {
        let request = parse(&["-HV 2018", "-Fo my sky.spv"].map(str::to_owned)).unwrap();
        assert_eq!((request.options.dialect, request.binary), (Dialect::Hlsl2018, Some("my sky.spv".into())));
    }

    #[test]
    fn an_absolute_path_is_an_input() {
        assert_eq!(read("/home/sky.hlsl").unwrap().input, Some("/home/sky.hlsl".into()));
        for path in ["/Data/x.hlsl", "/Temp/x.fx", "/Work/x.vert", "/Effects/post", "/Images/x.hlsl", "/Dx.hlsl"] {
            assert_eq!(read(path).unwrap().input, Some(path.into()));
        }
        let request = read("/DHALF=1/2 /Iinclude/sky /Fobuild/a.spv a.hlsl").unwrap();
        assert_eq!(request.options.defines, [("HALF".to_owned(), "1/2".to_owned())]);
        assert_eq!((request.include_dirs, request.binary), (vec!["include/sky".into()], Some("build/a.spv".into())));
        assert_eq!(read("-- -odd.hlsl").unwrap().input, Some("-odd.hlsl".into()));
    }

    #[test]
    fn the_longest_name_wins() {
        let options = read("-Wa -Wno-b -Werror=c").unwrap().options;
        let levels = [("a", WarningLevel::Warn), ("b", WarningLevel::Allow), ("c", WarningLevel::Deny)];
        assert_eq!(options.warnings, levels.map(|(name, level)| (name.to_owned(), level)));
        assert!(!options.warnings_as_errors);
        assert!(read("-WX").unwrap().options.warnings_as_errors);
        assert!(read("-Werror").unwrap().options.warnings_as_errors);
    }

    #[test]
    fn bindings_come_before_sets() {
        let options = read("-fvk-bind-register t5 1 10 2 -fvk-u-shift 100 all -fvk-bind-globals 3 4").unwrap().options;
        let slot = Slot { set: 2, binding: 10 };
        assert_eq!(options.bind_registers, [BindRegister { class: RegisterClass::T, number: 5, space: 1, slot }]);
        assert_eq!(options.shifts, [RegisterShift { class: RegisterClass::U, space: None, shift: 100 }]);
        assert_eq!(options.bind_globals, Some(Slot { set: 4, binding: 3 }));
    }

    #[test]
    fn direct3d_9_profiles_need_the_legacy_dialect() {
        assert!(read("-T ps_2_0").unwrap_err().contains("-Gec"));
        assert_eq!(read("-T ps_2_0 -Gec -HV 2016").unwrap().options.dialect, Dialect::Legacy);
        assert_eq!(read("-T vs_4_0_level_9_3").unwrap().options.shader_model.major, 6);
    }

    #[test]
    fn a_library_profile_selects_every_entry_point() {
        assert_eq!(read("-T lib_6_3 -E main").unwrap().select(), Select::Library);
    }

    #[test]
    fn preprocessing_takes_its_output_in_either_spelling() {
        for line in ["-P a.i a.hlsl", "a.hlsl /P a.i", "-P -Fi a.i a.hlsl"] {
            let request = read(line).unwrap();
            assert_eq!((request.input, request.preprocessed), (Some("a.hlsl".into()), Some("a.i".into())));
        }
    }

    #[test]
    fn errors_name_the_flag() {
        for (line, expected) in [
            ("-pack-optimized", "`-pack-optimized` is not supported; each stage input"),
            ("-Fre a.json", "`--reflect FILE`"),
            ("-encoding utf16", "`utf16` is not one of utf8"),
            ("-fspv-target-evn=vulkan1.2", "did you mean `-fspv-target-env=`?"),
            ("-zpr", "did you mean `-Zpr`?"),
            ("--reflect-everything", "`--reflect-everything` is not supported"),
            ("-fvk-b-shift 1", "SHIFT SPACE"),
            ("-fvk-bind-register é 0 0 0", "`-fvk-bind-register`"),
            ("-T ps_7_0", "ps_7_0"),
            ("-HV 2015", "`-HV`"),
            ("-Gec -HV 2021", "`-Gec`"),
            ("a.hlsl b.hlsl", "`a.hlsl`, `b.hlsl`"),
        ] {
            let error = read(line).unwrap_err();
            assert!(error.contains(expected), "{line}: {error}");
        }
    }
}
