//! A frame of real shaders, as a web page and as coverage.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::job::Job;
use crate::logged::LOG;
use crate::shader::Shader;
use crate::support::{Run, browse, dxil_decode, dxil_opt, msdxc, repository, scratch};

const SIDE: u32 = 128;
const LIGHTS: u32 = 24;
const LOG_BYTES: usize = 1 << 18;

/// The centre and the radius, which no pixel is exactly at.
fn light(number: u32) -> [f32; 4] {
    [(number * 37 % SIDE) as f32, (number * 59 % SIDE) as f32, 0.0, 9.3 + (number % 5 * 4) as f32]
}

/// How many pixels each light reaches.
fn lit(number: u32) -> usize {
    let [x, y, _, radius] = light(number);
    let distance = |pixel: u32| f32::hypot((pixel % SIDE) as f32 - x, (pixel / SIDE) as f32 - y);
    (0..SIDE * SIDE).filter(|&pixel| distance(pixel) < radius).count()
}

/// Each shader's source and profile, and how it runs.
fn draws() -> [(&'static str, &'static str, Job); 5] {
    let lights = (0..LIGHTS).map(|number| {
        let colour = [0.9, 0.2 + (number % 4) as f32 / 8.0, 0.3, f32::from_bits(number)];
        [light(number), colour]
    });
    let image = |job: Job, register| job.texture(register, "128x128,rgba32f", &[0.5f32]);
    let lighting = image(Job::new().with("dispatch", "16x16"), "u0")
        .buffer("t0", &Vec::from_iter(lights))
        .buffer("t1", &[1f32; LIGHTS as usize - 1])
        .buffer("b0", &[LIGHTS, 0, 0, 0]);
    let numbers = Job::new().with("dispatch", 4).buffer("t0", &[0.5f32; 4096]).zeroed("u0", 256);
    let histogram = numbers.clone().texture("t0", "32x8,r32f", &[0.5f32, 1.0]);
    let blur = image(image(Job::new().with("dispatch", "4x4"), "t0"), "u0");
    [
        ("examples/histogram.hlsl", "cs_6_0", histogram),
        ("examples/particles.hlsl", "vs_6_0", Job::new().with("draw", 72).with("instances", 4)),
        ("examples/lighting.hlsl", "cs_6_0", lighting),
        ("benches/ratios/shaders/blur.hlsl", "cs_6_0", blur),
        ("benches/ratios/shaders/reduction.hlsl", "cs_6_0", numbers),
    ]
}

/// Leaves `frame.html` and `frame.info` in `folder`.
fn run_frame(folder: &Path) {
    let draws = draws();
    let name =
        |source: &str| PathBuf::from(Path::new(source).with_extension("dxil").file_name().unwrap());
    let jobs = draws.iter().map(|(source, profile, _)| {
        let (output, flags) =
            (folder.join(name(source)), "-Zi -Qembed_debug -Iinclude -DDXIL_OPT_DEBUG");
        format!("\"{}\" -T {profile} {flags} {source}\n", output.display())
    });
    fs::write(folder.join("jobs"), String::from_iter(jobs)).unwrap();
    let mut compile = msdxc::command("compile");
    compile.current_dir(repository("")).arg("--list").arg(folder.join("jobs")).succeeds();

    let passes = format!(
        "-passes=printf,profile,track-access,trace<thread=37,59,0>,check-bounds<size={LOG_BYTES}>"
    );
    let mut instrument = dxil_opt();
    instrument.current_dir(folder).args(draws.iter().map(|draw| name(draw.0)));
    instrument.args([&passes, "--manifest=frame.jsonl", "-o", "out/"]).succeeds();

    let mut log = vec![0u8; LOG_BYTES];
    for (source, _, job) in draws {
        let shader = Shader::at(folder.join("out").join(name(source)));
        log = job.buffer(LOG, &log).run_once(&[&shader]).bytes(LOG).into();
    }
    fs::write(folder.join("log.bin"), log).unwrap();
    let arguments = "log log.bin --manifest frame.jsonl -o frame.html -o frame.info";
    assert_eq!(dxil_decode().current_dir(folder).args(arguments.split(' ')).succeeds().stderr, "");
}

/// Also takes the manual's picture, as `frame.png`.
#[test]
fn a_frame_becomes_a_page_and_coverage() {
    let folder = scratch("report");
    run_frame(&folder);
    let (tested, reached) = ((SIDE * SIDE * LIGHTS) as usize, (0..LIGHTS).map(lit).sum::<usize>());

    let coverage = fs::read_to_string(folder.join("frame.info")).unwrap();
    let own = coverage.split("end_of_record").find(|it| it.contains("lighting.hlsl\n")).unwrap();
    let count = |prefix: &str| -> Vec<usize> {
        own.lines()
            .filter_map(|it| it.strip_prefix(prefix)?.rsplit(',').next()?.parse().ok())
            .collect()
    };
    assert_eq!([count("DA:11,"), count("DA:14,")], [[tested], [reached]]);
    let mut ways = count("BRDA:12,0,");
    ways.sort_unstable();
    assert_eq!(ways, [reached, tested - reached]);

    let picture = format!("picture={}", folder.join("frame.png").display());
    let steps = [
        "key=j",
        &picture,
        "text=#shaders .name",
        "text=#line-0-14 code, #line-0-14 + .finding .details > :first-child",
        "evaluate=document.querySelector('#line-0-14 .lanes').title",
        "text=#line-0-23 + .prints samp",
        "click=.tabs [href$=accesses]",
        "text=tbody td:is(:first-child, :last-child)",
        "click=.tabs [href$=trace]",
        "click=tbody a",
        "text=.wanted code",
    ];
    let [shaders, line, lanes, prints, accesses, traced] =
        &browse(&folder.join("frame.html"), &steps)[..]
    else {
        panic!()
    };
    assert_eq!([&shaders[0], &shaders[1]], ["histogram.dxil", "lighting.dxil"]);
    assert_eq!(line[0], "  return light.colour * falloff * falloff * shadows[light.shadow];");
    let starts_with = |text: &serde_json::Value, start: String| {
        assert!(text.as_str().unwrap().replace(',', "").starts_with(&start), "{text}, not {start}");
    };
    starts_with(&line[1], format!("{} invocations", lit(LIGHTS - 1)));
    starts_with(lanes, format!("{reached} lanes"));
    starts_with(&prints[0], "bright: ".into());
    let mut accesses =
        Vec::from_iter(accesses.as_array().unwrap().chunks(2).map(|it| json!(it).to_string()));
    accesses.sort();
    assert_eq!(
        accesses,
        [
            r#"["Frame","read"]"#,
            r#"["lights","read"]"#,
            r#"["shadows","read"]"#,
            r#"["target","written"]"#
        ]
    );
    assert_eq!(traced.as_array().unwrap().len(), 1);
}
