//! Removes what one stage outputs and the next never reads, and the code behind it.

mod repack;
mod side;

use self::side::Side;
use super::optimizer::Optimize;
use crate::analysis::linkage::Row;
use crate::analysis::signature_use::Signature;
use crate::dxil::Stage::{self, *};
use crate::dxil::{Lookup, SemanticKind, Shader, SignatureElement};
use crate::pass::{
    OptionInfo, OptionKind, Options, Outcome, Pass, PassInfo, PipelineState, nearest,
};
use crate::{Error, Result};

const KEEP: OptionInfo = OptionInfo::new(
    "keep",
    OptionKind::List,
    "A semantic that stays whole, such as one for stream output: `TEXCOORD1`, or `TEXCOORD` for all",
);

pub struct TrimVaryings {
    kept: Vec<String>,
}

impl Pass for TrimVaryings {
    const INFO: PassInfo = PassInfo::new(
        "trim-varyings",
        "Remove the outputs that the next stage never reads, and their code; needs --pso",
    )
    .stages(&[Vertex, Hull, Domain, Geometry, Mesh, Pixel])
    .options(&[KEEP]);

    fn new(options: &Options) -> Result<Self> {
        Ok(Self { kept: options.all(&KEEP).map(str::to_owned).collect() })
    }

    fn run(&self, _: &mut Shader<'_>) -> Result<Outcome> {
        Err(Error::Refused(
            "it must see the next stage: give the whole pipeline state, with --pso".into(),
        ))
    }

    fn run_on_state(&self, state: &mut PipelineState<'_, '_>) -> Result<()> {
        state.each(|shader| self.look_up_kept(shader))?;
        let mut stages = state.stages();
        stages.retain(|&stage| Self::INFO.serves(stage));
        // A stage that loses outputs may stop reading inputs, so the last goes first.
        for (index, &from) in stages.iter().enumerate().rev().filter(|(_, stage)| **stage != Pixel)
        {
            self.trim(state, from, stages.get(index + 1).copied())?;
        }
        Ok(())
    }
}

impl TrimVaryings {
    fn trim(
        &self,
        state: &mut PipelineState<'_, '_>,
        from: Stage,
        to: Option<Stage>,
    ) -> Result<()> {
        let side = |stage: Option<Stage>, signature| {
            let shader = stage.and_then(|stage| state.shader(stage));
            shader.map_or(Ok(Side::empty(signature)), |shader| Side::of(shader, signature))
        };
        let mut outputs =
            [side(Some(from), Signature::Outputs)?, side(Some(from), Signature::PatchConstants)?];
        let mut inputs = [side(to, Signature::Inputs)?, side(to, Signature::PatchConstants)?];
        let ([vertices, others], [fed, constants]) = (&mut outputs, &mut inputs);
        let links = match from {
            Hull => vec![(vertices, fed), (others, constants)],
            Mesh => {
                // Its outputs are matched by semantic, so each signature is packed by itself.
                for given in [vertices, others] {
                    self.choose(given, &mut fed.clone(), false);
                    repack::together(given, &mut Side::empty(Signature::Inputs));
                }
                self.choose(&mut Side::empty(Signature::Outputs), fed, false);
                repack::together(fed, &mut Side::empty(Signature::Inputs));
                Vec::new()
            }
            _ => vec![(vertices, fed)],
        };
        for (given, taken) in links {
            self.choose(given, taken, to == Some(Domain));
            repack::together(given, taken);
        }

        let apply = |sides: &[Side], shader: &mut Shader<'_>| {
            sides
                .iter()
                .try_fold(Outcome::Unchanged, |outcome, it| Ok(outcome.max(it.apply(shader)?)))
        };
        state.edit(from, |shader| match apply(&outputs, shader)? {
            Outcome::Changed => Optimize.run(shader).map(|_| Outcome::Changed),
            unchanged => Ok(unchanged),
        })?;
        to.map_or(Ok(()), |to| state.edit(to, |shader| apply(&inputs, shader)))
    }

    /// Drops the elements that neither side needs. With `must_match`, what one declares both do.
    fn choose(&self, given: &mut Side, taken: &mut Side, must_match: bool) {
        for (element, columns) in given.elements.iter().zip(&mut given.needed_columns) {
            if element.semantic != SemanticKind::Arbitrary
                || element.stream != 0
                || self.keeps(element)
            {
                *columns = Some(u32::MAX);
            }
        }
        for (element, columns) in taken.elements.iter().zip(&mut taken.needed_columns) {
            if element.semantic != SemanticKind::Arbitrary {
                columns.get_or_insert(0);
            }
        }
        // One side's array may span several elements of the other.
        while given.supply(taken) | (must_match && taken.declare_like(given)) {}
        given.drop_unneeded();
        taken.drop_unneeded();
    }

    fn keeps(&self, element: &SignatureElement) -> bool {
        self.kept.iter().any(|kept| spellings(element).any(|own| own.eq_ignore_ascii_case(kept)))
    }

    fn look_up_kept(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let entry = shader.entry_points()?.swap_remove(0);
        let names = || entry.outputs.iter().chain(&entry.patch_constants).flat_map(spellings);
        let pass = Self::INFO.name;
        shader.notes().lookups.extend(self.kept.iter().map(|kept| {
            if names().any(|name| name.eq_ignore_ascii_case(kept)) {
                return Lookup::found(pass, kept);
            }
            Lookup::missed(
                pass,
                kept,
                format!("{pass}: no stage outputs `{kept}`"),
                nearest(kept, names()),
            )
        }));
        Ok(Outcome::Unchanged)
    }
}

/// An element's semantic without an index, and with that of each row.
fn spellings(element: &SignatureElement) -> impl Iterator<Item = String> {
    let rows = (0..element.rows).map(|offset| Row { element, offset }.semantic());
    [element.name.clone()].into_iter().chain(rows)
}
