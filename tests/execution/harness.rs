//! The harness itself, on shaders that no pass has touched.

use std::process::Command;

use crate::job::Job;
use crate::probe;
use crate::scene::{self, POSITION, TRIANGLES};
use crate::shader::Shader;
use crate::support::{Run, repository};

fn squares() -> Shader {
    Shader::from_hlsl(
        "-T cs_6_0",
        "StructuredBuffer<uint> numbers : register(t0);
         RWStructuredBuffer<uint> squares : register(u2, space3);
         [numthreads(2, 1, 1)]
         void main(uint id : SV_DispatchThreadID) { squares[id] = numbers[id] * numbers[id]; }",
    )
}

fn execute(shaders: &[&Shader], options: &str) -> Command {
    let mut command = Command::new(repository("scripts/execute"));
    command.args(shaders).args(options.split_whitespace());
    command
}

#[test]
fn a_dispatch_fills_its_buffer() {
    let job = Job::new().with("dispatch", 2).buffer("t0", &[1u32, 2, 3, 4]).zeroed("u2:3", 20);
    assert_eq!(job.run(&[&squares()]).read::<u32>("u2:3"), [1, 4, 9, 16, 0]);
}

#[test]
fn the_command_line_takes_and_prints_numbers() {
    let options = "--buffer t0=u32:5,6 --buffer u2:3=zero:8 --print u2:3=u32";
    assert_eq!(execute(&[&squares()], options).succeeds().stdout, "25 36\n");
}

#[test]
fn a_draw_covers_and_interpolates_as_direct3d_does() {
    let vertex = scene::vertex_shader(&[POSITION, "float4 shade : SHADE = float4(pixel, 1, 2)"]);
    let pixel = probe::pixel_shader("float4 shade : SHADE", &["shade".into()]);
    for triangle in &TRIANGLES {
        let job = scene::target("").attribute("POSITION", "rgba32f", &triangle.clip_positions());
        probe::assert_shows(&job.run(&[&pixel, &vertex]).picture(), triangle, |corner| {
            let [x, y] = triangle.corners[corner];
            vec![[x as f32, y as f32, 1.0, 2.0]]
        });
    }
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    let (compute, vertex) = (squares(), scene::vertex_shader(&[POSITION]));
    let not_dxil = Shader::at(repository("Cargo.toml"));
    for (shaders, options, message) in [
        (&[&compute][..], "--buffer t0=u32:1", "a shader needs a StructuredBuffer at u2:3"),
        (&[&compute, &vertex], "", "do not form a pipeline"),
        (&[&vertex], "", "no --attribute for POSITION0"),
        (&[&not_dxil], "", "Cargo.toml is not DXIL"),
    ] {
        let stderr = execute(shaders, options).exits_with(1).stderr;
        assert!(stderr.contains(message), "{stderr}");
    }
}
