// MCMC: error and efficiency against the swept key, then one design's chains and marginals.

function mcmcTiles(results, design) {
  const has = (name) => design.figures[name] != null;
  const text = (name) => results.variable(name).text(design);
  const tile = (label, name, detail) => has(name) && { label, value: text(name), detail };
  const bound = (name) => has(`${name}_high`) &&
    `At most ${formatValue(design.figures[`${name}_high`], results.variable(name).unit)}, with 95% confidence`;
  return [
    { label: "Samples", value: design.figures.exact === 1 ? "Exact" : "Approximate" },
    tile("Effective samples", "ess", has("r_hat") && `R-hat ${design.figures.r_hat.toFixed(3)}`),
    tile("Speed-up", "speedup",
      has("speedup_same_screening") && `${text("speedup_same_screening")} over double precision with the same screening`),
    tile("Error of means", "posterior_mean_error", bound("posterior_mean_error")),
    tile("Error of spreads", "posterior_sd_error", bound("posterior_sd_error")),
  ].filter(Boolean);
}

/** The other columns of a stacked table, in the rows of one parameter. */
function mcmcRowsOf({ parameter, ...columns }, index) {
  return Object.fromEntries(Object.entries(columns)
    .map(([name, values]) => [name, values.filter((_, row) => parameter[row] === index)]));
}

function mcmcTraceChart(name, { draw, ...chains }) {
  const x = numberAxis("draw", "", draw, false);
  const y = numberAxis(name, "", Object.values(chains).flat(), false);
  const traces = Object.entries(chains).map(([chain, values]) => ({
    name: capitalised(chain), mode: "lines", line: { width: 1 },
    x: draw.map(x.place), y: values.map(y.place),
  }));
  return { title: `Trace of ${name}`, x, y, traces, layout: { height: 260 } };
}

function mcmcMarginalChart(name, { value, sampled, reference }) {
  const x = numberAxis(name, "", value, false);
  const y = numberAxis("density", "", sampled, false);
  const curve = (densities) => ({ x: value.map(x.place), y: densities.map(y.place) });
  const traces = [
    { name: "Sampled", type: "bar", marker: { color: COLOURS[0], opacity: 0.55 }, ...curve(sampled) },
    reference && {
      name: "Double precision, ideal coins", mode: "lines", line: { color: INK, width: 1.5 },
      ...curve(reference),
    },
  ].filter(Boolean);
  return { title: `Marginal of ${name}`, x, y, traces, layout: { height: 260, bargap: 0.05 } };
}

registerSection({
  title: "Posterior error and efficiency",
  workload: "mcmc",
  goal: { figure: "ess_per_cycle", better: "high" },
  costs: ["posterior_mean_error", "posterior_sd_error"],

  draw(results, page) {
    if (results.total === 1) return;
    const exact = results.designs.filter((design) => design.figures.exact === 1).length;
    page.note(`${exact} of ${results.total} designs are exact.`);
    const noise = "The worst over the parameters. A bar that reaches 0 is within Monte Carlo error.";
    page.chart(sweepChart(results, "posterior_mean_error", { logY: false, caption: noise }));
    page.chart(sweepChart(results, "posterior_sd_error", { logY: false, caption: noise }));
    const bright = results.designs.map((design) => design.figures.bright_fraction).filter(Boolean);
    page.chart(sweepChart(results, "bright_fraction", { logY: Math.max(...bright) > 10 * Math.min(...bright) }));
    for (const figure of ["ess_per_cycle", "ess_per_joule", "speedup"]) {
      page.chart(sweepChart(results, figure));
    }
    for (const [figure, matters] of [["coin_fault", 0.002], ["stall_fraction", 0.01]]) {
      if (results.designs.some((design) => design.figures[figure] > matters)) {
        page.chart(sweepChart(results, figure));
      }
    }
  },
});

registerSection({
  title: "Chains",
  workload: "mcmc",
  order: 20,

  draw(results, page) {
    page.forDesign(results, (design, part) => {
      const { tables } = design.points[0];
      part.tiles(mcmcTiles(results, design));
      tables.summary.parameter.forEach((name, index) => {
        if (!tables.traces.parameter.includes(index)) return;
        part.chart(mcmcTraceChart(name, mcmcRowsOf(tables.traces, index)));
        part.chart(mcmcMarginalChart(name, mcmcRowsOf(tables.marginals, index)));
      });
    });
  },
});
