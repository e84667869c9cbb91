//! Whether the stages of a pipeline state fit each other and their root signature, by the rules
//! that Direct3D 12 applies when it creates one.

use super::signature_use;
use crate::Result;
use crate::container::RootSignature;
use crate::dxil::stage_state::StageState;
use crate::dxil::{ComponentType, EntryPoint, SemanticKind, Shader, SignatureElement, Stage};

/// One reason why Direct3D would refuse the pipeline state.
#[derive(Debug)]
pub struct Fault {
    /// The index of the shader that asks for what it does not get.
    pub shader: usize,
    pub rule: &'static str,
    /// What tells it from others of its rule, such as a semantic.
    subject: String,
    pub message: String,
}

impl Fault {
    /// Whether both are the same fault, though rows or registers may have moved between them.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.shader, self.rule, &self.subject) == (other.shader, other.rule, &other.subject)
    }
}

/// The faults of shaders that are given in the order in which they run.
pub fn faults(
    shaders: &[&Shader<'_>],
    root_signature: Option<&RootSignature>,
) -> Result<Vec<Fault>> {
    let mut faults = Vec::new();
    let stages = shaders.iter().map(|shader| Side::of(shader)).collect::<Result<Vec<_>>>()?;
    for (index, pair) in (1..).zip(stages.windows(2)) {
        Link { from: &pair[0], to: &pair[1], index, faults: &mut faults }.check()?;
    }
    for (index, shader) in shaders.iter().enumerate() {
        let Some(signature) = root_signature else { break };
        let gaps = shader.root_signature_gaps(signature, &shader.inventory()?.resources)?;
        // A binding may move and its resource be renumbered, so only their count tells faults apart.
        faults.extend(gaps.into_iter().enumerate().map(|(number, (_, message))| Fault {
            shader: index,
            rule: "link-root-signature",
            subject: number.to_string(),
            message,
        }));
    }
    Ok(faults)
}

/// One row of a signature element: the unit in which stages are matched.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub element: &'a SignatureElement,
    /// Which of the element's rows it is.
    pub offset: u32,
}

impl<'a> Row<'a> {
    /// The rows of a signature. Only stream 0 is matched with the next stage.
    pub fn all(signature: &'a [SignatureElement]) -> impl Iterator<Item = Self> + Clone {
        let elements = signature.iter().filter(|element| element.stream == 0);
        elements.flat_map(|element| (0..element.rows).map(move |offset| Self { element, offset }))
    }

    /// The row of `signature` that has the same semantic.
    pub fn counterpart<'b>(self, signature: &'b [SignatureElement]) -> Option<Row<'b>> {
        Row::all(signature).find(|other| {
            other.index() == self.index()
                && other.element.name.eq_ignore_ascii_case(&self.element.name)
        })
    }

    fn index(self) -> u32 {
        self.element.semantic_indices.get(self.offset as usize).copied().unwrap_or(0)
    }

    pub fn semantic(self) -> String {
        format!("{}{}", self.element.name, self.index())
    }

    fn register(self) -> Option<u32> {
        self.element.start_row.map(|row| row.saturating_add(self.offset))
    }

    /// `columns`, counted from the element's first, as columns of the register.
    fn in_register(self, columns: u32) -> u32 {
        (columns & 0xf) << (self.element.start_column.unwrap_or(0) & 3)
    }

    fn mask(self) -> u32 {
        self.in_register((1 << self.element.columns) - 1)
    }
}

/// Whether the pipeline supplies an input itself if the stage before does not.
pub fn is_generated(input: &SignatureElement, before: Stage) -> bool {
    match input.semantic {
        SemanticKind::PrimitiveId => !matches!(before, Stage::Geometry | Stage::Mesh),
        SemanticKind::IsFrontFace | SemanticKind::ShadingRate => true,
        _ => input.start_row.is_none(),
    }
}

struct Side<'ctx> {
    /// With the masks that its container will have.
    entry: EntryPoint<'ctx>,
    /// Older validators leave out what is really read and written.
    records_use: bool,
    has_minimum_precision: bool,
}

impl<'ctx> Side<'ctx> {
    fn of(shader: &Shader<'ctx>) -> Result<Self> {
        let inventory = shader.inventory()?;
        Ok(Self {
            entry: signature_use::measured(&inventory.entries[0]),
            records_use: inventory.validator >= (1, 5) && inventory.entries[0].function.is_some(),
            has_minimum_precision: inventory.flags().has_minimum_precision(),
        })
    }

    /// The type as the container's signature states it.
    fn type_of(&self, row: Row<'_>) -> String {
        match row.element.component_type {
            ComponentType::I1 => ComponentType::U32.to_string(),
            ty if ty.size_in_bytes() == 2 && self.has_minimum_precision => format!("minimum {ty}"),
            ty => ty.to_string(),
        }
    }
}

struct Link<'a, 'ctx> {
    from: &'a Side<'ctx>,
    to: &'a Side<'ctx>,
    index: usize,
    faults: &'a mut Vec<Fault>,
}

impl Link<'_, '_> {
    fn check(&mut self) -> Result<()> {
        let (from, to) = (&self.from.entry, &self.to.entry);
        self.check_states(StageState::of(from)?, StageState::of(to)?);
        if from.stage == Stage::Mesh {
            self.check_signature(&[&from.outputs[..], &from.patch_constants].concat(), &to.inputs);
        } else {
            self.check_signature(&from.outputs, &to.inputs);
        }
        if to.stage == Stage::Domain {
            self.check_signature(&from.patch_constants, &to.patch_constants);
        }
        Ok(())
    }

    fn add(&mut self, rule: &'static str, subject: String, message: String) {
        self.faults.push(Fault { shader: self.index, rule, subject, message });
    }

    fn check_states(&mut self, from: StageState, to: StageState) {
        use StageState::*;
        let mut compare = |rule, what: &str, given: u32, taken: u32| {
            if given != taken {
                let (from, to) = (self.from.entry.stage, self.to.entry.stage);
                let message = format!(
                    "the {what} is {given} in the {from} shader, but {taken} in the {to} shader"
                );
                self.add(rule, String::new(), message);
            }
        };
        match (from, to) {
            // A mesh shader need not look at the payload.
            (Amplification { payload: given, .. }, Mesh { payload, .. }) if payload != 0 => {
                compare("link-payload", "payload's size in bytes", given, payload)
            }
            (Hull { output_points, domain: given, .. }, Domain { input_points, domain }) => {
                compare(
                    "link-control-points",
                    "number of control points",
                    output_points,
                    input_points,
                );
                compare("link-domain", "domain (1 isoline, 2 tri, 3 quad)", given, domain);
            }
            _ => {}
        }
    }

    fn check_signature(&mut self, outputs: &[SignatureElement], inputs: &[SignatureElement]) {
        let (from, to) = (self.from.entry.stage, self.to.entry.stage);
        for input in Row::all(inputs) {
            let fault = match input.counterpart(outputs) {
                Some(output) => self.mismatch(output, input),
                None if is_generated(input.element, from) => None,
                None => Some(("link-semantic", format!("the {from} shader does not output it"))),
            };
            if let Some((rule, cause)) = fault {
                let semantic = input.semantic();
                self.add(
                    rule,
                    semantic.clone(),
                    format!("the {to} shader reads {semantic}, but {cause}"),
                );
            }
        }
        let is_left_over =
            |output: &Row<'_>| to == Stage::Domain && output.counterpart(inputs).is_none();
        for semantic in Row::all(outputs).filter(is_left_over).map(Row::semantic) {
            let message =
                format!("the domain shader does not declare the hull shader's {semantic}");
            self.add("link-semantic", semantic, message);
        }
    }

    fn mismatch(&self, output: Row<'_>, input: Row<'_>) -> Option<(&'static str, String)> {
        let (from, to) = (self.from.entry.stage, self.to.entry.stage);
        // A mesh shader's outputs are matched by semantic alone, wherever they are packed.
        let is_by_place = from != Stage::Mesh;
        let place = |row: Row<'_>, mask| if is_by_place { row.in_register(mask) } else { mask };
        let [given, taken] = [output, input].map(|row| place(row, (1 << row.element.columns) - 1));
        let [written, read] = [output, input].map(|row| place(row, row.element.usage_mask));
        let (given_type, taken_type) = (self.from.type_of(output), self.to.type_of(input));
        let must_equal = !is_by_place || to == Stage::Domain;
        let differs =
            |what: String, there: String| format!("as {what}, where the {from} shader has {there}");
        let row = |row: Row<'_>| row.register().map_or("no row".into(), |it| format!("row {it}"));
        if is_by_place && output.register() != input.register() {
            Some((
                "link-row",
                format!("in {}, where the {from} shader has {}", row(input), row(output)),
            ))
        } else if given_type != taken_type {
            Some(("link-type", differs(taken_type, given_type)))
        } else if taken & !given != 0 || (must_equal && taken != given) {
            Some(("link-mask", differs(columns(input.mask()), columns(output.mask()))))
        } else if self.from.records_use && self.to.records_use && read & !written != 0 {
            Some((
                "link-never-written",
                format!("the {from} shader never writes {}", columns(read & !written)),
            ))
        } else {
            None
        }
    }
}

fn columns(mask: u32) -> String {
    let letters = (0..).zip("xyzw".chars()).filter(|(bit, _)| mask >> bit & 1 != 0);
    ['.'].into_iter().chain(letters.map(|(_, letter)| letter)).collect()
}
