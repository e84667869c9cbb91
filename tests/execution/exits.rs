//! What `shaders/exits.hlsl` computes.

use crate::shader::Shader;

/// The shader as the compiler builds it in several ways, which differ in their control flow.
pub fn builds() -> Vec<Shader> {
    let arguments = ["-T ps_6_0", "-T ps_6_0 -Od", "-T ps_6_6 -Zi -Qembed_debug"];
    Shader::from_hlsl_all(
        &arguments.map(|arguments| (arguments, include_str!("shaders/exits.hlsl"))),
    )
}

pub fn is_discarded(x: usize, y: usize) -> bool {
    !y.is_multiple_of(4) && (x % 7 == 3 || (x % 6 == 5 && y % 4 == 2))
}

/// What the shader returns if nothing is discarded.
pub fn colour(x: usize, y: usize) -> [f32; 4] {
    match (x % 6, y % 4) {
        (_, 0) => [1.0, 0.0, 0.0, 1.0],
        (4.., 1) => [0.0, 6.0, 0.0, 1.0],
        (steps, _) => [0.0, 0.0, (0..steps).sum::<usize>() as f32, 1.0],
    }
}
