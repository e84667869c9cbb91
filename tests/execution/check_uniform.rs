//! `check-uniform`: an index that differs is found where it is used, and one that agrees is not.

use crate::job::Job;
use crate::logged::{Planted, builds};

const PASS: &str = "check-uniform";

#[test]
fn only_lanes_that_use_a_descriptor_together_must_agree() {
    let text = "
        StructuredBuffer<uint> tables[2] : register(t4);
        RWByteAddressBuffer targets[] : register(u1);
        RWStructuredBuffer<uint> sums : register(u0);
        [numthreads(4, 1, 1)]
        void main(uint t : SV_GroupIndex, uint group : SV_GroupID, uint id : SV_DispatchThreadID) {
          uint sum = tables[group][0] + tables[id / 4][0] + tables[WaveReadLaneFirst(t & 1)][0];
          StructuredBuffer<uint> early = tables[t & 1];
          [branch] if (t % 2 == 1) sum += early[0];
          for (;;) {
            uint first = WaveReadLaneFirst(t & 1);
            if (first == (t & 1)) { sum += tables[first][0]; break; }
          }
          sum += tables[PICK(id == 1, NonUniformResourceIndex(uint(id == 1)))][0];  // load
          targets[PICK(id == 6, NonUniformResourceIndex(uint(id == 6)))].InterlockedAdd(0, 1);  // atomic
          sums[id] = sum;
        }";
    let job = Job::new().with("dispatch", 2).buffer("t4", &[1u32]).buffer("t5", &[10u32]);
    let job = &job.zeroed("u0", 32).zeroed("u1", 4).zeroed("u2", 4);
    let planted = Planted { passes: PASS, builds: &builds("cs"), text, job, others: &[] };
    let results = planted.assert_finds(&[
        ("load", "non-uniform", 1, "1 of `tables` (t4, space0) is used while another lane uses 0"),
        ("atomic", "non-uniform", 1, "without NonUniformResourceIndex at [6,0,0]"),
    ]);
    for results in results {
        assert_eq!(results.read::<u32>("u0"), [5, 33, 5, 24, 23, 42, 23, 42]);
        assert_eq!([results.read::<u32>("u1"), results.read("u2")], [[7], [1]]);
    }
}

#[test]
fn a_heap_is_an_array_too() {
    let text = "
        RWStructuredBuffer<uint> sums : register(u0);
        [numthreads(4, 1, 1)]
        void main(uint t : SV_GroupIndex) {
          ByteAddressBuffer found = ResourceDescriptorHeap[PICK(t / 3, NonUniformResourceIndex(t / 3))];
          sums[t] = found.Load(0);  // heap
        }";
    let job = &Job::new().buffer("heap0", &[3u32]).buffer("heap1", &[4u32]).zeroed("u0", 16);
    Planted { passes: PASS, builds: &builds("cs")[3..], text, job, others: &[] }.assert_finds(&[(
        "heap",
        "non-uniform",
        1,
        "descriptor 1 of the heap",
    )]);
}
