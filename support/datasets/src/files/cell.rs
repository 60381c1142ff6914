//! What one cell of a table holds: a number, text, or nothing.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// The mark between a number's whole part and its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// A cell without the spaces around it, or the quotes that a space hid from the CSV parser.
#[inline]
pub fn trim(cell: &str) -> &str {
    let is_bare = |byte: Option<&u8>| byte.is_some_and(|byte| (b'#'..=b'~').contains(byte));
    if is_bare(cell.as_bytes().last()) && is_bare(cell.as_bytes().first()) {
        return cell;
    }
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}');
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

/// Text with one spelling for each accented letter.
pub fn text(cell: &str) -> Cow<'_, str> {
    if cell.is_ascii() { cell.into() } else { cell.nfc().collect::<String>().into() }
}

/// Text with ASCII in place of the wide forms that East Asian keyboards type.
fn narrow(text: &str) -> String {
    let plain =
        |c: char| if ('！'..='～').contains(&c) { c.nfkc().next().unwrap_or(c) } else { c };
    text.chars().map(plain).collect()
}

/// What two spellings share if they differ only in case, in width or in a final full stop.
pub fn loosely(text: &str) -> String {
    narrow(text).trim_end_matches('.').to_lowercase()
}

/// Whether two names are equal but for their case.
pub fn same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// Whether a column of this name is the one to predict, unless the user names another.
pub fn is_label_name(name: &str) -> bool {
    ["label", "class", "target"].iter().any(|label| name.eq_ignore_ascii_case(label))
}

/// Whether the cell stands for no value, in any column.
pub fn is_missing(cell: &str) -> bool {
    const MARKS: [&str; 13] = [
        "", "?", "NA", "N/A", "<NA>", "NaN", "NULL", "#N/A", "#DIV/0!", "#VALUE!", "#NUM!",
        "#REF!", "#NAME?",
    ];
    // "Na" is sodium.
    cell != "Na" && MARKS.iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// Whether the cell stands for no value in a column of numbers. Elsewhere, `-` may be a category.
pub fn is_missing_number(cell: &str) -> bool {
    is_missing(cell) || ["-", "--", "–", "—", ".", "None", "none"].contains(&cell)
}

/// The words of a text: its runs of letters and digits, in lower case.
pub fn words(cell: &str) -> Vec<String> {
    let cell = text(cell);
    let runs = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    runs.map(str::to_lowercase).collect()
}

/// Whether the cell starts like a date, such as `2024-03-01 9:30`, `Mar 1, 2024` or `Jan-25`.
pub fn is_date(cell: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let is_month = |part: &str| {
        part.get(..3).is_some_and(|start| MONTHS.split(' ').any(|m| start.eq_ignore_ascii_case(m)))
    };
    let is_up_to = |part: &str, most: u16| part.parse::<u16>().is_ok_and(|number| number <= most);
    let is_day_or_month = |part: &str| is_up_to(part, 31) || is_month(part);
    let is_year = |part: &str| matches!(part.len(), 2 | 4) && is_up_to(part, 2200);
    if !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let mut parts =
        cell.split(['-', '/', '.', ',', ' ', 'T', '年', '月', '日']).filter(|it| !it.is_empty());
    match [parts.next(), parts.next(), parts.next()] {
        [Some(first), Some(second), Some(third)] => {
            is_day_or_month(second)
                && (is_year(first) && is_day_or_month(third)
                    || is_day_or_month(first) && is_year(third))
        }
        [Some(first), Some(second), None] => first.len() == 3 && is_month(first) && is_year(second),
        _ => false,
    }
}

/// The cell's value under a decimal point, or else under a comma.
pub fn likely_number(cell: &str) -> Option<f64> {
    number(cell, Decimal::Point).or_else(|| number(cell, Decimal::Comma))
}

/// Whether the cell is a number under either decimal mark.
pub fn is_number(cell: &str) -> bool {
    likely_number(cell).is_some()
}

/// Whether a number is written in hundredths.
pub fn is_percentage(cell: &str) -> bool {
    cell.ends_with(['%', '％'])
}

/// The cell's value, which may be infinite but is never NaN.
#[inline]
pub fn number(cell: &str, decimal: Decimal) -> Option<f64> {
    short_number(cell, decimal).or_else(|| any_number(cell, decimal))
}

/// The value of at most 15 digits, with any sign and decimal mark. Large files are full of these.
///
/// Both the digits and the power of ten are exact, so their quotient is correctly rounded.
#[inline]
pub fn short_number(cell: &str, decimal: Decimal) -> Option<f64> {
    let mark = if decimal == Decimal::Point { b'.' } else { b',' };
    let unsigned = cell.strip_prefix('-').unwrap_or(cell);
    if unsigned.len() > 15 || !unsigned.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (mut digits, mut power) = (0_i64, 0_i64);
    for byte in unsigned.bytes() {
        if byte.is_ascii_digit() {
            (digits, power) = (10 * digits + i64::from(byte - b'0'), 10 * power);
        } else if byte == mark && power == 0 {
            power = 1;
        } else {
            return None;
        }
    }
    let size = if power == 0 { digits as f64 } else { digits as f64 / power as f64 };
    Some(if unsigned.len() < cell.len() { -size } else { size })
}

fn any_number(cell: &str, decimal: Decimal) -> Option<f64> {
    let plain = decimal == Decimal::Point || !cell.contains('.');
    match cell.parse::<f64>() {
        Ok(value) if plain => (!value.is_nan()).then_some(value),
        _ => formatted_number(cell, decimal),
    }
}

/// A number as a spreadsheet shows it: grouped in thousands, as money, or as a percentage.
fn formatted_number(cell: &str, decimal: Decimal) -> Option<f64> {
    let (mark, other) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let is_dress = |c: char| c.is_whitespace() || "$€£¥₹%".contains(c);
    // The accounting format writes zero as a dash.
    if cell.len() > 1 && cell.trim_matches(is_dress) == "-" {
        return Some(0.0);
    } else if cell.len() > 400 || !cell.chars().any(char::is_numeric) {
        return None;
    }
    let cell = narrow(cell).replace('−', "-");
    let bare = cell.trim_matches(is_dress);
    let in_brackets = bare.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let (sign, unsigned) = match in_brackets.or(bare.strip_prefix('-')) {
        Some(rest) => ("-", rest),
        None => ("", bare.strip_prefix('+').unwrap_or(bare)),
    };
    let digits = unsigned.trim_matches(is_dress);
    let (whole, fraction) = match digits.split_once(mark) {
        Some((whole, fraction)) => (whole, format!(".{fraction}")),
        None => (digits, String::new()),
    };

    let groups: Vec<&str> = whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let all_digits = |group: &&str| group.bytes().all(|byte| byte.is_ascii_digit());
    let in_thousands = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups.iter().all(all_digits)
        && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !in_thousands {
        return None;
    }
    let exponent = if is_percentage(&cell) { "e-2" } else { "" };
    format!("{sign}{}{fraction}{exponent}", groups.concat()).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::Decimal::{Comma, Point};
    use super::*;

    #[test]
    fn each_spelling_has_its_value_under_each_mark() {
        for (cell, point, comma) in [
            ("1.5", Some(1.5), None),
            ("-1,5e2", None, Some(-150.0)),
            ("1,234", Some(1234.0), Some(1.234)),
            ("0,234", None, Some(0.234)),
            ("1.234,5 €", None, Some(1234.5)),
            ("-$1,234.50", Some(-1234.5), None),
            ("1\u{a0}234,5", None, Some(1234.5)),
            ("5\u{a0}%", Some(0.05), Some(0.05)),
            ("1,50\u{202f}€", None, Some(1.5)),
            ("８．５", Some(8.5), None),
            ("10²", None, None),
            ("$ -", Some(0.0), Some(0.0)),
            ("-", None, None),
            ("(12)", Some(-12.0), Some(-12.0)),
            ("−3", Some(-3.0), Some(-3.0)),
            ("12.3%", Some(0.123), None),
            ("2.O", None, None),
            ("01.02.2024", None, None),
            ("1 2", None, None),
            ("NaN", None, None),
        ] {
            assert_eq!((number(cell, Point), number(cell, Comma)), (point, comma), "{cell}");
        }
    }

    #[test]
    fn a_short_number_is_rounded_as_the_standard_library_rounds_it() {
        for k in 1..20_000_u64 {
            let digits = (k * 7_919_104_729 % 10_u64.pow(2 + k as u32 % 13)).to_string();
            let (whole, fraction) = digits.split_at(1 + k as usize % digits.len());
            let cell = format!("-{whole}.{fraction}");
            assert_eq!(short_number(&cell, Point), cell.parse().ok(), "{cell}");
        }
    }

    #[test]
    fn dates_are_told_from_other_text() {
        let dates =
            ["2024-03-01T09:30", "1.3.24", "03/01/2024", "Mar 1, 2024", "Jan-25", "2024年3月1日"];
        assert!(dates.into_iter().all(is_date));
        assert!(
            !["March", "Mark 12", "18-25", "192.168.0.1", "555-12-3456", "1.2.3"]
                .into_iter()
                .any(is_date)
        );
    }
}
