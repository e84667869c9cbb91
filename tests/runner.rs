//! `runner::Worker` against passes that misbehave on purpose. This program is its own worker.

mod support;

use std::time::Duration;
use std::{env, fs, hint, process, thread};

use dxil_opt::dxil::{Shader, Stage};
use dxil_opt::pass::{OptionInfo, OptionKind, Options, Outcome, Pass, PassInfo, Registration};
use dxil_opt::runner::{self, Failure, Limits, Worker};
use dxil_opt::{Pipeline, Result, Settings};
use libtest_mimic::{Arguments, Trial};
use support::{assert_mentions, hlsl};

const HOW: OptionInfo = OptionInfo::new("how", OptionKind::Text, "What to do");

/// Leaves pixel shaders alone, and goes wrong on the rest.
struct Misbehave(String);

impl Pass for Misbehave {
    const INFO: PassInfo = PassInfo::new("misbehave", "Go wrong").options(&[HOW]);

    fn new(options: &Options) -> Result<Self> {
        Ok(Self(options.text(&HOW)?.to_owned()))
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        match self.0.as_str() {
            _ if shader.model()?.stage == Stage::Pixel => {}
            "abort" => process::abort(),
            "panic" => panic!("on purpose"),
            "hang" => thread::sleep(Duration::MAX),
            "hoard" => {
                let _hoard = hint::black_box(vec![1_u8; 512 << 20]);
                thread::sleep(Duration::MAX);
            }
            _ => {
                println!("to stdout");
                eprintln!("to stderr");
            }
        }
        Ok(Outcome::Unchanged)
    }
}

/// The result for a vertex shader, between two pixel shaders that must come through.
fn misbehave(how: &str, adjust: fn(&mut Limits)) -> Result<dxil_opt::Output, Failure> {
    let [good, bad] = ["pixel", "vertex"]
        .map(|name| fs::read(hlsl::container(&format!("cli/{name}.hlsl"))).unwrap());
    let mut limits = Limits::default();
    adjust(&mut limits);
    let pipeline = format!("misbehave<how={how}>");
    let mut worker =
        Worker::new(env::current_exe().unwrap(), &pipeline, &Settings::default(), limits);

    let before = worker.run(&good).unwrap();
    let result = worker.run(&bad);
    assert_eq!(before.bytes, good);
    assert_eq!(worker.run(&good).unwrap(), before);
    result
}

fn a_crash_fails_one_input() {
    let failure = misbehave("abort", |_| ()).unwrap_err();
    assert!(matches!(failure, Failure::Crashed(_)), "{failure}");
}

fn a_panic_is_reported_with_its_message() {
    let message = misbehave("panic", |_| ()).unwrap_err().to_string();
    assert_mentions(&message, &["internal error: panicked at tests/runner.rs", "on purpose"]);
    assert!(!message.contains("damaged"), "{message}");
}

fn a_hang_ends_at_the_time_limit() {
    let failure = misbehave("hang", |limits| limits.time = Duration::from_secs(3)).unwrap_err();
    assert_eq!(failure.to_string(), "not finished within the time limit of 3s");
}

fn a_blow_up_ends_at_the_memory_limit() {
    let failure = misbehave("hoard", |limits| limits.memory_mib = 256).unwrap_err();
    assert!(matches!(failure, Failure::OutOfMemory { limit_mib: 256 }), "{failure}");
}

fn what_a_pass_prints_comes_with_its_input() {
    assert_eq!(misbehave("print", |_| ()).unwrap().report.printed, "to stdout\nto stderr\n");
}

fn a_missing_program_is_an_error() {
    let program = support::scratch("missing").join("absent");
    let failure =
        Worker::new(program, "", &Settings::default(), Limits::default()).run(b"").unwrap_err();
    assert!(matches!(failure, Failure::Start(_)), "{failure}");
}

macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || {
            $test();
            Ok(())
        })),*]
    };
}

fn main() {
    runner::serve_if_worker(|text| Pipeline::parse_with(text, &[Registration::of::<Misbehave>()]));
    let trials = trials![
        a_crash_fails_one_input,
        a_panic_is_reported_with_its_message,
        a_hang_ends_at_the_time_limit,
        a_blow_up_ends_at_the_memory_limit,
        what_a_pass_prints_comes_with_its_input,
        a_missing_program_is_an_error,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
