//! encase writes and reads the shader's layout, where WGSL's rules would give another.

use encase::{ShaderType, StorageBuffer, UniformBuffer};
use hlsl_generated_tests::shaders::buffers::{Shapes, bindings};
use hlsl_generated_tests::shaders::dx::{Odd, Tails};

use crate::float_at;

#[test]
fn a_uniform_is_its_own_bytes_in_both_directions() {
    let shapes = Shapes { weights: [1.0, 2.0, 3.0].into(), enabled: true.into(), ..Default::default() };
    let mut buffer = UniformBuffer::new(Vec::<u8>::new());
    buffer.write(&shapes).unwrap();
    assert_eq!(buffer.as_ref(), shapes.as_bytes());
    assert_eq!(Shapes::min_size().get(), size_of::<Shapes>() as u64);
    assert_eq!(buffer.create::<Shapes>().unwrap(), shapes);
}

#[test]
fn a_member_in_the_tail_of_an_array_stays_there() {
    let mut buffer = UniformBuffer::new(Vec::<u8>::new());
    buffer.write(&Tails { after_array: 5.0, ..Default::default() }).unwrap();
    assert_eq!(float_at(buffer.as_ref(), 20), 5.0);
}

#[test]
fn elements_keep_the_stride_of_their_buffer() {
    let points: Vec<bindings::points::Element> = vec![[1.0, 2.0, 3.0].into(), [4.0, 5.0, 6.0].into()];
    let mut buffer = StorageBuffer::new(Vec::<u8>::new());
    buffer.write(&points).unwrap();
    assert_eq!(buffer.as_ref(), bindings::points::as_bytes(&points));

    let mut read_back: Vec<bindings::points::Element> = Vec::new();
    buffer.read(&mut read_back).unwrap();
    assert_eq!(read_back, points);
}

#[test]
fn a_size_that_is_no_multiple_of_16_is_not_rounded_up() {
    let mut buffer = StorageBuffer::new(Vec::<u8>::new());
    buffer.write(&vec![Odd::default(), Odd { narrow: 7.0, ..Default::default() }]).unwrap();
    assert_eq!(buffer.as_ref().len(), 24);
    assert_eq!(float_at(buffer.as_ref(), 20), 7.0);
}
