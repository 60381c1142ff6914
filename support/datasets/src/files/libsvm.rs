//! LIBSVM's format: a label, then `index:value` for each feature that is not zero.

use std::path::Path;

use basics::{SparseRows, limits};

use super::matrix::Matrix;
use super::{Result, Roles, Rows, Schema, Source, Want, quote};

/// A file as it is written. Index i is column i.
struct Parsed<'a> {
    x: SparseRows,
    uses_index_zero: bool,
    /// Each row's line and label.
    labels: Vec<(usize, Option<&'a str>)>,
}

/// Whether the file's name, or else its first rows, say that it is in this format.
pub fn recognises(source: &Source) -> bool {
    let extension = Path::new(&source.name).extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("csv" | "tsv") => false,
        Some("svm" | "libsvm" | "svmlight") => true,
        _ => lines(source)
            .find(|(_, line)| line.contains([' ', '\t', ':', ',', ';']))
            .is_some_and(|(_, line)| line.split_whitespace().next_back().and_then(entry).is_some()),
    }
}

/// Reads a training file.
pub fn learn(source: &Source, roles: &Roles) -> Result<(Schema, Rows)> {
    let named = roles.ignore.len() + roles.categorical.len() + roles.words.len();
    if roles.label.is_some() || named > 0 {
        return Err(source.fault("a LIBSVM file has no columns to name: its label comes first"));
    }
    let parsed = parse(source)?;
    let first_index = usize::from(!parsed.uses_index_zero);
    let features = parsed.x.columns().saturating_sub(first_index);
    // Matrix products beat sparse loops unless most entries are zero.
    let cells = parsed.x.rows().saturating_mul(features);
    let sparse = cells > (5 * parsed.x.stored()).clamp(10_000, limits::NUMBERS);
    let schema = Schema::Libsvm { first_index, features, sparse };
    let rows = encode(source, &parsed, &schema, Want::Answers, roles.regression)?;
    Ok((schema, rows))
}

/// Reads a later file. An index means the feature that it meant in training.
pub fn read(source: &Source, schema: &Schema, want: Want, regression: bool) -> Result<Rows> {
    encode(source, &parse(source)?, schema, want, regression)
}

/// The number and text of each line that holds more than a comment.
fn lines(source: &Source) -> impl Iterator<Item = (usize, &str)> {
    let bare = source.text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    (1..).zip(bare).filter(|(_, line)| !line.is_empty() && !line.starts_with("```"))
}

#[inline]
fn entry(token: &str) -> Option<(usize, f64)> {
    let colon = token.bytes().position(|byte| byte == b':')?;
    Some((token[..colon].parse().ok()?, token[colon + 1..].parse().ok()?))
}

fn parse(source: &Source) -> Result<Parsed<'_>> {
    let mut parsed = Parsed { x: SparseRows::default(), uses_index_zero: false, labels: vec![] };
    let mut entries = Vec::new();
    for (line, text) in lines(source) {
        let fault = |cause: String| source.fault_at(line, cause);
        let mut tokens = text.split_ascii_whitespace().peekable();
        let label = tokens.next_if(|token| !token.contains(':'));
        if label.is_some_and(|label| label.contains([',', ';'])) {
            let text = quote(text);
            return Err(fault(format!("{text} is not a LIBSVM row: one label, then index:value")));
        }
        tokens.next_if(|token| token.starts_with("qid:"));
        entries.clear();
        for token in tokens {
            match entry(token) {
                Some((_, value)) if !value.is_finite() => {
                    return Err(fault(format!("{} is not a finite number", quote(token))));
                }
                Some(entry) => entries.push(entry),
                None => return Err(fault(format!("expected index:value, found {}", quote(token)))),
            }
        }
        entries.sort_unstable_by_key(|&(index, _)| index);
        if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(fault(format!("index {} is given twice", pair[0].0)));
        }
        parsed.uses_index_zero |= entries.first().is_some_and(|&(index, _)| index == 0);
        parsed.labels.push((line, label));
        limits::check("rows", parsed.labels.len(), limits::ROWS)
            .and_then(|()| parsed.x.push_row(entries.iter().copied()))
            .map_err(|error| fault(error.to_string()))?;
    }
    if parsed.labels.is_empty() { Err(source.fault("the file has no rows")) } else { Ok(parsed) }
}

fn encode(
    source: &Source,
    parsed: &Parsed,
    schema: &Schema,
    want: Want,
    regression: bool,
) -> Result<Rows> {
    let &Schema::Libsvm { first_index, features, sparse } = schema else {
        unreachable!("a LIBSVM file is read by the schema of one");
    };
    let (mut labels, mut targets, mut notices) = (Vec::new(), Vec::new(), Vec::new());
    for &(line, label) in parsed.labels.iter().filter(|_| want == Want::Answers) {
        let label = label.ok_or_else(|| source.fault_at(line, "the row has no label"))?;
        match label.parse::<f64>() {
            Ok(target) if regression && target.is_finite() => targets.push(target),
            value if regression || value.as_ref().is_ok_and(|value| !value.is_finite()) => {
                let cause = format!("the label {} is not a finite number", quote(label));
                return Err(source.fault_at(line, cause));
            }
            _ => labels.push(label.to_owned()),
        }
    }

    // An index 0 that training never saw is a new feature like any other, so it goes last.
    let last = features.max(parsed.x.columns().saturating_sub(first_index));
    let new_zero = parsed.uses_index_zero && first_index > 0;
    if new_zero {
        notices.push("index 0 is new since training: do both files count from 1?".into());
    }
    let (rows, width) = (parsed.x.rows(), last + usize::from(new_zero));
    let build = || {
        let mut matrix = Matrix::new(rows, width, sparse || width > features)?;
        for row in (0..rows).map(|row| parsed.x.row(row)) {
            let zero = row.clone().take_while(|&(index, _)| index < first_index);
            let rest = row.filter_map(|(index, v)| Some((index.checked_sub(first_index)?, v)));
            matrix.push(rest.chain(zero.map(|(_, value)| (last, value))))?;
        }
        matrix.finish()
    };
    let x = build().map_err(|error| source.fault(error))?;
    Ok(Rows { x, labels, targets, kept: vec![true; rows], notices })
}
