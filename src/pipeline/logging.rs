//! The driver's part in the log: one set of options for all passes, debug info from PDBs, and the
//! beginning and end of each shader's line of the manifest.

use super::input::Input;
use super::pdbs::{Pdbs, Search};
use super::step::Step;
use super::{Emit, Settings};
use crate::container::FourCc;
use crate::dxil::{Shader, Stage};
use crate::llvm::Metadata;
use crate::pass::{LogOptions, Member};
use crate::probe::markers;
use crate::probe::session::{self, Provenance};
use crate::{Diagnostic, Error, Result};

const SOURCES: &str = "dx.source.contents";

/// What a pipeline's passes agree on.
#[derive(Default)]
pub struct Logging {
    options: LogOptions,
    /// Every pass with its options.
    text: String,
    /// The stages that each pass which logs serves.
    stages: Vec<&'static [Stage]>,
    pdbs: Pdbs,
}

/// What is known of an input beside its module.
#[derive(Default)]
pub struct Origin<'a> {
    container: Option<&'a [u8]>,
    no_lines: Option<String>,
    /// The files of a PDB that lent its module.
    borrowed_sources: Option<Vec<(String, String)>>,
}

impl Origin<'_> {
    /// Whether the module has debug info that the output must not gain.
    pub fn is_borrowed(&self) -> bool {
        self.borrowed_sources.is_some()
    }
}

impl Logging {
    /// Takes note of the pipeline's next step.
    pub fn add(&mut self, step: &Step) -> Result<()> {
        self.text += if self.text.is_empty() { "" } else { "," };
        self.text += &step.text;
        if let Some(options) = step.log {
            self.stages.push(step.info.stages);
            self.options = self.options.merge(options)?;
        }
        Ok(())
    }

    fn serves(&self, stage: Stage) -> bool {
        let serves = |stages: &&[Stage]| stages.is_empty() || stages.contains(&stage);
        self.stages.iter().any(|stages| stage == Stage::Library || serves(stages))
    }

    /// Gives a container that will log the debug info of its PDB, as if that were embedded.
    pub fn trace<'a>(&self, input: &mut Input<'a>, settings: &Settings) -> Result<Origin<'a>> {
        let will_log = self.serves(input.single_stage().unwrap_or(Stage::Library));
        let Input::Container { bytes, container, .. } = input else { return Ok(Origin::default()) };
        let mut origin = Origin { container: Some(bytes), ..Origin::default() };
        if !will_log || container.is_root_signature() || container.part(FourCc::ILDB).is_some() {
            return Ok(origin);
        }
        match self.pdbs.find(container, &settings.pdb)? {
            Search::Found(mut pdb, name) => {
                let unreadable = |error| Error::Refused(format!("cannot read {name}: {error}"));
                origin.borrowed_sources = Some(pdb.sources().map_err(unreadable)?);
                let program = pdb.container.remove_part(FourCc::ILDB).unwrap_or_default();
                container.set_part(FourCc::ILDB, program);
            }
            Search::Missing(cause) => origin.no_lines = Some(cause),
            Search::NotAsked => {}
        }
        Ok(origin)
    }

    /// Comes before the passes.
    pub fn begin(&self, member: &mut Member<'_>, origin: &Origin<'_>, name: &str) -> Result<()> {
        let name = member.name.clone().unwrap_or(name.into());
        let will_log = member.stage.is_some_and(|stage| self.serves(stage));
        member.work(|shader| {
            session::extract(shader, &name)?;
            origin.borrowed_sources.iter().for_each(|files| embed_sources(shader, files));
            if !will_log {
                return Ok(());
            }
            let no_lines = origin.no_lines.clone();
            no_lines.iter().for_each(|it| shader.diagnose(Diagnostic::warning("no-lines", it)));
            let from = Provenance {
                name: &name,
                container: origin.container,
                passes: &self.text,
                no_lines,
            };
            session::open(shader, self.options, from)
        })
    }

    /// Comes before the step at `index`.
    pub fn prepare(&self, members: &mut [Member<'_>], steps: &[Step], index: usize) -> Result<()> {
        let step = &steps[index];
        // Later passes ignore what an observer adds.
        let marks = step.info.only_observes && index + 1 < steps.len();
        members.iter_mut().for_each(|member| _ = member.shader.mark_added_code(marks));
        if step.log.is_none() {
            return Ok(());
        }
        let root_signature = members.iter().find_map(|it| it.shader.container().part(FourCc::RTS0));
        let root_signature = root_signature.map(Vec::from);
        // Binding at the first that logs keeps root parameters in the order of the text.
        let is_first = steps[..index].iter().all(|earlier| earlier.log.is_none());
        for member in members {
            member.shader.state_root_signature.clone_from(&root_signature);
            if is_first {
                let bind = |shader: &mut Shader<'_>| session::bind(shader, self.options);
                member.work(|shader| bind(shader).map_err(|it| it.in_pass(step.name())))?;
            }
        }
        Ok(())
    }

    /// Comes after the passes.
    pub fn end(&self, member: &mut Member<'_>, emit: Emit) -> Result<()> {
        let has_logged = member.stage.is_some_and(|stage| self.serves(stage));
        member.work(|shader| {
            if emit != Emit::Text && !shader.notes().manifest.is_empty() {
                markers::drop_unread(shader)?;
            }
            if has_logged {
                session::close(shader, self.options)?;
            }
            session::leave(shader, emit == Emit::Text);
            Ok(())
        })
    }
}

/// A PDB's module has a placeholder for its sources, if `SRCI` holds them.
fn embed_sources(shader: &Shader<'_>, files: &[(String, String)]) {
    let context = shader.context();
    let node = |(name, text): &(String, String)| {
        Metadata::tuple(context, [name, text].map(|it| Metadata::string(context, it)))
    };
    if !files.is_empty() {
        shader.module().set_named_metadata(SOURCES, &Vec::from_iter(files.iter().map(node)));
    }
}
