//! Names that Rust reserves, or that clash with ours or with one another.

use hlsl_generated_tests::{names, shaders};

#[test]
fn keywords_become_raw_or_take_an_underscore() {
    let fields = names::Self_ { r#type: 1.0, self__: 2.0, self_: 3.0, __: 4.0, _pad20: 5.0, ..Default::default() };
    assert_eq!(bytemuck::cast_slice::<u8, f32>(fields.as_bytes())[..5], [1.0, 2.0, 3.0, 4.0, 5.0]);
    assert_eq!((names::r#async::ENTRY_POINT, names::r#loop, names::bindings::r#move::BINDING), (c"async", 6, 2));
    assert_eq!(names::f_::super_.0, 1);
}

#[test]
fn our_names_win_over_the_shaders() {
    assert_eq!((names::SPIRV_, names::SPIRV[0]), (5, 0x0723_0203));
    let block = names::bindings_ { r#impl: names::f32_ { r#mod: 1.0, ..Default::default() }, ..Default::default() };
    assert_eq!((block.r#impl.r#mod, block.SET.r#type, names::bindings_::SET), (1.0, 0.0, 0));
    assert_eq!(names::Option::default().with_clone_(3).with_set_clone(4).with_fn(5).as_bytes()[..2], [0x43, 5]);
}

#[test]
fn namespaces_and_template_arguments_join_with_underscores() {
    assert_eq!((names::a_b::default().x, names::a_b_::default().y), (0.0, 0));
    assert_eq!(names::Box_float_2::default().items.get(), [0.0; 2]);
}

#[test]
fn the_macro_and_the_build_script_give_the_same_module() {
    assert_eq!(names::SPIRV, shaders::names::SPIRV);
    assert_eq!(format!("{:?}", names::bindings_::default()), format!("{:?}", shaders::names::bindings_::default()));
}
