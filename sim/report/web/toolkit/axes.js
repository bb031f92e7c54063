// An axis is {layout, place}: its plotly.js settings, and where it puts a value.

/** Whether values span decades, and would crowd at the low end of a linear axis. */
function suitsLogScale(values) {
  const sorted = distinct(values).sort((a, b) => a - b);
  const [low, middle, high] = [sorted[0], sorted[(sorted.length - 1) >> 1], sorted.at(-1)];
  return high >= 30 * low && middle < high / 4;
}

/** `log` overrides the choice of scale. */
function numberAxis(words, unit, values, log) {
  values = values.filter(Number.isFinite);
  const [low = 1, high = 1] = extent(values);
  log = low > 0 && (log ?? (unit !== "%" && suitsLogScale(values)));
  const size = log ? Math.sqrt(low * high) : Math.max(Math.abs(low), Math.abs(high));
  const { factor, symbol } = scaleFor(size, unit);
  const title = capitalised(words) + (symbol && !words.endsWith(symbol) ? ` (${symbol})` : "");
  const layout = { title: { text: plain(title) }, type: log ? "log" : "linear" };
  if (log && high / low > 300) layout.dtick = Math.ceil(Math.log10(high / low) / 7);
  else if (log && high / low > 8) Object.assign(layout, { dtick: "D2", tickformat: ",~g" });
  if (log && low * factor >= 1e-3 && high * factor < 1e6) layout.tickformat = ",~g";
  else if (layout.dtick === "D2") layout.tickformat = "~e";
  return { layout, place: (value) => (value == null ? null : value * factor) };
}

/** Places each label's index. */
function labelAxis(words, labels, mostTicks = 30) {
  const tickvals = spacedOut([...labels.keys()], mostTicks);
  const ticktext = tickvals.map((index) =>
    plain(shortened(labels[index])).replaceAll(", ", "<br>"),
  );
  const title = { text: plain(capitalised(words)) };
  return { layout: { title, tickvals, ticktext, showgrid: false }, place: (index) => index };
}

/** The axis of a key or a figure. `at` places a design. `others` are more values to fit. */
function axisOf(variable, designs, { others = [], log } = {}) {
  if (variable instanceof SweptKey && !variable.numeric) {
    const axis = labelAxis(variable.words, variable.labels);
    axis.layout.range = [-0.4, variable.labels.length - 0.6];
    return { ...axis, at: (design) => variable.levelOf.get(design) };
  }
  const values = [...designs.map((design) => variable.of(design)), ...others];
  const axis = numberAxis(variable.words, variable.unit, values, log);
  if (
    variable.levels?.length <= 9 &&
    variable.levels.every(Number.isInteger) &&
    !axis.layout.dtick
  ) {
    axis.layout.tickvals = variable.levels.map(axis.place);
  }
  return { ...axis, at: (design) => axis.place(variable.of(design)) };
}
