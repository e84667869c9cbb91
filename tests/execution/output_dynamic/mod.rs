//! `eliminate-output-dynamic`: no variable row remains, and the next stage gets the same values.

mod cases;
mod generated;

use crate::shader::Shader;

/// Whether an output is stored with a row that is not a constant.
fn has_variable_row(shader: &Shader) -> bool {
    let stores = ["storeOutput", "storePatchConstant", "storeVertexOutput", "storePrimitiveOutput"];
    shader.disassembly().lines().any(|line| {
        let is_store =
            stores.iter().any(|store| line.contains(&format!("call void @dx.op.{store}.")));
        is_store && line.split(", ").nth(2).is_some_and(|row| row.starts_with("i32 %"))
    })
}

/// The pass's output for a shader that gives it work.
#[track_caller]
fn rewritten(original: &Shader) -> Shader {
    assert!(has_variable_row(original), "{:?} has nothing to rewrite", original.path());
    let rewritten = original.through("eliminate-output-dynamic");
    assert!(!has_variable_row(&rewritten), "{:?} still has a variable row", rewritten.path());
    rewritten
}
