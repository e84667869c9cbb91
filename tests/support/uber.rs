//! The 256 permutations of `tests/specialize/uber.hlsl`, as `specialize` and as DXC make them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{dxil_opt, hlsl, msdxc, repository};

pub const COUNT: u32 = 256;
const SOURCE: &str = "specialize/uber.hlsl";
const PASSES: &str = "specialize<flags&1={0,1};flags&2={0,2};flags&4={0,4};flags&8={0,8};\
                      flags&16={0,16};flags&32={0,32};useFog={0,1};toneMap={0,1};fresnelPower=2>";

/// The words of the buffer `Switches` in the permutation with that index.
pub fn switches(index: u32) -> [u32; 4] {
    [(index >> 2).reverse_bits() >> 26, index >> 1 & 1, index & 1, 2_f32.to_bits()]
}

/// With the switches in a constant buffer.
pub fn original() -> PathBuf {
    hlsl::container(SOURCE)
}

/// Writes every permutation into `folder`.
pub fn specialize(folder: &Path) -> Command {
    let mut command = dxil_opt();
    command.arg(original()).args(["-passes", PASSES, "-o"]).arg(folder);
    command
}

/// Compiles every permutation into `folder`, as `000.dxil` and so on.
pub fn compile(folder: &Path) -> Command {
    let source = repository("tests").join(SOURCE);
    let job = |index| {
        let [flags, fog, tone_map, _] = switches(index);
        format!(
            "\"{}\" -T ps_6_0 -DFLAGS={flags} -DFOG={fog} -DTONE_MAP={tone_map} \"{}\"\n",
            folder.join(format!("{index:03}.dxil")).display(),
            source.display()
        )
    };
    let list = folder.join("jobs.txt");
    fs::write(&list, String::from_iter((0..COUNT).map(job))).expect("writing the job list");
    let mut command = msdxc::command("compile");
    command.arg("--list").arg(list);
    command
}
