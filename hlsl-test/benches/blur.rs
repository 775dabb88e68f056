//! Times a 3×3 blur of 256×256 texels with every check on, beside the same loops in Rust.
//!
//! `cargo bench -p hlsl-test` runs it optimised, and `cargo bench -p hlsl-test --profile dev` as `cargo test` builds it.

use std::hint::black_box;
use std::time::Instant;

use hlsl_test::{Check, Image, Settings, Shader};

const SIDE: u32 = 256;
const RUNS: usize = 3;

const SOURCE: &str = "
    Texture2D<float4> source;
    RWTexture2D<float4> blurred;

    [numthreads(8, 8, 1)]
    void main(uint2 id : SV_DispatchThreadID) {
        float4 sum = 0;
        for (int y = -1; y <= 1; y++)
            for (int x = -1; x <= 1; x++)
                sum += source[clamp(int2(id) + int2(x, y), 0, 255)];
        blurred[id] = sum / 9;
    }";

fn blur_in_rust(source: &Image<[f32; 4]>) -> Image<[f32; 4]> {
    Image::from_fn(SIDE, SIDE, |x, y| {
        let near = |centre: u32| [centre.saturating_sub(1), centre, (centre + 1).min(SIDE - 1)];
        let taps = near(y).into_iter().flat_map(|y| near(x).map(|x| source[(x, y)]));
        taps.fold([0.0; 4], |sum, tap| [0, 1, 2, 3].map(|channel| sum[channel] + tap[channel])).map(|sum| sum / 9.0)
    })
}

/// The least of several runs.
fn time(name: &str, mut work: impl FnMut()) {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    println!("{name:<28}{:>8.3} s", (0..RUNS).map(once).min().unwrap_or_default().as_secs_f64());
}

fn main() {
    let source = Image::from_fn(SIDE, SIDE, |x, y| [x as f32, y as f32, (x ^ y) as f32, 1.0]);
    let expected = blur_in_rust(&source);
    let every_check = Check::ALL.iter().fold(Settings::default(), |settings, &check| settings.check(check));
    time("Rust", || drop(black_box(blur_in_rust(black_box(&source)))));
    for (name, settings) in [("HLSL, the default checks", Settings::default()), ("HLSL, every check", every_check)] {
        time(name, || {
            let mut blurred = Image::zeroed(SIDE, SIDE);
            let shader = Shader::from_source(SOURCE).settings(settings);
            let run = shader.run().texture("source", &source).image_mut("blurred", &mut blurred);
            run.dispatch("main", [SIDE / 8, SIDE / 8, 1]).expect("the blur has no fault");
            assert!(blurred == expected, "the two blurs differ");
        });
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("{:<28}{:>10}", "peak memory", peak.trim());
    }
}
