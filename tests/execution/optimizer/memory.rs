//! Loads stay behind the barriers and stores that they follow, and `precise` keeps its rounding.

use super::builds;
use crate::job::{Job, assert_same};

/// Requires that a compute shader turns the words `before` in `u0` into `after`.
#[track_caller]
fn assert_turns(text: &str, before: &[u32], after: &[u32]) {
    for shader in builds("-T cs_6_0", text) {
        assert_same(&Job::new().buffer("u0", before).run(&[&shader]).read("u0"), after, text);
    }
}

#[test]
fn a_load_after_a_barrier_sees_another_threads_store() {
    let text = "
        RWStructuredBuffer<uint> words : register(u0);
        groupshared uint slots[64];
        [numthreads(64, 1, 1)]
        void main(uint t : SV_GroupIndex) {
          slots[t] = words[t];
          GroupMemoryBarrierWithGroupSync();
          slots[63 - t] += 1000 * t;
          GroupMemoryBarrierWithGroupSync();
          words[t] = slots[t];
        }";
    let after = Vec::from_iter((0..64).map(|t| t + 1000 * (63 - t)));
    assert_turns(text, &Vec::from_iter(0..64), &after);
}

#[test]
fn a_reduction_keeps_its_barriers_when_unrolled() {
    let text = "
        RWStructuredBuffer<uint> words : register(u0);
        groupshared uint sums[64];
        [numthreads(64, 1, 1)]
        void main(uint t : SV_GroupIndex) {
          sums[t] = words[t];
          for (uint stride = 32; stride > 0; stride /= 2) {
            GroupMemoryBarrierWithGroupSync();
            if (t < stride) sums[t] += sums[t + stride];
          }
          GroupMemoryBarrierWithGroupSync();
          words[t] = sums[0];
        }";
    assert_turns(text, &Vec::from_iter(0..64), &[(0..64).sum(); 64]);
}

#[test]
fn a_buffer_is_read_again_after_a_store_or_an_atomic() {
    let text = "
        RWByteAddressBuffer words : register(u0);
        [numthreads(1, 1, 1)]
        void main() {
          uint first = words.Load(0), address = words.Load(4);
          words.Store(address, first + 1);
          uint second = words.Load(0), unused;
          words.InterlockedAdd(address, 10, unused);
          words.Store3(4, uint3(first, second, words.Load(0)));
        }";
    assert_turns(text, &[5, 0, 0, 0], &[16, 5, 6, 16]);
}

#[test]
fn precise_arithmetic_rounds_as_written() {
    let text = "
        RWStructuredBuffer<float> numbers : register(u0);
        [numthreads(1, 1, 1)]
        void main() {
          float large = numbers[0], small = numbers[1];
          precise float absorbed = (large + small) - large;
          precise float shifted = (small + 1e8) - 1e8;
          numbers[0] = absorbed;
          numbers[1] = shifted;
        }";
    assert_turns(text, &[1e8f32, 1.0].map(f32::to_bits), &[0, 0]);
}
