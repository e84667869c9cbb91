//! `track-access` lists exactly the descriptors that were used.

use std::collections::BTreeSet;

use crate::job::Job;
use crate::observed::{Observed, Program};
use crate::scene::{self, POSITION};
use crate::support::assert_mentions;

/// Each access, as `name[index] rw`.
pub fn accesses(observed: &Observed) -> BTreeSet<String> {
    let describe = |it: &serde_json::Value| {
        let flag = |key: &str| if it[key] == true { &key[..1] } else { "" }.to_owned();
        format!(
            "{}[{}] {}{}",
            it["resource"].as_str().unwrap(),
            it["index"],
            flag("read"),
            flag("written")
        )
    };
    observed.list("accesses").iter().map(describe).collect()
}

pub fn untouched(observed: &Observed) -> Vec<&str> {
    observed.list("untouched").iter().map(|it| it["resource"].as_str().unwrap()).collect()
}

fn with_buffers(job: Job, registers: impl Iterator<Item = String>) -> Job {
    registers.fold(job, |job, register| job.buffer(&register, &[1u32; 8]))
}

#[test]
fn elements_are_told_apart_through_branches_loops_and_early_returns() {
    let text = "
        #define ANY(index) NonUniformResourceIndex(index)
        cbuffer Settings : register(b0) { uint never; };
        ByteAddressBuffer spare : register(t0);
        ByteAddressBuffer few[4] : register(t1);
        ByteAddressBuffer many[] : register(t0, space1);
        RWByteAddressBuffer outputs[3] : register(u2);
        RWByteAddressBuffer total : register(u0);
        [numthreads(8, 1, 1)]
        void main(uint t : SV_DispatchThreadID) {
          if (t == 7)
            return;
          uint sum = few[3].Load(0);
          [branch] if (never)
            sum += spare.Load(0) + many[1].Load(0);
          [branch] if (t & 1)
            sum += many[ANY(t)].Load(0) + few[ANY(t / 4)].Load(0);
          [branch] if (t == 2)
            sum += many[ANY(4 * t)].Load(0);
          [loop] for (uint i = 0; i < t; ++i)
            [branch] if (i >= 4)
              sum += many[ANY(i + t)].Load(0);
          outputs[ANY(t & 2)].Store(4 * t, sum);
          total.InterlockedAdd(0, outputs[0].Load(28));
        }";
    let registers = (0..5).map(|it| format!("t{it}")).chain((0..12).map(|it| format!("t{it}:1")));
    let job = with_buffers(Job::new(), registers.chain([0, 2, 3, 4].map(|it| format!("u{it}"))));
    let job = &job.zeroed("b0", 16).buffer("b0:65001", &[77u32, 0, 0, 0]);
    let in_loop = (0..7).flat_map(|t| (4..t).map(move |i| i + t));
    let many = [1, 3, 5, 8].into_iter().chain(in_loop).map(|index| format!("many[{index}] r"));
    let others = [
        "Settings[0] r",
        "few[0] r",
        "few[1] r",
        "few[3] r",
        "outputs[0] rw",
        "outputs[2] w",
        "total[0] rw",
    ];
    let expected = BTreeSet::from_iter(many.chain(others.map(String::from)));

    let program = Program { text, builds: &["-T cs_6_0", "-T cs_6_6 -Od"], job, others: &[] };
    for observed in
        program.observe(&["track-access<SIZE;tag>", "sanitize<SIZE;tag>,profile,track-access"])
    {
        assert_eq!(accesses(&observed), expected, "{}", observed.build);
        assert_eq!(untouched(&observed), ["spare"], "{}", observed.build);
        assert!(observed.list("accesses").iter().all(|access| access["tag"] == 77));
        let lines = ["many (t0, space1) [1, 3, 5, 8-11]", "with tag 77: spare (t0, space0)"];
        assert_mentions(&observed.terminal, &lines);
    }
}

#[test]
fn what_only_discarded_pixels_and_helpers_read_is_untouched() {
    let text = "
        ByteAddressBuffer before : register(t0);
        ByteAddressBuffer after : register(t1);
        ByteAddressBuffer columns[8] : register(t2);
        float4 main(float4 position : SV_Position) : SV_Target {
          uint x = position.x;
          float sum = before.Load(0);
          clip(x % 2 - 0.5);
          sum += ddx(columns[NonUniformResourceIndex(x % 8)].Load(0) * sum);
          clip(-sum);
          return after.Load(0);
        }";
    let job = &with_buffers(scene::draw(scene::target("")), (0..10).map(|it| format!("t{it}")));
    let vertex = scene::vertex_shader(&[POSITION]);
    let program = Program { text, builds: &["-T ps_6_0"], job, others: &[&vertex] };
    let observed = program.observe(&["track-access<SIZE>"]).remove(0);
    let expected = ["before[0] r", "columns[1] r", "columns[3] r", "columns[5] r", "columns[7] r"];
    assert_eq!(accesses(&observed), expected.map(String::from).into());
    assert_eq!(untouched(&observed), ["after"]);
}

#[test]
fn heap_slots_are_told_apart() {
    let text = "
        [numthreads(4, 1, 1)]
        void main(uint t : SV_DispatchThreadID) {
          ByteAddressBuffer source = ResourceDescriptorHeap[NonUniformResourceIndex(t / 2 * 25)];
          RWByteAddressBuffer target = ResourceDescriptorHeap[3];
          RWByteAddressBuffer spare = ResourceDescriptorHeap[4];
          target.Store(4 * t, source.Load(0));
          [branch] if (source.Load(4) == 0)
            spare.Store(0, 1);
        }";
    let job = &with_buffers(Job::new(), [0, 3, 4, 25].into_iter().map(|it| format!("heap{it}")));
    let program = Program { text, builds: &["-T cs_6_6"], job, others: &[] };
    let observed = program.observe(&["track-access<SIZE>"]).remove(0);
    let expected = ["[0] r", "[3] w", "[25] r"].map(|it| format!("ResourceDescriptorHeap{it}"));
    assert_eq!(accesses(&observed), expected.into());
}
