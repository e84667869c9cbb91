//! Rewrites the spellings of `opt` and `dxopt` into the ones that clap reads.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::{Arg, Command, CommandFactory};
use dxil_opt::Pipeline;
use dxil_opt::pass::{REGISTRY, is_dxc_pass};

use crate::files::read_text;
use crate::options::Options;

const MAX_RESPONSE_FILE_DEPTH: usize = 16;

/// Expands `@FILE`, gives long options two dashes, and turns `-O`, `-pf FILE` and `-NAME,k=v` into
/// `--passes=…`, which keeps all passes in the order given.
pub fn normalise(mut arguments: impl Iterator<Item = OsString>) -> Result<Vec<OsString>> {
    let mut command = Options::command();
    command.build();
    let mut normal = Vec::from_iter(arguments.next());
    let mut expanded = Expansion::default();
    expanded.add(arguments, 0)?;
    let mut rest = expanded.arguments.into_iter().peekable();

    while let Some(argument) = rest.next() {
        let Some(flag) = argument.to_str().and_then(without_dashes) else {
            let ends_options = argument == "--";
            normal.push(argument);
            if ends_options {
                normal.extend(rest.by_ref());
            }
            continue;
        };
        let (name, value) = flag.split_once('=').map_or((flag, None), |(k, v)| (k, Some(v)));
        let has_no_value_next =
            rest.peek().is_none_or(|next| next.as_encoded_bytes().starts_with(b"-"));
        match (name, value) {
            ("?", None) => normal.push("--help".into()),
            ("passes", None) if has_no_value_next => normal.push("--list-passes".into()),
            ("O0", None) => {}
            ("O" | "O1" | "O2" | "O3" | "Os" | "Oz", None) => {
                normal.push(passes_option(&format!("default<{name}>")));
            }
            ("pf", _) => {
                let file = value.map(OsString::from).or_else(|| rest.next());
                normal.extend(read_pass_file(file.context("-pf needs a file")?.as_ref())?);
            }
            _ => match find_option(&command, name) {
                Some(option) => {
                    normal.push(with_dashes(name, flag));
                    if value.is_none() && option.get_action().takes_values() {
                        normal.extend(rest.next());
                    }
                }
                None => normal.push(pass_or_unknown_option(flag)),
            },
        }
    }
    Ok(normal)
}

fn without_dashes(argument: &str) -> Option<&str> {
    let flag = argument.strip_prefix("--").or_else(|| argument.strip_prefix('-'))?;
    (!flag.is_empty()).then_some(flag)
}

fn with_dashes(name: &str, flag: &str) -> OsString {
    format!("{}{flag}", if name.len() == 1 { "-" } else { "--" }).into()
}

fn find_option<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|option| {
        let mut longs =
            option.get_long().into_iter().chain(option.get_all_aliases().unwrap_or_default());
        longs.any(|long| long == name)
            || option.get_short().is_some_and(|short| name.chars().eq([short]))
    })
}

fn passes_option(pipeline: &str) -> OsString {
    format!("--passes={pipeline}").into()
}

/// What is plainly meant as a pass gets the pipeline's error message; the rest gets clap's.
fn pass_or_unknown_option(flag: &str) -> OsString {
    if flag.strip_prefix('j').is_some_and(|count| count.parse::<usize>().is_ok()) {
        return format!("-{flag}").into();
    }
    let pass = from_dxopt_syntax(flag);
    let is_pass = flag.contains([',', '<', '/'])
        || flag.starts_with("hlsl-")
        || is_dxc_pass(flag)
        || REGISTRY.iter().flat_map(|pass| pass.info.names()).any(|name| name == flag)
        || Pipeline::parse(&pass).is_ok();
    if is_pass { passes_option(&pass) } else { format!("--{flag}").into() }
}

/// `name,a=1,b` becomes `name<a=1;b>`.
fn from_dxopt_syntax(pass: &str) -> String {
    match pass.split_once(',') {
        Some((name, options)) if !pass.contains('<') && !name.contains('/') => {
            format!("{name}<{}>", options.replace(',', ";"))
        }
        _ => pass.to_owned(),
    }
}

fn read_pass_file(path: &Path) -> Result<Vec<OsString>> {
    let text = read_text(path)?;
    let arguments = meaningful_lines(&text).filter_map(|line| match line.trim_start_matches('-') {
        // These choose one of DXC's two pass managers; ours runs both kinds of pass.
        "opt-fn-passes" | "opt-mod-passes" => None,
        "S" => Some("-S".into()),
        pass => Some(passes_option(&from_dxopt_syntax(pass))),
    });
    Ok(arguments.collect())
}

fn meaningful_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The arguments, with each `@FILE` before a `--` replaced by those in the file.
#[derive(Default)]
struct Expansion {
    arguments: Vec<OsString>,
    options_ended: bool,
}

impl Expansion {
    fn add(&mut self, arguments: impl Iterator<Item = OsString>, depth: usize) -> Result<()> {
        for argument in arguments {
            self.options_ended |= argument == "--";
            let file = argument.to_str().and_then(|text| text.strip_prefix('@'));
            let Some(file) = file.filter(|_| !self.options_ended) else {
                self.arguments.push(argument);
                continue;
            };
            ensure!(
                depth < MAX_RESPONSE_FILE_DEPTH,
                "{file}: response files nest more than {MAX_RESPONSE_FILE_DEPTH} deep; does one name itself?"
            );
            for line in meaningful_lines(&read_text(file.as_ref())?) {
                self.add(split_words(line).context(file.to_owned())?.into_iter(), depth + 1)?;
            }
        }
        Ok(())
    }
}

/// Splits at blanks outside quotes. Unlike in a shell, a backslash is itself, as Windows paths need.
fn split_words(line: &str) -> Result<Vec<OsString>> {
    let mut words = Vec::new();
    let mut word = None::<String>;
    let mut quote = None;
    for character in line.chars() {
        match (quote, character) {
            (None, '"' | '\'') => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (None, blank) if blank.is_whitespace() => words.extend(word.take()),
            (Some(open), close) if open == close => quote = None,
            _ => word.get_or_insert_default().push(character),
        }
    }
    if let Some(quote) = quote {
        bail!("the quote {quote} is not closed in: {line}");
    }
    Ok(words.into_iter().chain(word).map(OsString::from).collect())
}
