//! Overlapping triangles, and a rasteriser in whole numbers that says which pixels they cover.

use crate::job::Job;
use crate::shader::Shader;

pub const WIDTH: usize = 64;
pub const HEIGHT: usize = 32;
pub const PIXELS: usize = WIDTH * HEIGHT;

/// Sample positions, in sixteenths of a pixel.
const CENTRE: [i32; 2] = [8, 8];
pub const FOUR_SAMPLES: [[i32; 2]; 4] = [[6, 2], [14, 6], [2, 10], [10, 14]];

pub struct Triangle {
    /// In pixels, clockwise.
    pub corners: [[i32; 2]; 3],
    pub depth: f32,
}

/// Up to four deep, neither front to back nor back to front. The last leaves the target, the second
/// and third share an edge that runs through pixel centres, and some pixels stay empty.
pub const TRIANGLES: [Triangle; 5] = [
    Triangle { corners: [[2, 1], [60, 4], [9, 30]], depth: 0.5 },
    Triangle { corners: [[10, 2], [38, 2], [38, 30]], depth: 0.25 },
    Triangle { corners: [[10, 2], [38, 30], [10, 30]], depth: 0.75 },
    Triangle { corners: [[20, 0], [55, 27], [4, 19]], depth: 0.625 },
    Triangle { corners: [[15, 10], [70, -4], [68, 38]], depth: 0.375 },
];

impl Triangle {
    /// The weight of each corner at the centre of a pixel, if that is covered.
    pub fn weights(&self, x: usize, y: usize) -> Option<[f32; 3]> {
        self.weights_at(x, y, CENTRE)
    }

    /// By Direct3D's rule, a sample on an edge is covered if the edge is a top or a left one.
    pub fn weights_at(&self, x: usize, y: usize, sample: [i32; 2]) -> Option<[f32; 3]> {
        let (x, y) = (16 * x as i32 + sample[0], 16 * y as i32 + sample[1]);
        let mut areas = [0; 3];
        for (corner, area) in areas.iter_mut().enumerate() {
            let [from, to] = [1, 2].map(|step| self.corners[(corner + step) % 3]);
            let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
            *area = dx * (y - 16 * from[1]) - dy * (x - 16 * from[0]);
            let is_top_or_left = dy < 0 || (dy == 0 && dx > 0);
            if *area < i32::from(!is_top_or_left) {
                return None;
            }
        }
        let total: i32 = areas.iter().sum();
        Some(areas.map(|area| area as f32 / total as f32))
    }

    pub fn clip_positions(&self) -> [[f32; 4]; 3] {
        let scale = |pixels: i32, size: usize| 2.0 * pixels as f32 / size as f32 - 1.0;
        self.corners.map(|[x, y]| [scale(x, WIDTH), -scale(y, HEIGHT), self.depth, 1.0])
    }
}

/// A value for each pixel, row by row.
pub fn per_pixel<T>(value: impl Fn(usize, usize) -> T) -> Vec<T> {
    (0..PIXELS).map(|pixel| value(pixel % WIDTH, pixel / WIDTH)).collect()
}

/// The triangles over a pixel, with their numbers, in the order that they are drawn.
pub fn over(x: usize, y: usize) -> impl Iterator<Item = (usize, &'static Triangle)> {
    TRIANGLES.iter().enumerate().filter(move |(_, triangle)| triangle.weights(x, y).is_some())
}

pub fn overdraw(x: usize, y: usize) -> u32 {
    over(x, y).count() as u32
}

/// A job with a zeroed `target0` of the scene's size. `options` extend its shape.
pub fn target(options: &str) -> Job {
    Job::new().texture("target0", &format!("{WIDTH}x{HEIGHT},rgba32f{options}"), &[0f32])
}

/// Draws the triangles, given a [`vertex_shader`].
pub fn draw(target: Job) -> Job {
    let positions = TRIANGLES.each_ref().map(Triangle::clip_positions);
    target.attribute("POSITION", "rgba32f", &positions).with("draw", 3 * TRIANGLES.len())
}

/// Turns on the "less" depth test.
pub fn with_depth(job: Job) -> Job {
    job.texture("depth", &format!("{WIDTH}x{HEIGHT},d32"), &[1f32])
}

/// A vertex shader with one output for each `TYPE NAME : SEMANTIC = VALUE`, in order. A value may
/// use `clip`, `uv` (0 to 1 across the target), `pixel` and the triangle's `number`.
pub fn vertex_shader(outputs: &[&str]) -> Shader {
    let (mut parameters, mut body) = (String::new(), String::new());
    for output in outputs {
        let (declaration, value) = output.split_once(" = ").expect("a value");
        let (variable, _) = declaration.split_once(" : ").expect("a semantic");
        parameters += &format!(", out {declaration}");
        body += &format!("{} = {value};\n", variable.rsplit(' ').next().unwrap());
    }
    let text = format!(
        "void main(float4 clip : POSITION, uint id : SV_VertexID{parameters}) {{
           float2 uv = clip.xy * float2(0.5, -0.5) + 0.5, pixel = uv * float2({WIDTH}, {HEIGHT});
           uint number = id / 3;
           {body}
         }}"
    );
    Shader::from_hlsl("-T vs_6_2 -enable-16bit-types", &text)
}

pub const POSITION: &str = "float4 position : SV_Position = clip";
pub const TEXCOORD: &str = "float2 texcoord : TEXCOORD0 = uv";

/// The invocations of a pixel if hidden ones are rejected before they run.
pub fn overdraw_with_early_depth(x: usize, y: usize) -> u32 {
    let (mut nearest, mut count) = (1.0, 0);
    for (_, triangle) in over(x, y) {
        if triangle.depth < nearest {
            (nearest, count) = (triangle.depth, count + 1);
        }
    }
    count
}

/// The picture of a shader that gives each covered pixel `colour`.
pub fn painted(colour: impl Fn(usize, usize) -> [f32; 4]) -> Vec<[f32; 4]> {
    per_pixel(|x, y| if overdraw(x, y) > 0 { colour(x, y) } else { [0.0; 4] })
}
