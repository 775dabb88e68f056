//! What is drawn, in the types that the shaders declare.

use bevy::asset::RenderAssetUsages;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat, TextureUsages};

use crate::materials::{BuoyMaterial, WaterMaterial};
use crate::shaders::buoy::Paint;
use crate::shaders::sky::HORIZON;
use crate::shaders::water::Water;
use crate::shaders::waves::{Pond, Ripple};
use crate::waves::Waves;

/// The width and height of the picture.
pub const SIZE: UVec2 = uvec2(768, 384);
const POND_WIDTH: f32 = 20.0;

struct Buoy {
    place: Vec2,
    radius: f32,
    colour: Vec3,
    stripes: f32,
}

const BUOYS: [Buoy; 3] = [
    Buoy { place: vec2(-1.9, 0.2), radius: 0.55, colour: vec3(0.8, 0.04, 0.03), stripes: 4.0 },
    Buoy { place: vec2(0.6, 1.5), radius: 0.3, colour: vec3(0.9, 0.5, 0.02), stripes: 3.0 },
    Buoy { place: vec2(2.1, -0.9), radius: 0.45, colour: vec3(0.03, 0.4, 0.1), stripes: 6.0 },
];

/// Adds the camera, the water and the buoys.
pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(LinearRgba::from_f32_array_no_alpha(HORIZON).into()));
    app.add_systems(Startup, (add_camera, add_water, add_buoys));
}

fn add_camera(mut commands: Commands) {
    let transform = Transform::from_xyz(0.0, 3.4, 4.2).looking_at(vec3(0.0, 0.0, 0.4), Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, transform));
}

fn add_water(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<WaterMaterial>>,
) {
    let size = Extent3d { width: 512, height: 512, depth_or_array_layers: 1 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba16Float, RenderAssetUsages::RENDER_WORLD);
    image.texture_descriptor.usage |= TextureUsages::STORAGE_BINDING;
    let surface = images.add(image);

    let water = Water {
        reflectance: 0.12,
        deep_colour: vec3(0.0, 0.05, 0.09),
        crest_colour: vec3(0.02, 0.22, 0.25),
        ..default()
    };
    commands.spawn((
        Mesh3d(meshes.add(Plane3d::default().mesh().subdivisions(200))),
        MeshMaterial3d(materials.add(WaterMaterial { water, surface: surface.clone() })),
        Transform::from_scale(Vec3::splat(POND_WIDTH)),
    ));

    let ripples = BUOYS.iter().map(ripple_around).collect();
    commands.insert_resource(Waves { pond: Pond { width: POND_WIDTH, ..default() }, ripples, surface });
}

fn ripple_around(buoy: &Buoy) -> Ripple {
    Ripple { centre: buoy.place, height: 0.12 * buoy.radius, wavelength: 1.3 * buoy.radius, speed: 0.4, ..default() }
}

fn add_buoys(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<BuoyMaterial>>) {
    let ball = meshes.add(Sphere::new(1.0).mesh().uv(48, 24));
    for Buoy { place, radius, colour, stripes } in BUOYS {
        let colours = [colour, Vec3::splat(0.85)].into();
        let paint = Paint { colours, stripes, spins: true.into(), ..default() };
        commands.spawn((
            Mesh3d(ball.clone()),
            MeshMaterial3d(materials.add(BuoyMaterial { paint })),
            Transform::from_xyz(place.x, 0.4 * radius, place.y)
                .with_rotation(Quat::from_rotation_x(-1.3))
                .with_scale(Vec3::splat(radius)),
        ));
    }
}
