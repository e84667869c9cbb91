//! What makes a set of shaders one pipeline state, before the passes and after them.

use crate::analysis::linkage::{self, Fault};
use crate::container::{FourCc, RootSignature};
use crate::dxil::Stage::{self, *};
use crate::pass::Member;
use crate::{Diagnostic, Error, Result};

/// The stages of a pipeline state, in the order in which they run.
const ORDER: [Stage; 8] = [Compute, Amplification, Mesh, Vertex, Hull, Domain, Geometry, Pixel];

/// The faults that a pipeline state had to begin with.
pub struct StateCheck(Vec<Fault>);

impl StateCheck {
    /// Sorts the stages as they run, and a root signature after them.
    pub fn place(member: &Member<'_>) -> usize {
        ORDER.iter().position(|&stage| member.stage == Some(stage)).unwrap_or(ORDER.len())
    }

    /// Refuses what is no pipeline state, and warns of one that does not link.
    pub fn before(members: &mut [Member<'_>]) -> Result<Self> {
        if let Some(cause) = wrong_stages(members) {
            return Err(Error::Refused(format!("not a pipeline state: {cause}")));
        }
        let root_signature = root_signature(members)
            .map_err(|error| Error::Refused(format!("not a pipeline state: {error}")))?;
        let faults = faults(members, root_signature.as_ref())?;
        for fault in &faults {
            let message = format!("the pipeline state does not link as given: {}", fault.message);
            members[fault.shader].shader.diagnose(Diagnostic::warning(fault.rule, message));
        }
        Ok(Self(faults))
    }

    /// Refuses a fault that is new, and tells each stage where its buffers are in the root
    /// signature.
    pub fn after(self, members: &mut [Member<'_>]) -> Result<()> {
        let broken =
            |cause| Error::Refused(format!("the passes broke the pipeline state: {cause}"));
        let root_signature = root_signature(members).map_err(|error| broken(error.to_string()))?;
        let faults = faults(members, root_signature.as_ref())?;
        if let Some(new) = faults.iter().find(|new| !self.0.iter().any(|old| old.is_like(new))) {
            return Err(broken(format!(
                "{}: {} [{}]",
                name(&members[new.shader]),
                new.message,
                new.rule
            )));
        }
        let buffers = members.iter_mut().flat_map(|it| it.shader.notes().instrumentation.clone());
        let in_root: Vec<_> = buffers.filter(|it| it.root_parameter_index.is_some()).collect();
        for buffer in members.iter_mut().flat_map(|it| &mut it.shader.notes().instrumentation) {
            let known = in_root.iter().find(|known| known.binding == buffer.binding);
            buffer.root_parameter_index = known.and_then(|known| known.root_parameter_index);
        }
        Ok(())
    }
}

fn name<'a>(member: &'a Member<'_>) -> &'a str {
    member.name.as_deref().unwrap_or_default()
}

fn wrong_stages(members: &[Member<'_>]) -> Option<String> {
    let is_stranger =
        |it: &&Member<'_>| StateCheck::place(it) == ORDER.len() && !it.is_root_signature();
    if let Some(stranger) = members.iter().find(is_stranger) {
        let what = if stranger.stage.is_some() { "a library" } else { "not compiled DXIL" };
        return Some(format!("{} is {what}; run it without --pso", name(stranger)));
    }
    if let Some([first, second]) = members.windows(2).find(|pair| pair[0].stage == pair[1].stage) {
        let what = first.stage.map_or("root signatures".into(), |stage| format!("{stage} shaders"));
        return Some(format!("{} and {} are both {what}", name(first), name(second)));
    }
    let stages: Vec<_> = members.iter().filter_map(|member| member.stage).collect();
    let feeders = stages.strip_suffix(&[Pixel]).unwrap_or(&stages);
    let is_complete = stages == [Compute]
        || matches!(feeders, [Mesh] | [Amplification, Mesh])
        || matches!(
            feeders.strip_suffix(&[Geometry]).unwrap_or(feeders),
            [Vertex] | [Vertex, Hull, Domain]
        );
    let describe = |member: &Member<'_>| {
        let what = member.stage.map_or("a root signature".into(), Stage::with_article);
        format!("{} is {what}", name(member))
    };
    let given: Vec<_> = members.iter().map(describe).collect();
    (!is_complete).then(|| {
        format!(
            "{}; expected compute alone, vertex [hull domain] [geometry] [pixel], or \
             [amplification] mesh [pixel]",
            if given.is_empty() { "it has no shader".into() } else { given.join(", ") }
        )
    })
}

/// The root signature that all the members that have one agree on.
fn root_signature(members: &[Member<'_>]) -> Result<Option<RootSignature>> {
    let mut first: Option<(&Member<'_>, RootSignature)> = None;
    for member in members {
        let Some(part) = member.shader.container().part(FourCc::RTS0) else { continue };
        let own = RootSignature::parse(part)
            .map_err(|error| Error::from(error).in_input(member.name.as_deref()))?;
        let (holder, known) = first.get_or_insert((member, own.clone()));
        if *known != own {
            let (first, second) = (name(holder), name(member));
            return Err(Error::Refused(format!(
                "{first} and {second} have different root signatures"
            )));
        }
    }
    Ok(first.map(|(_, signature)| signature))
}

fn faults(members: &[Member<'_>], root_signature: Option<&RootSignature>) -> Result<Vec<Fault>> {
    let stages = members.iter().filter(|member| member.stage.is_some());
    let shaders: Vec<_> = stages.map(|member| &member.shader).collect();
    linkage::faults(&shaders, root_signature)
}
