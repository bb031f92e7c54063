// Two columns of a workload's table against each other, with a curve for each design.

const tableUnit = (point, table, column) => point.table_units?.[table]?.[column] ?? "";

/** [[x, y], ...], where y is the mean over the repeats that have this x. */
function meanCurve(design, table, x, y) {
  const pairs = design.points.flatMap(({ tables }) =>
    (tables?.[table]?.[x] ?? []).map((value, row) => [value, tables[table][y]?.[row]]),
  );
  return [
    ...groupBy(
      pairs.filter((pair) => pair.every(Number.isFinite)),
      ([value]) => value,
    ),
  ]
    .map(([value, repeats]) => [value, mean(repeats.map((pair) => pair[1]))])
    .sort(([a], [b]) => a - b);
}

/**
 * `table`, `x` and `y` name the table and two numeric columns. Curves are coloured by the leading
 * key, in a panel for each value of the second. `levels`, `logX` and `logY` are as in figureChart.
 * Gives null if no design has the table, or the study is too large for the page to hold them.
 */
function tableChart(results, { table, levels = [], ...options }) {
  const shown = results.leadingKeys;
  const held = results.holding(results.keysToHold(shown));
  const having = held.designs.filter(({ points }) => points[0].tables?.[table]?.[options.y]);
  const designs = spacedOut(having, 60);
  if (!designs.length || !held.designs.every((design) => design.detailed)) return null;

  const curves = new Map(designs.map((one) => [one, meanCurve(one, table, options.x, options.y)]));
  const [x, y] = [options.x, options.y].map(
    (column) => new Figure(column, tableUnit(designs[0].points[0], table, column)),
  );
  const [xAxis, yAxis] = [
    [x, options.logX],
    [y, options.logY],
  ].map(([column, log], i) =>
    numberAxis(
      column.words,
      column.unit,
      [...curves.values()].flat().map((pair) => pair[i]),
      log,
    ),
  );
  const ends = extent([...curves.values()].flat().map(([value]) => xAxis.place(value)));

  const curveTrace = (design, { name, colour, rank }) => ({
    name,
    legendrank: rank,
    mode: curves.get(design).length > 1 ? "lines" : "markers",
    hoverinfo: "text",
    x: curves.get(design).map((pair) => xAxis.place(pair[0])),
    y: curves.get(design).map((pair) => yAxis.place(pair[1])),
    text: curves
      .get(design)
      .map((pair) =>
        tooltip(
          `${y.words} ${formatValue(pair[1], y.unit)}`,
          `${x.words} ${formatValue(pair[0], x.unit)}`,
          results.describe(design),
        ),
      ),
    line: { color: colour, width: 1.8 },
    marker: { color: colour },
  });
  const [colour, facet] = shown.map((name) => results.variable(name));
  const tracesOf = (members) => [
    ...seriesOf(members, colour, "Simulated").flatMap((series) =>
      series.designs.map((design) => curveTrace(design, series)),
    ),
    ...levelTraces(results, members, levels, ends, yAxis),
  ];
  return {
    title: options.title ?? `${capitalised(y.words)} against ${x.words}`,
    caption: sentences(
      options.caption,
      held.note,
      designs[0].points.length > 1 && "Each curve is the mean of its repeats.",
      shareDrawn(designs, having),
    ),
    legend: colour?.words,
    ...panelled(designs, facet, xAxis, yAxis, tracesOf),
  };
}
