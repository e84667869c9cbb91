//! A wave operation sees the same lanes after `-O`.
//!
//! A group has four threads, which fit any wave. Its number says in which of them `taken` is set,
//! so 16 groups diverge in every possible way.

use super::builds;
use super::case::assert_leaves;
use crate::job::{Job, assert_same};

const LANES: u32 = 4;

#[derive(Clone, Copy)]
struct Lane {
    index: u32,
    taken: bool,
    /// A bit of the lane's own, so that a sum tells which lanes took part.
    bit: u32,
}

fn wave(group: u32) -> impl Iterator<Item = Lane> {
    (0..LANES).map(move |index| Lane { index, taken: group >> index & 1 == 1, bit: 1 << index })
}

/// `WaveActiveSum(bit)`, given which lanes are active.
type Sum<'a> = &'a dyn Fn(&dyn Fn(Lane) -> bool) -> u32;

/// Requires that the statements `body` leave `model`'s value in `result`.
#[track_caller]
fn assert_computes(body: &str, model: impl Fn(Lane, Sum) -> u32) {
    let text = format!(
        "RWStructuredBuffer<uint> results : register(u0);
         RWStructuredBuffer<uint> marks : register(u1);
         [numthreads({LANES}, 1, 1)]
         void main(uint index : SV_GroupIndex, uint group : SV_GroupID, uint id : SV_DispatchThreadID) {{
           bool taken = group >> index & 1;
           uint bit = 1u << index, result = 0;
           {body}
           results[id] = result;
         }}"
    );
    let mut expected = Vec::new();
    for group in 0..1 << LANES {
        let sum = |is_active: &dyn Fn(Lane) -> bool| {
            wave(group).filter(|&lane| is_active(lane)).map(|lane| lane.bit).sum()
        };
        expected.extend(wave(group).map(|lane| model(lane, &sum)));
    }
    let bytes = 4 * expected.len();
    let job = Job::new().with("dispatch", 1 << LANES).zeroed("u0", bytes).zeroed("u1", bytes);
    for shader in builds("-T cs_6_0", &text) {
        assert_same(&job.run(&[&shader]).read("u0"), &expected, body);
    }
}

#[test]
fn equal_operations_in_two_arms_are_not_merged() {
    assert_computes(
        "if (taken) result = WaveActiveSum(bit); else result = WaveActiveSum(bit);",
        |lane, sum| sum(&|other| other.taken == lane.taken),
    );
}

#[test]
fn an_operation_in_a_branch_is_not_replaced_by_an_earlier_one() {
    assert_computes(
        "result = 100 * WaveActiveSum(bit); if (taken) result += WaveActiveSum(bit);",
        |lane, sum| 1500 + if lane.taken { sum(&|other| other.taken) } else { 0 },
    );
}

#[test]
fn an_operation_does_not_sink_to_its_only_use() {
    assert_computes(
        "uint all = WaveActiveSum(bit); [branch] if (taken) { marks[id] = 1; result = all + 1; }",
        |lane, _| if lane.taken { 16 } else { 0 },
    );
}

#[test]
fn two_branches_on_one_condition_still_meet_in_between() {
    assert_computes(
        "uint side = 0;
         [branch] if (taken) { marks[id] = 1; side = 1; }
         result = WaveActiveSum(bit);
         [branch] if (side == 1) { marks[id] += 2; result += 100; }",
        |lane, _| if lane.taken { 115 } else { 15 },
    );
}

#[test]
fn nested_conditions_are_not_joined_across_an_operation() {
    assert_computes(
        "if (taken) { uint before = WavePrefixSum(bit); if (index >= 2) result = 100 + before; }",
        |lane, sum| match lane.taken && lane.index >= 2 {
            true => 100 + sum(&|other| other.taken && other.index < lane.index),
            false => 0,
        },
    );
}

#[test]
fn an_operation_stays_in_a_loop_that_lanes_leave() {
    assert_computes(
        "for (uint round = 0; round < 4; ++round) {
           result = 16 * result + WaveActiveSum(bit);
           if (taken && round == index) break;
         }",
        |lane, sum| {
            let runs = |lane: Lane, round| !lane.taken || round <= lane.index;
            let rounds = (0..4).filter(|&round| runs(lane, round));
            rounds.fold(0, |result, round| 16 * result + sum(&|other| runs(other, round)))
        },
    );
}

#[test]
fn lanes_meet_again_after_an_unrolled_loop() {
    assert_computes(
        "for (uint round = 0; round < 3; ++round) {
           if (taken && round == index) break;
           result += 100;
         }
         result += WaveActiveSum(bit);",
        |lane, _| 15 + 100 * if lane.taken { lane.index } else { 3 },
    );
}

/// The usual way to make a divergent index uniform.
#[test]
fn a_waterfall_loop_serves_one_value_at_a_time() {
    assert_computes(
        "uint key = taken ? index / 2 : 2;
         for (;;) {
           uint current = WaveReadLaneFirst(key);
           if (current == key) { result = 100 * current + WaveActiveSum(bit); break; }
         }",
        |lane, sum| {
            let key = |lane: Lane| if lane.taken { lane.index / 2 } else { 2 };
            100 * key(lane) + sum(&|other| key(other) == key(lane))
        },
    );
}

#[test]
fn operations_without_operands_are_not_constants() {
    assert_computes(
        "result = WaveIsFirstLane() + 2 * WaveActiveCountBits(true);
         if (taken) result += 100 * WaveIsFirstLane() + 1000 * WaveActiveBallot(true).x;",
        |lane, sum| {
            let active = sum(&|other| other.taken);
            let inside = 100 * u32::from(active.trailing_zeros() == lane.index) + 1000 * active;
            u32::from(lane.index == 0) + 8 + if lane.taken { inside } else { 0 }
        },
    );
}

/// Eight lanes have three keys, and count those that share theirs.
#[test]
fn an_operation_stays_in_a_loop_whose_break_becomes_certain() {
    let exits = [
        "if (stopEarly) break;",
        "if (t > 99) break; if (stopEarly) { o[t] = r; return; }",
        "switch (stopEarly) { case 1: done = true; break; case 2: key += 1; break; } if (done) break;",
    ];
    for exit in exits {
        let text = format!(
            "cbuffer C : register(b0) {{ uint stopEarly; }};
             [numthreads(8, 1, 1)] void main(uint t : SV_GroupIndex) {{
               uint key = t % 3, r = 0;
               bool done = false;
               for (;;) if (WaveReadLaneFirst(key) == key) {{
                 r += WaveActiveCountBits(true);
                 {exit}
                 key += 7;
                 if (key > 20) break;
               }}
               o[t] = r;
             }}"
        );
        let after = [3, 3, 2, 3, 3, 2, 3, 3];
        assert_leaves("-T cs_6_0", &text, "specialize<stopEarly=1>,optimize", &[0; 8], &after);
    }
}
