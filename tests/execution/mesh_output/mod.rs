//! `mesh-output` and `amplification-id`: a capture decodes to what the source says it outputs.

mod cases;
mod model;
mod overflow;
mod payloads;
mod ranges;

use std::fs;

use serde_json::Value;

use self::model::{Group, Sizes, assert_matches};
use crate::job::{BUFFER, Job, PIX_BUFFER, Results};
use crate::shader::{Folder, Shader};
use crate::support::{Run, dxil_decode};

const DEFAULT_UAV_SIZE: usize = 1 << 20;

fn case(name: &str) -> Shader {
    Shader::of(&format!("mesh-output/{name}.hlsl"))
}

/// The JSON that `dxil-decode mesh` writes, and its warnings.
fn decode(buffer: &[u8], mesh: &Shader) -> (Value, String) {
    let folder = Folder::new();
    let (input, output) = (folder.join("capture.bin"), folder.join("capture.json"));
    fs::write(&input, buffer).unwrap();
    let mut command = dxil_decode();
    command.arg("mesh").arg(input).arg("--shader").arg(mesh).arg("-o").arg(&output);
    let warnings = command.succeeds().stderr;
    (serde_json::from_slice(&fs::read(output).unwrap()).unwrap(), warnings)
}

/// A mesh pipeline and its dispatch.
struct Draw {
    job: Job,
    amplification: Option<Shader>,
    mesh: Shader,
    sizes: Sizes,
}

impl Draw {
    fn new(mesh: Shader, job: Job, dispatch @ [x, y, z]: [u32; 3]) -> Self {
        let job = job.with("dispatch", format!("{x}x{y}x{z}"));
        Self { job, amplification: None, mesh, sizes: Sizes { dispatch, amplification: None } }
    }

    /// `shader` has `threads` in a group, and each group launches at most `launched`.
    fn amplified(mut self, shader: Shader, threads: u32, launched: [u32; 3]) -> Self {
        self.amplification = Some(shader);
        self.sizes.amplification = Some((threads, launched));
        self
    }

    /// Requires `groups` in both layouts, the second under DXC's names.
    #[track_caller]
    fn assert_captures(&self, groups: &[Group]) {
        let expected = groups.iter().map(Group::as_all).collect();
        self.assert_decodes(["amplification-id", "mesh-output"], "records=all", BUFFER, &expected);
        let [_, y, z] = self.sizes.dispatch;
        let expected = groups.iter().filter_map(|group| group.as_pix(self.sizes)).collect();
        let passes = [
            "hlsl-dxil-PIX-add-tid-to-as-payload",
            "hlsl-dxil-pix-meshshader-output-instrumentation",
        ];
        self.assert_decodes(
            passes,
            &format!("dispatchArgY={y};dispatchArgZ={z}"),
            PIX_BUFFER,
            &expected,
        );
    }

    /// Also requires that capturing leaves the picture and the shader's own resources as they were.
    #[track_caller]
    fn assert_decodes(
        &self,
        [first, second]: [&str; 2],
        options: &str,
        register: &str,
        groups: &Value,
    ) {
        let amplification = self.amplification.as_ref();
        let tagged = amplification.map(|shader| shader.through(&format!("{first}<{options}>")));
        let expand = if tagged.is_some() { ";expand-payload" } else { "" };
        let mesh = self.mesh.through(&format!("{second}<{options}{expand}>"));

        let original = self.job.run(&stages(amplification, &self.mesh, &pixel_shader()));
        let job = self.job.clone().zeroed(register, DEFAULT_UAV_SIZE);
        for results in job.run_plain_and_optimised(&stages(tagged.as_ref(), &mesh, &pixel_shader()))
        {
            results.assert_same_as(&original, "capturing");
            let (capture, _) = decode(results.bytes(register), &mesh);
            assert_matches(&capture["groups"], groups, &format!("{options}: groups"));
            assert_eq!(capture["summary"]["bytes_lost"], 0);
        }
    }

    /// Runs a lone mesh shader through `passes`, with a buffer of `size` bytes.
    fn capture(&self, passes: &str, size: usize) -> [Results; 2] {
        self.job.clone().zeroed(BUFFER, size).run_plain_and_optimised(&[&self.mesh.through(passes)])
    }
}

fn stages<'a>(first: Option<&'a Shader>, mesh: &'a Shader, pixel: &'a Shader) -> Vec<&'a Shader> {
    first.into_iter().chain([mesh, pixel]).collect()
}

/// Shows what is covered, whichever group draws last.
fn pixel_shader() -> Shader {
    Shader::from_hlsl("-T ps_6_5", "float4 main() : SV_Target { return 1; }")
}
