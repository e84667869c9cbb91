//! Shaders that write to the log: planting faults in them, running them and decoding the result.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::job::{Job, Results};
use crate::shader::{Folder, Shader};
use crate::support::{Run, convert, dxil_decode, msdxc};

/// Where the log is bound, and an option that makes it small enough to copy quickly.
pub const LOG: &str = "u0:65001";
pub const LOG_BYTES: usize = 65536;
pub const SMALL: &str = "size=65536";

/// The lowest model of a stage and 6.6, each with and without optimisation.
pub fn builds(stage: &str) -> Vec<String> {
    let lowest = match stage {
        "ms" | "as" => "6_5",
        "lib" => "6_3",
        _ => "6_0",
    };
    let of_model = |model| ["-Od", "-O3"].map(|level| format!("-T {stage}_{model} {level}"));
    [lowest, "6_6"].into_iter().flat_map(of_model).collect()
}

/// The two of [`builds`] that differ most.
pub fn extreme_builds(stage: &str) -> Vec<String> {
    builds(stage).into_iter().step_by(3).collect()
}

/// Validated shaders from one run of `dxil-opt`, and their manifest.
pub struct Logged {
    pub shaders: Vec<Shader>,
    pub manifest: PathBuf,
    folder: Folder,
}

impl Logged {
    /// `passes` gets [`SMALL`] among the options of its last pass, unless it gives a size.
    #[track_caller]
    pub fn new(originals: &[Shader], passes: &str) -> Self {
        let passes = match passes.strip_suffix('>') {
            _ if passes.contains("<size=") => passes.into(),
            Some(open) => format!("{open};{SMALL}>"),
            None => format!("{passes}<{SMALL}>"),
        };
        let folder = Folder::new();
        let manifest = folder.join("manifest.jsonl");
        let inputs: Vec<_> = originals.iter().map(|shader| shader.path().to_owned()).collect();
        let flags = [&format!("-passes={passes}"), "--manifest", manifest.to_str().unwrap()];
        let outputs = convert(&inputs, &flags, &folder.join("logged/"));
        msdxc::assert_valid(&outputs);
        Self { shaders: outputs.into_iter().map(Shader::at).collect(), manifest, folder }
    }

    /// The size of log that the shaders need.
    pub fn log_bytes(&self) -> usize {
        let manifest = fs::read_to_string(&self.manifest).unwrap();
        let first: Value = serde_json::from_str(manifest.lines().next().unwrap()).unwrap();
        first["size"].as_u64().unwrap() as usize
    }

    /// `dxil-decode log` on a buffer.
    pub fn decoder(&self, buffer: &[u8]) -> Command {
        let path = self.folder.join("log.bin");
        fs::write(&path, buffer).unwrap();
        let mut command = dxil_decode();
        command.arg("log").arg(path).arg("--manifest").arg(&self.manifest);
        command
    }

    /// The JSON of what a run left in the log.
    #[track_caller]
    pub fn decode(&self, results: &Results) -> Value {
        let output = self.folder.join("log.json");
        self.decoder(results.bytes(LOG)).arg("-o").arg(&output).succeeds();
        serde_json::from_slice(&fs::read(output).unwrap()).unwrap()
    }
}

/// A finding: the comment on its line, its check, its count, and pieces of its message, with `…`
/// between them. The message that is searched ends with the example's invocation, as in ` at [3,0,0]`.
pub type Expected<'a> = (&'a str, &'a str, u64, &'a str);

/// HLSL in which `PICK(wrong, right)` plants faults, each on a line that ends in a comment.
pub struct Planted<'a> {
    pub passes: &'a str,
    /// The compiler's arguments for each build, such as [`builds`] gives.
    pub builds: &'a [String],
    pub text: &'a str,
    pub job: &'a Job,
    /// The other stages of the pipeline, which run as they are.
    pub others: &'a [&'a Shader],
}

impl Planted<'_> {
    /// Requires of each build that it gives exactly `expected`, the last also after `-O`, and that
    /// its mended twin gives no finding and the bits of its original. Returns each build's results.
    #[track_caller]
    pub fn assert_finds(&self, expected: &[Expected<'_>]) -> Vec<Results> {
        let twins = self.builds.iter().flat_map(|build| {
            ["wrong", "right"].map(|pick| {
                let text = format!("#define PICK(wrong, right) ({pick})\n{}", self.text);
                (format!("{build} -Zi -Qembed_debug"), text)
            })
        });
        let originals = Shader::from_hlsl_all(&Vec::from_iter(twins));
        let logged = Logged::new(&originals, self.passes);
        let with_log = self.job.clone().zeroed(LOG, logged.log_bytes());
        let run = |job: &Job, shader| job.run_once(&[self.others, &[shader]].concat());

        let mut faulty = Vec::new();
        for (build, index) in self.builds.iter().zip((0..).step_by(2)) {
            let results = run(&with_log, &logged.shaders[index]);
            self.assert_lists(&logged.decode(&results), expected, build);
            faulty.push(results);

            let mended = run(&with_log, &logged.shaders[index + 1]);
            self.assert_lists(&logged.decode(&mended), &[], &format!("{build}, mended"));
            mended.assert_same_as(&run(self.job, &originals[index + 1]), build);
        }
        let optimised = logged.shaders[originals.len() - 2].optimised();
        self.assert_lists(&logged.decode(&run(&with_log, &optimised)), expected, "after -O");
        faulty
    }

    #[track_caller]
    fn assert_lists(&self, decoded: &Value, expected: &[Expected<'_>], build: &str) {
        let describe = |finding: &Value| {
            let message = format!("{} at {}", text(&finding["message"]), finding["invocation"]);
            let comment = self.comment_at(&finding["location"]);
            (comment, text(&finding["check"]), finding["count"].as_u64().unwrap(), message)
        };
        let mut found: Vec<_> =
            decoded["findings"].as_array().unwrap().iter().map(describe).collect();
        let all = format!("{build}: among {found:#?}");
        for &(comment, check, count, piece) in expected {
            let at = found.iter().position(|it| {
                (&*it.0, &*it.1, it.2) == (comment, check, count)
                    && piece.split('…').all(|part| it.3.contains(part))
            });
            found.remove(at.unwrap_or_else(|| panic!("{all} is no {comment}, {count}, `{piece}`")));
        }
        assert!(found.is_empty(), "{build}: unexpected {found:#?}");
        assert_eq!(decoded["lost"], 0, "{build}");
    }

    /// The comment on a location's line, or failing that the line.
    pub fn comment_at(&self, location: &Value) -> String {
        // Lines count from 1, and the compiler's arguments and the macro stand before the text.
        let number = location["line"].as_u64().expect("a source line") as usize - 3;
        let line = self.text.lines().nth(number).unwrap();
        line.split_once("// ").map_or(line, |(_, comment)| comment).into()
    }
}

fn text(value: &Value) -> String {
    value.as_str().expect("a string").into()
}
