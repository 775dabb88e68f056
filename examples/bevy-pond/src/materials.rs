//! Two materials. Each uniform is the struct that was generated from its `cbuffer`.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

use crate::shaders::{buoy, water};

const WATER_VS: Handle<Shader> = uuid_handle!("0b0c7f3e-52a1-4d6b-9c47-6e1f8a2d3b01");
const WATER_PS: Handle<Shader> = uuid_handle!("0b0c7f3e-52a1-4d6b-9c47-6e1f8a2d3b02");
const BUOY_PS: Handle<Shader> = uuid_handle!("0b0c7f3e-52a1-4d6b-9c47-6e1f8a2d3b03");

/// Adds both materials and their shaders.
pub fn plugin(app: &mut App) {
    app.add_plugins((MaterialPlugin::<WaterMaterial>::default(), MaterialPlugin::<BuoyMaterial>::default()));
    app.add_systems(Startup, add_shaders);
}

fn add_shaders(mut shaders: ResMut<Assets<Shader>>) -> Result {
    shaders.insert(&WATER_VS, Shader::from_wgsl(water::vs::WGSL, "water.hlsl vs"))?;
    shaders.insert(&WATER_PS, Shader::from_wgsl(water::ps::WGSL, "water.hlsl ps"))?;
    shaders.insert(&BUOY_PS, Shader::from_wgsl(buoy::ps::WGSL, "buoy.hlsl ps"))?;
    Ok(())
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct WaterMaterial {
    #[uniform(0)]
    pub water: water::Water,
    #[texture(1)]
    #[sampler(2)]
    pub surface: Handle<Image>,
}

impl Material for WaterMaterial {
    fn vertex_shader() -> ShaderRef {
        WATER_VS.into()
    }

    fn fragment_shader() -> ShaderRef {
        WATER_PS.into()
    }

    // A prepass would draw the mesh with Bevy's vertex shader, and so without its waves.
    fn enable_prepass() -> bool {
        false
    }
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct BuoyMaterial {
    #[uniform(0)]
    pub paint: buoy::Paint,
}

impl Material for BuoyMaterial {
    fn fragment_shader() -> ShaderRef {
        BUOY_PS.into()
    }
}
