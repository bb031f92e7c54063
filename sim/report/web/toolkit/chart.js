// Draws a chart in a card, with its title, its caption and buttons that save it.

const AXIS_STYLE = {
  automargin: true,
  zeroline: false,
  showline: true,
  ticks: "outside",
  ticklen: 4,
  gridcolor: "#e9edf1",
  linecolor: "#9aa5b1",
  tickcolor: "#9aa5b1",
  exponentformat: "power",
  title: { standoff: 10, font: { size: 14 } },
};

/** A narrow card has its legend on top if it fits one line, so that the plot keeps the width. */
function legendLayout({ legend = "", traces, wide, hasPanels }) {
  const title = {
    text: legend && `${plain(capitalised(legend))} `,
    font: { size: 12, color: GREY },
  };
  const names = distinct(traces.map((trace) => trace.name ?? ""));
  const fitsAbove =
    !wide && 7 * legend.length + sum(names.map((name) => 45 + 7 * name.length)) < 540;
  const above = { orientation: "h", x: 0, y: hasPanels ? 1.1 : 1.02, yanchor: "bottom" };
  return {
    title,
    font: { size: 12 },
    tracegroupgap: 0,
    traceorder: "normal",
    ...(fitsAbove && above),
  };
}

function chartLayout(chart) {
  const { x, y, layout = {} } = chart;
  return {
    template: { layout: { xaxis: AXIS_STYLE, yaxis: AXIS_STYLE, colorway: COLOURS } },
    font: { family: "Helvetica, Arial, sans-serif", size: 13, color: INK },
    height: 380,
    hovermode: "closest",
    hoverlabel: { bgcolor: "white", align: "left", font: { color: INK } },
    showlegend: true,
    xaxis: x?.layout ?? {},
    yaxis: y?.layout ?? {},
    ...layout,
    legend: { ...legendLayout(chart), ...layout.legend },
    margin: { l: 60, r: 16, t: 12, b: 50, ...layout.margin },
  };
}

/** Charts are drawn one at a time, so the page answers while a large study is still drawing. */
const drawQueue = {
  jobs: [],
  add(job) {
    document.body.ariaBusy = "true";
    if (this.jobs.push(job) === 1) setTimeout(() => this.next());
  },
  async next() {
    await this.jobs[0]().catch(reportError);
    this.jobs.shift();
    if (this.jobs.length) setTimeout(() => this.next());
    else document.body.ariaBusy = "false";
  },
};

function saveButton(plot, title, format) {
  const filename = title.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  const save = () =>
    Plotly.downloadImage(plot, {
      format,
      filename,
      width: plot.clientWidth,
      height: plot.clientHeight,
      scale: format === "png" ? 3 : 1,
    });
  return button(format.toUpperCase(), save, { title: `Save as ${format.toUpperCase()}` });
}

/**
 * `chart` is {title, caption, traces, x, y, legend, layout, wide}: plotly.js traces, two axes from
 * axes.js, the legend's title, more plotly.js layout, and whether it takes a whole row.
 */
function chartCard(chart) {
  const layout = chartLayout(chart);
  const plot = element("div", { className: "plot", style: `height: ${layout.height}px` });
  drawQueue.add(async () => {
    if (!plot.isConnected) return;
    await Plotly.newPlot(plot, chart.traces, layout, { displayModeBar: false, responsive: true });
    plot.on("plotly_click", ({ points }) => chart.onPick?.(points[0]));
  });
  return element(
    "figure",
    { className: chart.wide ? "card wide" : "card" },
    element(
      "header",
      {},
      element("h3", {}, chart.title),
      ["svg", "png"].map((format) => saveButton(plot, chart.title, format)),
    ),
    plot,
    chart.caption ? element("figcaption", {}, chart.caption) : null,
  );
}

/** A tooltip: each line is plain text, and the first is bold. */
function tooltip(first, ...lines) {
  return [`<b>${plain(first)}</b>`, ...lines.filter(Boolean).map(plain)].join("<br>");
}

const sentences = (...parts) => parts.filter(Boolean).join(" ");

function shareDrawn(drawn, all) {
  return (
    drawn.length < all.length && `${drawn.length} of ${counted(all.length, "design")} are drawn.`
  );
}
