//! What `-Zi` and each kind of `-fspv-debug` put into a module. The shader tests validate and run such modules.

#![cfg(feature = "disassemble")]

use std::collections::HashMap;

use crate::Project;

const HEADER: &str = "\
float twice(float x) {
    float sum = x + x;
    return sum;
}
";

const SHADER: &str = "\
#include \"twice.h\"
struct Pair { float low; float high; };
float main(float t : T) : SV_Target {
    Pair pair;
    pair.low = sqrt(t);
    pair.high = 3;
    float unused = cos(t);
    if (t > 0) pair.low = twice(pair.high * t);
    return pair.low;
}
";

fn disassemble(flags: &str) -> String {
    Project::new(&[("a.hlsl", SHADER), ("twice.h", HEADER)]).hlslc(&format!("-T ps_6_0 a.hlsl {flags}"))
}

#[test]
fn each_kind_gives_its_parts_and_no_others() {
    let parts = ["\"a.hlsl\"", "x + x", "OpLine", "OpModuleProcessed", "DebugLine"];
    for (flags, expected) in [
        ("", [false, false, false, false, false]),
        ("-Zi -fspv-debug=file", [true, false, false, false, false]),
        ("-fspv-debug=source", [true, true, false, false, false]),
        ("-fspv-debug=line", [true, true, true, false, false]),
        ("-fspv-debug=file -fspv-debug=tool", [true, false, false, true, false]),
        ("-fspv-debug=vulkan", [true, false, false, false, true]),
        ("-fspv-debug=rich", [true, false, false, false, true]),
        ("-fspv-debug=vulkan-with-source", [true, true, false, false, true]),
        ("-fspv-debug=vulkan -fspv-extension=SPV_KHR_multiview", [true, false, true, false, false]),
        ("-fspv-debug=vulkan-with-source --target=wgpu", [true, true, true, false, false]),
    ] {
        let text = disassemble(&format!("-fspv-target-env=vulkan1.1 {flags}"));
        assert_eq!(parts.map(|part| text.contains(part)), expected, "{flags}");
    }
}

/// Each `DebugValue` as `FUNCTION FILE:LINE VARIABLE[INDEX] = OPCODE`, with `inlined at LINE` where it is.
fn assignments(text: &str) -> Vec<String> {
    let mut instructions: HashMap<&str, Vec<&str>> = HashMap::new();
    let mut in_order = Vec::new();
    for (id, instruction) in text.lines().filter_map(|line| line.split_once(" = ")) {
        let mut words: Vec<_> = instruction.split_whitespace().collect();
        if words[0] == "OpExtInst" {
            words.drain(..3);
        }
        instructions.insert(id, words.clone());
        in_order.push(words);
    }
    let literal = |id: &str| instructions[id].last().unwrap().trim_matches('"');
    let name = |id: &str| literal(instructions[id][1]);

    let mut found = Vec::new();
    let mut function = String::new();
    let mut line = String::new();
    for words in in_order {
        match words[0] {
            "DebugScope" => {
                let mut scope = words[1];
                while instructions[scope][0] == "DebugLexicalBlock" {
                    scope = instructions[scope][4];
                }
                function = name(scope).to_owned();
                if let Some(call) = words.get(2) {
                    function += &format!(" inlined at {}", name(call));
                }
            }
            "DebugLine" => line = format!("{}:{}", name(words[1]), literal(words[2])),
            "DebugValue" => {
                let path: String = words[4..].iter().map(|index| format!("[{}]", literal(index))).collect();
                found.push(format!("{function} {line} {}{path} = {}", name(words[1]), instructions[words[2]][0]));
            }
            _ => {}
        }
    }
    found
}

#[test]
fn variables_are_followed_through_branches_and_calls() {
    let expected = [
        "main a.hlsl:3 t = OpLoad",
        "main a.hlsl:5 pair[0] = Sqrt",
        "main a.hlsl:6 pair[1] = OpConstant",
        "main a.hlsl:7 unused = OpUndef",
        "twice inlined at 8 twice.h:1 x = OpFMul",
        "twice inlined at 8 twice.h:2 sum = OpFAdd",
        "main a.hlsl:8 pair[0] = OpFAdd",
        "main a.hlsl:8 pair[0] = OpPhi",
    ];
    assert_eq!(assignments(&disassemble("-fspv-debug=vulkan-with-source")), expected);
    assert!(assignments(&disassemble("-fspv-debug=vulkan -Od")).contains(&"main a.hlsl:7 unused = Cos".to_owned()));
}

#[test]
fn debug_information_holds_each_files_text_and_lines() {
    let header = "// How bright it is.\nfloat brightness(float x) {\n    return sqrt(x);\n}\n";
    let shader = "#include \"light.h\"\nfloat main(float x : X) : SV_Target {\n\n    return sin(brightness(x));\n}\n";
    let project = Project::new(&[("a.hlsl", shader), ("light.h", header)]);
    assert!(!project.hlslc("-T ps_6_0 a.hlsl").contains("OpLine"));

    let text = project.hlslc("-T ps_6_0 -Zi a.hlsl");
    assert!(text.contains("// How bright it is.") && text.contains("sin(brightness(x))"), "{text}");
    for (instruction, file, line) in [(" Sqrt ", "light.h", 3), (" Sin ", "a.hlsl", 4)] {
        let name = format!(" = OpString \"{file}\"");
        let id = text.lines().find_map(|line| line.strip_suffix(&name)).expect(&text);
        let (_, place) =
            text.split_once(instruction).and_then(|(before, _)| before.rsplit_once("OpLine ")).expect(&text);
        assert!(place.starts_with(&format!("{id} {line} ")), "{text}");
    }
}
