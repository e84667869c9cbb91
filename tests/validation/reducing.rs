//! The manual's recipe for `llvm-reduce`, as it stands there.

use crate::support::desk::Desk;
use crate::support::{Run, hlsl, instruction_count, msdxc};

#[test]
fn the_recipe_ends_in_a_small_valid_shader() {
    let (_, recipe) = include_str!("../../docs/validating.md").split_once("## Reducing").unwrap();
    let blocks: Vec<_> =
        recipe.split("```sh\n").skip(1).filter_map(|it| it.split("```").next()).collect();
    let [script, commands] = blocks[..] else { panic!("the recipe has two blocks") };

    let desk = Desk::new();
    desk.write("bug.dxil", std::fs::read(hlsl::container("validation/reducing.hlsl")).unwrap());
    desk.write("interesting.sh", script);
    desk.write("shows-bug", "#!/bin/sh\ndxil-opt -S \"$1\" | grep -q 'unary.f32(i32 14,'\n");
    desk.shell(&format!("set -e; chmod +x shows-bug\n{commands}./shows-bug small.dxil")).succeeds();

    let shaders = ["bug.dxil", "small.dxil"].map(|name| desk.path(name));
    msdxc::assert_valid(&shaders);
    let counts: Vec<_> =
        msdxc::disassemble(&shaders).iter().map(|it| instruction_count(it)).collect();
    assert!(counts[0] > 50 && counts[1] <= 10, "{counts:?}");
}
