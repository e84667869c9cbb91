//! Moves resources to other registers and spaces.

mod handles;
mod moves;
mod overlap;
mod root_signature;
mod rules;
mod singles;

use std::cmp::Reverse;

use self::moves::{Moves, Neighbours};
use self::rules::Rules;
use self::singles::Single;
use crate::container::root_signature::Visibility;
use crate::dxil::resources::{Binding, Resource, ResourceClass};
use crate::dxil::{Instrumentation, Shader};
use crate::pass::{OptionInfo, OptionKind, Options, Outcome, Pass, PassInfo, PipelineState};
use crate::{Error, Result};

const FROM: OptionInfo = OptionInfo::new(
    "from",
    OptionKind::List,
    "What moves: a register and space (`t3:0`), a range (`t4-7:0`), a class (`t*:0`), a \
     resource's name, or a whole space (`space1`)",
);
const TO: OptionInfo = OptionInfo::new(
    "to",
    OptionKind::List,
    "Where the `from` before it goes: `t0:2`, or with the same registers `t*:2` or `space2`",
);
const OFFSET: OptionInfo = OptionInfo::new(
    "space-offset",
    OptionKind::Text,
    "Add this, such as `100` or `-100`, to the space of all that no `from` names",
);

const fn shift(name: &'static str, summary: &'static str) -> OptionInfo {
    OptionInfo::new(name, OptionKind::Text, summary)
}

/// In the order of [`ResourceClass::ALL`].
const SHIFTS: [OptionInfo; 4] = [
    shift("t-shift", "Add this to the register of each SRV that no `from` names"),
    shift("u-shift", "The same for UAVs"),
    shift("b-shift", "The same for constant buffers"),
    shift("s-shift", "The same for samplers"),
];

pub struct Rebind(Rules);

impl Pass for Rebind {
    const INFO: PassInfo =
        PassInfo::new("rebind", "Move resources to other registers and spaces, all at once")
            .options(&[FROM, TO, OFFSET, SHIFTS[0], SHIFTS[1], SHIFTS[2], SHIFTS[3]])
            .edits_root_signatures();

    fn new(options: &Options) -> Result<Self> {
        Rules::parse(options).map(Self)
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        self.rebind(shader, None)
    }

    fn run_on_state(&self, state: &mut PipelineState<'_, '_>) -> Result<()> {
        let mut neighbours =
            Neighbours { root_signature: state.root_signature(), singles: Vec::new() };
        for shader in state.shaders() {
            let singles = Single::all(&self.0, &shader.named_resources()?, visibility(shader));
            // A stage that cannot follow the rules says so below, under its own name.
            neighbours.singles.extend(singles.unwrap_or_default());
        }
        neighbours.singles.sort_by_key(|single| Reverse(single.from.size));
        state.each(|shader| self.rebind(shader, Some(&neighbours)))
    }
}

impl Rebind {
    fn rebind(&self, shader: &mut Shader<'_>, neighbours: Option<&Neighbours>) -> Result<Outcome> {
        let old = shader.named_resources()?;
        let mut moves = Moves::new(&self.0, &old, visibility(shader), neighbours)?;
        // The module keeps its own names, which may be stripped.
        let mut new = shader.resources()?;
        for (new, old) in new.iter_mut().zip(&old) {
            new.binding = moves.destination_of(old)?;
        }
        refuse_overlap(&old, &new)?;

        let has_moved = old.iter().zip(&new).any(|(old, new)| old.binding != new.binding);
        if has_moved {
            handles::follow(&shader.builder(), &*shader.resource_map()?, &new)?;
            shader.set_resources(&new)?;
        }
        let has_edited_root = root_signature::follow(shader, &mut moves)?;
        for buffer in &mut shader.notes().instrumentation {
            follow_in_report(buffer, &mut moves)?;
        }
        shader.notes().lookups.extend(moves.lookups(&old));
        Ok(Outcome::changed_if(has_moved || has_edited_root))
    }
}

fn visibility(shader: &Shader<'_>) -> Visibility {
    shader.model().map_or(Visibility::All, |model| model.stage.visibility())
}

/// The application must bind an earlier pass's buffer where it ends up.
fn follow_in_report(buffer: &mut Instrumentation, moves: &mut Moves<'_>) -> Result<()> {
    let mut classes = ResourceClass::ALL.into_iter();
    let Some(class) = classes.find(|class| buffer.binding.starts_with(class.letter())) else {
        return Ok(());
    };
    let binding = Binding::single(buffer.register, buffer.space);
    let moved = moves.pieces_of(class, binding, Visibility::All)?[0];
    buffer.binding = moved.to_hlsl(class);
    (buffer.register, buffer.space) = (moved.lower_bound, moved.space);
    Ok(())
}

fn refuse_overlap(old: &[Resource<'_>], new: &[Resource<'_>]) -> Result<()> {
    let places = new.iter().map(|resource| Some((resource.ty.class, resource.binding?)));
    // A library's entry points may already share registers.
    let were_apart = |left: usize, right: usize| {
        old[left].binding.zip(old[right].binding).is_none_or(|(left, right)| !left.overlaps(right))
    };
    let Some((left, right)) = overlap::find(places, were_apart) else { return Ok(()) };
    Err(Error::Refused(format!(
        "{} and {} would overlap at {}",
        old[left],
        old[right],
        new[right].place()
    )))
}
