// Labels as the CSV that `newsense train` reads, with the guard against formulas that concordance.py has.

const NEEDED_COLUMNS = ["left", "word", "right", "sense"];
const COLUMNS = [...NEEDED_COLUMNS, "path", "line", "column"];
const place = (row) => `${row.path}:${row.line}:${row.column}`;

// A row's `others` are the cells of an opened sheet's further columns, as pairs of a name and a value.
function sheetOf(rows) {
  const others = [...new Set(rows.flatMap((row) => row.others ?? []).map(([name]) => name))];
  const cells = (row) => [...COLUMNS.map((name) => row[name]), ...others.map((name) => new Map(row.others).get(name))];
  const quoted = (cell) => `"${String(cell ?? "").replace(/^[=+\-@\t\r']/, "'$&").replaceAll('"', '""')}"`;
  const sorted = [...rows].sort((a, b) => collator.compare(place(a), place(b)));
  const lines = [[...COLUMNS, ...others.map(quoted)], ...sorted.map((row) => cells(row).map(quoted))];
  return `\ufeff${lines.join("\r\n")}\r\n`;
}

// The labelled rows of a sheet, which a spreadsheet may have saved. Throws an Error that says what is wrong.
function rowsOfSheet(bytes) {
  const text = decoded(bytes);
  const names = (cells) => cells.map((cell) => folded(cell).trim());
  const isHeader = (cells) => NEEDED_COLUMNS.every((name) => names(cells).includes(name));
  const lines = [",", "\t", ";"].map((delimiter) => cellsOf(text, delimiter)).find((each) => each.some(isHeader));
  if (!lines) throw new Error(_("It is no CSV with the columns left, word, right and sense."));
  const start = lines.findIndex(isHeader);
  const header = lines[start];
  const unguarded = (cell = "") => cell.replace(/^'(?=[=+\-@\t\r\n'])/, "");
  return lines.flatMap((cells, index) => {
    if (index <= start || isHeader(cells)) return [];
    const row = { others: [] };
    names(header).forEach((name, column) => {
      const value = unguarded(cells[column]);
      if (COLUMNS.includes(name)) row[name] = value;
      else if (value && name !== "checksum") row.others.push([unguarded(header[column]), value]);
    });
    [row.word, row.sense] = [row.word.trim(), row.sense.trim()];
    const overflows = cells.slice(header.length).some((cell) => cell.trim());
    if (cells.isBroken || overflows || (row.sense && !row.word)) {
      throw new Error(format(_("Row {number} has a stray quote, too many cells or no word."), { number: index + 1 }));
    }
    return row.sense ? [row] : [];
  });
}

// Excel writes Shift_JIS unless it is told otherwise, and UTF-16 as "Unicode text".
function decoded(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[new Uint8Array(bytes).slice(0, 2).join()];
  for (const encoding of marked ? [marked] : ["utf-8", "shift_jis"]) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      continue;
    }
  }
  throw new Error(_("It is not text in UTF-8, Shift_JIS or UTF-16. Save the sheet as CSV."));
}

function cellsOf(text, delimiter) {
  const cell = new RegExp(` *(?:"((?:[^"]|"")*)"|([^${delimiter}\\r\\n]*))(${delimiter}|\\r\\n?|\\n|$)`, "g");
  const lines = [[]];
  for (const [, quoted, plain, end] of text.matchAll(cell)) {
    lines.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    lines.at(-1).isBroken ||= plain?.startsWith('"');
    if (end !== delimiter) lines.push([]);
  }
  return lines;
}
