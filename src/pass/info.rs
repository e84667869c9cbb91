//! How passes and their options describe themselves.

use std::iter;

use crate::dxil::Stage;

/// A pass's names, stages and options.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassInfo {
    /// A short kebab-case phrase.
    pub name: &'static str,
    /// One line that says what it does.
    pub summary: &'static str,
    /// Other names that mean just the same.
    pub aliases: &'static [&'static str],
    /// DXC's names, under which options take DXC's defaults.
    pub dxc_names: &'static [&'static str],
    /// The stages that it serves; empty for all. A library needs an entry point of one of them.
    pub stages: &'static [Stage],
    /// Its options.
    pub options: &'static [OptionInfo],
    /// Whether it also takes modules that are not compiled DXIL.
    pub takes_any_module: bool,
    /// Whether it can write to the log, and so also takes [`LOG_OPTIONS`](super::LOG_OPTIONS).
    pub logs: bool,
    /// The flag without which it does not.
    pub(crate) log_flag: Option<&'static OptionInfo>,
    pub(crate) only_observes: bool,
    pub(crate) edits_root_signatures: bool,
    pub(crate) takes_choices: bool,
}

impl PassInfo {
    /// A pass over compiled DXIL of any stage, with no options.
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            aliases: &[],
            dxc_names: &[],
            stages: &[],
            options: &[],
            takes_any_module: false,
            logs: false,
            log_flag: None,
            only_observes: false,
            edits_root_signatures: false,
            takes_choices: false,
        }
    }

    /// Adds other names.
    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Adds DXC's names.
    pub const fn dxc_names(self, dxc_names: &'static [&'static str]) -> Self {
        Self { dxc_names, ..self }
    }

    /// Serves only these stages.
    pub const fn stages(self, stages: &'static [Stage]) -> Self {
        Self { stages, ..self }
    }

    /// Takes these options.
    pub const fn options(self, options: &'static [OptionInfo]) -> Self {
        Self { options, ..self }
    }

    /// Also takes modules that are not compiled DXIL.
    pub const fn any_module(self) -> Self {
        Self { takes_any_module: true, ..self }
    }

    /// Writes to the log: always, or if a flag is given.
    pub(crate) const fn logs(self, log_flag: Option<&'static OptionInfo>) -> Self {
        Self { logs: true, log_flag, ..self }
    }

    /// Promises to keep a sound module sound, and every output as it was computed. That spares a
    /// signed container the verifier and a new trace of its dependencies.
    pub(crate) const fn only_observes(self) -> Self {
        Self { only_observes: true, ..self }
    }

    /// Edits root signatures by what it finds in the shader, and also takes one that stands alone.
    pub(crate) const fn edits_root_signatures(self) -> Self {
        Self { edits_root_signatures: true, ..self }
    }

    /// Lets its assignments have choices, such as `{0,1}`. The pass only ever sees one of each.
    pub(crate) const fn takes_choices(self) -> Self {
        Self { takes_choices: true, ..self }
    }

    /// Every name that it answers to, its own first.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        iter::once(self.name).chain(self.aliases.iter().chain(self.dxc_names).copied())
    }

    /// Whether it works on entry points of `stage`.
    pub fn serves(&self, stage: Stage) -> bool {
        self.stages.is_empty() || self.stages.contains(&stage)
    }
}

/// What an option's value may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `name`, `no-name` or `name=0|1`.
    Flag,
    /// A decimal or `0x` number from `min` to `max`.
    #[allow(missing_docs)]
    Integer { min: u32, max: u32 },
    /// A finite number.
    Float,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Text that the pass reads itself.
    Text,
    /// Text that may be given several times.
    List,
    /// Every `name=value` whose name is no other option's.
    Assignments,
}

/// One option of a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Its name.
    pub name: &'static str,
    /// One line that says what it does.
    pub summary: &'static str,
    /// What its value may be.
    pub kind: OptionKind,
    /// Other names.
    pub aliases: &'static [&'static str],
    /// Its value when it is not given, as a user would write it.
    pub default: Option<&'static str>,
    /// Its default under DXC's names, where that differs.
    pub dxc_default: Option<&'static str>,
    pub(crate) absent: Option<&'static str>,
}

impl OptionInfo {
    /// An option with no default; a flag is off unless given.
    pub const fn new(name: &'static str, kind: OptionKind, summary: &'static str) -> Self {
        Self { name, summary, kind, aliases: &[], default: None, dxc_default: None, absent: None }
    }

    /// An [`OptionKind::Flag`].
    pub const fn flag(name: &'static str, summary: &'static str) -> Self {
        Self::new(name, OptionKind::Flag, summary)
    }

    /// An [`OptionKind::Integer`].
    pub const fn integer(name: &'static str, min: u32, max: u32, summary: &'static str) -> Self {
        Self::new(name, OptionKind::Integer { min, max }, summary)
    }

    /// Adds other names.
    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Sets the default.
    pub const fn default(self, value: &'static str) -> Self {
        Self { default: Some(value), ..self }
    }

    /// Sets the default under DXC's names.
    pub const fn dxc_default(self, value: &'static str) -> Self {
        Self { dxc_default: Some(value), ..self }
    }

    /// Lets `value` mean the same as leaving the option out.
    pub(crate) const fn absent_if(self, value: &'static str) -> Self {
        Self { absent: Some(value), ..self }
    }

    /// Every name that it answers to, its own first.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        iter::once(self.name).chain(self.aliases.iter().copied())
    }
}
