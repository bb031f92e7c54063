// Splits designs into coloured series, and into panels.

// Okabe and Ito's palette, which readers with any common colour vision can tell apart.
const COLOURS = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#6b5b95",
  "#8c6d31",
  "#555555",
  "#b5bd22",
];
// Viridis, without its palest end, for levels that have an order.
const RAMP = [
  "#440154",
  "#482878",
  "#3e4989",
  "#31688e",
  "#26828e",
  "#1f9e89",
  "#35b779",
  "#6ece58",
  "#a5d628",
  "#d8c219",
];
const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x"];
const INK = "#1f2933";
const GREY = "#66727f";

const colourAt = (index) => COLOURS[index % COLOURS.length];

/** [{name, colour, symbol, rank, designs}], one for each bin of `key`. With no key there is one. */
function seriesOf(designs, key, loneName) {
  if (!key)
    return [{ name: plain(loneName), colour: COLOURS[0], symbol: SYMBOLS[0], rank: 0, designs }];
  const bins = key.bins(RAMP.length, 6);
  const ramp = key.ordered && bins.labels.length > 3 && spacedOut(RAMP, bins.labels.length);
  return bins
    .split(designs)
    .map(([bin, members]) => ({
      name: plain(shortened(bins.labels[bin])),
      colour: ramp ? ramp[bin] : colourAt(bin),
      symbol: SYMBOLS[bin % SYMBOLS.length],
      rank: bin,
      designs: members,
    }));
}

/** Keeps the first legend entry of each group, so that one click hides it in every panel. */
function withOneLegend(traces) {
  const named = new Set();
  return traces.map((trace) => {
    const group = trace.legendgroup ?? trace.name;
    const showlegend = trace.showlegend !== false && !named.has(group) && !!named.add(group);
    return { ...trace, legendgroup: group, showlegend };
  });
}

/** A chart with one panel for each bin of `key`, all on the axes `x` and `y`. */
function panelled(designs, key, x, y, tracesOf) {
  if (!key) return { x, y, traces: withOneLegend(tracesOf(designs)) };
  const bins = key.bins(9, 6);
  const panels = bins.split(designs);
  const columns = panels.length === 4 ? 2 : Math.min(3, panels.length);
  const rows = Math.ceil(panels.length / columns);
  const grid = { rows, columns, pattern: "coupled", xgap: 0.1, ygap: 0.2 };
  const layout = { grid, annotations: [], height: 110 + 270 * rows, margin: { t: 30 } };
  const traces = panels.flatMap(([bin, members], i) => {
    const [across, down] = [i % columns, Math.floor(i / columns)].map((n) => (n ? n + 1 : ""));
    if (across) layout[`xaxis${across}`] = { ...x.layout, matches: "x" };
    if (down) layout[`yaxis${down}`] = { ...y.layout, matches: "y" };
    layout.annotations.push({
      text: plain(shortened(`${key.words} = ${bins.labels[bin]}`)),
      showarrow: false,
      xref: `x${across} domain`,
      yref: `y${down} domain`,
      x: 0.5,
      y: 1,
      yanchor: "bottom",
    });
    return tracesOf(members).map((trace) => ({ ...trace, xaxis: `x${across}`, yaxis: `y${down}` }));
  });
  return {
    x,
    y,
    traces: withOneLegend(traces),
    layout,
    wide: columns > 2 || rows > 1,
    hasPanels: true,
  };
}
