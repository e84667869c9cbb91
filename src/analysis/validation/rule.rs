//! The rules, by the names that diagnostics give them, and how a check says that one is broken.

/// `docs/validating.md` says what each one covers. A name never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantArray))]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    LlvmIr,
    Metadata,
    Version,
    StageState,
    ThreadGroup,
    PayloadSize,
    Semantic,
    Interpolation,
    SignaturePacking,
    ResourceDeclaration,
    BindingOverlap,
    CbufferLayout,
    Global,
    GroupShared,
    Function,
    Recursion,
    IrreducibleFlow,
    EndlessLoop,
    Instruction,
    Type,
    Pointer,
    UndefinedValue,
    Attachment,
    Opcode,
    Overload,
    OperationStage,
    OperationModel,
    ConstantOperand,
    OperandRange,
    Barrier,
    MeshCalls,
    SignatureAccess,
    RequiredOutput,
    Handle,
    ResourceClass,
    ResourceKind,
    SamplerMode,
    Coordinates,
    WriteMask,
    CbufferBounds,
    Counter,
    RootSignature,
    UnusedDeclaration,
    ShaderFlags,
    Part,
}

/// A broken rule. Whoever ran the check knows the place.
#[derive(Clone, Debug)]
pub struct Fault {
    pub rule: Rule,
    pub message: String,
}

/// What a check gives: the first fault of the one thing that it looks at.
pub type Checked<T = ()> = Result<T, Fault>;

/// A [`Fault`] of the named rule, with a formatted message.
macro_rules! fault {
    ($rule:ident, $($message:tt)+) => {
        $crate::analysis::validation::rule::Fault {
            rule: $crate::analysis::validation::rule::Rule::$rule,
            message: format!($($message)+),
        }
    };
}

/// Returns a [`fault!`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($fault:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::analysis::validation::rule::fault!($($fault)+));
        }
    }};
}

pub(crate) use {fault, require};

/// The typed view reads the metadata, and its errors say which field is wrong.
impl From<crate::Error> for Fault {
    fn from(error: crate::Error) -> Self {
        Self { rule: Rule::Metadata, message: error.to_string() }
    }
}

#[test]
fn the_manual_lists_every_rule() {
    let manual = include_str!("../../../docs/validating.md");
    for rule in <Rule as strum::VariantArray>::VARIANTS {
        let name: &str = rule.into();
        assert!(manual.contains(&format!("| `{name}` |")), "{name}");
    }
}
