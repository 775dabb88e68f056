//! A pond in Bevy, whose materials and compute pass are the HLSL in `shaders`.
//!
//! `cargo run` opens a window. `cargo run FILE.png` needs none, and writes one picture.

mod materials;
mod picture;
mod scene;
mod waves;

/// The generated code.
mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use bevy::prelude::*;

fn main() -> AppExit {
    let mut app = App::new();
    match std::env::args_os().nth(1) {
        Some(path) => picture::set_up(&mut app, path.into()),
        None => {
            let window = Window { title: "HLSL in Bevy".into(), resolution: scene::SIZE.into(), ..default() };
            app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }));
        }
    }
    app.add_plugins((materials::plugin, waves::plugin, scene::plugin)).run()
}
