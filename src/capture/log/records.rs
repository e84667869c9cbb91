//! The records of prints, traces and vertices.

use super::manifest::ShaderEntry;
use super::number::{Number, NumberType};
use super::observed::Step;
use super::printf::Format;
use super::results::{Decoded, Origin, Print};
use super::site::{Site, SiteKind};
use super::vertices::Gatherer;
use crate::capture::words::Words;

impl<'m> Decoded<'m> {
    /// Adds what a whole record of the site `number` says. A vertex goes to its gatherer, with the
    /// record's position among the records.
    pub(super) fn add_record(
        &mut self,
        shader: &'m ShaderEntry,
        number: u32,
        record: Words<'_>,
        (vertices, position): (&mut Gatherer<'m>, u32),
    ) -> Result<(), String> {
        let Site { kind, place } = shader.site(number)?;
        let (invocation, mut words) = (record.array(2).unwrap_or_default(), record.iter().skip(5));
        let tag = if shader.tagged { words.next() } else { None };
        let (origin, misfit) = (Origin { shader, place, tag }, || {
            format!("the record does not fit site {number} of {}", shader.shader)
        });
        let text = match kind {
            SiteKind::Print { message } => {
                message.render(words, |other| Some(shader.site(other).ok()?.place.describe()))?
            }
            SiteKind::Printf { format, types } => {
                let numbers = types.iter().map_while(|&ty| read(ty, &mut words));
                Format::parse(format)?.render(numbers).ok_or_else(misfit)?
            }
            SiteKind::Traced { .. } => {
                let steps =
                    self.add_steps(origin, invocation, &shader.sites[number as usize..], words);
                return steps.ok_or_else(misfit);
            }
            SiteKind::Vertex(emission) => {
                return vertices.add(origin, invocation, emission, position, words);
            }
            _ => return Err(format!("site {number} of {} writes no record", shader.shader)),
        };
        self.prints.push(Print { text, origin, invocation });
        Ok(())
    }

    /// A record has its run, and then the values of consecutive sites.
    fn add_steps(
        &mut self,
        origin: Origin<'m>,
        invocation: [u32; 3],
        sites: &'m [Site],
        words: impl Iterator<Item = u32>,
    ) -> Option<()> {
        let (mut words, mut sites) = (words.peekable(), sites.iter());
        // Code that an invocation calls does not know the run, and continues the latest.
        let run = match words.next()? {
            0 => self.trace.last().map_or(0, |step| step.run),
            own => own,
        };
        while words.peek().is_some() {
            let Site { kind: SiteKind::Traced { ty, variable }, place } = sites.next()? else {
                return None;
            };
            let (origin, variable) = (Origin { place, ..origin }, variable.as_deref());
            self.trace.push(Step {
                origin,
                value: read(*ty, &mut words)?,
                variable,
                invocation,
                run,
            });
        }
        Some(())
    }
}

fn read(ty: NumberType, words: &mut impl Iterator<Item = u32>) -> Option<Number> {
    let word = |index| Some(u64::from(words.next()?) << (32 * index));
    Some(Number { ty, bits: (0..ty.words()).map(word).sum::<Option<_>>()? })
}
