//! A pixel shader that makes the outputs of the stage before it visible.

use crate::job::assert_close;
use crate::scene::{Triangle, per_pixel};
use crate::shader::Shader;

/// Shows `values[x % values.len()]`, each a `float4`, in column x. `inputs` follow `SV_Position`.
pub fn pixel_shader(inputs: &str, values: &[String]) -> Shader {
    let text = format!(
        "float4 main(float4 position : SV_Position, {inputs}) : SV_Target {{
           float4 values[] = {{ {} }};
           return values[uint(position.x) % {}];
         }}",
        values.join(", "),
        values.len()
    );
    Shader::from_hlsl("-T ps_6_2 -enable-16bit-types", &text)
}

/// Requires that the probe drew `triangle` and nothing else. `values(corner)` lists what the probe
/// would show at a corner.
#[track_caller]
pub fn assert_shows(
    picture: &[[f32; 4]],
    triangle: &Triangle,
    values: impl Fn(usize) -> Vec<[f32; 4]>,
) {
    let corners = [0, 1, 2].map(values);
    let expected = per_pixel(|x, y| {
        let weights = triangle.weights(x, y).unwrap_or_default();
        let shown = corners.each_ref().map(|values| values[x % values.len()]);
        std::array::from_fn(|channel| (0..3).map(|at| weights[at] * shown[at][channel]).sum())
    });
    assert!(expected.iter().any(|&pixel| pixel != [0.0; 4]), "the probe would show nothing");
    assert_close(picture, &expected, "the probe's picture");
}
