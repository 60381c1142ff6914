//! Turns a table's rows into features by a schema.

use std::collections::{BTreeMap, BTreeSet};

use super::cell::{self, Decimal};
use super::choose::spelt_alike;
use super::matrix::Matrix;
use super::records::Record;
use super::remarks::Remarks;
use super::table::Table;
use super::{Column, Encoding, Result, Rows, Schema, Want, quote};

/// Where one column of a schema is in this table.
struct Place<'a> {
    at: usize,
    encoding: &'a Encoding,
    decimal: Decimal,
    fill: Option<f64>,
    /// Among percentages, a larger number than this without the sign has most likely lost it.
    most_unsigned: f64,
}

/// Some rows, encoded.
struct Encoded {
    matrix: Matrix,
    labels: Vec<String>,
    targets: Vec<f64>,
    kept: Vec<bool>,
    remarks: Remarks,
    /// The features of the row in hand.
    entries: Vec<(usize, f64)>,
}

/// Encodes every complete row.
pub fn rows(table: &Table, schema: &Schema, want: Want, regression: bool) -> Result<Rows> {
    let fault = |error: basics::Error| table.source.fault(error);
    let (places, label) = locate(table, schema, want, regression)?;
    let with_room = |rows: usize| {
        let matrix = Matrix::new(rows, schema.features(), schema.is_sparse()).map_err(fault)?;
        Ok(Encoded {
            matrix,
            labels: vec![],
            targets: vec![],
            kept: vec![],
            remarks: Remarks::default(),
            entries: vec![],
        })
    };
    let encode = |part: &mut Encoded, row: Record| {
        part.entries.clear();
        let mut complete = features(table, &row, &places, &mut part.entries, &mut part.remarks)?;
        if let Some(label) = &label {
            let advice = ". Correct the cell. If that is not the column to predict, --label \
                          names another";
            let target = if regression { number(table, &row, label, advice)? } else { None };
            let class = row.cell(label.at);
            if target.is_none() && (regression || cell::is_missing(class)) {
                part.remarks.miss(label.at);
                complete = false;
            } else if complete && regression {
                part.targets.extend(target);
            } else if complete {
                part.labels.push(cell::text(class).into());
            }
        }
        part.remarks.has_empty_lines |= row.is_after_empty_line;
        part.kept.resize(part.kept.len() + row.blank_rows_above, false);
        part.kept.push(complete);
        if complete {
            return part.matrix.push(part.entries.iter().copied()).map_err(fault);
        }
        part.remarks.incomplete.push(row.line);
        Ok(())
    };

    let Encoded { mut matrix, mut labels, mut targets, mut kept, mut remarks, .. } =
        with_room(table.rows)?;
    table.fold_parts(
        || with_room(0),
        encode,
        |part| {
            labels.extend(part.labels);
            targets.extend(part.targets);
            kept.extend(part.kept);
            remarks.append(part.remarks);
            matrix.append(part.matrix).map_err(fault)
        },
    )?;
    if want == Want::Answers && remarks.incomplete.len() == table.rows {
        return Err(table.source.fault("every row has a missing value, so no rows are left"));
    }
    let mut notices = remarks.notices(table, want);
    notices.extend(spelt_alike(labels.iter().map(String::as_str)));
    Ok(Rows { x: matrix.finish().map_err(fault)?, labels, targets, kept, notices })
}

/// Finds the schema's columns and label: by name if both files have a header, else by position.
fn locate<'a>(
    table: &Table,
    schema: &'a Schema,
    want: Want,
    regression: bool,
) -> Result<(Vec<Place<'a>>, Option<Place<'a>>)> {
    let Schema::Table { label, label_position, width, header, decimal, columns } = schema else {
        unreachable!("a table is read by the schema of a table");
    };
    let found = table.layout.width;
    let find = |name: &str, position: usize| {
        if *header && table.layout.header.is_some() {
            // Looking in the same place first keeps this quick for a wide table.
            let in_place = table.names.get(position).is_some_and(|other| other == name);
            let at = if in_place { Some(position) } else { table.column_named(name) };
            return at.ok_or_else(|| table.no_column(name));
        }
        let at = if found == *width {
            Some(position)
        } else if found + 1 == *width && position != *label_position {
            Some(position - usize::from(position > *label_position))
        } else {
            None
        };
        at.filter(|&at| at < found).ok_or_else(|| {
            table.source.fault(format!(
                "without a header in both files, columns are matched by position, but this file \
                 has {found} and the training file had {width}, with its label"
            ))
        })
    };
    let place = |name: &str, position: usize, encoding: &'a Encoding, numeric: bool| {
        let at = find(name, position)?;
        let decimal = if numeric { table.decimal(at, *decimal)? } else { Decimal::Point };
        let most_unsigned = most_unsigned(table.tallies[at].largest_percentage);
        Ok(Place { at, encoding, decimal, fill: None, most_unsigned })
    };
    let of_column = |column: &'a Column| {
        let Column { name, position, encoding, fill, largest_percentage } = column;
        let mut place = place(name, *position, encoding, *encoding == Encoding::Number)?;
        place.fill = *fill;
        place.most_unsigned = place.most_unsigned.min(most_unsigned(*largest_percentage));
        Ok(place)
    };
    let places = columns.iter().map(of_column).collect::<Result<Vec<_>>>()?;
    let mut taken = BTreeSet::new();
    if let Some(twice) = places.iter().position(|place| !taken.insert(place.at)) {
        return Err(table.no_column(&columns[twice].name));
    }
    let label = (want == Want::Answers)
        .then(|| place(label, *label_position, &Encoding::Number, regression));
    Ok((places, label.transpose()?))
}

fn most_unsigned(largest_percentage: Option<f64>) -> f64 {
    largest_percentage.map_or(f64::INFINITY, |largest| f64::max(1.0, 2.0 * largest))
}

/// Appends a row's features to `entries`, and returns whether the row is complete.
fn features(
    table: &Table,
    row: &Record,
    places: &[Place],
    entries: &mut Vec<(usize, f64)>,
    remarks: &mut Remarks,
) -> Result<bool> {
    let (mut first, mut complete) = (0, true);
    for place in places {
        match place.encoding {
            Encoding::Number => {
                let advice = ". Correct the cell or delete the row. If the column is no quantity, \
                              name it in --ignore or --categorical";
                let value = number(table, row, place, advice)?;
                if value.is_none() {
                    remarks.miss(place.at);
                    complete &= place.fill.is_some();
                }
                entries.extend(value.or(place.fill).map(|value| (first, value)));
            }
            Encoding::Categories(values) => {
                let text = cell::text(row.cell(place.at));
                match values
                    .binary_search_by(|value| value.as_str().cmp(&text))
                    .ok()
                    .or_else(|| only_one_like(values, &text))
                {
                    Some(index) => entries.push((first + index, 1.0)),
                    // A blank among ticks is a value.
                    None if cell::is_missing(&text) && values.len() == 1 => {}
                    None if cell::is_missing(&text) => {
                        remarks.miss(place.at);
                        complete &= place.fill.is_some();
                    }
                    None => {
                        let column = quote(&table.names[place.at]);
                        remarks.unseen.insert(format!("{} in {column}", quote(&text)));
                    }
                }
            }
            Encoding::Words(vocabulary) => {
                let mut counts = BTreeMap::new();
                let words = cell::words(row.cell(place.at));
                for index in words.iter().filter_map(|word| vocabulary.binary_search(word).ok()) {
                    *counts.entry(first + index).or_insert(0.0) += 1.0;
                }
                let length = counts.values().map(|count| count * count).sum::<f64>().sqrt();
                entries.extend(counts.into_iter().map(|(at, count)| (at, count / length)));
            }
        }
        first += place.encoding.features();
    }
    Ok(complete)
}

/// The category that `text` is another spelling of, unless there are several.
fn only_one_like(values: &[String], text: &str) -> Option<usize> {
    let text = (!cell::is_missing(text)).then(|| cell::loosely(text))?;
    let mut alike = (0..values.len()).filter(|&at| cell::loosely(&values[at]) == text);
    alike.next().filter(|_| alike.next().is_none())
}

/// The number in a cell, or `None` if it is missing.
#[inline]
fn number(table: &Table, row: &Record, place: &Place, advice: &str) -> Result<Option<f64>> {
    let cell = row.cell(place.at);
    let what = match cell::number(cell, place.decimal) {
        Some(value) if value.abs() > place.most_unsigned && !cell::is_percentage(cell) => {
            "has no %, though the column holds percentages"
        }
        Some(value) if value.is_finite() => return Ok(Some(value)),
        None if cell::is_missing_number(cell) => return Ok(None),
        Some(_) => "is not a finite number",
        None if cell::is_number(cell) => "does not have the decimal mark of the other numbers",
        None => "is not a number",
    };
    let cause =
        format!("{} in column {} {what}{advice}", quote(cell), quote(&table.names[place.at]));
    Err(table.source.fault_at(row.line, cause))
}
