//! `-O`, on shaders that tempt an optimiser to move, merge or copy what must stay where it is.
//!
//! [`Job::run`](crate::job::Job::run) also checks `-O` on the shaders of every other test.

mod case;
mod derivatives;
mod floats;
mod folding;
mod lowering;
mod memory;
mod outputs;
mod shapes;
mod undefined;
mod waves;

use crate::shader::Shader;

/// Each of LLVM's passes meets the code once before and once after the others have prepared it.
const LLVM_PASSES: &str =
    "mem2reg,sroa,sccp,instsimplify,early-cse,loop-unroll,instcombine,gvn,simplifycfg,adce";

/// `text` with and without DXC's optimiser, and each of those after LLVM's passes.
fn builds(arguments: &str, text: &str) -> Vec<Shader> {
    let sources = ["-Od", "-O3"].map(|level| (format!("{arguments} {level}"), text));
    let with_passes = |shader: Shader| [shader.through(&[LLVM_PASSES; 2].join(",")), shader];
    Shader::from_hlsl_all(&sources).into_iter().flat_map(with_passes).collect()
}
