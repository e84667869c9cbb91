//! Which entry points of the libraries a dispatch of rays uses, and where its shader table has them.

use std::convert::Infallible;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use dxil_spirv::ShaderStage::{
    self, AnyHit, Callable, ClosestHit, Intersection, Miss, RayGeneration,
};

/// Entry points by name. A list that is not given has all of its stage, in the order of their names.
#[derive(Args)]
#[command(next_help_heading = "Ray tracing")]
pub struct Choice {
    /// The ray generation shader, if there are several
    #[arg(long, value_name = "NAME")]
    ray_generation: Option<String>,

    /// The miss shaders, by their index [default: all, by name]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    miss: Vec<String>,

    /// The hit groups, by their index; each joins a closest-hit, an any-hit and an intersection
    /// shader, or some of them [default: the first of each by name, then the second, and so on]
    #[arg(long, value_name = "NAME[+NAME]", value_delimiter = ',')]
    hit_group: Vec<HitGroup>,

    /// The callable shaders, by their index [default: all, by name]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    callable: Vec<String>,
}

#[derive(Clone)]
struct HitGroup(Vec<String>);

impl FromStr for HitGroup {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.split('+').map(String::from).collect()))
    }
}

pub struct Entry {
    pub name: String,
    pub stage: ShaderStage,
    /// The number of its library.
    pub library: usize,
}

/// A shader or a hit group, as numbers in a list of shaders.
pub type Record = Vec<usize>;

/// The records for ray generation, misses, hits and calls.
#[derive(Default)]
pub struct ShaderTable(pub [Vec<Record>; 4]);

const HIT_STAGES: [ShaderStage; 3] = [ClosestHit, AnyHit, Intersection];

impl Choice {
    /// The table, and the entry points that its records number.
    pub fn table(&self, mut entries: Vec<Entry>) -> Result<(ShaderTable, Vec<Entry>)> {
        entries.sort_by(|left, right| left.name.cmp(&right.name));
        let all = |stage| Vec::from_iter((0..entries.len()).filter(|&n| entries[n].stage == stage));
        let find = |name: &String, stages: &[ShaderStage]| {
            let found =
                entries.iter().position(|it| it.name == *name && stages.contains(&it.stage));
            found.with_context(|| format!("no entry point `{name}` is of the stages {stages:?}"))
        };
        let singles = |names: &[String], stage| -> Result<Vec<Record>> {
            match names {
                [] => Ok(all(stage).into_iter().map(|entry| vec![entry]).collect()),
                _ => names.iter().map(|name| Ok(vec![find(name, &[stage])?])).collect(),
            }
        };

        let generation = singles(self.ray_generation.as_slice(), RayGeneration)?;
        match generation.len() {
            0 => bail!("no library has a ray generation shader"),
            count => ensure!(count == 1, "choose one of {count} shaders with --ray-generation"),
        }
        let hits = if self.hit_group.is_empty() {
            let stages = HIT_STAGES.map(all);
            let group = |n| stages.iter().filter_map(|it| it.get(n).copied()).collect::<Record>();
            (0..).map(group).take_while(|group| !group.is_empty()).collect()
        } else {
            let group = |it: &HitGroup| it.0.iter().map(|name| find(name, &HIT_STAGES)).collect();
            self.hit_group.iter().map(group).collect::<Result<_>>()?
        };
        let mut table =
            [generation, singles(&self.miss, Miss)?, hits, singles(&self.callable, Callable)?];

        let mut used = table.concat().concat();
        used.sort_unstable();
        used.dedup();
        for entry in table.iter_mut().flatten().flatten() {
            *entry = used.partition_point(|other| other < entry);
        }
        let kept = entries.into_iter().enumerate().filter(|(number, _)| used.contains(number));
        Ok((ShaderTable(table), kept.map(|(_, entry)| entry).collect()))
    }
}
