//! `-O`, `specialize` and a mix of other passes change no result.

use fastrand::Rng;

use crate::program::{Licence, Program};
use crate::trial::Trial;
use crate::variant::{REGISTERS, Variant};

const LLVM_PASSES: &str =
    "sccp simplifycfg adce early-cse gvn instsimplify mem2reg sroa loop-unroll instcombine";
const MOVED: [&str; 4] = ["b3:1", "t5", "u1", "u0"];

fn variants(program: &Program, rng: &mut Rng) -> Vec<Variant> {
    let fixed = program.constants.specialization(rng);
    let specialize = Variant::passes("specialize", &format!("specialize<{}>", fixed.options));
    vec![Variant::new("O", &["-O"]), Variant { hidden: fixed.offsets, ..specialize }, other(rng)]
}

fn other(rng: &mut Rng) -> Variant {
    match rng.u8(..12) {
        0 => {
            let moves =
                REGISTERS.iter().zip(MOVED).map(|(old, new)| format!("from={old};to={new}"));
            let pipeline = format!("rebind<{}>", Vec::from_iter(moves).join(";"));
            Variant { registers: MOVED, ..Variant::passes("rebind", &pipeline) }
        }
        1 => {
            let pipeline = if rng.bool() { "check-nan" } else { "check-nan,optimize" };
            Variant {
                buffers: vec![("u0:65000", 1 << 16)],
                ..Variant::passes("check-nan", pipeline)
            }
        }
        2 => Variant { steps: vec![vec!["-S".into()], Vec::new()], ..Variant::new("text", &[]) },
        3 | 4 => Variant::passes("unroll", "sroa,loop-unroll,optimize"),
        _ => {
            let names = Vec::from_iter(LLVM_PASSES.split(' '));
            let chosen = Vec::from_iter((0..rng.u8(1..5)).map(|_| names[rng.usize(..names.len())]));
            Variant::passes("passes", &chosen.join(","))
        }
    }
}

#[test]
fn optimising_changes_no_result() {
    Trial { name: "optimizer", seeds: 0..8, licence: Licence::UnusedUndefinedValues, variants }
        .run();
}
