//! A compiled program, the ways to transform it, and what each computes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::program::{COUNTER_BYTES, GROUPS, OUTPUT_BYTES, Program};
use crate::support::stock::Route;
use crate::support::{Finished, dxil_opt, msdxc, repository};

/// Where a program has its constants, its input, its output and its counters.
pub const REGISTERS: [&str; 4] = ["b0", "t0", "u0", "u1"];

/// Judges a run further. It gets the transformed shader and the files of [`Variant::buffers`].
pub type Inspection = fn(shader: &Path, buffers: &[PathBuf]) -> Result<(), String>;

/// One way to transform a shader, after which it must compute the same.
pub struct Variant {
    pub name: &'static str,
    /// The arguments of each call of `dxil-opt`. `%o` stands for the path of its output.
    pub steps: Vec<Vec<String>>,
    pub registers: [&'static str; 4],
    /// The offsets of the constants that are baked in. The buffer has other numbers there.
    pub hidden: Vec<usize>,
    /// The registers and sizes of the zeroed buffers that the passes add.
    pub buffers: Vec<(&'static str, usize)>,
    pub inspect: Option<Inspection>,
    /// A call of stock `opt` that comes after the first step.
    pub route: Option<Route>,
}

impl Variant {
    pub fn new(name: &'static str, arguments: &[&str]) -> Self {
        let steps = vec![arguments.iter().map(|&it| it.to_owned()).collect()];
        Self {
            name,
            steps,
            registers: REGISTERS,
            hidden: Vec::new(),
            buffers: Vec::new(),
            inspect: None,
            route: None,
        }
    }

    pub fn passes(name: &'static str, pipeline: &str) -> Self {
        Self::new(name, &[&format!("-passes={pipeline}")])
    }

    /// The transformed shader, or the error.
    pub fn apply(&self, shader: &Path) -> Result<PathBuf, String> {
        let mut input = shader.to_owned();
        for (number, step) in self.steps.iter().enumerate() {
            let output = shader.with_file_name(format!("{}-{number}.dxil", self.name));
            let arguments = step.iter().map(|it| it.replace("%o", &output.to_string_lossy()));
            run(dxil_opt().arg(&input).args(arguments).arg("-o").arg(&output), &output, "made")?;
            input = output;
            if let Some(route) = self.route.filter(|_| number == 0) {
                let output = input.with_extension("ll");
                run(route.command().arg(&input).arg("-o").arg(&output), &output, "made")?;
                input = output;
            }
        }
        Ok(input)
    }
}

/// A program in a folder of its own.
pub struct Build {
    pub program: Program,
    pub folder: PathBuf,
    /// The compiler's level of optimisation for the shader under test, then the other.
    pub levels: [&'static str; 2],
}

impl Build {
    pub fn new(program: Program, folder: PathBuf, is_optimised: bool) -> Self {
        fs::create_dir_all(&folder).unwrap();
        let source = format!("// dxc: {}\n{}", program.arguments, program.source);
        fs::write(folder.join("main.hlsl"), source).unwrap();
        fs::write(folder.join("input.bin"), &program.input).unwrap();
        Self { program, folder, levels: if is_optimised { ["O3", "Od"] } else { ["Od", "O3"] } }
    }

    pub fn shader(&self, level: usize) -> PathBuf {
        self.folder.join(self.levels[level]).with_extension("dxil")
    }

    /// Compiles each at one of its levels, in one call. A program that DXC fails on has no shader.
    pub fn compile(builds: &[&Self], level: usize) {
        let Some(first) = builds.first() else { return };
        let job = |build: &&Self| {
            let (output, source) = (build.shader(level), build.folder.join("main.hlsl"));
            let (flag, arguments) = (build.levels[level], &build.program.arguments);
            format!("\"{}\" -{flag} {arguments} \"{}\"\n", output.display(), source.display())
        };
        let list = first.folder.join("jobs.txt");
        fs::write(&list, String::from_iter(builds.iter().map(job))).unwrap();
        let output = msdxc::command("compile").arg("--list").arg(&list).output().unwrap();
        let status = output.status.code();
        let Finished { stdout, stderr } = output.into();
        assert!(matches!(status, Some(0 | 1)), "{stderr}");
        stdout.lines().filter(|line| !line.starts_with("ok ")).for_each(|line| println!("{line}"));
    }

    /// The bytes of the output and of the counters after a run, or the error.
    pub fn execute(&self, shader: &Path, variant: &Variant) -> Result<Vec<u8>, String> {
        let file = |suffix: &str| shader.with_extension(suffix);
        fs::write(file("constants"), self.program.constants.bytes(&variant.hidden)).unwrap();
        let [constants, input, output, counters] = variant.registers;
        let mut command = Command::new(repository("scripts/execute"));
        // Optimising takes lavapipe far longer than running does.
        command.env("GALLIVM_PERF", "nopt").env("LP_NUM_THREADS", "1");
        command.arg(shader).arg(format!("--dispatch={GROUPS}"));
        command.arg(format!("--buffer={constants}={}", file("constants").display()));
        command.arg(format!("--buffer={input}={}", self.folder.join("input.bin").display()));
        let written = [(output, OUTPUT_BYTES), (counters, COUNTER_BYTES)];
        let mut files = Vec::new();
        for (number, (register, size)) in written.iter().chain(&variant.buffers).enumerate() {
            files.push(file(&format!("buffer{number}")));
            command.arg(format!("--buffer={register}=zero:{size}"));
            command.arg(format!("--read={register}={}", files[number].display()));
        }
        run(&mut command, shader, "ran")?;
        let (own, added) = files.split_at(written.len());
        variant.inspect.map_or(Ok(()), |inspect| inspect(shader, added))?;
        Ok(own.iter().flat_map(|file| fs::read(file).unwrap()).collect())
    }
}

/// Runs a command, and notes it beside the shader that it concerns.
fn run(command: &mut Command, shader: &Path, extension: &str) -> Result<(), String> {
    fs::write(shader.with_extension(extension), format!("{command:?}\n")).unwrap();
    let output = command.output().unwrap();
    let status = output.status;
    if status.success() {
        Ok(())
    } else {
        Err(format!("{status}: {}", Finished::from(output).stderr.trim()))
    }
}
