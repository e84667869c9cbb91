//! Misusing the wrappers is an error or harmless.

use dxil_opt::dxil::{Op, Shader};
use dxil_opt::llvm::Value;
use dxil_opt::pass::Outcome::Changed;

use crate::run;
use crate::support::assert_mentions;

const MODULE: &str = "
    define float @main(float %x) {
      %sine = call float @dx.op.unary.f32(i32 13, float %x)
      %cosine = call float @dx.op.unary.f32(i32 12, float %sine)
      %root = call float @dx.op.unary.f32(i32 24, float %x)
      ret float %root
    }
    declare float @dx.op.unary.f32(i32, float)
    declare void @spare()";

fn erase(shader: &Shader<'_>, ops: &[Op]) {
    let calls = Vec::from_iter(ops.iter().flat_map(|&op| shader.calls_to(op)));
    calls.into_iter().for_each(|call| call.erase());
}

#[test]
fn erasing_twice_or_a_value_before_its_user_is_harmless() {
    let text = run(
        MODULE,
        &[|shader| {
            erase(shader, &[Op::Sin, Op::Sin, Op::Cos, Op::Sin]);
            let spare = Value::from(shader.module().get_function("spare").unwrap());
            spare.erase_global();
            spare.erase_global();
            assert_eq!(spare.name(), "spare");
            Changed
        }],
    );
    let text = text.unwrap();
    assert!(
        text.contains("%root = call") && !text.contains("sine") && !text.contains("spare"),
        "{text}"
    );
}

#[test]
fn erasing_what_is_still_used_fails_the_pass() {
    let error = run(
        MODULE,
        &[|shader| {
            erase(shader, &[Op::Sqrt]);
            Changed
        }],
    );
    assert_mentions(&error.unwrap_err().to_string(), &["still used"]);
}

#[test]
fn a_name_outlasts_a_renaming() {
    run(
        MODULE,
        &[|shader| {
            let call = shader.calls().next().unwrap();
            let value = call.value();
            let name = value.name();
            call.instruction().set_name(&"another".repeat(9)).unwrap();
            assert_eq!(name, "sine");
            Changed
        }],
    )
    .unwrap();
}
