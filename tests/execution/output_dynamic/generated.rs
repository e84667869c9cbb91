//! Pipelines made from `shaders/rows.hlsli`. Every stage meets every element type, row count and
//! kind of control flow, and every row is picked in each.

use super::rewritten;
use crate::job::{Job, assert_close};
use crate::shader::Shader;

/// Each with its columns and the compiler's arguments.
const TYPES: [(&str, usize, &str); 7] = [
    ("float", 1, ""),
    ("float4", 4, "-Od"),
    ("int2", 2, ""),
    ("uint3", 3, ""),
    ("half3", 3, "-enable-16bit-types"),
    ("int16_t", 1, "-enable-16bit-types"),
    ("min16float2", 2, ""),
];

const ROW_COUNTS: [usize; 3] = [2, 3, 7];

/// Writes to `rows`, which start as their own numbers, in HLSL and in Rust.
struct Flow {
    hlsl: &'static str,
    model: fn(rows: &mut [usize], pick: usize),
}

const FLOWS: [Flow; 6] = [
    Flow { hlsl: "rows[pick] = VALUE(20);", model: |rows, pick| rows[pick] = 20 },
    Flow {
        hlsl: "rows[pick] = VALUE(20); rows[1] = VALUE(30);",
        model: |rows, pick| (rows[pick], rows[1]) = (20, 30),
    },
    Flow {
        hlsl: "[branch] if (pick & 1) rows[pick] = VALUE(20); else rows[ROWS - 1 - pick] = VALUE(30);",
        model: |rows, pick| match pick % 2 {
            1 => rows[pick] = 20,
            _ => rows[rows.len() - 1 - pick] = 30,
        },
    },
    Flow {
        hlsl: "[loop] for (uint i = 0; i < pick; ++i) rows[i] = VALUE(40 + i + pick);",
        model: |rows, pick| (0..pick).for_each(|i| rows[i] = 40 + i + pick),
    },
    Flow {
        hlsl: "rows[pick] = VALUE(20); [branch] if (pick == 0) return; rows[pick - 1] = VALUE(30);",
        model: |rows, pick| {
            rows[pick] = 20;
            if pick > 0 {
                rows[pick - 1] = 30;
            }
        },
    },
    Flow {
        hlsl: "switch (pick % 3) { case 0: rows[pick] = VALUE(20); break; \
               case 1: rows[0] = VALUE(30); break; default: rows[pick - 2] = VALUE(50); }",
        model: |rows, pick| match pick % 3 {
            0 => rows[pick] = 20,
            1 => rows[0] = 30,
            _ => rows[pick - 2] = 50,
        },
    },
];

/// Runs each variant of a pipeline, given as profiles and entry points. The first is under test.
/// `turn` staggers the combinations, so that stages differ in them.
fn check(turn: usize, entries: &[(&str, &str)]) {
    for (number, (element, columns, arguments)) in TYPES.into_iter().enumerate() {
        let rows = ROW_COUNTS[(number + 2 * turn) % ROW_COUNTS.len()];
        let flow = &FLOWS[(number + turn) % FLOWS.len()];
        let defines = format!(
            "#define TYPE {element}\n#define COLUMNS {columns}\n#define ROWS {rows}\n#define FLOW(rows) {}\n",
            flow.hlsl
        );
        let text = defines.clone() + include_str!("../shaders/rows.hlsli");
        let source = |(profile, entry): &(&str, &str)| {
            (format!("-T {profile}_6_5 -E {entry} {arguments}"), &text)
        };
        let sources: Vec<_> = entries.iter().chain(&[("ps", "show")]).map(source).collect();
        let mut shaders = Shader::from_hlsl_all(&sources);

        let is_geometry = entries[0].0 == "gs";
        if is_geometry {
            shaders[0] = with_rotated_rows(&shaders[0], rows);
        }
        shaders[0] = rewritten(&shaders[0]);

        let expected = (0..rows).flat_map(|pick| {
            let mut values = Vec::from_iter(0..rows);
            (flow.model)(&mut values, pick);
            values.rotate_right(if is_geometry { pick } else { 0 });
            let component =
                move |value, column| if column < columns { value + 100 * column } else { 0 };
            values
                .into_iter()
                .map(move |value| [0, 1, 2, 3].map(|column| component(value, column) as f32))
        });
        let groups = if entries[0].1 == "write_mesh_vertex" { rows } else { 1 };
        let job = Job::new()
            .with("size", format!("{rows}x{rows}"))
            .with("draw", 3 * rows)
            .with("dispatch", groups);
        let picture = job.run(&Vec::from_iter(&shaders)).picture();
        assert_close(&picture, &Vec::from_iter(expected), &defines);
    }
}

/// DXC gives a geometry shader only fixed rows. This moves each on by the primitive's number.
fn with_rotated_rows(geometry: &Shader, rows: usize) -> Shader {
    let rotate = |(number, line): (usize, &str)| {
        let is_store = line.contains("call void @dx.op.storeOutput.");
        let Some((call, rest)) = line.split_once("(i32 5, i32 1, i32 ").filter(|_| is_store) else {
            return format!("{line}\n");
        };
        let (row, rest) = rest.split_once(',').unwrap();
        format!(
            "%pick{number} = call i32 @dx.op.primitiveID.i32(i32 108)
             %sum{number} = add i32 %pick{number}, {row}
             %row{number} = urem i32 %sum{number}, {rows}
             {call}(i32 5, i32 1, i32 %row{number},{rest}\n"
        )
    };
    Shader::from_ir(&geometry.disassembly().lines().enumerate().map(rotate).collect::<String>())
}

#[test]
fn vertex() {
    check(0, &[("vs", "write_vertex")]);
}

#[test]
fn control_point() {
    check(1, &[("hs", "write_control_point"), ("vs", "place"), ("ds", "read_control_point")]);
}

#[test]
fn patch_constant() {
    check(2, &[("hs", "write_patch_constant"), ("vs", "place"), ("ds", "read_patch_constant")]);
}

#[test]
fn domain() {
    check(3, &[("ds", "write_domain"), ("vs", "place"), ("hs", "pass_points")]);
}

#[test]
fn geometry() {
    check(4, &[("gs", "write_geometry"), ("vs", "place")]);
}

#[test]
fn mesh_vertex() {
    check(5, &[("ms", "write_mesh_vertex")]);
}

#[test]
fn mesh_primitive() {
    check(6, &[("ms", "write_mesh_primitive")]);
}
