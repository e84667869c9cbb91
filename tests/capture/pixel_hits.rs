//! `dxil-decode pixel-hits`.

use std::io::Cursor;

use serde_json::json;

use crate::support::Run;
use crate::{Bench, bytes};

const COUNTS: [u32; 6] = [0, 1, 2, 4, 0, 3];
const WITH_COSTS: [u32; 13] = [0, 1, 2, 4, 0, 3, 0, 10, 20, 40, 0, 30, 10];
const SIZE: &str = "--width 3 --height 2";

fn bench(test: &str, words: &[u32]) -> Bench {
    Bench::new("pixel-hits", test, &bytes(words))
}

/// The picture's rows of RGB pixels.
fn picture(png: Vec<u8>) -> Vec<Vec<[u8; 3]>> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    pixels.chunks(frame.line_size).map(|row| row.as_chunks().0.to_vec()).collect()
}

#[test]
fn summary_and_tables_hold_the_counts() {
    let bench = bench("tables", &COUNTS);
    let printed = bench.decode(SIZE).args(["-o", "out.CSV", "-o", "out.Json"]).succeeds().stdout;
    assert_eq!(
        printed,
        "pixels covered: 4 of 6 (66.7%)\nhits: 10\nmean overdraw: 2.50\nmaximum overdraw: 4\n"
    );
    assert_eq!(bench.text("out.CSV"), "x,y,hits\n0,0,0\n1,0,1\n2,0,2\n0,1,4\n1,1,0\n2,1,3\n");
    let summary =
        json!({ "pixels": 6, "covered": 4, "hits": 10, "mean_overdraw": 2.5, "max_overdraw": 4 });
    assert_eq!(
        bench.json("out.Json"),
        json!({ "version": 1, "width": 3, "height": 2, "summary": summary, "hits": [[0, 1, 2], [4, 0, 3]] })
    );
}

#[test]
fn costs_follow_the_counts() {
    let bench = bench("costs", &WITH_COSTS);
    let printed =
        bench.decode(SIZE).args(["--cost", "-o", "out.csv", "-o", "out.json"]).succeeds().stdout;
    assert!(printed.ends_with("weight: 10\ntotal cost: 100\nmaximum cost: 40\n"), "{printed}");
    assert!(bench.text("out.csv").starts_with("x,y,hits,cost\n0,0,0,0\n1,0,1,10\n"));
    assert_eq!(bench.json("out.json")["costs"], json!([[0, 10, 20], [40, 0, 30]]));
}

#[test]
fn padding_and_unwanted_costs_are_ignored() {
    let plain = bench("plain", &COUNTS).decode(SIZE).succeeds().stdout;
    for words in
        [[&COUNTS[..], &[0; 99]].concat(), WITH_COSTS.into(), [&WITH_COSTS[..], &[0; 99]].concat()]
    {
        assert_eq!(bench("padded", &words).decode(SIZE).succeeds().stdout, plain);
    }
}

#[test]
fn heat_map_brightens_with_the_count_and_its_legend_has_each_colour() {
    let bench = bench("heat", &COUNTS);
    bench.decode(SIZE).args(["-o", "out.PNG"]).succeeds();
    let rows = picture(bench.read("out.PNG"));
    let by_count = [rows[0][0], rows[0][1], rows[0][2], rows[1][2], rows[1][0]];
    let lightness = by_count
        .map(|[red, green, blue]| 2 * u32::from(red) + 7 * u32::from(green) + u32::from(blue));
    assert!(lightness.is_sorted_by(|dimmer, brighter| dimmer < brighter), "{lightness:?}");
    assert_eq!(rows[1][1], by_count[0]);

    let is_bar = |row: &Vec<[u8; 3]>| {
        let mut bands = row.clone();
        bands.dedup();
        bands.windows(by_count.len()).any(|bands| bands == by_count)
    };
    assert!(rows[2..].iter().any(is_bar));
}

#[test]
fn max_fixes_the_scale() {
    let colours = |test, words: &[u32]| {
        let bench = bench(test, words);
        bench.decode("--width 3 --height 1 --max 4 -o out.png").succeeds();
        picture(bench.read("out.png")).remove(0)
    };
    let (low, high) = (colours("low", &[1, 2, 2]), colours("high", &[1, 4, u32::MAX]));
    assert_eq!((low[0], high[1]), (high[0], high[2]));
    assert_ne!(low[1], high[1]);
}

#[test]
fn an_untouched_buffer_has_no_overdraw() {
    let bench = bench("untouched", &[0; 6]);
    bench.decode(SIZE).args(["-o", "out.png", "-o", "out.json"]).succeeds();
    assert_eq!(bench.json("out.json")["summary"]["mean_overdraw"], 0.0);
}

#[test]
fn a_buffer_of_another_size_is_an_error_that_says_where() {
    let bench = bench("mismatched", &COUNTS);
    let short =
        "buffer.bin: at byte 0x18: the buffer ends after 24 bytes, but 3 x 3 pixels need 36";
    bench.assert_fails("--width 3 --height 3", short);
    bench.assert_fails("--width 3 --height 2 --cost", "3 x 2 pixels with costs need 52");
    bench.assert_fails(
        "--width 2 --height 2",
        "at byte 0x14: data follows the 16 bytes of 2 x 2 pixels",
    );
    bench.assert_fails(
        "--width 4000000000 --height 4000000000",
        "is not between 1 and 536870911 pixels",
    );
    Bench::new("pixel-hits", "ragged", &[0; 26])
        .assert_fails(SIZE, "at byte 0x18: the buffer ends inside a 32-bit word");
}

#[test]
fn a_wrong_call_or_an_unwritable_output_is_named() {
    let bench = bench("wrong_call", &COUNTS);
    let stderr = bench.decode(SIZE).args(["-o", "out.jpg"]).exits_with(2).stderr;
    assert!(stderr.contains("must end in .png or .csv or .json"), "{stderr}");
    assert!(bench.decode("--width 0 --height 2").exits_with(2).stderr.contains("--width"));
    let stderr = bench.decode(SIZE).args(["-o", "absent/out.png"]).exits_with(1).stderr;
    assert!(stderr.contains("cannot write absent/out.png"), "{stderr}");
}

#[test]
fn a_smaller_frame_is_cut_from_the_table_whose_sizes_a_report_may_give() {
    let bench = bench("frame", &WITH_COSTS);
    let mut instrument = crate::support::dxil_opt();
    instrument.arg(crate::support::repository("examples/overdraw.ll")).current_dir(&bench.folder);
    let passes = "-passes=pixel-hit<rt-width=3;num-pixels=6;add-pixel-cost>";
    instrument.args([passes, "-disable-output", "--report", "report"]).succeeds();
    let table = |sizes: &str| {
        bench.decode(sizes).args(["-o", "out.json"]).succeeds();
        bench.json("out.json")["hits"].take()
    };
    assert_eq!(table("--report report"), table(SIZE));
    assert_eq!(table("--report report --width 2"), json!([[0, 1], [4, 0]]));
    assert_eq!(table("--rt-width 3 --width 2 --height 2"), json!([[0, 1], [4, 0]]));
    assert_eq!(table("--rt-width 3 --num-pixels 6 --width 2 --height 1"), json!([[0, 1]]));
    bench.assert_fails("--report report --width 4", "4 x 2 does not fit");
    bench.assert_fails("--report buffer.bin", "not a report");
}
