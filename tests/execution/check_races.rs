//! `check-races`: each kind of race is found with both its lines, wherever the shadow is.
//!
//! lavapipe runs a group's waves in order from barrier to barrier, so the later thread reports.

use crate::job::Job;
use crate::logged::{Expected, LOG, Logged, Planted, builds};
use crate::shader::Shader;

const PASS: &str = "check-races";

/// `SYNC` is a barrier that only the mended twin has.
fn compute(declarations: &str, body: &str) -> String {
    format!(
        "RWStructuredBuffer<uint> sums : register(u0); {declarations}
         #define BARRIER GroupMemoryBarrierWithGroupSync()
         #define SYNC if (PICK(false, true)) BARRIER
         [numthreads(8, 8, 1)]
         void main(uint t : SV_GroupIndex, uint group : SV_GroupID) {{
           uint sum = 0;
           {body}
           sums[64 * group + t] = sum;
         }}"
    )
}

fn job() -> Job {
    Job::new().with("dispatch", 2).zeroed("u0", 512)
}

/// In each pair one thread finds the other's access.
const PAIRS: &str = "
    tile[t] = t;
    BARRIER;
    if (t == 1) tile[t] = 7;  // written
    SYNC;
    if (t == 40) sum += tile[t - 39];  // then read
    BARRIER;
    if (t == 2) sum += tile[t];  // read
    SYNC;
    if (t == 41) tile[t - 39] = 8;  // then written
    BARRIER;
    if (t == 3) tile[t] = 9;  // written first
    SYNC;
    if (t == 42) tile[t - 39] = 10;  // written again
    BARRIER;
    InterlockedAdd(tile[4], t);  // added
    SYNC;
    if (t == 63) sum += tile[t - 59];  // read by the last who added
    BARRIER;
    if (t == 5) sum += tile[t];  // read by another
    if (t == 43) sum += tile[t ^ 46];
    SYNC;
    if (t == 43) tile[t - 38] = 11;  // written by the last who read
    BARRIER;
    if (t == 6) tile[t] = 12;  // written before a fence
    GroupMemoryBarrier();
    SYNC;
    if (t == 44) InterlockedMax(tile[t - 38], 1);  // then updated
    BARRIER;
    sum += tile[t] + tile[t >= 61 ? PICK(64, 0) : 0];  // never written
    BARRIER;
    if (t == 60) sum += tile[t + PICK(4, 0)];  // still not written";

fn assert_finds_pairs(passes: &str, length: u32, builds: &[String]) {
    let text = &compute(&format!("groupshared uint tile[{length}];"), PAIRS);
    let at = |thread, comment| {
        let line = 3 + text.lines().position(|line| line.ends_with(comment)).unwrap();
        (format!("races with thread {thread} of the group at "), format!(".hlsl:{line}:"))
    };
    let races = [
        ("then read", "read at index 1 of the group-shared `tile`", at(1, "// written")),
        ("then written", "write at index 2", at(2, "// read")),
        ("written again", "write at index 3", at(3, "// written first")),
        ("read by the last who added", "read at index 4", at(62, "// added")),
        ("written by the last who read", "write at index 5", at(5, "// read by another")),
        ("then updated", "atomic operation at index 6", at(6, "// written before a fence")),
    ];
    let pieces =
        races.each_ref().map(|(_, access, (thread, line))| format!("{access}…{thread}…{line}"));
    let mut expected: Vec<Expected<'_>> =
        races.iter().zip(&pieces).map(|(race, pieces)| (race.0, "race", 2, &**pieces)).collect();
    expected.push(("never written", "uninitialized", 6, "index 64…which no thread has written"));
    expected.push(("still not written", "uninitialized", 2, "index 64"));
    Planted { passes, builds, text, job: &job(), others: &[] }.assert_finds(&expected);
}

#[test]
fn each_pair_of_accesses_is_found_with_both_lines() {
    assert_finds_pairs(PASS, 65, &builds("cs")[1..3]);
}

#[test]
fn a_shadow_that_does_not_fit_goes_in_the_log() {
    assert_finds_pairs("sanitize<size=4194304>", 8192, &builds("cs")[3..]);
}

#[test]
fn a_read_that_the_compiler_moved_out_of_its_branch_is_no_race() {
    let text = &compute(
        "groupshared uint total, flag, unset[4];",
        "if (t == 0) { total = sums[64 * group] + 5; flag = 1; }
         sums[64 * group + t] = t;
         if (t == 0) sum = total;
         if (t == 0 && flag != 0) sums[64 * group] = 2;
         for (uint i = 0; i < t; ++i) { if (t == 99) sum += unset[2]; sum = 3 * sum + 1; }
         sum += t == PICK(50, 0) ? 2 * total : 1;  // chosen",
    );
    Planted { passes: PASS, builds: &builds("cs")[..2], text, job: &job(), others: &[] }
        .assert_finds(&[("chosen", "race", 2, "read of the group-shared `total` races")]);
}

#[test]
fn members_and_components_are_apart() {
    let text = &compute(
        "struct Cell { half2 pair; double wide; uint rest[2]; };
         groupshared Cell cells[32]; groupshared float4 rows[8];",
        "cells[t / 2].pair[t % 2] = t;
         cells[t / 2].rest[t % 2] = t;
         if (t % 2) cells[t / 2].wide = t;
         if (t < 8) rows[t] = t;
         BARRIER;
         Cell cell = cells[31 - t / 2];
         sum = cell.pair.x + cell.pair.y + cell.wide + cell.rest[0] + cell.rest[1];
         if (t == 0) sum += dot(rows[group], 1);
         SYNC;
         if (t == 55) cells[t - 24].pair.y = 1;  // half
         SYNC;
         if (t == 50) rows[group][t - 47] = 1;  // component",
    );
    let builds = &["-T cs_6_9 -enable-16bit-types".into()];
    Planted { passes: PASS, builds, text, job: &job(), others: &[] }.assert_finds(&[
        ("half", "race", 2, "scalar 63 of the group-shared `cells`…thread 1 of"),
        ("component", "race", 2, "`rows`…thread 0"),
    ]);
}

#[test]
fn the_count_of_barriers_starts_again() {
    let text = &compute(
        "groupshared uint ring[64], seldom[300];",
        "for (uint i = t; i < 300; i += 64) seldom[i] = i;
         for (uint round = 0; round < 300 + sums[64 * group + t]; ++round) {
           ring[t] = sum + t;
           BARRIER;
           sum = ring[(t + 1) % 64] + (t == round % 61 ? seldom[round % 127]++ : 0);
           if (round == 290 && t == 63) ring[PICK(1, 0)] = 1;  // late
           BARRIER;
         }",
    );
    Planted { passes: PASS, builds: &builds("cs")[1..2], text, job: &job(), others: &[] }
        .assert_finds(&[("late", "race", 2, "index 1 of the group-shared `ring`")]);
}

#[test]
fn a_group_frees_its_slot_and_one_that_finds_none_is_counted() {
    let text = "
        RWStructuredBuffer<uint> sums : register(u0);
        groupshared float tile[4000];
        [numthreads(64, 1, 1)] void main(uint t : SV_GroupIndex, uint id : SV_DispatchThreadID) {
          tile[t] = id;
          GroupMemoryBarrierWithGroupSync();
          if (t % 2) return;
          sums[id] = tile[63 - t];
        }";
    let original = Shader::from_hlsl("-T cs_6_0", text);
    let logged = Logged::new(std::slice::from_ref(&original), "check-races<size=262144>");
    let job = Job::new().zeroed("u0", 256);
    let (mut log, scratch) = (vec![0u32; 16 * 4096], 6 * 4096);
    let run = |log: &[u32]| job.clone().buffer(LOG, log).run_once(&[&logged.shaders[0]]);
    let free = run(&log);
    assert_eq!(free.read::<u32>(LOG)[scratch..][..2], [1, 0], "one ticket, and no user left");
    assert_eq!(logged.decode(&free)["lost"], 0);

    log[scratch + 1] = 1;
    let taken = run(&log);
    assert_eq!(taken.bytes("u0"), job.run_once(&[&original]).bytes("u0"));
    let decoded = logged.decode(&taken);
    assert_eq!(decoded["lost"], 1);
    assert!(decoded["warnings"][0].as_str().unwrap().contains("1 thread groups were not checked"));
}

#[test]
fn a_wild_index_spares_the_shadow_and_a_small_log_still_serves() {
    let text = &compute(
        "groupshared uint tile[4000];",
        "tile[t] = t;
         if (t == 9 && PICK(true, false)) sums[0] = tile[t + 4000 + sums[1]];
         SYNC;
         if (t == 40) sum = tile[t - 39];  // early",
    );
    Planted { passes: PASS, builds: &builds("cs")[1..2], text, job: &job(), others: &[] }
        .assert_finds(&[("early", "race", 2, "read at index 1 of")]);
}
