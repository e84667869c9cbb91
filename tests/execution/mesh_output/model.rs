//! What a mesh shader should output, and how `dxil-decode mesh` should then list it.

use serde_json::{Value, json};

use crate::job::is_close;

/// The output of one mesh group.
#[derive(Default)]
pub struct Group {
    pub view: u32,
    /// `SV_GroupID` of the launching amplification group.
    pub amplification: [u32; 3],
    pub id: [u32; 3],
    /// Each vertex's outputs, by semantic.
    pub vertices: Vec<Value>,
    pub indices: Vec<Vec<u32>>,
    /// Each primitive's outputs, if it has any.
    pub primitives: Vec<Value>,
}

/// What the `pix` layout needs to number groups.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub dispatch: [u32; 3],
    /// With an amplification shader: its threads per group, and the groups that each launches.
    pub amplification: Option<(u32, [u32; 3])>,
}

/// Every group id of a dispatch, in the order of their flat numbers.
pub fn grid([x, y, z]: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    (0..x).flat_map(move |x| (0..y).flat_map(move |y| (0..z).map(move |z| [x, y, z])))
}

fn flat(id: [u32; 3], size: [u32; 3]) -> u32 {
    grid(size).position(|other| other == id).expect("a group of the dispatch") as u32
}

impl Group {
    pub fn triangle(id: [u32; 3], vertex: impl Fn(u32) -> Value) -> Self {
        let vertices = (0..3).map(vertex).collect();
        Self { id, vertices, indices: vec![vec![0, 1, 2]], ..Self::default() }
    }

    /// The entry of the decoder's JSON for `records=all`.
    pub fn as_all(&self) -> Value {
        json!({
            "view": self.view,
            "amplification": self.amplification,
            "group": self.id,
            "counts": { "vertices": self.vertices.len(), "primitives": self.indices.len() },
            "vertices": self.vertex_entries(),
            "primitives": self.primitive_entries(Value::clone),
        })
    }

    /// The entry for `records=pix`, which has no counts or per-primitive outputs, and so no trace
    /// of an empty group.
    pub fn as_pix(&self, sizes: Sizes) -> Option<Value> {
        let (amplification, group) = match sizes.amplification {
            Some((threads, launched)) => {
                (flat(self.amplification, sizes.dispatch) * threads, flat(self.id, launched))
            }
            None => (0, flat(self.id, sizes.dispatch)),
        };
        let unrecorded = |outputs: &Value| {
            outputs.as_object().unwrap().keys().map(|name| (name, Value::Null)).collect()
        };
        let entry = json!({
            "amplification": amplification,
            "group": group,
            "counts": null,
            "vertices": self.vertex_entries(),
            "primitives": self.primitive_entries(unrecorded),
        });
        (!self.vertices.is_empty()).then_some(entry)
    }

    fn vertex_entries(&self) -> Value {
        let entry = |(index, outputs)| json!({ "index": index, "outputs": outputs });
        self.vertices.iter().enumerate().map(entry).collect()
    }

    fn primitive_entries(&self, recorded: impl Fn(&Value) -> Value) -> Value {
        let entry = |(index, indices): (usize, _)| {
            let outputs = self.primitives.get(index).map_or(json!({}), &recorded);
            json!({ "index": index, "indices": indices, "outputs": outputs })
        };
        self.indices.iter().enumerate().map(entry).collect()
    }
}

/// Requires equal JSON, but for rounding where a float is expected. `path` names the place.
#[track_caller]
pub fn assert_matches(found: &Value, expected: &Value, path: &str) {
    match (found, expected) {
        (Value::Array(found), Value::Array(expected)) => {
            assert_eq!(found.len(), expected.len(), "the length of {path}");
            for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
                assert_matches(found, expected, &format!("{path}[{index}]"));
            }
        }
        (Value::Object(found), Value::Object(expected)) if found.keys().eq(expected.keys()) => {
            for (key, expected) in expected {
                assert_matches(&found[key], expected, &format!("{path}.{key}"));
            }
        }
        _ if found.is_f64() && expected.is_f64() => {
            let [a, b] = [found, expected].map(|number| number.as_f64().unwrap() as f32);
            assert!(is_close(a, b), "{path} is {found}, not {expected}");
        }
        _ => assert_eq!(found, expected, "{path}"),
    }
}
