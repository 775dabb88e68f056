//! Files and names that a shader folder can come to hold. The crate's own path has a space, a quote and an `ë`.

use crate::user_crate::{UserCrate, Way, including, shader};

#[test]
fn temporary_files_of_editors_are_left_out() {
    let user = UserCrate::new("editors", Way::Script);
    for name in [".a.hlsl.swp", "a.hlsl~", "#a.hlsl#", ".#a.hlsl", "a.hlsl.bak", "a.hlsl___jb_tmp___", "._a.hlsl"] {
        user.write(&format!("shaders/{name}"), b"half a shader {\0\xff");
    }
    assert_eq!(user.run(), "1");
}

#[cfg(unix)]
#[test]
fn links_that_loop_or_dangle_are_left_out() {
    let user = UserCrate::new("links", Way::Script);
    user.write("shaders/sub/readme.txt", "");
    for (link, target) in [("sub/up", ".."), ("self.hlsl", "self.hlsl"), ("dangling.hlsl", "nowhere")] {
        std::os::unix::fs::symlink(target, user.path("shaders").join(link)).unwrap();
    }
    assert_eq!(user.run(), "1");
    user.assert_fresh();
    user.write("shaders/a.hlsl", shader(2));
    assert_eq!(user.run(), "2");
}

#[test]
fn any_name_builds_and_is_watched() {
    let portable = ["two words", "größe 影", "it's #1 {$x}"];
    let unix = ["a \"quote\"", "back\\slash", "line\ncargo::error=break"];
    let names: Vec<_> = portable.into_iter().chain(unix.into_iter().filter(|_| cfg!(unix))).collect();
    let (script, call) = (UserCrate::new("names", Way::Script), UserCrate::new("names", Way::Macro));
    let paths: Vec<_> = (0..).zip(&names).map(|(index, name)| format!("shaders/{name}/n{index}.hlsl")).collect();
    let calls = paths.iter().map(|path| format!("width(hlsl_macros::include_hlsl_words!({path:?}))"));
    call.program(&format!("print!(\"{{}}\", {});", calls.collect::<Vec<_>>().join(" + ")));
    script.program(
        r#"let source = include_str!(concat!(env!("OUT_DIR"), "/shaders.rs"));
        print!("{}", source.matches("WORKGROUP_SIZE: [u32; 3] = [7, 1, 1]").count() * 7);"#,
    );
    for user in [&script, &call] {
        paths.iter().for_each(|path| user.write(path, shader(7)));
        assert_eq!(user.run(), (7 * names.len()).to_string());
    }
    script.assert_fresh();
    script.write(paths.last().unwrap(), shader(1));
    assert_eq!(script.run(), (7 * names.len() - 7).to_string());
    call.write(paths.last().unwrap(), shader(1));
    assert_eq!(call.run(), (7 * names.len() - 6).to_string());
}

#[test]
fn line_ends_and_encodings_of_other_systems_build() {
    for way in [Way::Script, Way::Macro] {
        let user = UserCrate::new("encodings", way);
        let utf16 = "\u{feff}#define WIDTH \\\r\n 5\r\n".encode_utf16().flat_map(u16::to_le_bytes);
        user.write("shaders/sub/wide.h", utf16.collect::<Vec<_>>());
        let text = including("sub\\wide.h").replace('\n', "\r\n");
        user.write("shaders/a.hlsl", [b"// caf\xe9\r\n", text.as_bytes()].concat());
        assert_eq!(user.run(), "5");
    }
}

#[test]
fn input_past_a_limit_is_an_error_and_not_a_crash() {
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(50_000), close.repeat(50_000));
    let doubling: String = (0..40).map(|at| format!("#define M{} M{at} M{at}\n", at + 1)).collect();
    let files = [
        ("parentheses", format!("static int x = {};", nested("(", ")"))),
        ("blocks", format!("void f() {}", nested("{", ";}"))),
        ("macros", format!("{doubling}M40")),
        ("includes", "#include \"includes.hlsl\"".to_owned()),
        ("templates", "template<int N> int f() { return f<N + 1>(); }\nstatic int x = f<0>();".to_owned()),
        ("array", "cbuffer C { float4 huge[2000000000]; };".to_owned()),
        ("noise", (0..20_000u32).map(|at| char::from((at.wrapping_mul(2_654_435_761) >> 24) as u8)).collect()),
    ];
    for way in [Way::Script, Way::Macro] {
        let user = UserCrate::new("limits", way);
        let mut calls = String::new();
        for (name, text) in &files {
            user.write(&format!("shaders/{name}.hlsl"), format!("{text}\n{}", shader(1)));
            calls += &format!("mod {name} {{ hlsl_macros::include_hlsl!(\"{name}.hlsl\"); }}\n");
        }
        if way == Way::Macro {
            user.program(&calls);
        }
        let errors = user.errors();
        assert!(!errors.contains("signal") && errors.len() < 200_000, "{} bytes: {errors:.5000}", errors.len());
        for (name, _) in &files {
            assert!(errors.contains(&format!("shaders/{name}.hlsl:")), "no error in {name}: {errors:.5000}");
        }
    }
}

#[test]
fn large_input_below_the_limits_builds() {
    let members: String = (0..1000).map(|at| format!("float m{at};\n")).collect();
    let sum: String = (0..1000).map(|at| format!(" + m{at}")).collect();
    let nested = format!("{}m0{}", "(".repeat(200), ")".repeat(200));
    let text = format!(
        "cbuffer Wide {{ {members} float table[1000]; bool flags[1000]; }};\nRWBuffer<float> data;\n\
         [numthreads(6, 1, 1)] void main() {{ data[0] = {nested}{sum}; }}"
    );
    for way in [Way::Script, Way::Macro] {
        let user = UserCrate::new("large", way);
        user.write("shaders/a.hlsl", &text);
        let module = if way == Way::Macro {
            r#"hlsl_macros::include_hlsl!("a.hlsl");"#
        } else {
            "pub use crate::shaders::a::*;"
        };
        user.program(&format!(
            "mod a {{ {module} }}\nlet wide = a::Wide::default();\nassert!(wide == wide);\n\
             print!(\"{{}} {{}}\", width(a::SPIRV), wide.as_bytes().len());"
        ));
        assert_eq!(user.run(), "6 36000");
    }
}
