//! The validation layers notice what a device lacks, so their silence in the shader tests means something.

use hlsl_core::{Entry, NoIncludes, Options, Select, SourceFile, Stage, compile};
use hlsl_tests::device::Needs;

#[test]
#[ignore = "`tests/platforms/validation-layers` installs the layers, and runs it"]
fn each_need_that_is_left_out_gives_a_message() {
    let text = "struct Item { float weight; float3 direction; };
                RWStructuredBuffer<Item> items[2];
                [numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) {
                    items[NonUniformResourceIndex(i)][0].direction = 1;
                }";
    let options = Options::default();
    let select = Select::Entries(vec![Entry::new("main", Some(Stage::Compute))]);
    let module = compile(&SourceFile::new("test.hlsl", text), &NoIncludes, &options, &select).modules.remove(0);
    let load = |needs: &Needs| needs.enforce(|device| device.load(&module.words));

    let all = Needs::of(options.target, [&module.reflection]);
    assert_eq!(load(&all).unwrap(), Some(()));
    assert_eq!((all.features.len(), all.extensions.len()), (2, 3), "{all:?}");
    for name in all.features.iter().chain(&all.extensions) {
        let mut fewer = all.clone();
        fewer.features.remove(name);
        fewer.extensions.remove(name);
        let error = load(&fewer).expect_err(name).to_string();
        assert!(error.contains("[VUID-"), "{error}");
    }
}
