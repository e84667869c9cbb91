//! One compute shader, one pipeline, and the words that the result must leave in `u0`.

use crate::job::{Job, assert_same};
use crate::shader::Shader;
use crate::support::{Run, dxil_opt};

/// Runs `text`, compiled with `arguments`, after `passes`. Returns the listing of what ran.
/// The source may use `o`, the words of `u0`.
#[track_caller]
pub fn assert_leaves(
    arguments: &str,
    text: &str,
    passes: &str,
    before: &[u32],
    after: &[u32],
) -> String {
    let text = format!("RWStructuredBuffer<uint> o : register(u0);\n{text}");
    let shader = Shader::from_hlsl(arguments, &text).through(passes);
    assert_same(&Job::new().buffer("u0", before).run_once(&[&shader]).read("u0"), after, &text);
    dxil_opt().arg(&shader).arg("-S").succeeds().stdout
}
