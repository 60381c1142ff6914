//! Splits a file's text into rows of cells.

use super::{Result, Source, cell};

/// About how much of a large file one thread takes at a time.
const PART_BYTES: usize = 1 << 19;

/// Some whole lines of a file.
#[derive(Debug, Clone, Copy)]
pub struct Part<'a> {
    pub source: &'a Source,
    text: &'a str,
    lines_above: usize,
}

impl<'a> Part<'a> {
    pub fn whole(source: &'a Source) -> Self {
        Self { source, text: &source.text, lines_above: 0 }
    }

    /// Cuts a file after lines that are not blank. A cut may fall inside a quoted cell, and then
    /// reading the part before it fails.
    pub fn split(source: &'a Source) -> Vec<Self> {
        let (mut parts, mut rest) = (Vec::new(), Self::whole(source));
        while let Some(beyond) = rest.text.as_bytes().get(PART_BYTES..)
            && let Some(filled) = beyond.iter().position(u8::is_ascii_alphanumeric)
            && let Some(length) = beyond[filled..].iter().position(|&byte| byte == b'\n')
            && beyond.len() - filled - length > PART_BYTES / 2
        {
            let (text, after) = rest.text.split_at(PART_BYTES + filled + length + 1);
            parts.push(Self { text, ..rest });
            let lines = text.bytes().filter(|&byte| byte == b'\n').count();
            rest = Self { source, text: after, lines_above: rest.lines_above + lines };
        }
        parts.push(rest);
        parts
    }
}

/// One row that is not blank.
pub struct Record<'a> {
    pub line: usize,
    pub cells: &'a csv::StringRecord,
    /// The rows of only separators since the last record. A spreadsheet saves a blank row so.
    pub blank_rows_above: usize,
    pub is_after_empty_line: bool,
}

impl Record<'_> {
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", cell::trim)
    }
}

/// Calls `visit` with each record, while it returns true.
pub fn for_each_record(
    Part { source, text, lines_above }: Part,
    separator: u8,
    mut visit: impl FnMut(Record<'_>) -> Result<bool>,
) -> Result<()> {
    let text = text.as_bytes();
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text);
    let mut cells = csv::StringRecord::new();
    let (mut blank_rows_above, mut is_after_empty_line) = (0, false);
    loop {
        let start = reader.position().clone();
        if !reader.read_record(&mut cells).map_err(|error| source.fault(error))? {
            return Ok(());
        }
        let raw = &text[start.byte() as usize..reader.position().byte() as usize];
        let empty_lines = raw.iter().take_while(|&&byte| byte == b'\n').count();
        let line = lines_above + start.line() as usize + empty_lines;
        if cells.as_slice().contains('\n') && !quotes_close(&cells, raw) {
            return Err(source.fault_at(line, "a quotation mark opens a cell and never closes it"));
        }
        is_after_empty_line |= empty_lines > 0;
        if cells.iter().any(|cell| !cell::trim(cell).is_empty()) {
            if !visit(Record { line, cells: &cells, blank_rows_above, is_after_empty_line })? {
                return Ok(());
            }
            (blank_rows_above, is_after_empty_line) = (0, false);
        } else if cells.len() > 1 || raw.contains(&b'"') {
            blank_rows_above += 1;
        } else {
            is_after_empty_line = true;
        }
    }
}

/// The CSV parser lets a stray quote swallow the rows below it. A true cell is quoted whole.
fn quotes_close(cells: &csv::StringRecord, raw: &[u8]) -> bool {
    let raw = String::from_utf8_lossy(raw);
    let mut long_cells = cells.iter().filter(|cell| cell.contains('\n'));
    long_cells.all(|cell| raw.contains(&format!("\"{}\"", cell.replace('"', "\"\""))))
}
