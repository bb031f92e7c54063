// One figure against a swept key or another figure, with a marker for each design.

const CROWD = 300; // Past this many markers, lines and error bars would hide them.
const MOST_MARKERS = 2500; // In view at once. Each is an element of the page, and costs time.

/** In an order that has no pattern, so that every n-th design is a fair sample of a grid. */
function scrambled(designs) {
  const lot = (design) => Math.imul(design.index ** 2, 0x9e3779b1);
  return designs.slice().sort((a, b) => lot(a) - lot(b));
}

/** Runs of designs that differ only along the x axis, with a null between two runs. */
function joinedAlong(results, designs, x, xAxis) {
  const others = results.dimensions.filter(
    (key) =>
      key !== x &&
      !moveTogether(key, x, results.designs) &&
      distinct(designs.filter((one) => key.of(one) !== undefined).map((one) => key.text(one)))
        .length > 1,
  );
  const runs = groupBy(designs, (design) => others.map((key) => key.levelOf.get(design)).join());
  return [...runs.values()].flatMap((run) => [
    ...run.sort((a, b) => xAxis.at(a) - xAxis.at(b)),
    null,
  ]);
}

function errorBars(designs, y, yAxis, color) {
  const reach = (end) =>
    designs.map((design) => {
      const ends = design && y.interval(design);
      return ends ? Math.abs(yAxis.place(ends[end]) - yAxis.at(design)) : null;
    });
  return { array: reach(1), arrayminus: reach(0), color, thickness: 1.2, width: 3 };
}

function designTrace(results, series, { x, y, xAxis, yAxis, crowded, shareShown }) {
  const joined = x.ordered && !crowded;
  const designs = joined
    ? joinedAlong(results, series.designs, x, xAxis)
    : scrambled(series.designs);
  const each = (of) => designs.map((design) => design && of(design));
  const about = distinct([x, ...results.keys]);
  return {
    name: series.name,
    legendrank: series.rank,
    mode: joined ? "lines+markers" : "markers",
    x: each(xAxis.at),
    y: each(yAxis.at),
    error_y: crowded ? { visible: false } : errorBars(designs, y, yAxis, series.colour),
    line: { color: series.colour, width: 1.8 },
    marker: {
      color: series.colour,
      symbol: series.symbol,
      size: crowded ? 4 : 7,
      maxdisplayed: shareShown < 1 ? Math.ceil(shareShown * designs.length) : 0,
    },
    hoverinfo: "text",
    text: each((design) =>
      tooltip(
        `${y.words} ${y.textWithInterval(design)}`,
        ...about.map((variable) => `${variable.words} = ${variable.text(design)}`),
      ),
    ),
    customdata: each((design) => design.index),
  };
}

/**
 * `x`, `y`, `colour` and `facet` are names. `levels` names figures to draw as dashed lines, and
 * `alternatives` are [{name, x, y}], other designs' figures. `front` is "high" or "low": the better
 * end of `y`, for a Pareto front. `logX` and `logY` override the choice of scale.
 * Gives null if there is nothing to draw.
 */
function figureChart(results, options) {
  const { levels = [], alternatives = [], front } = options;
  const [x, y, colour, facet] = ["x", "y", "colour", "facet"].map((role) =>
    results.variable(options[role]),
  );
  const designs = results.designs.filter(
    (design) => x && y?.of(design) != null && (x instanceof SweptKey || x.of(design) !== null),
  );
  if (!designs.length) return null;

  const others = alternatives
    .flatMap((one) => alternativePlaces(designs, one))
    .map(([value]) => value);
  const xAxis = axisOf(x, designs, { others, log: options.logX });
  const yAxis = axisOf(y, designs, { log: options.logY });
  const shareShown = MOST_MARKERS / designs.length;
  const frame = { x, y, xAxis, yAxis, shareShown, crowded: designs.length > CROWD };
  const ends = xAxis.layout.range ?? extent(designs.map(xAxis.at));
  const tracesOf = (members) => [
    ...seriesOf(members, colour, "Simulated").map((series) => designTrace(results, series, frame)),
    ...levelTraces(results, members, levels, ends, yAxis),
    ...alternatives.flatMap((one, i) => alternativeTraces(members, one, i, frame)),
    ...(front && members.length > 1 ? [frontTrace(members, front, frame)] : []),
  ];
  const hasBars = !frame.crowded && designs.some((design) => y.interval(design));
  return {
    title: options.title ?? `${capitalised(y.words)} against ${x.words}`,
    caption: sentences(
      options.caption,
      hasBars && "Bars are 95% intervals.",
      shareShown < 1 && "A sample of the markers is drawn; zoom in for more.",
      results.note,
    ),
    legend: colour?.words,
    onPick: ({ customdata }) => results.pick(customdata),
    ...panelled(designs, facet, xAxis, yAxis, tracesOf),
  };
}

/** A figure along the study's leading key, coloured by its second, with the others held. */
function sweepChart(results, y, options = {}) {
  const [x, colour] = results.leadingKeys;
  return figureChart(results.holding(results.keysToHold([x, colour])), {
    x,
    y,
    colour,
    ...options,
  });
}

/** The goal against one cost, for every design, with the Pareto front. */
function tradeOffChart(results, cost, options = {}) {
  const { figure, better } = results.goal ?? {};
  const colour = results.variable(FOLDER) ? FOLDER : results.leadingKeys[0];
  const names = [cost, ...(options.alternatives ?? []).map((one) => one.x)];
  const [low, high] = extent(
    results.designs
      .flatMap(({ figures }) => names.map((name) => figures[name]))
      .filter(Number.isFinite),
  );
  return figureChart(results, {
    x: cost,
    y: figure,
    front: better,
    colour,
    logX: high > 10 * low,
    ...options,
  });
}
