// Where the energy goes, beside the baselines, and how much of it rests on assumed constants.

const EVIDENCE = { published: "#0072b2", derived: "#56b4e9", assumed: "#e69f00" };

function componentChart(design, ledgers) {
  const part = (lines, component) => totalOf(lines, (line) => line.component === component);
  const components = distinct(
    ledgers.flatMap(({ lines }) => lines.map((line) => line.component)),
  ).sort((a, b) => part(ledgers[0].lines, a) - part(ledgers[0].lines, b));
  const labels = [...components.map((component) => wordsOf(component)), "Total"];
  const energies = ledgers.map(({ lines }) => [
    ...components.map((component) => part(lines, component) || null),
    totalOf(lines),
  ]);
  const x = numberAxis(energyWords(design), "J", energies.flat());
  const y = labelAxis("", labels);
  y.layout.showgrid = true;
  return {
    title: "Energy by component",
    x,
    y,
    caption: ledgers.length > 1 && "The baselines do the same job under the same technology file.",
    layout: { height: Math.max(300, 110 + 26 * labels.length) },
    traces: ledgers.map(({ name }, i) => ({
      name: plain(name),
      mode: "markers",
      hoverinfo: "text",
      x: energies[i].map(x.place),
      y: [...labels.keys()],
      marker: {
        color: colourAt(i),
        symbol: SYMBOLS[i % SYMBOLS.length] + (i ? "-open" : ""),
        size: i ? 11 : 9,
        line: { width: i ? 1.5 : 0 },
      },
      text: energies[i].map((energy, row) =>
        tooltip(
          `${labels[row]} ${formatValue(energy, "J")}`,
          name,
          `${formatValue(energy / energies[i].at(-1), "%", 3)} of the total`,
        ),
      ),
    })),
  };
}

function evidenceChart(ledgers) {
  const shares = (status) =>
    ledgers.map(({ lines }) => totalOf(lines, (line) => line.status === status) / totalOf(lines));
  const x = numberAxis("share of the energy", "%", [0, 1]);
  const y = labelAxis(
    "",
    ledgers.map(({ name }) => name),
  );
  y.layout.autorange = "reversed";
  return {
    title: "What the energy rests on",
    x,
    y,
    legend: "constants",
    caption: `${formatValue(shares("assumed")[0], "%", 3)} of this design's energy rests on assumptions.`,
    layout: { barmode: "stack", height: 300 },
    traces: Object.entries(EVIDENCE).map(([status, color]) => ({
      type: "bar",
      orientation: "h",
      name: status,
      marker: { color },
      width: 0.55,
      hoverinfo: "text",
      x: shares(status).map(x.place),
      y: [...ledgers.keys()],
      hovertext: shares(status).map((share, i) =>
        tooltip(`${formatValue(share, "%", 3)} ${status}`, ledgers[i].name),
      ),
    })),
  };
}

const MOST_BARS = 24;

/** Labels each design by the keys that differ among these. */
function designAxis(results, designs) {
  const varies = (key) => distinct(designs.map((one) => key.text(one))).length > 1;
  const keys = results.dimensions.filter(varies);
  const label = (design) =>
    keys
      .filter((key) => key.of(design) !== undefined)
      .map((key) => key.text(design))
      .join(", ");
  return labelAxis(keys.map((key) => key.words).join(", "), designs.map(label));
}

function stackedChart(results) {
  const hidden = results.total > MOST_BARS ? results.keysToHold([results.leadingKeys[0]]) : [];
  const held = results.holding(hidden);
  const designs = spacedOut(held.designs, MOST_BARS);
  const ledgers = designs.map((design) => meanLines(design, (point) => point.energy));
  const components = distinct(ledgers.flat().map((line) => line.component));
  if (designs.length < 2 || !components.length || !designs.every((one) => one.detailed))
    return null;

  const y = numberAxis(
    energyWords(designs[0]),
    "J",
    ledgers.map((lines) => totalOf(lines)),
    false,
  );
  const bars = (component, i) => {
    const energies = ledgers.map((lines) => totalOf(lines, (line) => line.component === component));
    const name = wordsOf(component);
    return {
      type: "bar",
      name: plain(name),
      hoverinfo: "text",
      marker: { color: colourAt(i), opacity: i < COLOURS.length ? 1 : 0.5 },
      x: [...designs.keys()],
      y: energies.map(y.place),
      customdata: designs.map((design) => design.index),
      hovertext: energies.map((energy, j) =>
        tooltip(`${name} ${formatValue(energy, "J")}`, results.describe(designs[j])),
      ),
    };
  };
  return {
    title: "Energy of each design",
    caption: sentences(held.note, shareDrawn(designs, held.designs)),
    legend: "component",
    wide: true,
    x: designAxis(results, designs),
    y,
    traces: components.map(bars),
    layout: { barmode: "stack", bargap: 0.35, legend: { traceorder: "reversed" } },
    onPick: ({ customdata }) => results.pick(customdata),
  };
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
        part.table(
          ledgerTable(`${name}: ${energyWords(design)}, line by line`, design, lines, "J"),
        );
      }
      part.table(
        ledgerTable(
          "This design: area",
          design,
          meanLines(design, (point) => point.area, 1),
          "m²",
        ),
      );
    });
  },
});
