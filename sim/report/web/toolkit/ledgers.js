// A design's lines of energy or area, and those of its baselines.

const BASELINES = new Map([
  ["int8", "int8, one pass"],
  ["cmos_sampled", "CMOS coins"],
]);

const totalOf = (lines, test = () => true) => sum(lines.filter(test).map((line) => line.total));
const energyWords = (design) => (design.figures.inputs ? "energy per input" : "energy");

/** A ledger's lines as a mean over the repeats, divided by `divisor`. */
function meanLines(design, linesOf, divisor = design.figures.inputs ?? 1) {
  const lines = design.points.flatMap((point) => linesOf(point) ?? []);
  const share = (same, field) =>
    sum(same.map((line) => line[field])) / design.points.length / divisor;
  return [
    ...groupBy(lines, (line) => [line.component, line.event, line.price].join("\n")).values(),
  ].map((same) => ({ ...same[0], count: share(same, "count"), total: share(same, "total") }));
}

/** [{name, lines}]: the design's own ledger, then each baseline's. */
function ledgersOf(design) {
  const baselines = Object.keys(design.points[0].baselines ?? {}).map((name) => ({
    name: BASELINES.get(name) ?? wordsOf(name),
    lines: meanLines(design, (point) => point.baselines[name]),
  }));
  return [
    { name: "This design", lines: meanLines(design, (point) => point.energy) },
    ...baselines,
  ].filter(({ lines }) => totalOf(lines) > 0);
}

function ledgerTable(title, design, rows, unit) {
  const sourceOf = (line) => {
    const price = design.folder.prices?.[line.price];
    return price?.value === line.price_value ? `${price.source} (${price.node})` : "";
  };
  const priceUnit = (line) =>
    /_(j|m2)$/.test(line.price) && !line.price.includes("_per_") ? unit : "";
  const columns = [
    fieldColumn("Component", "component"),
    fieldColumn("Item", "event"),
    fieldColumn("Count", "count", ""),
    {
      ...fieldColumn("Price", "price_value", ""),
      text: (line) => formatValue(line.price_value, priceUnit(line)),
    },
    fieldColumn("Total", "total", unit),
    fieldColumn("Constant", "price"),
    fieldColumn("Status", "status"),
    fieldColumn("Source", sourceOf),
  ];
  return { title, columns, rows, folded: true };
}
