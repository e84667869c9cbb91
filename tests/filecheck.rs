//! Runs every `.ll` and `.hlsl` file under `tests/` that has `RUN:` lines, as LLVM's `lit` would.
//!
//! `docs/testing.md` lists the substitutions.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use libtest_mimic::{Arguments, Failed, Trial};
use support::{Finished, SEARCH_PATH, files_under, hlsl, libraries, repository};

/// What `%opt` stands for. A test that uses it runs once with each.
#[derive(Clone, Copy, PartialEq)]
enum Driver {
    DxilOpt,
    /// Stock `opt` of this LLVM version, with the plugin that `scripts/plugin` builds.
    Plugin(u32),
}

impl Driver {
    const ALL: [Self; 3] = [Self::DxilOpt, Self::Plugin(16), Self::Plugin(22)];

    fn command(self) -> String {
        // Like `opt`, it takes fragments that no driver would.
        let Self::Plugin(version) = self else { return "dxil-opt --no-validate".to_owned() };
        format!("opt-{version} -load-pass-plugin={}", quote(&libraries::plugin(version)))
    }
}

#[derive(Clone)]
struct TestFile {
    path: PathBuf,
    /// The shell commands, continuation lines joined.
    commands: Vec<String>,
}

impl TestFile {
    /// `None` for a file that is only an input of other tests.
    fn read(path: PathBuf, comment: &str) -> Option<Self> {
        let text = fs::read(&path).expect("reading a test");
        let text = String::from_utf8_lossy(&text);
        let comments = text.lines().filter_map(|line| line.trim_start().strip_prefix(comment));
        let comments: Vec<_> = comments.map(str::trim).collect();

        let mut commands = Vec::<String>::new();
        for line in comments.iter().filter_map(|line| line.strip_prefix("RUN:")) {
            match commands.last_mut().filter(|command| command.ends_with('\\')) {
                Some(command) => command.replace_range(command.len() - 1.., line),
                None => commands.push(line.trim_start().to_owned()),
            }
        }
        let has_checks = comments.iter().any(|line| line.starts_with("CHECK"));
        (has_checks || !commands.is_empty()).then_some(Self { path, commands })
    }

    fn uses(&self, substitution: &str) -> bool {
        self.commands.iter().any(|command| command.contains(substitution))
    }

    fn folder(&self) -> &Path {
        self.path.parent().expect("a test is in a folder")
    }

    /// Each substitution that stands for a compiled shader, with the shader's source.
    fn shaders(&self) -> Vec<(String, PathBuf)> {
        let own = self.uses("%dxil").then(|| ("%dxil".to_owned(), self.path.clone()));
        let others = (self.commands.iter())
            .flat_map(|command| command.split("%{").skip(1))
            .filter_map(|rest| Some(rest.split_once('}')?.0))
            .map(|name| (format!("%{{{name}}}"), self.folder().join(name)));
        own.into_iter().chain(others).collect()
    }

    fn trial(&self, driver: Driver) -> Trial {
        let relative = self.path.strip_prefix(repository("tests")).expect("a path under tests/");
        let name = match driver {
            Driver::DxilOpt => relative.display().to_string(),
            Driver::Plugin(version) => format!("opt-{version}/{}", relative.display()),
        };
        let test = self.clone();
        Trial::test(name.clone(), move || test.run(driver, &support::scratch(name)))
            .with_ignored_flag(driver != Driver::DxilOpt)
    }

    fn run(&self, driver: Driver, scratch: &Path) -> Result<(), Failed> {
        if self.commands.is_empty() {
            return Err("the file has CHECK lines but no RUN line, so nothing checks them".into());
        }
        let mut substitutions = vec![
            ("%%".to_owned(), "%".to_owned()),
            ("%opt".to_owned(), driver.command()),
            ("%s".to_owned(), quote(&self.path)),
            ("%S".to_owned(), quote(self.folder())),
            ("%t".to_owned(), quote(&scratch.join("t"))),
        ];
        for (name, source) in self.shaders() {
            substitutions.push((name, quote(&hlsl::try_compile(&[source]).remove(0)?)));
        }
        // The other lines of a test can run without the validator's verdict.
        let is_left_out = |command: &str| {
            support::is_quick_tier()
                && command.starts_with("msdxc validate")
                && !command.contains('|')
        };
        for command in self.commands.iter().filter(|command| !is_left_out(command)) {
            run_shell(&substitute(command, &substitutions), scratch)?;
        }
        Ok(())
    }
}

/// Replaces in one sweep, so that a `%` inside a replacement stays.
fn substitute(command: &str, substitutions: &[(String, String)]) -> String {
    let mut result = String::new();
    let mut rest = command;
    while let Some(position) = rest.find('%') {
        result.push_str(&rest[..position]);
        rest = &rest[position..];
        let found = substitutions.iter().find(|(name, _)| rest.starts_with(name));
        let (name, value) = found.map_or(("%", "%"), |(name, value)| (name, value));
        result.push_str(value);
        rest = &rest[name.len()..];
    }
    result + rest
}

fn quote(path: &Path) -> String {
    shlex::try_quote(&path.to_string_lossy()).expect("a path holds no NUL").into_owned()
}

/// Whatever Microsoft's validator accepts, ours must accept too.
const BOTH_VALIDATORS: &str = r#"msdxc() {
    command msdxc "$@" || return
    [[ $1 != validate ]] || dxil-opt --validate --quiet -disable-output "${@:2}"
}"#;

fn run_shell(command: &str, folder: &Path) -> Result<(), Failed> {
    let output = Command::new("bash")
        .args(["-e", "-o", "pipefail", "-c", &format!("{BOTH_VALIDATORS}\n{command}")])
        .env("PATH", &*SEARCH_PATH)
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()?;
    let status = output.status;
    let Finished { stdout, stderr } = output.into();
    if status.success() {
        Ok(())
    } else {
        Err(format!("$ {command}\n{stdout}{stderr}{status}").into())
    }
}

fn main() {
    let arguments = Arguments::from_args();
    let tests = [("ll", ";"), ("hlsl", "//")].into_iter().flat_map(|(extension, comment)| {
        let files = files_under(&repository("tests"), extension);
        files.into_iter().filter_map(move |path| TestFile::read(path, comment))
    });

    let mut trials = Vec::new();
    let mut sources = Vec::new();
    for test in tests {
        let drivers = if test.uses("%opt") { &Driver::ALL[..] } else { &[Driver::DxilOpt] };
        for trial in drivers.iter().map(|&driver| test.trial(driver)) {
            if !arguments.list && !arguments.is_filtered_out(&trial) {
                sources.extend(test.shaders().into_iter().map(|(_, source)| source));
            }
            trials.push(trial);
        }
    }
    // One call fills the cache. A source that does not compile is reported by its own test.
    if !support::is_quick_tier() {
        hlsl::try_compile(&sources);
    }
    libtest_mimic::run(&arguments, trials).exit();
}
