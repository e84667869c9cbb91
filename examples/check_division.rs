//! A check of your own: finds integer divisions by zero, and counts all divisions.
//!
//! ```sh
//! cargo run --example check_division -- shader.dxil checked.dxil frame.jsonl
//! dxil-decode log log.bin --manifest frame.jsonl
//! ```
//!
//! The binding, the root signature, source lines and decoding all follow by themselves.
//! `docs/writing-a-pass.md` walks through this file.

use std::{env, fs};

use dxil_opt::inkwell::IntPredicate::EQ;
use dxil_opt::inkwell::values::InstructionOpcode::{SDiv, SRem, UDiv, URem};
use dxil_opt::pass::{Options, PassInfo, Registration};
use dxil_opt::probe::{Check, Log, Probe};
use dxil_opt::{Pipeline, Result, Settings};

const DIVISION: Check = Check::defined("division");

struct CheckDivision;

impl Probe for CheckDivision {
    const INFO: PassInfo = PassInfo::new("check-division", "Find integer divisions by zero");

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        for division in log.instructions() {
            let is_division = matches!(division.opcode(), Some(UDiv | SDiv | URem | SRem));
            let divisor = division.operand(1).and_then(|divisor| divisor.as_int());
            let Some(divisor) = divisor.filter(|_| is_division) else { continue };

            let builder = log.before(division)?;
            log.report(DIVISION, builder.compare(EQ, divisor, 0)?, "division by zero", &[])?;
            log.count("divisions")?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [input, output, manifest] = &arguments[..] else {
        return Err("usage: check_division INPUT OUTPUT MANIFEST".into());
    };
    let own = [Registration::of::<CheckDivision>()];
    let pipeline = Pipeline::parse_with("check-bounds,check-division", &own)?;
    let mut settings = Settings::default();
    settings.name.clone_from(input);
    let result = pipeline.run(&fs::read(input)?, &settings)?;

    fs::write(output, result.bytes)?;
    let manifest = fs::File::create(manifest)?;
    Ok(result.report.manifest.iter().try_for_each(|entry| entry.write_line(&manifest))?)
}
