//! LLVM's own passes, made safe for DXIL.
//!
//! `guard` hides from them what they would get wrong, `fold` evaluates what they cannot, and
//! `legalize` lowers what they leave. `session` puts the three around any sequence of passes, and
//! `leftovers` tells it which are worth their time.

pub(super) mod break_condition;
mod dialect;
pub(super) mod emit;
mod fingerprint;
mod floats;
mod fold;
mod guard;
mod leftovers;
mod legalize;
mod outputs;
mod session;
mod undefined;

pub(super) use session::Session;

use crate::Result;
use crate::dxil::Shader;
use crate::llvm::optimizer::LlvmPass;
use crate::pass::{Options, Outcome, Pass, PassInfo};

macro_rules! passes {
    ($($pass:ident: $info:expr, $work:expr;)*) => {$(
        pub struct $pass;

        impl Pass for $pass {
            const INFO: PassInfo = $info;

            fn new(_: &Options) -> Result<Self> {
                Ok(Self)
            }

            fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
                Session::run(shader, $work)
            }
        }
    )*};
}

macro_rules! llvm_passes {
    ($($pass:ident $name:literal $summary:literal)*) => {
        passes! { $($pass: PassInfo::new($name, $summary), |session| session.alone(LlvmPass::$pass);)* }
    };
}

passes! {
    Optimize: PassInfo::new("optimize", "Fold constants and remove dead or repeated code, as `-O` does")
        .aliases(&["default<O>", "default<O1>", "default<O2>", "default<O3>", "default<Os>", "default<Oz>"]),
        |session| session.simplify();
    Legalize: PassInfo::new("legalize", "Lower what LLVM has and DXIL lacks, as in text from `opt-16` or `opt-22`"),
        |_| Ok(());
}

llvm_passes! {
    Sccp "sccp" "LLVM's sparse conditional constant propagation"
    SimplifyCfg "simplifycfg" "LLVM's simplification of control flow"
    Adce "adce" "LLVM's aggressive removal of dead code"
    EarlyCse "early-cse" "LLVM's quick removal of repeated work"
    Gvn "gvn" "LLVM's global value numbering"
    InstSimplify "instsimplify" "LLVM's removal of redundant instructions"
    Mem2Reg "mem2reg" "LLVM's promotion of local variables to values"
    Sroa "sroa" "LLVM's splitting of local arrays and structures"
    LoopUnroll "loop-unroll" "LLVM's full unrolling of short loops"
    InstCombine "instcombine" "LLVM's combining of instructions"
}
