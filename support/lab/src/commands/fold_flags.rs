//! What `compare` and `tune` share: the flags of cross-validation, and the words around a result.

use std::path::Path;

use anyhow::Result;
use datasets::files::{Schema, quote};

use super::output::{self, notice};
use crate::folds::{Folds, Quality};
use crate::{Answers, Data};

/// How to cross-validate.
#[derive(Debug, clap::Args)]
pub struct FoldFlags {
    /// The number of folds
    #[arg(long, value_name = "K", default_value_t = 5, value_parser = clap::value_parser!(u16).range(2..))]
    folds: u16,
    /// The seed of the folds and of the models
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Take the features as they are, and do not standardise them in each fold
    #[arg(long, overrides_with = "scale")]
    pub no_scale: bool,
    /// The default, accepted so that the flags of `train` can be reused.
    #[arg(long, hide = true)]
    scale: bool,
}

impl FoldFlags {
    /// Deals the folds, and says what will make their results misleading.
    pub fn deal<'a>(&self, data: &'a Data) -> Result<Folds<'a>> {
        let folds = Folds::new(data, self.folds.into(), self.seed)?;
        if matches!(data.schema, Schema::Libsvm { sparse: true, .. }) && !self.no_scale {
            notice("standardising makes rare features loud. For text, try --no-scale");
        }
        let sizes = data.answers.class_sizes();
        if let Some(least) = sizes.iter().min().filter(|&&least| least < folds.count) {
            notice(format!("the smallest class has {least} rows, so some folds do not test it"));
        }
        Ok(folds)
    }

    /// The line above a table of results.
    pub fn heading(&self, path: &Path, data: &Data) -> String {
        let scaling = if self.no_scale { "not scaled" } else { "standardised" };
        let (name, size) = (path.display(), output::describe(data));
        format!("{name}: {size}; {} folds, {scaling}\n\n", self.folds)
    }
}

/// The lines that say what the `best` result is worth.
pub fn perspective(best: Quality, answers: &Answers) -> String {
    let guess = if answers.class_names().is_empty() { "mean" } else { "commonest class" };
    let baseline = output::quality(answers.baseline(), answers);
    let mut text = format!("Always guessing the {guess} scores {baseline}.\n");
    if best.mean - best.spread <= answers.baseline() {
        text += "Even the best is not clearly better than that. Read the notes above: is the right \
                 column predicted, and from the right ones?\n";
    }
    if let Some((name, found)) = answers.rare_class().zip(best.rare_found) {
        let (name, found) = (quote(name), output::quality(found, answers));
        text += &format!("The best finds {found} of the rare class {name}.\n");
    }
    text
}
