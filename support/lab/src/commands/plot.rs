//! `lab plot`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use datasets::files::{list, quote, rejoin};

use super::input::{self, FileFlags};
use super::output::notice;
use super::{Usage, save};
use crate::{Data, Model, importance, plot};

/// With more features than this, as of pixels, no two of them make a better picture.
const MOST_TO_CHOOSE_FROM: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// Each class's region, with an SVM's margins and support vectors
    Regions,
    /// What training drove down, step by step
    Loss,
    /// How often each class is taken for each other
    Confusion,
    /// A regression's predictions beside the truth
    Fit,
    /// How much the model leans on each column
    Importance,
}

#[derive(Debug, clap::Args)]
pub struct Plot {
    /// A file that `lab train --out` wrote
    model: PathBuf,
    /// The rows to draw, with their labels. The loss curve needs none
    data: Option<PathBuf>,
    /// The SVG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What to draw [default: regions, or fit for a regression]
    #[arg(long)]
    kind: Option<Kind>,
    /// The two features of the regions' axes [default: the first two principal components]
    #[arg(long, value_name = "X,Y", value_delimiter = ',')]
    columns: Vec<String>,
    #[command(flatten)]
    file: FileFlags,
}

impl Plot {
    pub fn run(&self) -> Result<()> {
        save::check_picture_path(&self.out)?;
        let model = input::model(&self.model)?;
        let data = || match &self.data {
            Some(path) => self.file.test_data(path, &model.schema, &model.classes),
            None => bail!(Usage("this plot needs DATA: lab plot MODEL DATA --out FILE".into())),
        };
        let kind =
            self.kind.unwrap_or(if model.is_regression() { Kind::Fit } else { Kind::Regions });
        if kind != Kind::Regions && !self.columns.is_empty() {
            bail!(Usage("--columns is for --kind regions".into()));
        }
        let picture = match kind {
            Kind::Regions => {
                let (data, axes) = (data()?, self.axes(&model)?);
                let picture = plot::regions(&model, &data, axes)?;
                if axes.is_none() {
                    suggest_axes(&model, &data)?;
                }
                Ok(picture)
            }
            Kind::Importance => plot::importance(&model, &data()?),
            Kind::Loss => plot::learning_curve(&model),
            Kind::Confusion => plot::confusion(&model, &data()?),
            Kind::Fit => plot::fit(&model, &data()?),
        }?;
        save::picture(&self.out, picture)
    }

    /// The two features that `--columns` names.
    fn axes(&self, model: &Model) -> Result<Option<[usize; 2]>> {
        let names = model.schema.feature_names();
        let position = |name: &str| {
            let exact = names.iter().position(|other| other == name);
            exact.or_else(|| names.iter().position(|other| other.eq_ignore_ascii_case(name)))
        };
        let find = |name: &String| {
            position(name.trim()).with_context(|| {
                let names = list(names.iter().map(|name| quote(name)));
                format!(
                    "the model has no feature {}. A column of text has one for each value. The \
                     features are {names}",
                    quote(name)
                )
            })
        };
        match &rejoin(&self.columns, |name| position(name).is_some())[..] {
            [] => Ok(None),
            [x, y] if find(x)? != find(y)? => Ok(Some([find(x)?, find(y)?])),
            _ => bail!(Usage("--columns takes two different features, as in width,height".into())),
        }
    }
}

/// Principal components follow the data's spread, which need not be where the classes differ.
fn suggest_axes(model: &Model, data: &Data) -> Result<()> {
    if (3..=MOST_TO_CHOOSE_FROM).contains(&model.schema.features()) {
        let columns = importance::of_columns(model, &data.select(&plot::sample(data.x.rows()).0))?;
        if let [x, y, ..] = &columns[..]
            && x.is_number
            && y.is_number
        {
            let pair = quote(&format!("{},{}", x.name, y.name));
            notice(format!(
                "for the two columns that the model leans on most, add --columns {pair}"
            ));
        }
    }
    Ok(())
}
