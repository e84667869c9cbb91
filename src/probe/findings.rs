//! Noting a fault. It stays in variables until the invocation ends, so a site needs no branch.

use inkwell::IntPredicate::EQ;
use inkwell::values::IntValue;

use super::log::{Check, Fault, Log};
use crate::capture::log::{Message, SiteKind, layout};
use crate::llvm::Value;
use crate::{Error, Result};

impl<'ctx> Log<'_, 'ctx> {
    /// Reports a fault of the current instruction if `is_wrong` holds, with a
    /// [message](super#messages) that has at most nine words which are not constant.
    pub fn report(
        &mut self,
        check: Check,
        is_wrong: IntValue<'ctx>,
        format: &str,
        values: &[Value<'ctx>],
    ) -> Result<()> {
        if is_wrong == self.builder.bool(false) {
            return Ok(());
        }
        let (message, words) = self.builder.message(format, values)?;
        let site = self.finding_site(check, message)?;
        self.raise(check, is_wrong, site, &words)
    }

    /// Writes a fault each time that this place is reached, for one after which the invocation may
    /// never end. It takes more code than [`Self::report`].
    pub fn report_now(&mut self, check: Check, format: &str, values: &[Value<'ctx>]) -> Result<()> {
        let (message, words) = self.builder.message(format, values)?;
        require_room(words.len())?;
        let site = self.finding_site(check, message)?;
        self.write_fault(&[&[site], &words[..]].concat())
    }

    /// Half of [`Self::report`], for a check that decides as the shader runs which instruction to
    /// blame: a value, never 0, that stands for the current one and a message of `words` words.
    pub fn blame(&mut self, check: Check, format: &str, words: usize) -> Result<IntValue<'ctx>> {
        let message = Message::new(format, vec![None; words]).map_err(Error::Malformed)?;
        self.finding_site(check, message)
    }

    /// The other half: reports a value from [`Self::blame`] if `is_wrong` holds.
    pub fn raise(
        &mut self,
        check: Check,
        is_wrong: IntValue<'ctx>,
        blamed: IntValue<'ctx>,
        words: &[IntValue<'ctx>],
    ) -> Result<()> {
        let (fault, builder) = (self.fault(check, words.len())?, self.builder());
        let earlier = fault.site.get(&builder)?;
        let is_first = builder.compare(EQ, earlier, 0)?;
        let site = builder.choose(is_wrong, blamed, builder.u32(0))?;
        let mut built = vec![Value::from(is_first)];
        let values = words.iter().copied().zip(fault.values);
        for (new, variable) in [(site, fault.site)].into_iter().chain(values) {
            let kept = builder.choose(is_first, new, variable.get(&builder)?)?;
            variable.set(&builder, kept)?;
            built.push(kept.into());
        }
        self.state()?.foldable.append(&mut built);
        Ok(())
    }

    fn finding_site(&mut self, check: Check, message: Message) -> Result<IntValue<'ctx>> {
        let kind = SiteKind::Finding { check: check.name.into(), harm: check.harm, message };
        let number = self.add_site(kind)?;
        Ok(self.builder.u32(layout::label(number)))
    }

    /// The current function's variables for `check`, with room for `words`.
    fn fault(&mut self, check: Check, words: usize) -> Result<Fault<'ctx>> {
        require_room(words)?;
        let known = self.state()?.faults.iter().position(|fault| fault.check == check);
        let index = known.unwrap_or(self.state()?.faults.len());
        if known.is_none() {
            let site = self.variable()?;
            self.state()?.faults.push(Fault { check, site, values: Vec::new() });
        }
        while self.state()?.faults[index].values.len() < words {
            let value = self.variable()?;
            self.state()?.faults[index].values.push(value);
        }
        Ok(self.state()?.faults[index].clone())
    }
}

fn require_room(words: usize) -> Result<()> {
    match layout::FINDING_VALUES {
        most if words > most => {
            Err(Error::Limit(format!("a finding holds {most} words, not {words}")))
        }
        _ => Ok(()),
    }
}
