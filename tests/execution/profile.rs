//! `profile` counts the lanes and the waves that a model on the CPU counts.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::job::Job;
use crate::logged::{LOG, LOG_BYTES, Logged};
use crate::observed::{Observed, Program};
use crate::scene::{self, POSITION};
use crate::shader::Shader;
use crate::support::{Run, assert_mentions};

const THREADS: u32 = 64;

const PATHS: &str = "
    RWStructuredBuffer<uint> sums : register(u0);
    RWStructuredBuffer<uint> width : register(u1);
    cbuffer Settings : register(b0) { uint rounds; };
    #define ADD(n) InterlockedAdd(sums[t], n)
    [noinline] uint step(uint t) {
      [branch] if (t % 4 == 1)
        ADD(11);  // called, odd
      return t * 3;  // called
    }
    [numthreads(32, 1, 1)]
    void main(uint t : SV_DispatchThreadID) {
      width[0] = WaveGetLaneCount();  // start
      [branch] if (t % 7 == 6) {  // leaves
        ADD(1);  // early
        return;
      }
      [loop] for (uint i = 0; i < t % 5; ++i)
        [branch] if ((t + i) % 3 == 0)  // thirds
          ADD(2 + i);  // third
      [loop] for (uint round = 0; round < rounds; ++round) {
        [loop] for (uint j = 0; j < rounds; ++j)
          ADD(j + 100);  // uniform
        switch ((t + round) % 6) {  // switch
        case 0:
        case 4:
          ADD(3);  // cases
          break;
        case 1:
          ADD(4);  // case
          continue;
        }
        [branch] if (t / 8 + round == 7)
          break;
        ADD(step(t));  // late
      }
      [branch] if (t > 1000)
        ADD(6);  // never
      ADD(7);  // end
    }";

/// Each time that a thread runs a line of [`PATHS`]: the line, and the round of its loops.
fn path(t: u32) -> Vec<(&'static str, u32)> {
    let mut path = vec![("start", 0), ("leaves", 0)];
    if t % 7 == 6 {
        return [path, vec![("early", 0)]].concat();
    }
    for i in 0..t % 5 {
        path.push(("thirds", i));
        path.push((if (t + i).is_multiple_of(3) { "third" } else { "no third" }, i));
    }
    for round in 0..3 {
        path.extend((0..3).map(|j| ("uniform", 3 * round + j)));
        path.push(("switch", round));
        path.push((
            ["cases", "case", "default", "default", "cases", "default"][(t + round) as usize % 6],
            round,
        ));
        if (t + round) % 6 == 1 {
            continue;
        }
        if t / 8 + round == 7 {
            break;
        }
        path.extend([("late", round), ("called", round)]);
        path.extend((t % 4 == 1).then_some(("called, odd", round)));
    }
    [path, vec![("end", 0)]].concat()
}

/// The lanes and the waves of each line.
fn model(width: u32) -> BTreeMap<&'static str, [u64; 2]> {
    let mut lines = BTreeMap::<_, (u64, BTreeSet<_>)>::new();
    for t in 0..THREADS {
        for (line, round) in path(t) {
            let (lanes, waves) = lines.entry(line).or_default();
            *lanes += 1;
            waves.insert((t / width, round));
        }
    }
    let runs = lines.into_iter().map(|(line, (lanes, waves))| (line, [lanes, waves.len() as u64]));
    runs.chain([("never", [0, 0])]).collect()
}

fn runs(entry: &serde_json::Value) -> [u64; 2] {
    ["count", "waves"].map(|key| entry[key].as_u64().unwrap())
}

fn job() -> Job {
    let job = Job::new().zeroed("u0", 4 * THREADS as usize).zeroed("u1", 4);
    job.buffer("b0", &[3u32, 0, 0, 0]).with("dispatch", THREADS / 32)
}

/// The ways of the one branch on a line, in no order.
fn ways(observed: &Observed, comment: &str) -> BTreeSet<[u64; 2]> {
    let [branch] = observed.at("branches", comment)[..] else {
        panic!("{}: {comment}", observed.build)
    };
    branch["taken"].as_array().unwrap().iter().map(runs).collect()
}

#[test]
fn lines_and_branches_have_their_lanes_and_waves_whatever_else_runs() {
    let program =
        Program { text: PATHS, builds: &["-T cs_6_0 -Od", "-T cs_6_6"], job: &job(), others: &[] };
    let pipelines = [
        "profile<SIZE>",
        "sanitize<SIZE>,trace,track-access,profile",
        "profile<SIZE>,sanitize,optimize",
    ];
    for observed in program.observe(&pipelines) {
        let (model, build) = (model(observed.results.read("u1")[0]), &observed.build);
        for (&comment, expected) in
            model.iter().filter(|it| !["default", "no third"].contains(it.0))
        {
            let found = Vec::from_iter(observed.at("lines", comment).into_iter().map(runs));
            assert_eq!(found, [*expected], "{build}: {comment}");
        }
        assert_eq!(
            ways(&observed, "thirds"),
            [model["third"], model["no third"]].into(),
            "{build}"
        );
        assert_eq!(ways(&observed, "leaves"), [model["early"], model["end"]].into(), "{build}");
        let cases = ["cases", "case", "default"].map(|way| model[way]);
        assert_eq!(ways(&observed, "switch"), cases.into(), "{build}");

        let fill = |line| model[line][0] as f64 / model[line][1] as f64;
        let idle = (100.0 - 100.0 * fill("third") / fill("start")).round();
        assert_eq!(observed.at("lines", "third")[0]["divergence"], idle as u64, "{build}");
        let [_, hottest, divergent] = observed.terminal.split(" lines").collect::<Vec<_>>()[..]
        else {
            panic!("{}", observed.terminal)
        };
        assert_mentions(hottest, &["ADD(j + 100);"]);
        assert_mentions(divergent, &["ADD(2 + i);"]);
        assert_eq!(observed.json["warnings"], json!([]), "{build}");
    }
}

#[test]
fn without_debug_info_blocks_are_counted() {
    let logged = Logged::new(&[Shader::from_hlsl("-T cs_6_0", PATHS)], "profile");
    let results = job().zeroed(LOG, LOG_BYTES).run_once(&[&logged.shaders[0]]);
    let (decoded, model) = (logged.decode(&results), model(results.read("u1")[0]));
    assert_eq!(decoded["lines"], json!([]));
    let blocks = BTreeSet::from_iter(decoded["blocks"].as_array().unwrap().iter().map(runs));
    for line in ["start", "early", "third", "uniform", "case", "late", "called, odd", "never"] {
        assert!(blocks.contains(&model[line]), "{line} is not among {blocks:?}");
    }
    let terminal = logged.decoder(results.bytes(LOG)).succeeds().stdout;
    assert_mentions(&terminal, &["the block at instruction", "compile with -Zi"]);
}

#[test]
fn helper_lanes_and_discarded_pixels_stop_counting() {
    let text = "
        #if __SHADER_TARGET_MINOR >= 7
        [WaveOpsIncludeHelperLanes]
        #endif
        float4 main(float4 position : SV_Position) : SV_Target {
          uint2 at = position.xy;  // start
          float sum = ddx_fine(position.x);
          [loop] for (uint i = 0; i < at.x % 3; ++i)
            sum = sqrt(sum + i);  // before
          clip(at.x % 4 - 0.5);
          sum = sin(sum);  // clipped
          [loop] for (uint j = 0; j < 4; ++j) {
            if (at.y % 5 == j)
              discard;
            sum = cos(sum);  // within
          }
          return exp(sum);  // end
        }";
    let total = |count: &dyn Fn(usize, usize) -> usize| {
        scene::per_pixel(|x, y| scene::overdraw(x, y) as usize * count(x, y)).iter().sum::<usize>()
    };
    let is_kept = |x: usize| usize::from(!x.is_multiple_of(4));
    let expected = [
        ("start", total(&|_, _| 1)),
        ("before", total(&|x, _| x % 3)),
        ("clipped", total(&|x, _| is_kept(x))),
        ("within", total(&|x, y| is_kept(x) * (y % 5))),
        ("end", total(&|x, y| is_kept(x) * usize::from(y % 5 == 4))),
    ];
    let (job, vertex) = (&scene::draw(scene::target("")), scene::vertex_shader(&[POSITION]));
    let program =
        Program { text, builds: &["-T ps_6_0 -Od", "-T ps_6_7"], job, others: &[&vertex] };
    for observed in program.observe(&["profile<SIZE>"]) {
        for (comment, count) in expected {
            assert_eq!(
                observed.at("lines", comment)[0]["count"],
                count,
                "{}: {comment}",
                observed.build
            );
        }
    }
}
