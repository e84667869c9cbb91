//! Reads the bits that say which descriptors were used.

use super::counts::Counts;
use super::layout::{DESCRIPTORS_IN_WORD, READ_BIT, WRITTEN_BIT};
use super::manifest::ShaderEntry;
use super::observed::{Access, Untouched};
use super::results::Decoded;
use super::site::{SiteKind, Tracked};

impl<'m> Decoded<'m> {
    pub(super) fn add_accesses(&mut self, shader: &'m ShaderEntry, counts: &Counts) {
        for site in &shader.sites {
            let SiteKind::Accesses { resources, .. } = &site.kind else { continue };
            for (tag, words) in counts.within(site.kind.counters()) {
                self.add_draw(shader, resources, tag, words);
            }
            if counts.0.is_empty() {
                self.add_draw(shader, resources, None, [].into_iter());
            }
        }
    }

    fn add_draw(
        &mut self,
        shader: &'m ShaderEntry,
        resources: &'m [Tracked],
        tag: Option<u32>,
        words: impl Iterator<Item = (u32, u32)>,
    ) {
        let slots = words.flat_map(|(index, word)| {
            let first = u64::from(index) * u64::from(DESCRIPTORS_IN_WORD);
            (0..DESCRIPTORS_IN_WORD).map(move |at| (first + u64::from(at), word >> (2 * at) & 3))
        });
        let mut slots = slots.filter(|&(_, bits)| bits != 0).peekable();
        for Tracked { name: resource, register, first, length } in resources {
            let (register, first) = (register.as_deref(), u64::from(*first));
            let mut is_touched = false;
            while let Some((slot, bits)) = slots.next_if(|it| it.0 <= first + u64::from(*length)) {
                let Some(index) = slot.checked_sub(first).map(|index| index as u32) else {
                    continue;
                };
                is_touched = true;
                if index == *length {
                    let name = &shader.shader;
                    self.warnings
                        .push(format!("{name} used an index of {length} or more in `{resource}`"));
                    continue;
                }
                let (read, written) = (bits & READ_BIT != 0, bits & WRITTEN_BIT != 0);
                self.accesses.push(Access {
                    shader,
                    resource,
                    register,
                    index,
                    read,
                    written,
                    tag,
                });
            }
            if !is_touched && register.is_some() {
                self.untouched.push(Untouched { shader, resource, register, tag });
            }
        }
    }
}
