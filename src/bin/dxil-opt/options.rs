//! The options, from which clap also makes the help, the man page and the completions.

use std::io::{self, IsTerminal};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueHint};
use dxil_opt::container::Strip;
use dxil_opt::container::root_signature::Version;
use dxil_opt::runner::Limits;
use dxil_opt::{Emit, Settings};

use crate::inspection::Question;

const EXAMPLES: &str = "\
Long options take one dash or two, and @FILE stands for the arguments in FILE.
A pass may also be written as dxopt writes it: -NAME,option=value,...

Examples:
  dxil-opt shader.dxil -passes='pixel-hit<rt-width=1920;num-pixels=2073600>' -o counted.dxil
  dxil-opt shaders/ -passes=reduce-msaa -o out/ --report report.jsonl
  dxil-opt uber.dxil -passes='specialize<useFog={0,1};flags&8={0,8}>' -o out/
  dxil-opt --pso vs.dxil ps.dxil root.bin -passes=trim-varyings -o out/
  dxil-opt shader.dxil -S
  dxil-opt shader.dxil --info --resources

Exit status: 0 on success, 1 if any input failed, 2 for a wrong call.";

/// Run LLVM passes over compiled Direct3D 12 shaders
#[derive(Parser)]
#[command(name = "dxil-opt", version, after_help = EXAMPLES, args_override_self = true)]
pub struct Options {
    /// Containers, bitcode, .ll text or folders; - or none is standard input
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,

    /// The inputs are the stages of one pipeline state, and at most one root signature
    #[arg(long)]
    pub pso: bool,
    /// Many pipeline states, one a line: {"name": "sky", "files": ["vs.dxil", "ps.dxil"]}
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pso", "inputs"])]
    pub pso_list: Option<PathBuf>,

    /// The passes to run, in opt's syntax: 'name<option=value;...>,name'
    #[arg(long, short, value_name = "PIPELINE", help_heading = "Passes")]
    passes: Vec<String>,
    /// Optimise: adds the pass optimize to the pipeline where it stands
    #[arg(short = 'O', help_heading = "Passes")]
    _optimise: bool,
    /// Add the passes in FILE, one a line, as dxopt writes them
    #[arg(long = "pf", value_name = "FILE", help_heading = "Passes")]
    _pass_file: Option<PathBuf>,

    /// The output file; a folder for several inputs or permutations [default: standard output]
    #[arg(short, long, value_name = "FILE|DIR", value_hint = ValueHint::AnyPath, help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Write LLVM text instead of a container
    #[arg(short = 'S', help_heading = "Output")]
    text: bool,
    /// Write DXIL's bare bitcode instead of a container
    #[arg(long, conflicts_with = "text", help_heading = "Output")]
    emit_bitcode: bool,
    /// Write the root signature as a container of its own
    #[arg(long, conflicts_with_all = ["text", "emit_bitcode"], help_heading = "Output")]
    emit_root_signature: bool,
    /// Attach a root signature, from a container or from HLSL's syntax
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub set_root_signature: Option<PathBuf>,
    /// Its version: 1.0, 1.1 or 1.2 [default: that of the one it replaces, or 1.1]
    #[arg(long, value_name = "VERSION", requires = "set_root_signature", help_heading = "Output")]
    pub root_signature_version: Option<Version>,
    /// Write the checksum even if nothing else changes
    #[arg(long, conflicts_with_all = ["text", "emit_bitcode"], help_heading = "Output")]
    sign: bool,
    /// Write no shader
    #[arg(long, help_heading = "Output")]
    disable_output: bool,
    /// Rebuild the container even if no pass changes it
    #[arg(long, help_heading = "Output")]
    rewrite: bool,
    /// Fail an input whose result breaks a rule of DXIL [default for text and bare bitcode]
    #[arg(long, overrides_with = "no_validate", help_heading = "Output")]
    validate: bool,
    /// Write the result even if it is invalid
    #[arg(long, overrides_with = "validate", help_heading = "Output")]
    no_validate: bool,
    /// Remove any of: debug,reflection,root-signature,private
    #[arg(long, value_name = "LIST", help_heading = "Output")]
    strip: Vec<Strip>,
    /// Write a line of JSON about each input; - is standard output
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub report: Option<PathBuf>,
    /// Write what `dxil-decode log` needs to know of each shader that a check or an observer served
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub manifest: Option<PathBuf>,
    /// A folder of PDBs, or one, from which checks and observers take source lines
    #[arg(long, value_name = "DIR|FILE", value_hint = ValueHint::AnyPath, value_parser = existing, help_heading = "Output")]
    pdb: Vec<PathBuf>,
    /// Write binary output even to a terminal
    #[arg(short, help_heading = "Output")]
    pub force: bool,

    /// Fail an input that draws a warning, and write nothing for it
    #[arg(long = "Werror", help_heading = "Messages")]
    pub warnings_are_errors: bool,
    /// Print no warnings, progress or summary
    #[arg(short, long, help_heading = "Messages")]
    pub quiet: bool,

    /// Validate the module after every pass
    #[arg(long, help_heading = "Debugging")]
    verify_each: bool,
    /// Print the module before every pass
    #[arg(long, help_heading = "Debugging")]
    print_before_all: bool,
    /// Print the module after every pass
    #[arg(long, help_heading = "Debugging")]
    print_after_all: bool,
    /// Print how long each pass takes
    #[arg(long, help_heading = "Debugging")]
    time_passes: bool,

    /// How many inputs to work on at once [default: the number of cores]
    #[arg(short, long, value_name = "N", help_heading = "Limits")]
    pub jobs: Option<NonZeroUsize>,
    /// Refuse an input larger than this
    #[arg(long, value_name = "MIB", default_value_t = positive(Limits::default().size_mib), help_heading = "Limits")]
    max_size: NonZeroU64,
    /// Fail an input that needs more memory than this
    #[arg(long, value_name = "MIB", default_value_t = positive(Limits::default().memory_mib), help_heading = "Limits")]
    max_memory: NonZeroU64,
    /// Fail an input that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = positive(Limits::default().time.as_secs()), help_heading = "Limits")]
    timeout: NonZeroU64,

    /// Describe each input container: stage, model, signing, counts, parts and signatures
    #[arg(long, help_heading = "Information")]
    pub info: bool,
    /// Print a table of each shader's resources
    #[arg(long, help_heading = "Information")]
    resources: bool,
    /// Print a line of JSON with all that each shader says of itself
    #[arg(long, help_heading = "Information")]
    reflect: bool,
    /// Print each shader's root signature in HLSL's syntax
    #[arg(long, conflicts_with = "reflect", help_heading = "Information")]
    root_signature: bool,
    /// List the passes (also: -passes alone)
    #[arg(long, alias = "print-passes", exclusive = true, help_heading = "Information")]
    pub list_passes: bool,
    /// List the passes with their other names and options
    #[arg(long, exclusive = true, help_heading = "Information")]
    pub pass_details: bool,
    /// Print docs/passes.md
    #[arg(long, exclusive = true, hide = true)]
    pub pass_reference: bool,
    /// Print a completion script
    #[arg(long, value_name = "SHELL", exclusive = true, help_heading = "Information")]
    pub completions: Option<clap_complete::Shell>,
    /// Print the man page
    #[arg(long, exclusive = true, help_heading = "Information")]
    pub man: bool,
}

impl Options {
    /// All the `--passes` as one pipeline.
    pub fn pipeline(&self) -> String {
        let pieces = self.passes.iter().map(|piece| piece.trim());
        pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(",")
    }

    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.emit = self.emit();
        settings.rewrite = self.rewrite;
        settings.validate = (self.validate || self.no_validate).then_some(self.validate);
        settings.strip = self.strip.iter().copied().collect();
        settings.sign = self.sign;
        settings.reflect = self.question().is_some();
        settings.verify_each = self.verify_each;
        settings.print_before_all = self.print_before_all;
        settings.print_after_all = self.print_after_all;
        settings.time_passes = self.time_passes;
        settings.resource_table = self.resources;
        settings.pdb.clone_from(&self.pdb);
        settings.describe_resources = self.report.is_some();
        settings
    }

    pub fn question(&self) -> Option<Question> {
        let asked =
            [(self.reflect, Question::Reflection), (self.root_signature, Question::RootSignature)];
        asked.into_iter().find_map(|(is_asked, question)| is_asked.then_some(question))
    }

    /// Whether only flags that print were given, and nothing that asks for a shader.
    pub fn only_describes(&self) -> bool {
        let asks_for_shader = self.output.is_some()
            || self.text
            || self.emit_bitcode
            || self.emit_root_signature
            || self.set_root_signature.is_some()
            || self.sign
            || self.rewrite
            || !self.strip.is_empty()
            || !self.passes.is_empty();
        (self.info || self.resources || self.question().is_some()) && !asks_for_shader
    }

    /// Whether `--validate` comes with no place that a container could be written to.
    fn only_validates(&self) -> bool {
        let is_batch = self.inputs.len() > 1 || self.inputs.iter().any(|input| input.is_dir());
        self.validate
            && !(self.output.is_some() || self.text || self.emit_bitcode || self.sign || self.force)
            && (is_batch
                || self.pso_list.is_some()
                || self.report.as_deref() == Some("-".as_ref())
                || io::stdout().is_terminal())
    }

    fn emit(&self) -> Emit {
        let only_asks = self.question().is_some() && self.output.is_none();
        if self.disable_output || self.only_describes() || only_asks || self.only_validates() {
            Emit::Nothing
        } else if self.emit_root_signature {
            Emit::RootSignature
        } else if self.text {
            Emit::Text
        } else if self.emit_bitcode {
            Emit::Bitcode
        } else {
            Emit::Container
        }
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.size_mib = self.max_size.get();
        limits.memory_mib = self.max_memory.get();
        limits.time = Duration::from_secs(self.timeout.get());
        limits
    }
}

fn existing(path: &str) -> std::io::Result<PathBuf> {
    std::fs::metadata(path).map(|_| path.into())
}

fn positive(default: u64) -> NonZeroU64 {
    NonZeroU64::new(default).expect("a default limit is positive")
}
