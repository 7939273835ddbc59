//! The procedures that come with PLUS.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};

/// The 24 distributions, the common ones first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr, Serialize, Deserialize)]
#[strum(ascii_case_insensitive)]
pub enum Distribution {
    Exponential,
    Uniform,
    Normal,
    Triangular,
    DUniform,
    Poisson,
    Gamma,
    Beta,
    Binomial,
    ExtValA,
    ExtValB,
    Geometric,
    InvGauss,
    InvWeibull,
    Laplace,
    Logistic,
    LogLaplace,
    LogLogis,
    LogNormal,
    NegBinom,
    Pareto,
    Pearson5,
    Pearson6,
    Weibull,
}

spelled!(Distribution, |word: &str| word.parse().ok());

impl Distribution {
    /// The names of its arguments.
    pub fn arguments(self) -> &'static [&'static str] {
        use Distribution::*;
        match self {
            Exponential => &["stream", "locate", "mean"],
            Uniform | DUniform => &["stream", "min", "max"],
            Normal => &["stream", "mean", "deviation"],
            Triangular => &["stream", "min", "max", "mode"],
            Poisson => &["stream", "mean"],
            Gamma | InvGauss | InvWeibull | LogLaplace | LogLogis | LogNormal | Pearson5 | Weibull => {
                &["stream", "locate", "scale", "shape"]
            }
            Beta => &["stream", "min", "max", "shape1", "shape2"],
            Binomial => &["stream", "trials", "probability"],
            ExtValA | ExtValB | Laplace | Logistic | Pareto => &["stream", "locate", "scale"],
            Geometric => &["stream", "probability"],
            NegBinom => &["stream", "successes", "probability"],
            Pearson6 => &["stream", "locate", "scale", "shape1", "shape2"],
        }
    }

    /// The key of a sentence about it, such as `distribution-exponential`.
    pub fn help_key(self) -> String {
        format!("distribution-{}", self.word().to_lowercase())
    }
}

/// A library procedure that is not a distribution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr, Serialize, Deserialize)]
#[strum(ascii_case_insensitive)]
pub enum Builtin {
    Abs,
    Exp,
    Int,
    Log,
    Sqr,
    Sin,
    Cos,
    Tan,
    Atn,
    Align,
    Place,
    Catenate,
    PolyCatenate,
    Copies,
    Datetime,
    DataType,
    Find,
    Left,
    Right,
    Substring,
    Length,
    Lowercase,
    Uppercase,
    Trim,
    String,
    Value,
    StringCompare,
    Word,
    #[strum(serialize = "QueryXNExist")]
    QueryXnExist,
    #[strum(serialize = "QueryXNParameter")]
    QueryXnParameter,
    #[strum(serialize = "QueryXNPriority")]
    QueryXnPriority,
    #[strum(serialize = "QueryXNAssemSet")]
    QueryXnAssemSet,
    #[strum(serialize = "QueryXNM1")]
    QueryXnm1,
    Open,
    Close,
    Read,
    Write,
    Seek,
    DoCommand,
    Exit,
    Anova,
}

spelled!(Builtin, |word: &str| word.parse().ok());

impl Builtin {
    /// The names of its arguments. `PolyCatenate` takes any number.
    pub fn arguments(self) -> &'static [&'static str] {
        use Builtin::*;
        match self {
            Abs | Exp | Int | Log | Sqr | Sin | Cos | Tan | Atn | String | DataType => &["x"],
            Align | Place => &["insert", "text", "position"],
            Catenate | PolyCatenate | StringCompare => &["first", "second"],
            Copies | Left | Right => &["text", "count"],
            Datetime => &[],
            Find => &["needle", "text"],
            Substring => &["text", "position", "count"],
            Length | Lowercase | Uppercase | Trim | Value | DoCommand => &["text"],
            Word => &["text", "number"],
            QueryXnExist | QueryXnPriority | QueryXnAssemSet | QueryXnm1 => &["transact"],
            QueryXnParameter => &["transact", "parameter"],
            Open => &["stream", "file"],
            Close | Read => &["stream"],
            Write => &["stream", "text"],
            Seek => &["stream", "line"],
            Exit => &["code"],
            Anova => &["matrix", "dimension", "limit"],
        }
    }

    /// The key of a sentence about it, such as `builtin-abs`.
    pub fn help_key(self) -> String {
        format!("builtin-{}", self.word().to_lowercase())
    }
}
