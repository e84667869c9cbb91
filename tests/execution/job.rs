//! One draw or dispatch, and what it leaves in its resources.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::process::Command;

use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::shader::{Folder, Shader};
use crate::support::{Run, repository};

/// Where passes put the instrumentation buffer under their own names, and under DXC's.
pub const BUFFER: &str = "u0:65000";
pub const PIX_BUFFER: &str = "u0:4294967294";

/// Everything about a run but its shaders. Registers and shapes are as in `scripts/execute --help`.
#[derive(Clone, Default)]
pub struct Job {
    options: BTreeMap<&'static str, String>,
    inputs: Vec<Input>,
}

#[derive(Clone)]
struct Input {
    option: &'static str,
    /// The register or semantic.
    name: String,
    /// What stands between the name and the data, with its `=`.
    layout: String,
    bytes: Vec<u8>,
}

impl Job {
    pub fn new() -> Self {
        Self::default()
    }

    /// Any option of `scripts/execute` that takes no data, such as `dispatch` or `draw`.
    pub fn with(mut self, option: &'static str, value: impl Display) -> Self {
        self.options.insert(option, format!("--{option}={value}"));
        self
    }

    pub fn buffer<T: IntoBytes + Immutable>(self, register: &str, data: &[T]) -> Self {
        self.input("--buffer", register, String::new(), data.as_bytes())
    }

    pub fn zeroed(self, register: &str, bytes: usize) -> Self {
        self.buffer(register, &vec![0u8; bytes])
    }

    /// Binds a texture or an attachment. Short data repeats.
    pub fn texture<T: IntoBytes + Immutable>(self, name: &str, shape: &str, data: &[T]) -> Self {
        self.input("--texture", name, format!("{shape}="), data.as_bytes())
    }

    pub fn attribute<T: IntoBytes + Immutable>(self, name: &str, format: &str, data: &[T]) -> Self {
        self.input("--attribute", name, format!("{format}="), data.as_bytes())
    }

    /// Binds an acceleration structure. `dispatch` gives the number of ray generation threads.
    pub fn triangles(self, register: &str, triangles: &[[[f32; 3]; 3]]) -> Self {
        self.input("--triangles", register, String::new(), triangles.as_bytes())
    }

    /// Binds an acceleration structure of boxes, each from its least to its greatest corner.
    pub fn boxes(self, register: &str, boxes: &[[[f32; 3]; 2]]) -> Self {
        self.input("--boxes", register, String::new(), boxes.as_bytes())
    }

    fn input(mut self, option: &'static str, name: &str, layout: String, bytes: &[u8]) -> Self {
        self.inputs.retain(|input| input.name != name);
        self.inputs.push(Input { option, name: name.into(), layout, bytes: bytes.into() });
        self
    }

    /// Runs the stages of one pipeline, and requires the same bits of them after `-O`.
    #[track_caller]
    pub fn run(&self, shaders: &[&Shader]) -> Results {
        let [plain, optimised] = self.run_plain_and_optimised(shaders);
        optimised.assert_same_as(&plain, "after -O");
        plain
    }

    /// For results whose order may differ from run to run.
    #[track_caller]
    pub fn run_plain_and_optimised(&self, shaders: &[&Shader]) -> [Results; 2] {
        let optimised: Vec<_> = shaders.iter().map(|shader| shader.optimised()).collect();
        [self.run_once(shaders), self.run_once(&Vec::from_iter(&optimised))]
    }

    /// Runs the shaders as they are.
    #[track_caller]
    pub fn run_once(&self, shaders: &[&Shader]) -> Results {
        let folder = Folder::new();
        let mut command = Command::new(repository("scripts/execute"));
        command.args(shaders).args(self.options.values());
        let mut saved = BTreeMap::from([("target0", folder.join("picture.bin"))]);
        for (number, Input { option, name, layout, bytes }) in self.inputs.iter().enumerate() {
            let file = folder.join(format!("input{number}.bin"));
            fs::write(&file, bytes).unwrap();
            command.arg(option).arg(format!("{name}={layout}{}", file.display()));
            if *option != "--attribute" {
                saved.insert(name, folder.join(format!("output{number}.bin")));
            }
        }
        for (register, file) in &saved {
            command.arg("--read").arg(format!("{register}={}", file.display()));
        }
        command.succeeds();
        let read = |(register, file): (&str, _)| (register.to_owned(), fs::read(file).unwrap());
        Results(saved.into_iter().map(read).collect())
    }
}

/// The bytes of each resource after a run, `target0` included.
pub struct Results(BTreeMap<String, Vec<u8>>);

impl Results {
    pub fn bytes(&self, register: &str) -> &[u8] {
        &self.0[register]
    }

    pub fn read<T: FromBytes>(&self, register: &str) -> Vec<T> {
        let elements = self.bytes(register).chunks(size_of::<T>());
        elements.map(|bytes| T::read_from_bytes(bytes).expect("whole elements")).collect()
    }

    /// The pixels of `target0`, row by row.
    pub fn picture(&self) -> Vec<[f32; 4]> {
        self.read("target0")
    }

    /// Requires that every resource of `original` has the same bits here.
    #[track_caller]
    pub fn assert_same_as(&self, original: &Self, what: &str) {
        for register in original.0.keys() {
            let what = format!("{what}: the words of {register}");
            assert_same(&self.read::<u32>(register), &original.read(register), &what);
        }
    }
}

/// `assert_eq!` for long lists: shows only the first difference.
#[track_caller]
pub fn assert_same(found: &[u32], expected: &[u32], what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}: lengths differ");
    if let Some(at) = (0..found.len()).find(|&at| found[at] != expected[at]) {
        panic!("{what}: number {at} is {}, not {}", found[at], expected[at]);
    }
}

/// Whether two results differ by no more than interpolation and rounding explain.
pub fn is_close(found: f32, expected: f32) -> bool {
    (found - expected).abs() <= 1e-4 * expected.abs().max(1.0)
}

#[track_caller]
pub fn assert_close(found: &[[f32; 4]], expected: &[[f32; 4]], what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}: lengths differ");
    for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
        let agree = found.iter().zip(expected).all(|(&a, &b)| is_close(a, b));
        assert!(agree, "{what}: pixel {at} is {found:?}, not {expected:?}");
    }
}
