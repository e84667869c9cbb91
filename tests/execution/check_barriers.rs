//! `check-barriers`: a barrier that some threads miss is found, and one that only seems so is not.

use crate::job::Job;
use crate::logged::{Expected, Planted, builds, extreme_builds};

/// Each group has a fault of its own. `sizes` hides from the compiler that 64 is all threads.
const TEXT: &str = "
    StructuredBuffer<uint> sizes : register(t0);
    RWStructuredBuffer<uint> results : register(u0);
    groupshared float words[WORDS];
    [numthreads(16, 4, 1)]
    void main(uint t : SV_GroupIndex, uint group : SV_GroupID) {
      uint all = sizes[0];
      words[t] = t;
      for (uint round = 0; round < all / 16; ++round) GroupMemoryBarrierWithGroupSync();
      results[64 * group + t] = words[63 - t];
      if (t < (group == 0 ? PICK(20, all) : all))
        DeviceMemoryBarrierWithGroupSync();  // branch
      for (uint i = 0; i < (group == 1 && t < PICK(8, all) ? 4 : 3); ++i)
        GroupMemoryBarrierWithGroupSync();  // loop
      if (group == 2 && t >= PICK(48, all)) return;
      AllMemoryBarrierWithGroupSync();  // return
      for (uint j = 0; j < all / 16; ++j) GroupMemoryBarrierWithGroupSync();
    }";

const FAULTS: [Expected<'_>; 3] = [
    ("branch", "barrier", 20, "only 20 of the group's 64 threads reach this barrier"),
    ("loop", "barrier", 8, "only 8 of"),
    ("return", "barrier", 48, "only 48 of"),
];

fn assert_finds(passes: &str, words: u32, builds: &[String]) {
    let job = &Job::new().with("dispatch", 4).buffer("t0", &[64u32]).zeroed("u0", 1024);
    let text = &TEXT.replace("WORDS", &words.to_string());
    Planted { passes, builds, text, job, others: &[] }.assert_finds(&FAULTS);
}

#[test]
fn a_branch_a_loop_or_a_return_may_part_a_group() {
    assert_finds("check-barriers", 64, &extreme_builds("cs"));
}

#[test]
fn the_totals_go_in_the_log_if_group_shared_memory_is_full() {
    assert_finds("check-barriers<size=4194304>", 8192, &builds("cs")[1..2]);
}
