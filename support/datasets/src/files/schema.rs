//! How the columns of a file become features.

use serde::{Deserialize, Serialize};

use super::Decimal;

/// How a file's rows become features. A model keeps it, to read later files in the same way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Schema {
    /// A CSV or TSV file.
    Table {
        /// The name of the column to predict.
        label: String,
        /// Its position, from 0.
        label_position: usize,
        /// How many columns the file had, used or not.
        width: usize,
        /// Whether the file named its columns.
        header: bool,
        /// The decimal mark, if the file showed one.
        decimal: Option<Decimal>,
        /// The columns that become features, in order.
        columns: Vec<Column>,
    },
    /// A LIBSVM file.
    Libsvm {
        /// The index of the first feature: 0 if the training file used that index, else 1.
        first_index: usize,
        /// The number of features.
        features: usize,
        /// Whether the rows are stored sparse.
        sparse: bool,
    },
}

/// One column that becomes features.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// Its name in the header.
    pub name: String,
    /// Its position in the training file, from 0.
    pub position: usize,
    /// How it becomes features.
    pub encoding: Encoding,
    /// What each of its features is where a cell is missing. Without this, the row is incomplete.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fill: Option<f64>,
    /// The size of the largest percentage, if training saw any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub largest_percentage: Option<f64>,
}

impl Column {
    /// A column with no stand-in for missing cells, and no percentages.
    pub fn new(name: String, position: usize, encoding: Encoding) -> Self {
        Self { name, position, encoding, fill: None, largest_percentage: None }
    }
}

/// How a cell becomes features.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Encoding {
    /// One feature: the number itself.
    Number,
    /// One feature for each of these values, which are sorted: 1 for the cell's, else 0.
    Categories(Vec<String>),
    /// One feature for each of these words, which are sorted: its count, at a total length of 1.
    Words(Vec<String>),
}

impl Encoding {
    /// The number of features.
    pub fn features(&self) -> usize {
        match self {
            Self::Number => 1,
            Self::Categories(values) | Self::Words(values) => values.len(),
        }
    }
}

impl Schema {
    /// The number of features.
    pub fn features(&self) -> usize {
        match self {
            Self::Table { columns, .. } => columns.iter().map(|c| c.encoding.features()).sum(),
            Self::Libsvm { features, .. } => *features,
        }
    }

    /// The columns of a table. A LIBSVM file has none.
    pub fn columns(&self) -> &[Column] {
        match self {
            Self::Table { columns, .. } => columns,
            Self::Libsvm { .. } => &[],
        }
    }

    /// The name of the column to predict.
    pub fn label(&self) -> &str {
        match self {
            Self::Table { label, .. } => label,
            Self::Libsvm { .. } => "label",
        }
    }

    /// The name of each feature: a column's name, `column=value`, or a LIBSVM index.
    pub fn feature_names(&self) -> Vec<String> {
        let names = |Column { name, encoding, .. }: &Column| match encoding {
            Encoding::Number => vec![name.clone()],
            Encoding::Categories(values) | Encoding::Words(values) => {
                values.iter().map(|value| format!("{name}={value}")).collect()
            }
        };
        match self {
            Self::Table { columns, .. } => columns.iter().flat_map(names).collect(),
            Self::Libsvm { first_index, features, .. } => {
                (*first_index..).take(*features).map(|index| index.to_string()).collect()
            }
        }
    }

    /// Whether a schema that was loaded from a file is one that training could have made.
    pub fn is_sound(&self) -> bool {
        match self {
            Self::Table { label_position, width, columns, .. } => {
                let sorted = |column: &Column| match &column.encoding {
                    Encoding::Number => true,
                    Encoding::Categories(values) | Encoding::Words(values) => values.is_sorted(),
                };
                label_position < width && columns.iter().all(|c| c.position < *width && sorted(c))
            }
            Self::Libsvm { first_index, .. } => *first_index <= 1,
        }
    }

    /// Whether the features are stored sparse.
    pub fn is_sparse(&self) -> bool {
        match self {
            Self::Table { columns, .. } => {
                columns.iter().any(|column| matches!(column.encoding, Encoding::Words(_)))
            }
            Self::Libsvm { sparse, .. } => *sparse,
        }
    }
}
