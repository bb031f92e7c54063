// One figure as a colour, over two swept keys.

/** `x`, `y` and `facet` name keys, and `value` a figure. A cell is the mean of its designs. */
function heatMap(results, options) {
  const [x, y, value, facet] = ["x", "y", "value", "facet"].map((role) =>
    results.variable(options[role]),
  );
  const designs = results.designs.filter((design) => value?.of(design) != null);
  if (!(x instanceof SweptKey && y instanceof SweptKey) || x === y || !designs.length) return null;

  // Random samples fill a coarser grid than their count of levels.
  const isGrid = x.levels.length * y.levels.length <= 2 * results.total;
  const side = isGrid ? 100 : Math.min(10, Math.ceil(Math.sqrt(designs.length / 4)));
  const [across, down] = [x.bins(side), y.bins(side)];
  const scale = numberAxis(
    value.words,
    value.unit,
    designs.map((design) => value.of(design)),
    false,
  );
  let pooled = false;

  const tracesOf = (members) => {
    const cells = new Map(
      across
        .split(members)
        .flatMap(([i, column]) => down.split(column).map(([j, cell]) => [`${i} ${j}`, cell])),
    );
    pooled ||= [...cells.values()].some((cell) => cell.length > 1);
    const each = (of) =>
      down.labels.map((yLabel, j) =>
        across.labels.map((xLabel, i) => {
          const values = cells.get(`${i} ${j}`)?.map((design) => value.of(design));
          return values ? of(mean(values), values.length, xLabel, yLabel) : null;
        }),
      );
    const text = each((average, count, xLabel, yLabel) =>
      tooltip(
        `${value.words} ${formatValue(average, value.unit)}`,
        `${x.words} ${xLabel}`,
        `${y.words} ${yLabel}`,
        count > 1 && `mean of ${count} designs`,
      ),
    );
    const gap = Math.max(across.labels.length, down.labels.length) > 30 ? 0 : 1;
    return [
      {
        type: "heatmap",
        z: each(scale.place),
        text,
        hoverinfo: "text",
        hoverongaps: false,
        coloraxis: "coloraxis",
        xgap: gap,
        ygap: gap,
        showlegend: false,
      },
    ];
  };
  const [xAxis, yAxis] = [
    [x, across],
    [y, down],
  ].map(([key, bins]) => labelAxis(key.words, bins.labels, 12));
  const chart = panelled(designs, facet, xAxis, yAxis, tracesOf);
  const colorbar = {
    title: { ...scale.layout.title, side: "right" },
    thickness: 14,
    outlinewidth: 0,
  };
  return {
    ...chart,
    title: `${capitalised(value.words)} over ${x.words} and ${y.words}`,
    caption: sentences(pooled && "Each cell is the mean of the designs in it.", results.note),
    layout: { ...chart.layout, coloraxis: { colorscale: "Viridis", colorbar } },
  };
}
