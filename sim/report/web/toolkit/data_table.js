// A table that sorts by any column and shows its rows a page at a time.

const PAGE_ROWS = 50;

/** Undefined values stay last in either direction. */
function sortedRows(rows, valueOf, direction) {
  const compare = (a, b) =>
    a == null || b == null ? (a == null) - (b == null) : direction * ((a > b) - (a < b));
  return rows
    .map((row) => [valueOf(row), row])
    .sort(([a], [b]) => compare(a, b))
    .map(([, row]) => row);
}

/**
 * `columns` are [{title, hint, value, text, words}]: `value(row)` sorts, `text(row)` is shown, and
 * `words` aligns it as text. `onPick(row)` answers a click on a row.
 */
function dataTable(columns, rows, onPick) {
  const body = element("tbody");
  const pager = element("footer", { hidden: rows.length <= PAGE_ROWS });
  const className = (column) => (column.words ? "words" : "");

  const show = (first) => {
    const last = Math.min(first + PAGE_ROWS, rows.length);
    body.replaceChildren(
      ...rows.slice(first, last).map((row) =>
        element(
          "tr",
          onPick ? { className: "pickable", onclick: () => onPick(row) } : {},
          columns.map((column) =>
            element("td", { className: className(column) }, column.text(row)),
          ),
        ),
      ),
    );
    pager.replaceChildren(
      `${first + 1} to ${last} of ${counted(rows.length, "row")}`,
      button("Previous", () => show(first - PAGE_ROWS), { disabled: first === 0 }),
      button("Next", () => show(last), { disabled: last === rows.length }),
    );
  };
  const sortBy = (column, heading) => {
    const descending = heading.ariaSort === "ascending";
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = descending ? "descending" : "ascending";
    rows = sortedRows(rows, column.value, descending ? -1 : 1);
    show(0);
  };
  const headings = columns.map((column, i) =>
    element(
      "th",
      { className: className(column), title: column.hint ?? "" },
      button(column.title, () => sortBy(column, headings[i])),
    ),
  );

  show(0);
  const table = element("table", {}, element("thead", {}, element("tr", {}, headings)), body);
  return [element("div", { className: "scrolls" }, table), pager];
}

/** A column of one field of each row. With a `unit`, even an empty one, it holds numbers. */
function fieldColumn(title, field, unit) {
  const value = typeof field === "function" ? field : (row) => row[field];
  return { title, value, words: unit === undefined, text: (row) => formatValue(value(row), unit) };
}

/** {columns, rows} of one of a point's tables, or null if it has none of that name. */
function pointTable(point, name) {
  const entries = Object.entries(point.tables?.[name] ?? {});
  const columns = entries.map(([column, values]) => {
    const { words, unit } = new Figure(column, tableUnit(point, name, column));
    const isText = values.some((value) => typeof value === "string");
    return fieldColumn(capitalised(words), (row) => values[row], isText ? undefined : unit);
  });
  return entries.length
    ? { title: capitalised(wordsOf(name)), columns, rows: [...entries[0][1].keys()] }
    : null;
}
