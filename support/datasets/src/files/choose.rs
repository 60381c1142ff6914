//! Decides, from a training file, how each column becomes features.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::table::Table;
use super::{Column, Encoding, MOST_CATEGORIES, Result, Roles, Schema, cell, quote, rejoin};

/// Fewer rows than this may be in rising order by chance.
const FEWEST_TO_COUNT: usize = 20;
const MOSTLY_MISSING: &str = "most of its values are missing";

/// Chooses the label and each other column's encoding, and says what the user should know.
pub fn schema(table: &Table, roles: &Roles) -> Result<(Schema, Vec<String>)> {
    let positions = |names: &[String]| -> Result<Vec<usize>> {
        let names = rejoin(names, |name| table.column_named(name).is_some());
        names.iter().map(|name| table.column_meant(name)).collect()
    };
    let (ignored, words) = (positions(&roles.ignore)?, positions(&roles.words)?);
    let categorical = positions(&roles.categorical)?;
    let label = label_column(table, roles, &[&*ignored, &*words].concat())?;

    let mut notices = Vec::new();
    if table.layout.header.is_none() {
        notices.push("found no header, so the first row is data (--header yes overrules)".into());
    }
    let mut columns = Vec::new();
    for position in (0..table.names.len()).filter(|at| *at != label && !ignored.contains(at)) {
        let (name, tally) = (table.names[position].clone(), &table.tallies[position]);
        let encoding = if words.contains(&position) {
            Encoding::Words(Vec::new())
        } else if categorical.contains(&position) {
            Encoding::Categories(Vec::new())
        } else if let Some(reason) = reason_to_leave_out(table, position) {
            if tally.missing < table.rows || name != format!("column {}", position + 1) {
                notices.push(format!("left out column {}: {reason}", quote(&name)));
            }
            continue;
        } else if tally.numbers >= tally.words {
            if counts_up(table, position) {
                let name = quote(&name);
                notices.push(format!(
                    "column {name} only rises. If it numbers the rows, pass --ignore {name}"
                ));
            }
            Encoding::Number
        } else {
            Encoding::Categories(Vec::new())
        };
        let largest_percentage = tally.largest_percentage;
        columns.push(Column { largest_percentage, ..Column::new(name, position, encoding) });
    }

    collect_values(table, &mut columns)?;
    columns.retain(|column| {
        keep_text(table, column, categorical.contains(&column.position), &mut notices)
    });
    if columns.is_empty() {
        if table.layout.width == 1 {
            notices = vec!["separate columns by commas, semicolons or tabs".into()];
        }
        let cause = ["no column is left to learn from".to_owned()].into_iter().chain(notices);
        let cause = cause.collect::<Vec<_>>().join(": ");
        return Err(table.source.fault(cause));
    }
    if roles.fill {
        choose_fills(table, &mut columns)?;
    }
    let schema = Schema::Table {
        label: table.names[label].clone(),
        label_position: label,
        width: table.layout.width,
        header: table.layout.header.is_some(),
        decimal: table.file_decimal(),
        columns,
    };
    Ok((schema, notices))
}

/// Whether a column is worth keeping, now that its values are known.
fn keep_text(table: &Table, column: &Column, is_asked: bool, notices: &mut Vec<String>) -> bool {
    let Encoding::Categories(values) = &column.encoding else { return true };
    let (name, count) = (quote(&column.name), values.len());
    let present = table.rows - table.tallies[column.position].missing;
    if count == 1 && (2..table.rows).contains(&present) {
        let tick = quote(&values[0]);
        notices.push(format!("column {name} is 1 where it has {tick}, and 0 where it is blank"));
        return true;
    }
    // Nothing can be learnt about a value from the one row that has it.
    let is_unique = count >= 10 && 2 * count > present;
    let reason = if count < 2 {
        "its text never varies".into()
    } else if 2 * present < table.rows && !is_asked {
        format!("{MOSTLY_MISSING}. If a blank means \"as above\", fill the column down")
    } else if is_unique && !is_asked || count > MOST_CATEGORIES {
        format!(
            "too many different texts, such as {}. Write a quantity as a plain number. For \
             sentences, pass --words {name}",
            quote(&values[0])
        )
    } else {
        notices.push(format!("column {name} is text, so each of its {count} values is a feature"));
        notices.extend(spelt_alike(values.iter().map(String::as_str)));
        return true;
    };
    notices.push(format!("left out column {name}: {reason}"));
    false
}

/// The column that the user named, or the one called label, class or target, or the last.
fn label_column(table: &Table, roles: &Roles, taken: &[usize]) -> Result<usize> {
    if let Some(name) = &roles.label {
        return table.column_meant(name);
    }
    let free = (0..table.names.len()).filter(|at| !taken.contains(at));
    let named: Vec<usize> =
        free.clone().filter(|&at| cell::is_label_name(&table.names[at])).collect();
    match named[..] {
        [only] => Ok(only),
        [] => free
            .rev()
            .find(|&at| table.tallies[at].missing < table.rows)
            .ok_or_else(|| table.source.fault("no column has any labels")),
        [first, second, ..] => Err(table.source.fault(format!(
            "both {} and {} could be the label. Choose one with --label",
            quote(&table.names[first]),
            quote(&table.names[second])
        ))),
    }
}

fn reason_to_leave_out(table: &Table, position: usize) -> Option<&'static str> {
    let (name, tally) = (&table.names[position], &table.tallies[position]);
    let unnamed = table.layout.header.as_ref().is_some_and(|names| names[position].is_empty());
    let lower = name.to_lowercase();
    let last_word =
        lower.trim_end_matches('.').rsplit([' ', '_', '-', '.']).next().unwrap_or_default();
    // As in `CustomerID` and `PassengerId`, but not `paid` or `COVID`.
    let glued = ["ID", "Id"]
        .iter()
        .filter_map(|id| name.strip_suffix(id))
        .any(|rest| rest.ends_with(char::is_lowercase));
    let is_id = lower == "id" || tally.numbers > tally.words && (last_word == "id" || glued);
    let is_counter = ["#", "no", "nr", "number", "index", "row", "序号", "编号"]
        .contains(&last_word)
        && counts_up(table, position);
    if position == 0 && unnamed || name.starts_with("Unnamed: 0") || is_id {
        Some("it names the rows")
    } else if is_counter {
        Some("it counts the rows. If it is a measurement, rename it")
    } else if tally.dates > 0 && 2 * tally.dates > tally.numbers + tally.words {
        Some("it holds dates. To use them, add a column of ages in days")
    } else if tally.numbers >= tally.words && 2 * tally.missing > table.rows {
        Some(MOSTLY_MISSING)
    } else {
        None
    }
}

/// Whether each row has a larger whole number than the one above.
fn counts_up(table: &Table, position: usize) -> bool {
    let tally = &table.tallies[position];
    table.rows >= FEWEST_TO_COUNT && tally.numbers == table.rows && !tally.is_irregular
}

/// A missing number is to be its column's mean, and a missing category none of them.
fn choose_fills(table: &Table, columns: &mut [Column]) -> Result<()> {
    let mut numeric = Vec::new();
    for column in columns {
        let mean = column.fill.insert(0.0);
        if column.encoding == Encoding::Number {
            numeric.push((column.position, table.decimal(column.position, None)?, mean));
        }
    }
    table.for_each_row(|row| {
        for (at, decimal, mean) in &mut numeric {
            let value = cell::number(row.cell(*at), *decimal);
            **mean += value.map_or(0.0, |value| value / table.tallies[*at].numbers as f64);
        }
        Ok(())
    })
}

/// Fills in the values of each column of text.
fn collect_values(table: &Table, columns: &mut [Column]) -> Result<()> {
    let of_text: Vec<_> = columns.iter_mut().filter(|it| it.encoding != Encoding::Number).collect();
    if of_text.is_empty() {
        return Ok(());
    }
    let has_room = |column: &Column, values: &BTreeSet<String>| {
        values.len() <= MOST_CATEGORIES || matches!(column.encoding, Encoding::Words(_))
    };
    let mut found = vec![BTreeSet::new(); of_text.len()];
    table.fold_parts(
        || Ok(vec![BTreeSet::new(); of_text.len()]),
        |found, row| {
            for (column, values) in of_text.iter().zip(found) {
                let cell = row.cell(column.position);
                if matches!(column.encoding, Encoding::Words(_)) {
                    values.extend(cell::words(cell));
                } else if has_room(column, values)
                    && !values.contains(cell)
                    && !cell::is_missing(cell)
                {
                    values.insert(cell::text(cell).into_owned());
                }
            }
            Ok(())
        },
        |more| {
            for ((column, values), more) in of_text.iter().zip(&mut found).zip(more) {
                if has_room(column, values) {
                    values.extend(more);
                }
            }
            Ok(())
        },
    )?;
    for (column, found) in of_text.into_iter().zip(found) {
        if let Encoding::Categories(values) | Encoding::Words(values) = &mut column.encoding {
            values.extend(found);
        }
    }
    Ok(())
}

/// A notice of two values that differ only in case or in a final full stop, if there are such.
pub fn spelt_alike<'a>(values: impl Iterator<Item = &'a str>) -> Option<String> {
    let (mut distinct, mut seen) = (HashSet::new(), HashMap::new());
    values.filter(|&value| distinct.insert(value)).find_map(|value| {
        let first = *seen.entry(cell::loosely(value)).or_insert(value);
        (first != value && !cell::is_number(value)).then(|| {
            format!(
                "{} and {} are spelt alike, but count as different. If they are the same, spell \
                 them one way",
                quote(first),
                quote(value)
            )
        })
    })
}
