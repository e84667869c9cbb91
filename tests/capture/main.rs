//! The buffers of `docs/buffers.md`: the decoders, on buffers laid out word by word as that page
//! says, and the validity of the shaders that write them.

mod log_files;
mod mesh;
mod mesh_errors;
mod mesh_files;
mod nans;
mod pixel_hits;
mod printf;
mod properties;
#[path = "../support/mod.rs"]
mod support;
mod validity;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use support::Run;

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A folder that holds `buffer.bin`, and in which `dxil-decode` runs.
struct Bench {
    folder: PathBuf,
    subcommand: &'static str,
}

impl Bench {
    fn new(subcommand: &'static str, test: &str, buffer: &[u8]) -> Self {
        let folder = support::scratch(format!("{subcommand}/{test}"));
        fs::write(folder.join("buffer.bin"), buffer).unwrap();
        Self { folder, subcommand }
    }

    /// Copies a compiled source of `tests/` in, as `shader.dxil`.
    fn with_shader(self, source: &str) -> Self {
        fs::copy(support::hlsl::container(source), self.folder.join("shader.dxil")).unwrap();
        self
    }

    fn decode(&self, arguments: &str) -> Command {
        let mut command = support::dxil_decode();
        command
            .current_dir(&self.folder)
            .args([self.subcommand, "buffer.bin"])
            .args(arguments.split_whitespace());
        command
    }

    /// Requires a failure with `message`, which leaves an earlier output as it was.
    #[track_caller]
    fn assert_fails(&self, arguments: &str, message: &str) {
        fs::write(self.folder.join("earlier.json"), "earlier").unwrap();
        let finished = self.decode(arguments).args(["-o", "earlier.json"]).exits_with(1);
        assert!(finished.stderr.contains(message), "no `{message}` in: {}", finished.stderr);
        assert_eq!((finished.stdout.as_str(), self.text("earlier.json").as_str()), ("", "earlier"));
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }
}
