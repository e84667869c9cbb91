//! The options that print something about the program: its passes, completions and man page.

use std::io::{self, Write};

use clap::CommandFactory;
use dxil_opt::pass::{LOG_OPTIONS, OptionInfo, OptionKind, PassInfo, REGISTRY};

use crate::options::Options;

/// The text that the options ask for, if they ask for any.
pub fn requested(options: &Options) -> io::Result<Option<Vec<u8>>> {
    let mut text = Vec::new();
    if options.list_passes {
        list_passes(&mut text)?;
    } else if options.pass_details {
        passes().chain([&LOG]).try_for_each(|pass| write_details(&mut text, pass))?;
    } else if options.pass_reference {
        text.extend(REFERENCE_HEAD.as_bytes());
        passes().chain([&LOG]).try_for_each(|pass| write_reference(&mut text, pass))?;
    } else if let Some(shell) = options.completions {
        clap_complete::generate(shell, &mut Options::command(), "dxil-opt", &mut text);
    } else if options.man {
        clap_mangen::Man::new(Options::command()).render(&mut text)?;
    } else {
        return Ok(None);
    }
    Ok(Some(text))
}

const REFERENCE_HEAD: &str = "\
# Pass reference

<!-- Generated from the registry: scripts/run --pass-reference > docs/passes.md -->

A pipeline is written `name<option=value;flag>,name`. A flag is `name`, `no-name` or `name=0|1`,
and is off unless a default is shown. Integers are decimal or `0x`. Under DXC's name for a pass,
options take DXC's defaults.
";

fn passes() -> impl Iterator<Item = &'static PassInfo> {
    REGISTRY.iter().map(|pass| &pass.info)
}

fn list_passes(text: &mut impl Write) -> io::Result<()> {
    let width = passes().map(|pass| pass.name.len()).max().unwrap_or(0);
    for pass in passes() {
        writeln!(text, "{:width$}  {}", pass.name, pass.summary)?;
    }
    writeln!(text, "\n--pass-details adds each pass's options and other names.")
}

fn write_details(text: &mut impl Write, pass: &PassInfo) -> io::Result<()> {
    writeln!(text, "{}\n  {}", pass.name, pass.summary)?;
    for (label, values) in facts(pass) {
        writeln!(text, "  {label}: {}", values.join(", "))?;
    }
    for option in pass.options {
        let notes = notes(option).map(|(label, value)| format!(" [{label}: {value}]"));
        writeln!(
            text,
            "    {}\n        {}{}",
            usage(option),
            option.summary,
            String::from_iter(notes)
        )?;
    }
    writeln!(text)
}

fn write_reference(text: &mut impl Write, pass: &PassInfo) -> io::Result<()> {
    writeln!(text, "\n## `{}`\n\n{}.\n", pass.name, pass.summary)?;
    for (label, values) in facts(pass) {
        writeln!(text, "- {label}: `{}`", values.join("`, `"))?;
    }
    if !pass.options.is_empty() {
        writeln!(text, "\n| Option | Meaning | Notes |\n|---|---|---|")?;
    }
    for option in pass.options {
        let notes: Vec<_> =
            notes(option).map(|(label, value)| format!("{label} `{value}`")).collect();
        let cells = [format!("`{}`", usage(option)), option.summary.to_owned(), notes.join("; ")];
        writeln!(text, "| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))?;
    }
    Ok(())
}

/// The passes that write to the log take these beside their own.
const LOG: PassInfo = PassInfo::new(
    "the log",
    "Every check and observer takes these options. Given to one, they hold for all in the pipeline",
)
.options(LOG_OPTIONS);

fn facts(pass: &PassInfo) -> impl Iterator<Item = (&'static str, Vec<String>)> {
    let owned = |names: &[&str]| Vec::from_iter(names.iter().map(ToString::to_string));
    let stages = match pass.stages {
        [] => owned(&["all"]),
        stages => stages.iter().map(ToString::to_string).collect(),
    };
    let facts = [
        ("Stages", stages),
        ("Also", owned(pass.aliases)),
        ("In DXC", owned(pass.dxc_names)),
        ("Also takes the options of", owned(if pass.logs { &[LOG.name] } else { &[] })),
    ];
    facts.into_iter().filter(|(_, values)| !values.is_empty())
}

fn usage(option: &OptionInfo) -> String {
    let name = option.name;
    match option.kind {
        OptionKind::Flag => name.to_owned(),
        OptionKind::Integer { min, max } => format!("{name}={min}..{max}"),
        OptionKind::Float => format!("{name}=NUMBER"),
        OptionKind::Choice(words) => format!("{name}={}", words.join("|")),
        OptionKind::List => format!("{name}=TEXT;..."),
        OptionKind::Assignments => format!("{name}=VALUE;..."),
        _ => format!("{name}=TEXT"),
    }
}

fn notes(option: &OptionInfo) -> impl Iterator<Item = (&'static str, &'static str)> {
    let defaults = [("default", option.default), ("DXC's default", option.dxc_default)];
    let defaults = defaults.into_iter().filter_map(|(label, value)| Some((label, value?)));
    defaults.chain(option.aliases.iter().map(|&alias| ("also", alias)))
}
