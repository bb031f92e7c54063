// Where the energy goes, beside the baselines, and how much of it rests on assumed constants.

const EVIDENCE = { published: "#0072b2", derived: "#56b4e9", assumed: "#e69f00" };
const BASELINES = new Map([["int8", "int8, one pass"], ["cmos_sampled", "CMOS coins"]]);

const totalOf = (lines, test = () => true) => sum(lines.filter(test).map((line) => line.total));
const energyWords = (design) => (design.figures.inputs ? "energy per input" : "energy");

/** A ledger's lines as a mean over the repeats, divided by `divisor`. */
function meanLines(design, linesOf, divisor = design.figures.inputs ?? 1) {
  const lines = design.points.flatMap((point) => linesOf(point) ?? []);
  const share = (same, field) => sum(same.map((line) => line[field])) / design.points.length / divisor;
  return [...groupBy(lines, (line) => [line.component, line.event, line.price].join("\n")).values()]
    .map((same) => ({ ...same[0], count: share(same, "count"), total: share(same, "total") }));
}

/** [{name, lines}]: the design's own ledger, then each baseline's. */
function ledgersOf(design) {
  const baselines = Object.keys(design.points[0].baselines ?? {}).map((name) => ({
    name: BASELINES.get(name) ?? wordsOf(name),
    lines: meanLines(design, (point) => point.baselines[name]),
  }));
  return [{ name: "This design", lines: meanLines(design, (point) => point.energy) }, ...baselines]
    .filter(({ lines }) => totalOf(lines) > 0);
}

function componentChart(design, ledgers) {
  const part = (lines, component) => totalOf(lines, (line) => line.component === component);
  const components = distinct(ledgers.flatMap(({ lines }) => lines.map((line) => line.component)))
    .sort((a, b) => part(ledgers[0].lines, a) - part(ledgers[0].lines, b));
  const labels = [...components.map((component) => wordsOf(component)), "Total"];
  const energies = ledgers.map(({ lines }) =>
    [...components.map((component) => part(lines, component) || null), totalOf(lines)]);
  const x = numberAxis(energyWords(design), "J", energies.flat());
  const y = labelAxis("", labels);
  y.layout.showgrid = true;
  return {
    title: "Energy by component", x, y,
    caption: ledgers.length > 1 && "The baselines do the same job under the same technology file.",
    layout: { height: Math.max(300, 110 + 26 * labels.length) },
    traces: ledgers.map(({ name }, i) => ({
      name: plain(name), mode: "markers", hoverinfo: "text",
      x: energies[i].map(x.place), y: [...labels.keys()],
      marker: { color: colourAt(i), symbol: SYMBOLS[i % SYMBOLS.length] + (i ? "-open" : ""),
        size: i ? 11 : 9, line: { width: i ? 1.5 : 0 } },
      text: energies[i].map((energy, row) => tooltip(`${labels[row]} ${formatValue(energy, "J")}`, name,
        `${formatValue(energy / energies[i].at(-1), "%", 3)} of the total`)),
    })),
  };
}

function evidenceChart(ledgers) {
  const shares = (status) =>
    ledgers.map(({ lines }) => totalOf(lines, (line) => line.status === status) / totalOf(lines));
  const x = numberAxis("share of the energy", "%", [0, 1]);
  const y = labelAxis("", ledgers.map(({ name }) => name));
  y.layout.autorange = "reversed";
  return {
    title: "What the energy rests on", x, y, legend: "constants",
    caption: `${formatValue(shares("assumed")[0], "%", 3)} of this design's energy rests on assumed constants.`,
    layout: { barmode: "stack", height: 300 },
    traces: Object.entries(EVIDENCE).map(([status, color]) => ({
      type: "bar", orientation: "h", name: status, marker: { color }, width: 0.55, hoverinfo: "text",
      x: shares(status).map(x.place), y: [...ledgers.keys()],
      hovertext: shares(status).map((share, i) => tooltip(`${formatValue(share, "%", 3)} ${status}`, ledgers[i].name)),
    })),
  };
}

function stackedChart(results) {
  const { designs, note } = results.holding(results.total > 24 ? results.keysToHold([results.leadingKeys[0]]) : []);
  const ledgers = spacedOut(designs, 24).map((design) => ({ design, lines: meanLines(design, (point) => point.energy) }));
  const components = distinct(ledgers.flatMap(({ lines }) => lines.map((line) => line.component)));
  if (ledgers.length < 2 || !components.length || !designs.every((one) => one.detailed)) return null;
  const keys = results.dimensions.filter((key) => distinct(designs.map((one) => key.text(one))).length > 1);
  const x = labelAxis(keys.map((key) => key.words).join(", "),
    ledgers.map(({ design }) =>
      keys.filter((key) => key.of(design) !== undefined).map((key) => key.text(design)).join(", ")));
  const y = numberAxis(energyWords(designs[0]), "J", ledgers.map(({ lines }) => totalOf(lines)), false);
  const traces = components.map((component, i) => {
    const energies = ledgers.map(({ lines }) => totalOf(lines, (line) => line.component === component));
    return {
      type: "bar", name: plain(wordsOf(component)), hoverinfo: "text",
      marker: { color: colourAt(i), opacity: i < COLOURS.length ? 1 : 0.5 },
      x: [...ledgers.keys()], y: energies.map(y.place),
      customdata: ledgers.map(({ design }) => design.index),
      hovertext: energies.map((energy, j) =>
        tooltip(`${wordsOf(component)} ${formatValue(energy, "J")}`, results.describe(ledgers[j].design))),
    };
  });
  return { title: "Energy of each design", caption: sentences(note, designs.length > 24 && `24 of ${counted(designs.length, "design")} are drawn.`), legend: "component", wide: true, x, y, traces,
    layout: { barmode: "stack", bargap: 0.35, legend: { traceorder: "reversed" } }, onPick: ({ customdata }) => results.pick(customdata) };
}

function ledgerTable(title, design, rows, unit) {
  const sourceOf = (line) => {
    const price = design.folder.prices?.[line.price];
    return price?.value === line.price_value ? `${price.source} (${price.node})` : "";
  };
  const priceUnit = (line) => (/_(j|m2)$/.test(line.price) && !line.price.includes("_per_") ? unit : "");
  const columns = [
    fieldColumn("Component", "component"), fieldColumn("Item", "event"), fieldColumn("Count", "count", ""),
    { ...fieldColumn("Price", "price_value", ""), text: (line) => formatValue(line.price_value, priceUnit(line)) },
    fieldColumn("Total", "total", unit), fieldColumn("Constant", "price"),
    fieldColumn("Status", "status"), fieldColumn("Source", sourceOf),
  ];
  return { title, columns, rows, folded: true };
}

registerSection({
  title: "Energy",
  order: 40,

  draw(results, page) {
    page.chart(stackedChart(results));
    page.forDesign(results, (design, part) => {
      const ledgers = ledgersOf(design);
      if (!ledgers.length) return;
      part.chart(componentChart(design, ledgers));
      part.chart(evidenceChart(ledgers));
      for (const { name, lines } of ledgers) {
        part.table(ledgerTable(`${name}: ${energyWords(design)}, line by line`, design, lines, "J"));
      }
      part.table(ledgerTable("This design: area", design, meanLines(design, (point) => point.area, 1), "m²"));
    });
  },
});
