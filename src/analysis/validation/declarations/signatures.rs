//! The elements of an entry point's signatures.

use rustc_hash::FxHashSet;

use super::packing::Packed;
use super::semantics::{self, Point, Role};
use crate::Place;
use crate::analysis::validation::findings::Findings;
use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::subject::Subject;
use crate::dxil::{
    ComponentType, EntryPoint, Interpolation, SemanticKind, SignatureElement, Stage, stage_state,
};

pub fn check(subject: &Subject<'_, '_>, entry: &EntryPoint<'_>, findings: &mut Findings) {
    let third = if entry.stage == Stage::Mesh { "primitive output" } else { "patch constant" };
    let signatures =
        [("input", &entry.inputs), ("output", &entry.outputs), (third, &entry.patch_constants)];
    for ((side, elements), point) in signatures.into_iter().zip(Point::of(entry.stage)) {
        let mut signature = Signature::new(point, subject.has_minimum_precision);
        for (index, element) in (0..).zip(elements) {
            let place = || Place {
                declaration: Some(format!("{side} {index} ({})", element.name)),
                ..Place::from(entry)
            };
            let role = semantics::role(element.semantic, point).ok_or_else(|| {
                fault!(
                    Semantic,
                    "a {} shader has no {side} of the kind {:?}",
                    entry.stage,
                    element.semantic
                )
            });
            findings.check(role.and_then(|role| signature.add(element, role)), place);
            findings.doubt(numbering(index, element), place);
        }
    }
    findings.check(conservative_depth(entry), || Place::from(entry));
}

/// What the elements so far have taken.
struct Signature<'a> {
    point: Point,
    has_minimum_precision: bool,
    packed: Vec<Packed<'a>>,
    /// Each with its stream and semantic index.
    names: FxHashSet<(u32, String, u32)>,
    system_values: Vec<&'a SignatureElement>,
}

impl<'a> Signature<'a> {
    fn new(point: Point, has_minimum_precision: bool) -> Self {
        Self {
            point,
            has_minimum_precision,
            packed: Vec::new(),
            names: FxHashSet::default(),
            system_values: Vec::new(),
        }
    }

    fn add(&mut self, element: &'a SignatureElement, role: Role) -> Checked {
        require!(element.component_type != ComponentType::Invalid, Semantic, "it has no type");
        let streams = if self.point == Point::GeometryOut { 4 } else { 1 };
        require!(element.stream < streams, Semantic, "there is no stream {}", element.stream);
        // A system value may leave out its index.
        let (rows, indices) =
            (element.rows, element.semantic_indices.len().max(usize::from(role != Role::Plain)));
        require!(
            indices == rows as usize,
            Semantic,
            "it has {rows} rows, but {indices} semantic indices"
        );
        interpolation(element, self.point)?;
        if role == Role::Plain {
            self.add_name(element, element.name.to_ascii_uppercase())?;
        } else {
            semantics::check_system_value(element)?;
            self.add_name(element, format!("SV_{:?}", element.semantic))?;
            self.add_system_value(element)?;
        }
        if let Some(packed) = Packed::new(element, role, self.has_minimum_precision)? {
            self.packed.iter().try_for_each(|earlier| packed.check_beside(earlier))?;
            self.packed.push(packed);
        }
        Ok(())
    }

    fn add_name(&mut self, element: &SignatureElement, name: String) -> Checked {
        require!((1..=64).contains(&name.len()), Semantic, "a semantic has 1 to 64 characters");
        for &index in &element.semantic_indices {
            let is_new = self.names.insert((element.stream, name.clone(), index));
            require!(is_new, Semantic, "the semantic {name}{index} is declared twice");
        }
        Ok(())
    }

    fn add_system_value(&mut self, element: &'a SignatureElement) -> Checked {
        use SemanticKind::*;
        self.system_values.push(element);
        let those = |kinds: &'static [SemanticKind]| {
            let all = self.system_values.iter();
            all.filter(move |it| it.stream == element.stream && kinds.contains(&it.semantic))
        };
        let depths = those(&[Depth, DepthLessEqual, DepthGreaterEqual]).count();
        require!(depths <= 1, Semantic, "there is another output of depth");
        let rows: FxHashSet<_> =
            those(&[ClipDistance, CullDistance]).flat_map(|it| it.row_range()).collect();
        require!(
            rows.len() <= 2,
            SignaturePacking,
            "clip and cull distances may take two rows in all"
        );
        let mut perspectives = FxHashSet::default();
        require!(
            those(&[Barycentrics])
                .all(|it| perspectives.insert(lacks_perspective(it.interpolation))),
            Interpolation,
            "of two SV_Barycentrics, exactly one must be `noperspective`"
        );
        Ok(())
    }
}

fn lacks_perspective(mode: Interpolation) -> bool {
    use Interpolation::*;
    matches!(mode, LinearNoperspective | LinearNoperspectiveCentroid | LinearNoperspectiveSample)
}

fn interpolation(element: &SignatureElement, point: Point) -> Checked {
    use Interpolation::{Constant, Invalid, Undefined};
    let mode = element.interpolation;
    let is_linear = !matches!(mode, Undefined | Constant);
    let (fits, reason) = match point {
        _ if mode == Invalid => (false, "there is no such mode"),
        Point::VertexIn | Point::PixelOut | Point::Patch => {
            (mode == Undefined, "nothing here is interpolated")
        }
        Point::MeshPrimitive => (mode == Constant, "a primitive's outputs are constant"),
        _ if element.semantic == SemanticKind::Barycentrics => {
            (is_linear, "barycentrics are linear")
        }
        _ => (!is_linear || element.component_type.is_float(), "integers are not interpolated"),
    };
    require!(fits, Interpolation, "its interpolation is {mode:?} ({}), but {reason}", mode as u8);
    Ok(())
}

fn conservative_depth(entry: &EntryPoint<'_>) -> Checked {
    use Interpolation::{LinearNoperspectiveCentroid, Undefined};
    use SemanticKind::{DepthGreaterEqual, DepthLessEqual, Position};
    let is_conservative =
        entry.outputs.iter().any(|it| matches!(it.semantic, DepthLessEqual | DepthGreaterEqual));
    let mut positions = entry.inputs.iter().filter(|input| input.semantic == Position);
    require!(
        !is_conservative
            || stage_state::runs_per_sample(entry)
            || positions
                .all(|it| matches!(it.interpolation, Undefined | LinearNoperspectiveCentroid)),
        Interpolation,
        "with conservative depth, SV_Position must be `noperspective centroid` or `sample`"
    );
    Ok(())
}

fn numbering(index: u32, element: &SignatureElement) -> Checked {
    require!(
        element.id == index,
        Semantic,
        "its id is {}, but calls name it by its position",
        element.id
    );
    Ok(())
}
