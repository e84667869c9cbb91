//! Moves resources to other registers and spaces.

mod handles;
mod moves;
mod overlap;
mod root_signature;
mod rules;

use self::moves::Moves;
use self::rules::Rules;
use crate::dxil::resources::Resource;
use crate::dxil::{Instrumentation, Shader};
use crate::pass::{OptionInfo, OptionKind, Options, Outcome, Pass, PassInfo};
use crate::{Error, Result};

const FROM: OptionInfo = OptionInfo::new(
    "from",
    OptionKind::List,
    "What moves: a register and space (`t3:0`), a resource's name, or a whole space (`space1`)",
);
const TO: OptionInfo =
    OptionInfo::new("to", OptionKind::List, "Where the `from` before it goes: `t0:2` or `space2`");
const OFFSET: OptionInfo = OptionInfo::new(
    "space-offset",
    OptionKind::Text,
    "Add this, such as `100` or `-100`, to the space of all that no `from` names",
);

pub struct Rebind(Rules);

impl Pass for Rebind {
    const INFO: PassInfo =
        PassInfo::new("rebind", "Move resources to other registers and spaces, all at once")
            .options(&[FROM, TO, OFFSET]);

    fn new(options: &Options) -> Result<Self> {
        Rules::parse(options).map(Self)
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let old = shader.named_resources()?;
        let mut moves = Moves::new(&self.0, &old)?;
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
            follow_in_report(&mut shader.notes().instrumentation, &old, &new);
        }
        let has_edited_root = root_signature::follow(shader, &mut moves)?;
        moves.unmatched(&old).for_each(|warning| shader.warn(warning));
        Ok(Outcome::changed_if(has_moved || has_edited_root))
    }
}

/// The application must bind an earlier pass's buffer where it ends up.
fn follow_in_report(buffers: &mut [Instrumentation], old: &[Resource<'_>], new: &[Resource<'_>]) {
    for buffer in buffers {
        let is_buffer = |old: &Resource<'_>| {
            old.binding.is_some_and(|binding| binding.to_hlsl(old.ty.class) == buffer.binding)
        };
        if let Some((_, moved)) = old.iter().zip(new).find(|(old, _)| is_buffer(old))
            && let Some(binding) = moved.binding
        {
            buffer.binding = binding.to_hlsl(moved.ty.class);
            (buffer.register, buffer.space) = (binding.lower_bound, binding.space);
        }
    }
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
