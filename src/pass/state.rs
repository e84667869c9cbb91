//! The shaders that one run works on together.

use super::{Outcome, PassInfo};
use crate::container::{FourCc, RootSignature};
use crate::dxil::{Shader, Stage};
use crate::{Error, Result};

/// One input of a run, and what has happened to it.
#[derive(Debug)]
pub(crate) struct Member<'ctx> {
    /// What errors call it. One that runs alone is named by the caller.
    pub name: Option<String>,
    /// Its module is empty if the container has no code, or none that a pass will read.
    pub shader: Shader<'ctx>,
    /// `None` for a root signature, and for a module that is not compiled DXIL.
    pub stage: Option<Stage>,
    pub outcome: Outcome,
    /// Why the running pass has not applied to it; `None` if it has.
    pub declined: Option<String>,
    /// Whether every pass that applied only observes.
    pub is_only_observed: bool,
}

impl<'ctx> Member<'ctx> {
    pub fn new(name: Option<&str>, shader: Shader<'ctx>, stage: Option<Stage>) -> Self {
        let (name, outcome) = (name.map(str::to_owned), Outcome::Unchanged);
        Self { name, shader, stage, outcome, declined: None, is_only_observed: true }
    }

    pub fn is_root_signature(&self) -> bool {
        self.shader.container().is_root_signature()
    }

    /// Does `work`, frees what it erased, and names this input in any error.
    pub fn work<T>(&mut self, work: impl FnOnce(&mut Shader<'ctx>) -> Result<T>) -> Result<T> {
        let result = self.shader.module().clone().erasing(|| work(&mut self.shader));
        result.map_err(|error| error.in_input(self.name.as_deref()))
    }

    /// Why `pass` does not serve it, if it does not.
    fn obstacle_to(&self, pass: &PassInfo) -> Result<Option<String>> {
        let stages = match self.stage {
            None if self.is_root_signature() => {
                let cause =
                    || format!("{} serves shaders, but this is a root signature", pass.name);
                return Ok((!pass.edits_root_signatures).then(cause));
            }
            None if pass.takes_any_module => return Ok(None),
            None => vec![self.shader.model()?.stage],
            Some(Stage::Library) => self.shader.entry_points()?.iter().map(|it| it.stage).collect(),
            Some(stage) => vec![stage],
        };
        if stages.into_iter().any(|stage| pass.serves(stage)) {
            return Ok(None);
        }
        let served: Vec<_> = pass.stages.iter().map(Stage::to_string).collect();
        let found = match self.stage {
            Some(stage) if stage != Stage::Library => format!("this is {}", stage.with_article()),
            _ => "this library has none".into(),
        };
        Ok(Some(format!("{} serves {} shaders, but {found}", pass.name, served.join(" and "))))
    }
}

/// The stages of one pipeline state, in the order in which they run, as one pass sees them.
#[derive(Debug)]
pub struct PipelineState<'a, 'ctx> {
    members: &'a mut [Member<'ctx>],
    pass: PassInfo,
    /// Why the pass turned down a shader of a stage that it serves.
    pub(crate) refusals: Vec<String>,
}

impl<'a, 'ctx> PipelineState<'a, 'ctx> {
    pub(crate) fn new(members: &'a mut [Member<'ctx>], pass: PassInfo) -> Result<Self> {
        for member in &mut *members {
            let obstacle = member.obstacle_to(&pass).map_err(|error| error.in_pass(pass.name));
            member.declined = obstacle.map_err(|error| error.in_input(member.name.as_deref()))?;
        }
        Ok(Self { members, pass, refusals: Vec::new() })
    }

    /// The stages that it has.
    pub fn stages(&self) -> Vec<Stage> {
        self.members.iter().filter_map(|member| member.stage).collect()
    }

    /// The stage that feeds `stage`.
    pub fn before(&self, stage: Stage) -> Option<Stage> {
        self.stages().windows(2).find(|pair| pair[1] == stage).map(|pair| pair[0])
    }

    /// The shader of a stage, to be read.
    pub fn shader(&self, stage: Stage) -> Option<&Shader<'ctx>> {
        self.members.iter().find(|member| member.stage == Some(stage)).map(|member| &member.shader)
    }

    /// The root signature that its shaders embed, or that came with them.
    pub fn root_signature(&self) -> Option<RootSignature> {
        let mut parts =
            self.members.iter().filter_map(|it| it.shader.container().part(FourCc::RTS0));
        RootSignature::parse(parts.next()?).ok()
    }

    /// Every input, a stand-alone root signature included.
    pub(crate) fn shaders(&mut self) -> impl Iterator<Item = &mut Shader<'ctx>> {
        self.members.iter_mut().map(|member| &mut member.shader)
    }

    /// Lets `work` edit each shader that the pass serves.
    pub fn each(
        &mut self,
        mut work: impl FnMut(&mut Shader<'ctx>) -> Result<Outcome>,
    ) -> Result<()> {
        for index in 0..self.members.len() {
            if self.members[index].declined.is_none() {
                self.edit_member(index, &mut work)?;
            }
        }
        Ok(())
    }

    /// Lets `work` edit the shader of a stage, served or not, if there is one.
    pub fn edit(
        &mut self,
        stage: Stage,
        work: impl FnOnce(&mut Shader<'ctx>) -> Result<Outcome>,
    ) -> Result<()> {
        let Some(index) = self.members.iter().position(|it| it.stage == Some(stage)) else {
            return Ok(());
        };
        self.members[index].is_only_observed = false;
        self.edit_member(index, work)
    }

    fn edit_member(
        &mut self,
        index: usize,
        work: impl FnOnce(&mut Shader<'ctx>) -> Result<Outcome>,
    ) -> Result<()> {
        let (member, pass) = (&mut self.members[index], self.pass);
        match member.work(|shader| work(shader).map_err(|error| error.in_pass(pass.name))) {
            Ok(outcome) => {
                if outcome == Outcome::Changed {
                    member.shader.forget_analyses();
                }
                member.outcome = member.outcome.max(outcome);
                member.is_only_observed &= pass.only_observes;
                member.declined = None;
            }
            Err(Error::NotApplicable(cause)) => {
                self.refusals.push(cause.clone());
                member.declined = Some(cause);
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
