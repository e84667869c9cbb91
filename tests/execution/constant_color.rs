//! `constant-color`: the first target gets one colour, on the pixels that the shader drew before.

use crate::exits;
use crate::job::{Job, Results, assert_close, assert_same};
use crate::scene::{self, HEIGHT, POSITION, WIDTH};
use crate::shader::Shader;

const COLOUR: [f32; 4] = [0.25, -2.0, 7.0, 0.5];
const OPTIONS: &str = "constant-red=0.25;constant-green=-2;constant-blue=7;constant-alpha=0.5";

fn draw(job: Job, pixel: &Shader) -> Results {
    scene::draw(job).run(&[&scene::vertex_shader(&[POSITION]), pixel])
}

fn shape(format: &str) -> String {
    format!("{WIDTH}x{HEIGHT},{format}")
}

#[test]
fn every_return_gives_the_colour_and_discards_remain() {
    let expected = scene::painted(|x, y| if exits::is_discarded(x, y) { [0.0; 4] } else { COLOUR });
    for original in exits::builds() {
        let results =
            draw(scene::target(""), &original.through(&format!("constant-color<{OPTIONS}>")));
        assert_close(&results.picture(), &expected, "colours");
    }
}

#[test]
fn the_colour_can_come_from_a_constant_buffer() {
    for (arguments, passes, register) in [
        ("-T ps_6_0", "constant-color<mod-mode=1>", "b0:65000"),
        ("-T ps_6_6 -enable-16bit-types", "hlsl-dxil-constantColor<mod-mode=1>", "b0:4294967294"),
    ] {
        let original = Shader::from_hlsl(
            arguments,
            "float4 own; half4 main() : SV_Target { return half4(own); }",
        );
        let job = scene::target("").buffer("b0", &[9f32; 4]).buffer(register, &COLOUR);
        assert_close(
            &draw(job, &original.through(passes)).picture(),
            &scene::painted(|_, _| COLOUR),
            passes,
        );
    }
}

#[test]
fn an_integer_target_gets_integers() {
    let original = Shader::from_hlsl("-T ps_6_0", "int2 main() : SV_Target { return 9; }");
    let job =
        Job::new().texture("target0", &shape("rg32i"), &[0i32]).buffer("b0:65000", &[3, -2, 0, 0]);
    let expected =
        scene::per_pixel(|x, y| if scene::overdraw(x, y) > 0 { [3, -2] } else { [0, 0] });
    for options in ["constant-red=3;constant-green=-2", "mod-mode=1"] {
        let results = draw(job.clone(), &original.through(&format!("constant-color<{options}>")));
        assert!(results.read::<[i32; 2]>("target0") == expected, "{options}");
    }
}

#[test]
fn other_targets_and_depth_keep_their_values() {
    let original = Shader::from_hlsl(
        "-T ps_6_0",
        "void main(float4 position : SV_Position, out float4 second : SV_Target1,
                   out float4 first : SV_Target0, out float depth : SV_Depth) {
           first = second = position;
           depth = position.x / 128;
         }",
    );
    let job = scene::with_depth(scene::target("")).texture("target1", &shape("rgba32f"), &[0f32]);
    let before = draw(job.clone(), &original);
    let after = draw(job, &original.through(&format!("constant-color<{OPTIONS}>")));
    assert_close(&after.picture(), &scene::painted(|_, _| COLOUR), "the first target");
    assert_close(&after.read("target1"), &before.picture(), "the second target");
    assert_same(&after.read("depth"), &before.read("depth"), "depth");
}
