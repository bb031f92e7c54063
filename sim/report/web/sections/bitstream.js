// The bitstream test bench: how true a device's probability is, and how independent its bits are.

function benchTiles({ figures }) {
  const text = (name, unit = "", digits = 3) => formatValue(figures[name], unit, digits);
  const atLimit = figures.effective_bits >= figures.effective_bits_limit;
  return [
    { label: "Probability", value: text("probability", "", 5),
      detail: `requested: ${text("requested_probability", "", 5)}` },
    { label: "Effective bits", value: (atLimit ? "≥ " : "") + text("effective_bits"),
      detail: atLimit ? "all that this run can show" : `the run can show ${text("effective_bits_limit")}` },
    { label: "Autocorrelation", value: text("autocorrelation", "", 2),
      detail: `with neighbours: ${text("cross_correlation", "", 2)}` },
    { label: "Drift of the probability", value: figures.drift_sd == null ? "none seen" : text("drift_sd", "", 2),
      detail: figures.drift_time_constant_s && `time constant: ${text("drift_time_constant_s", "s", 2)}` },
    { label: "Energy per bit", value: text("energy_per_bit_j", "J"), detail: `bit rate: ${text("bit_rate_hz", "Hz")}` },
  ];
}

/** Each series is {name, x, y, errors, mode, dash}, with standard errors. An axis is [words, unit, log]. */
function benchChart(title, [xWords, xUnit, logX = false], [yWords, yUnit, logY = false], series, caption) {
  if (!series[0].x?.length) return null;
  const x = numberAxis(xWords, xUnit, series.flatMap((one) => one.x), logX);
  const y = numberAxis(yWords, yUnit, series.flatMap((one) => one.y), logY);
  const traces = series.map(({ name, errors, mode = "lines", dash, ...values }, i) => ({
    name, mode, x: values.x.map(x.place), y: values.y.map(y.place),
    line: { color: dash ? GREY : colourAt(i), width: 1.6, dash }, marker: { color: colourAt(i), size: 7 },
    error_y: errors && { array: errors.map((error) => y.place(1.96 * error)), thickness: 1, width: 0 },
  }));
  return { title, x, y, traces, caption: sentences(caption, series[0].errors && "Bars are 95% intervals.") };
}

/** Against the request if the devices were asked for several probabilities. */
function deviceChart({ device, requested, probability, standard_error: errors }) {
  const varied = distinct(requested).length > 1;
  const x = varied ? requested : device;
  return benchChart("Requested and actual probability",
    [varied ? "requested probability" : "device", ""], ["probability", ""],
    [{ name: "actual", x, y: probability, errors, mode: "markers" },
      { name: "requested", x: extent(x), y: extent(requested), dash: "dash" }],
    device.length === 256 && "Up to 256 devices are drawn; probabilities.npy has all.");
}

function lagChart({ lag, autocorrelation, standard_error: errors, fitted }) {
  return benchChart("Autocorrelation", ["lag (bits)", ""], ["correlation", ""],
    [{ name: "measured", x: lag, y: autocorrelation, errors, mode: "markers" },
      { name: "two-state chain with drift", x: lag, y: fitted }]);
}

function pairChart({ first, second, correlation }) {
  if (!correlation?.some(Number.isFinite)) return null;
  const count = Math.max(...second) + 1;
  const z = Array.from({ length: count }, () => Array(count).fill(null));
  correlation.forEach((value, row) => { z[first[row]][second[row]] = z[second[row]][first[row]] = value; });
  const reach = Math.max(0.01, ...correlation.map(Math.abs));
  const [x, y] = [0, 1].map(() => labelAxis("device", [...z.keys()].map(String)));
  return {
    title: "Cross-correlation", x, y, caption: `Between the simultaneous bits of the first ${count} devices.`,
    traces: [{ type: "heatmap", z, zmin: -reach, zmax: reach, xgap: 1, ygap: 1, hoverongaps: false,
      hovertemplate: "devices %{x} and %{y}: %{z:.3g}<extra></extra>", colorbar: { thickness: 14, outlinewidth: 0 },
      colorscale: [[0, COLOURS[0]], [0.5, "#f7f7f7"], [1, COLOURS[1]]] }],
  };
}

function windowChart({ time_s: x, flips, first_device, all_devices }) {
  return benchChart("Probability over time", ["time", "s"], ["share of ones", ""],
    [{ name: "first device", x, y: first_device }, { name: "all devices", x, y: all_devices }],
    `Each point covers ${counted(flips[0], "bit")} of a device.`);
}

function allanChart({ averaging_time_s: x, deviation, fitted, without_drift }) {
  return benchChart("Drift", ["averaging time", "s", true], ["Allan deviation", "", true],
    [{ name: "measured", x, y: deviation, mode: "markers" }, { name: "fitted", x, y: fitted },
      { name: "without drift", x, y: without_drift, dash: "dash" }],
    "Drift lifts the deviation of the share of ones above the dashed line.");
}

function nistTable({ figures, points: [{ tables: { nist } }] }) {
  const biased = figures.requested_probability !== 0.5;
  return nist && {
    title: "NIST SP 800-22", rows: [...nist.test.keys()],
    columns: [
      fieldColumn("Test", (row) => capitalised(wordsOf(nist.test[row]))),
      fieldColumn("p-value of the first device", (row) => nist.p_value[row], ""),
      fieldColumn("Devices that pass", (row) => nist.passed[row], ""),
      fieldColumn("Devices tested", (row) => nist.tested[row], ""),
    ],
    caption: sentences("A device passes with a p-value of at least 0.01, as 99% of perfect ones do.",
      biased && "The tests expect fair bits, which this design does not ask for."),
  };
}

/** The figures that the sweep moves, and not those that only show the noise of counting. */
function sweptFigures({ designs }) {
  const range = (name) => extent(designs.map(({ figures }) => figures[name]).filter(Number.isFinite));
  const moves = (name, by) => range(name)[1] - range(name)[0] > by;
  const noise = 8 / Math.sqrt(range("flips")[0]);
  return [
    ...["probability", "autocorrelation", "cross_correlation", "drift_sd"].filter((name) => moves(name, noise)),
    ...["nist_pass_share"].filter((name) => moves(name, 0.05)),
    ...["energy_per_bit_j"].filter((name) => moves(name, range(name)[0] / 100)),
  ];
}

registerSection({
  title: "Bitstream",
  workload: "bitstream",
  goal: { figure: "effective_bits", better: "high" },
  costs: ["energy_per_bit_j"],

  draw(results, page) {
    if (results.total > 1) {
      page.chart(sweepChart(results, "effective_bits", { levels: ["effective_bits_limit"] }));
      for (const name of sweptFigures(results)) {
        page.chart(sweepChart(results, name, { levels: name === "probability" ? ["requested_probability"] : [] }));
      }
    }
    page.forDesign(results, (design, part) => {
      const { tables } = design.points[0];
      part.tiles(benchTiles(design));
      if (design.points.length > 1) part.note("The tiles are means over the repeats, and the charts show the first.");
      part.chart(deviceChart(tables.devices));
      part.chart(lagChart(tables.autocorrelation));
      part.chart(windowChart(tables.windows));
      part.chart(allanChart(tables.allan));
      part.chart(pairChart(tables.cross_correlation));
      part.table(nistTable(design));
    });
  },
});
