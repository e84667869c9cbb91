//! Why a shader could not be processed.

use crate::{Diagnostic, bitcode, container};

/// The result of anything that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a shader could not be processed. Messages give the cause; callers add the file name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The container or one of its parts is damaged.
    #[error(transparent)]
    Container(#[from] container::Error),
    /// The module holds something that DXIL's bitcode cannot express.
    #[error(transparent)]
    Bitcode(#[from] bitcode::Error),
    /// The input is not readable bitcode or text.
    #[error("{0}")]
    Parse(String),
    /// The module parses but breaks a rule of DXIL.
    #[error("{0}")]
    Malformed(String),
    /// The validator found faults. Each names its rule and its place.
    #[error("{}", list_faults(.0))]
    Invalid(Vec<Diagnostic>),
    /// The pipeline text names an unknown pass or gives a wrong option.
    #[error("{0}")]
    Pipeline(String),
    /// A pass was given a stage that it does not serve, or a shader that lacks what it names.
    #[error("{0}")]
    NotApplicable(String),
    /// The shader is sound, but what was asked cannot be done to it.
    #[error("{0}")]
    Refused(String),
    /// The input is past a stated limit.
    #[error("{0}")]
    Limit(String),
    /// A pass misused inkwell's builder.
    #[error("cannot build an instruction: {0}")]
    Builder(#[from] inkwell::builder::BuilderError),
}

pub(crate) fn list_faults(faults: &[Diagnostic]) -> String {
    let heading = match faults.len() {
        1 => "invalid DXIL: ".into(),
        count => format!("invalid DXIL, with {count} faults:\n"),
    };
    heading + &Vec::from_iter(faults.iter().map(Diagnostic::to_string)).join("\n")
}

impl Error {
    /// Says which of several inputs the error arose in.
    pub(crate) fn in_input(self, name: Option<&str>) -> Self {
        let Some(name) = name else { return self };
        let named = |cause: &dyn std::fmt::Display| format!("{name}: {cause}");
        match self {
            Self::Container(_) | Self::Parse(_) => Self::Parse(named(&self)),
            Self::Malformed(_) => Self::Malformed(named(&self)),
            Self::Limit(_) => Self::Limit(named(&self)),
            Self::Invalid(_) => self.in_pass(name),
            Self::NotApplicable(_) | Self::Pipeline(_) => self,
            _ => Self::Refused(named(&self)),
        }
    }

    /// Says which pass the error arose in, and keeps its kind.
    pub(crate) fn in_pass(mut self, name: &str) -> Self {
        match &mut self {
            Self::Malformed(cause)
            | Self::Pipeline(cause)
            | Self::Refused(cause)
            | Self::Limit(cause) => {
                cause.insert_str(0, &format!("{name}: "));
            }
            Self::Invalid(faults) => {
                for fault in faults {
                    fault.message.insert_str(0, &format!("{name}: "));
                }
            }
            Self::Container(_)
            | Self::Bitcode(_)
            | Self::Parse(_)
            | Self::NotApplicable(_)
            | Self::Builder(_) => {}
        }
        self
    }
}
