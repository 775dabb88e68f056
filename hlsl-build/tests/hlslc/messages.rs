//! Errors, warnings and help.

use crate::{HLSLC, Project};

#[test]
fn an_error_shows_its_place_and_its_line() {
    let message = Project::new(&[("a.hlsl", "\n#error stop here\n")]).refusal("-P a.hlsl");
    assert!(
        message.contains("a.hlsl:2:") && message.contains("#error stop here") && message.contains('^'),
        "{message}"
    );
}

#[test]
fn colour_is_for_terminals_unless_asked_for() {
    let project = Project::new(&[("a.hlsl", "#error stop\n")]);
    assert!(!project.refusal("-P a.hlsl").contains('\x1b'));
    assert!(project.refusal("-P a.hlsl --color=always").contains("\x1b["));
}

#[test]
fn warnings_can_be_hidden_or_made_errors() {
    let project = Project::new(&[("a.hlsl", "#define N 1\n#define N 2\n")]);
    let warned = project.run(HLSLC, "-P a.hlsl");
    assert!(warned.status == Some(0) && warned.stderr.contains("macro-redefined"), "{}", warned.stderr);
    for flag in ["-no-warnings", "-Wno-macro-redefined"] {
        assert_eq!(project.run(HLSLC, &format!("-P a.hlsl {flag}")).stderr, "");
    }
    for flag in ["-WX", "-Werror=macro-redefined"] {
        assert!(project.refusal(&format!("-P a.hlsl {flag}")).starts_with("error"));
    }
}

#[cfg(feature = "json")]
#[test]
fn json_messages_keep_the_users_text_as_text() {
    let line = r#"#error "a\", "severity": "none"#.to_owned() + "\"";
    let message = Project::new(&[("a.hlsl", &line)]).refusal("-P a.hlsl --message-format=json");
    assert_eq!(message.lines().count(), 1);
    let json: serde_json::Value = serde_json::from_str(&message).unwrap();
    assert_eq!((&json["severity"], &json["location"]["line"]), (&"Error".into(), &1.into()));
    assert_eq!(json["location"]["text"], line);
    assert!(json["rendered"].as_str().unwrap().contains(&line));
}

#[cfg(feature = "json")]
#[test]
fn a_wrong_command_line_is_reported_as_json_too() {
    let message = Project::new(&[]).refusal("-nonsense --message-format=json");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&message).unwrap()["code"], "command-line");
}

#[test]
fn what_is_missing_or_unsupported_is_named() {
    let project = Project::new(&[("a.hlsl", ""), ("shaders/b.hlsl", "")]);
    assert!(project.refusal("").contains("no input file"));
    assert!(project.refusal("absent.hlsl").contains("`absent.hlsl`"));
    for path in ["/Data/x.hlsl", "/Images/x.hlsl", "/Temp/x.hlsl"] {
        assert!(project.refusal(&format!("-T ps_6_0 {path}")).contains(&format!("cannot read `{path}`")));
    }
    assert!(project.refusal("a.hlsl -fspv-use-descriptor-heap").contains("`-fspv-use-descriptor-heap`"));
    assert!(project.refusal("-P a.hlsl -Fi absent/a.i").contains("cannot write `absent/a.i`"));
    assert!(project.refusal("shaders").contains("`-Fo`"));
    assert!(project.refusal("shaders -Fo out -MD").contains("`-MD` applies to one file"));
}

#[test]
fn the_manual_names_every_flag_of_the_help() {
    let manual = include_str!("../../../docs/hlslc.md");
    let help = Project::new(&[]).hlslc("--help");
    let flags: Vec<_> =
        help.lines().filter_map(|line| line.strip_prefix("  -")?.split([' ', ',', '=']).next()).collect();
    assert!(flags.len() > 60);
    for flag in flags {
        assert!(manual.contains(&format!("`-{flag}")), "docs/hlslc.md lacks -{flag}");
    }
}
