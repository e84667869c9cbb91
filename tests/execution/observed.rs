//! Running a shader under observers, which must leave its results as they are.

use std::fs;

use serde_json::Value;

use crate::job::{Job, Results};
use crate::logged::{LOG, Logged};
use crate::shader::{Folder, Shader};
use crate::support::{Run, repository};

const LOG_BYTES: usize = 1 << 20;

/// HLSL in which the lines that matter end in a comment. It may use `printf` and `assert`.
pub struct Program<'a> {
    pub text: &'a str,
    /// The compiler's arguments for each build.
    pub builds: &'a [&'a str],
    pub job: &'a Job,
    /// The other stages of the pipeline, which run as they are.
    pub others: &'a [&'a Shader],
}

/// What one build logged.
pub struct Observed {
    pub build: String,
    pub json: Value,
    pub terminal: String,
    pub results: Results,
    text: String,
}

/// The compiler's arguments by which a source finds `dxil_opt.hlsli`, and keeps its lines.
pub fn with_header(build: &str) -> String {
    format!("{build} -Zi -Qembed_debug \"-I{}\"", repository("include").display())
}

impl Program<'_> {
    /// Runs each build through each pipeline, whose `SIZE` stands for the log's option, and requires
    /// the bits of the shader without its prints. Returns the results by pipeline and then by build.
    #[track_caller]
    pub fn observe(&self, pipelines: &[&str]) -> Vec<Observed> {
        let defines = if self.text.contains("dxil_opt.hlsli") { "-DDXIL_OPT_DEBUG" } else { "" };
        let [plain, debug] = ["", defines].map(|defines| {
            let source = |build| (format!("{} {defines}", with_header(build)), self.text);
            Shader::from_hlsl_all(&Vec::from_iter(self.builds.iter().copied().map(source)))
        });
        let run = |job: &Job, shader| job.run_once(&[self.others, &[shader]].concat());
        let originals = Vec::from_iter(plain.iter().map(|shader| run(self.job, shader)));
        let with_log = self.job.clone().zeroed(LOG, LOG_BYTES);

        let (mut all, folder) = (Vec::new(), Folder::new());
        for passes in pipelines {
            let logged = Logged::new(&debug, &passes.replace("SIZE", &format!("size={LOG_BYTES}")));
            for (index, build) in self.builds.iter().enumerate() {
                let (shader, original) = (&logged.shaders[index], &originals[index]);
                let build = format!("{passes} on {build}");
                let results = with_log.run_once(&[self.others, &[shader]].concat());
                results.assert_same_as(original, &build);
                let (mut decoder, path) =
                    (logged.decoder(results.bytes(LOG)), folder.join("log.json"));
                let terminal = decoder.arg("-o").arg(&path).succeeds().stdout;
                let mut json: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
                assert_eq!(json["lost"], 0, "{build}");
                // The other builds share the manifest, and did not run.
                let name = debug[index].path().to_str();
                for list in
                    json.as_object_mut().unwrap().values_mut().filter_map(Value::as_array_mut)
                {
                    list.retain(|it| it.get("shader").is_none_or(|it| it.as_str() == name));
                }
                all.push(Observed { build, json, terminal, results, text: self.text.into() });
            }
        }
        all
    }
}

impl Observed {
    pub fn list(&self, key: &str) -> &[Value] {
        self.json[key].as_array().expect("a list")
    }

    /// The comment on the line that a location, or an entry of `lines`, names.
    pub fn comment(&self, place: &Value) -> Option<&str> {
        place["file"].as_str().filter(|file| file.ends_with(".hlsl"))?;
        // Lines count from 1, and the compiler's arguments stand before the text.
        let line = self.text.lines().nth(place["line"].as_u64()? as usize - 2)?;
        Some(line.split_once("// ")?.1)
    }

    /// The entries of a list on the line that has `comment`.
    pub fn at(&self, key: &str, comment: &str) -> Vec<&Value> {
        let is_there =
            |it: &&Value| self.comment(it.get("location").unwrap_or(it)) == Some(comment);
        self.list(key).iter().filter(is_there).collect()
    }

    /// What an invocation printed.
    pub fn prints_of(&self, invocation: [u32; 3]) -> Vec<&str> {
        let own =
            self.list("prints").iter().filter(|it| it["invocation"] == Value::from(invocation));
        own.map(|print| print["text"].as_str().expect("a text")).collect()
    }
}
