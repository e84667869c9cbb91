//! `printf` and `assert` give the text that C would.

use std::collections::BTreeSet;

use serde_json::json;

use crate::job::Job;
use crate::observed::Program;
use crate::scene::{self, POSITION};
use crate::support::assert_mentions;

#[test]
fn every_type_prints_as_in_c_and_each_thread_keeps_its_order() {
    let text = r#"
        #include "dxil_opt.hlsli"
        RWStructuredBuffer<uint> results : register(u0);
        uint noisy(uint n) { printf("inner %u", n); return n + 1; }
        template <typename T> void twice(T n) { printf("%v2d", vector<T, 2>(n, 2 * n)); }
        [numthreads(8, 1, 1)]
        void main(uint t : SV_DispatchThreadID) {
          if (t == 0)
            return;
          float x = t * 0.375;
          printf("%d %u %#x %5.2f|%-+8.1e|%g %c 100%% é\n", -int(t), t, t << 28, x, x, x * 1e6, 64 + t);  // first
          printf("%lld %llu %llx %.12f", -(int64_t(t) << 40), uint64_t(t) << 60, 0xfffffffffull * t, 1e-9l * t);
          printf("%hd %hu %hx %.3f %d", int16_t(-300 * t), uint16_t(20000 * t), int16_t(-t), half(x), t > 2);
          printf("(%v3f) (%.1v2f) (%v4u) (%v2lld) (%v2d)", x * float3(1, 2, 4), half2(x, 1), t + uint4(0, 1, 2, 3),
                 int64_t2(-1, t), bool2(t & 1, t & 4));
          printf("%d%d%d%d%d%d%d%d%d%d%d%d%d%d%d%u", 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, t);
          for (uint i = 0; i < t; ++i)
            if (i & 1) printf("odd %u", i); else printf("even %u", i);
          printf("%u %u", noisy(t), 7);
          twice(t);
          twice(-int64_t(t) < 0 ? -1 : 1);
          printf("");
          assert(t % 4 != 3);  // fails
          assert(uint2(t, 1) > 0);
          results[t] = t;
        }"#;
    let builds = ["-T cs_6_2 -enable-16bit-types", "-T cs_6_6 -enable-16bit-types -Od"];
    let program = Program { text, builds: &builds, job: &Job::new().zeroed("u0", 32), others: &[] };
    let pipelines =
        ["printf<SIZE>", "profile<SIZE>,track-access,trace<thread=3>,sanitize,optimize"];
    for observed in program.observe(&pipelines) {
        let expected = [
            "-3 3 0x30000000  1.12|+1.1e+00|1.125e+06 C 100% é\n",
            "-3298534883328 3458764513820540928 2ffffffffd 0.000000003000",
            "-900 60000 fffd 1.125 1",
            "(1.125000, 2.250000, 4.500000) (1.1, 1.0) (3, 4, 5, 6) (-1, 3) (1, 0)",
            "1234567890123453",
            "even 0",
            "odd 1",
            "even 2",
            "inner 3",
            "4 7",
            "3, 6",
            "-1, -2",
            "",
        ];
        assert_eq!(observed.prints_of([3, 0, 0]), expected, "{}", observed.build);
        assert_eq!(observed.list("prints").len(), (1..8).map(|t| 10 + t).sum::<usize>());
        assert_eq!(observed.at("prints", "first").len(), 7, "{}", observed.build);

        let [finding] = observed.list("findings") else { panic!("{}", observed.terminal) };
        assert_eq!(observed.comment(&finding["location"]), Some("fails"));
        let found = ["check", "count", "message"].map(|key| &finding[key]);
        assert_eq!(json!(found), json!(["assert", 2, "`t % 4 != 3` does not hold"]));
        assert_mentions(&observed.terminal, &[": (3, 0, 0): odd 1\n"]);
        // The header's own code is nobody's business.
        assert!(!observed.json.to_string().contains("DxilOpt"), "{}", observed.build);
        assert!(!observed.json.to_string().contains("dxil_opt.hlsli"), "{}", observed.build);
    }
}

#[test]
fn filters_keep_a_pixel_or_a_rectangle_and_helpers_say_nothing() {
    let text = r#"
        #include "dxil_opt.hlsli"
        float4 main(float4 position : SV_Position) : SV_Target {
          if (uint(position.x) % 3 == 0)
            discard;
          printf("%.1v2f", position.xy);
          return ddx(position.x);
        }"#;
    let (job, vertex) = (&scene::draw(scene::target("")), scene::vertex_shader(&[POSITION]));
    let program = Program { text, builds: &["-T ps_6_0"], job, others: &[&vertex] };
    let filters = [
        ("printf<SIZE>", 0..64, 0..32),
        ("sanitize<SIZE;pixel=31,12>", 31..32, 12..13),
        ("printf<SIZE;rect=5,1,20,9>", 5..20, 1..9),
        ("printf<SIZE;vertex=0>", 0..0, 0..0),
    ];
    for (observed, (_, columns, rows)) in
        program.observe(&filters.each_ref().map(|it| it.0)).iter().zip(filters)
    {
        let pixels = columns.filter(|x| x % 3 != 0).flat_map(|x| rows.clone().map(move |y| (x, y)));
        let counts = Vec::from_iter(pixels.map(|(x, y)| (x, y, scene::overdraw(x, y) as usize)));
        let covered = counts.iter().filter(|it| it.2 > 0);
        let expected =
            BTreeSet::from_iter(covered.map(|(x, y, _)| format!("\"{x}.5, {y}.5\" [{x},{y},0]")));
        let prints = observed.list("prints");
        let found = BTreeSet::from_iter(
            prints.iter().map(|it| format!("{} {}", it["text"], it["invocation"])),
        );
        assert_eq!(found, expected, "{}", observed.build);
        assert_eq!(prints.len(), counts.iter().map(|it| it.2).sum::<usize>(), "{}", observed.build);
    }
}
