//! `check-loops`: loops of every shape are found and left, and what follows them runs.

use crate::job::Job;
use crate::logged::{Planted, builds, extreme_builds};

/// `at(n, wrong, right)` is wrong only in thread `n`.
fn compute(threads: u32, body: &str) -> String {
    format!(
        "StructuredBuffer<uint> zeros : register(t0); RWStructuredBuffer<uint> counts : register(u0);
         groupshared uint shared_counts[{threads}];
         #define at(n, wrong, right) (zero + (t == n ? PICK(wrong, right) : right))
         #define COUNT InterlockedAdd(counts[t], 1)
         [numthreads({threads}, 1, 1)]
         void main(uint t : SV_GroupIndex) {{
           uint zero = zeros[0], i;
           {body}
         }}"
    )
}

fn job(threads: usize) -> Job {
    Job::new().zeroed("t0", 4).zeroed("u0", 4 * threads)
}

#[test]
fn a_loop_may_reach_the_limit_but_not_pass_it() {
    let text = &compute(
        8,
        "for (i = 0; i < at(0, 11, 10); ++i) COUNT;  // for
         i = 0; do COUNT; while (++i < at(1, 11, 10));  // do
         for (i = 0; zeros[i / 99] + i < at(2, 11, 10); ++i) COUNT;  // test first
         [loop] for (i = 0; i < PICK(11, 10); ++i) { if (t != 3 && i == 9) break; COUNT; }  // constant",
    );
    let passes = "check-loops<limit=10>";
    let planted =
        Planted { passes, builds: &extreme_builds("cs"), text, job: &job(8), others: &[] };
    let lines = ["for", "do", "test first", "constant"];
    let results = planted.assert_finds(&lines.map(|it| (it, "loop", 1, "more than 10 iterations")));
    results
        .iter()
        .for_each(|it| assert_eq!(it.read::<u32>("u0"), [39, 39, 39, 40, 39, 39, 39, 39]));
}

#[test]
fn endless_loops_are_left_for_the_code_after_them() {
    let text = &compute(
        8,
        "i = 0; while (true) { COUNT; if (zeros[0] == 1) return; if ((i += 2) == at(0, 3, 2)) break; }  // break
         i = 0; while (i < at(1, ~0u, 1) || zeros[i & 0] == 1) { COUNT; i += 2; }  // either
         i = at(2, 1, 0); while (i != 2 && i != 6 && i != 40) { COUNT; i += 2; }  // switch
         for (i = 0; i != at(3, 3, 2); i += 2) { COUNT; if (zeros[0] == 0) continue; COUNT; }  // continue
         for (i = 0; i != at(4, 3, 2); i += 2) for (uint j = 0; j != at(4, 3, 2); j += 2) COUNT;  // nest
         InterlockedAdd(counts[t], 1000);",
    );
    let passes = "check-loops<limit=50>";
    let planted = Planted { passes, builds: &builds("cs"), text, job: &job(8), others: &[] };
    let lines = ["break", "either", "switch", "continue", "nest"];
    for results in planted.assert_finds(&lines.map(|it| (it, "loop", 1, "more than 50"))) {
        let counts = results.read::<u32>("u0");
        assert!(counts[..4].iter().all(|count| (1054..=1055).contains(count)), "{counts:?}");
        assert_eq!(counts[4..], [1004 + 50 + 49, 1005, 1005, 1005], "a nest does not multiply");
    }
}

#[test]
fn no_thread_is_stranded_at_a_barrier() {
    let text = &compute(
        64,
        "for (i = 0; i != at(40, 3, 2); i += 2) { if (zeros[0] == 1) return; COUNT; }  // one thread
         shared_counts[t] = t;
         i = 0; while (true) { GroupMemoryBarrierWithGroupSync(); if ((i += 2) == zero + PICK(3, 2)) break; }  // all
         GroupMemoryBarrierWithGroupSync();
         counts[t] = shared_counts[63 - t];",
    );
    let passes = "sanitize<limit=300>";
    let planted = Planted { passes, builds: &builds("cs")[1..3], text, job: &job(64), others: &[] };
    let results =
        planted.assert_finds(&[("one thread", "loop", 1, "[40,"), ("all", "loop", 63, "")]);
    results.iter().for_each(|it| assert_eq!(it.read::<u32>("u0"), Vec::from_iter((0..64).rev())));
}

#[test]
fn the_usual_limit_is_32768() {
    let text = &compute(1, "for (i = 0; i < at(0, 32769, 32768); ++i) COUNT;  // long");
    let planted = Planted {
        passes: "check-loops",
        builds: &builds("cs")[1..2],
        text,
        job: &job(1),
        others: &[],
    };
    let results = planted.assert_finds(&[("long", "loop", 1, "more than 32768 iterations")]);
    assert_eq!(results[0].read::<u32>("u0"), [32768]);
}
