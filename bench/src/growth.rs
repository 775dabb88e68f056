//! How the cost of a folder's build grows with its one file, for shapes that invite quadratic work.

use std::fs;
use std::process::Command;

use crate::Result;
use crate::processes::{Cost, hlslc};

/// A kind of source that can be made at any size.
struct Shape {
    name: &'static str,
    size: usize,
    source: fn(usize) -> String,
}

const SHAPES: &[Shape] = &[
    Shape { name: "entry points, constants", size: 100, source: entry_points_and_constants },
    Shape { name: "entry points, resources", size: 100, source: entry_points_and_resources },
    Shape { name: "members, loops", size: 100, source: members_and_loops },
    Shape { name: "cases with locals", size: 1000, source: cases_with_locals },
];

const COMPUTE: &str = "[shader(\"compute\")] [numthreads(1, 1, 1)]";
const CELLS: &str = "RWStructuredBuffer<float> cells;";

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

fn entry_points_and_constants(count: usize) -> String {
    let constants = lines(count, |n| format!("static const float c{n} = {n};"));
    let entry_points = lines(count, |n| format!("{COMPUTE} void e{n}() {{ cells[0] = c{n}; }}"));
    format!("{CELLS}\n{constants}{entry_points}")
}

fn entry_points_and_resources(count: usize) -> String {
    let resources = lines(count, |n| format!("RWStructuredBuffer<float> b{n};"));
    resources + &lines(count, |n| format!("{COMPUTE} void e{n}() {{ b{n}[0] = 1; }}"))
}

/// Each loop passes the whole struct to a function that changes one member.
fn members_and_loops(count: usize) -> String {
    let members = lines(count, |n| format!("float m{n};"));
    let functions = lines(count, |n| format!("void f{n}(inout S s) {{ s.m{n} += cells[{n}]; }}"));
    let loops = lines(count, |n| format!("for (uint i = 0; i < trips; i++) f{n}(s);"));
    let stores = lines(count, |n| format!("cells[{n}] = s.m{n};"));
    format!(
        "{CELLS}\nstruct S {{\n{members}}};\n{functions}\
         {COMPUTE} void main(uint trips : SV_GroupIndex) {{\nS s = (S)0;\n{loops}{stores}}}\n"
    )
}

fn cases_with_locals(count: usize) -> String {
    let cases = lines(count, |n| {
        format!("case {n}: float a{n} = cells[{n}], b{n} = a{n} * 2, c{n} = a{n} + b{n}; result = c{n}; break;")
    });
    format!(
        "{CELLS}\n{COMPUTE} void main(uint which : SV_GroupIndex) {{\n\
         float result = 0;\nswitch (which) {{\n{cases}}}\ncells[0] = result;\n}}\n"
    )
}

fn cost_of(source: &str) -> Result<Cost> {
    let input = tempfile::tempdir()?;
    fs::write(input.path().join("shape.hlsl"), source)?;
    let mut cost = Cost::default();
    for _ in 0..3 {
        let output = tempfile::tempdir()?;
        cost.add_run(Command::new(hlslc()?).arg(input.path()).arg("-Fo").arg(output.path()))?;
    }
    Ok(cost)
}

/// Prints a row for each shape.
pub fn report() -> Result<()> {
    println!("{:<24}{:>6}{:>23}{:>23}{:>8}{:>8}", "growth", "N", "at N", "at 10 N", "time", "memory");
    for Shape { name, size, source } in SHAPES {
        let small = cost_of(&source(*size))?;
        let large = cost_of(&source(size * 10))?;
        let time = large.mean_time().as_secs_f64() / small.mean_time().as_secs_f64();
        let memory = large.peak_bytes as f64 / small.peak_bytes as f64;
        println!("{name:<24}{size:>6}{}{}{time:>7.1}x{memory:>7.1}x", small.cells(), large.cells());
    }
    Ok(())
}
