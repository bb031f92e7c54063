// Ranks the swept keys by how far each moves a figure.

/** The bins of a key with the lowest and the highest mean, taken over all the other keys. */
function mainEffect(designs, key, figure) {
  const bins = key.bins(12, 5);
  const means = bins
    .split(designs)
    .map(([bin, members]) => ({
      label: bins.labels[bin],
      mean: mean(members.map((one) => figure.of(one))),
    }));
  const [low, high] = [-1, 1].map((sign) => highest(means, (bin) => sign * bin.mean));
  return { key, low, high, size: means.length ? high.mean - low.mean : 0 };
}

function rankingChart(results, name) {
  const figure = results.variable(name);
  const designs = results.designs.filter((design) => figure?.of(design) != null);
  const effects = results.dimensions
    .map((key) => mainEffect(designs, key, figure))
    .filter((effect) => effect.low)
    .sort((a, b) => a.size - b.size);
  if (effects.length < 2) return null;

  const isGoal = results.goal?.figure === name;
  const falls = !isGoal || results.goal.better === "high";
  const words = `${falls ? "fall" : "rise"} in ${figure.words}`;
  const x = numberAxis(
    words,
    figure.unit,
    effects.map((effect) => effect.size),
    false,
  );
  x.layout.title.text = x.layout.title.text.replace("(%)", "(percentage points)");
  const ends = ({ low, high }) => (falls ? [high, low] : [low, high]);
  return {
    title: isGoal ? "Which imperfection costs most" : `Which key moves ${figure.words} most`,
    caption:
      `Each bar is the ${words} between two values of one key, the furthest apart, ` +
      "with each value averaged over all the other keys. It depends on the ranges swept.",
    x,
    y: labelAxis(
      "",
      effects.map(({ key }) => key.words),
    ),
    layout: { showlegend: false, height: Math.max(220, 90 + 40 * effects.length) },
    traces: [
      {
        type: "bar",
        orientation: "h",
        width: 0.6,
        marker: { color: COLOURS[0] },
        hoverinfo: "text",
        x: effects.map((effect) => x.place(effect.size)),
        y: [...effects.keys()],
        text: effects.map((effect) =>
          plain(
            ends(effect)
              .map(({ label }) => shortened(label, 24))
              .join(" → "),
          ),
        ),
        textposition: "auto",
        textangle: 0,
        constraintext: "none",
        cliponaxis: false,
        hovertext: effects.map((effect) =>
          tooltip(
            effect.key.words,
            ...ends(effect).map((bin) => `${bin.label}: ${formatValue(bin.mean, figure.unit)}`),
          ),
        ),
      },
    ],
  };
}
