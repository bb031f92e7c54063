// What a chart draws beside the designs: fixed levels, other designs and the Pareto front.

/** A dashed line between `ends` for each value that a named figure takes, if it takes few. */
function levelTraces(results, designs, names, ends, yAxis) {
  return names
    .map((name) => results.variable(name))
    .filter(Boolean)
    .flatMap((figure, index) => {
      const values = distinct(designs.map((design) => figure.of(design))).filter(Number.isFinite);
      return (values.length > 4 ? [] : values).map((value) => ({
        name: plain(capitalised(figure.words.replace(/ accuracy$/, ""))),
        mode: "lines",
        x: ends,
        y: ends.map(() => yAxis.place(value)),
        hoverinfo: "text",
        text: tooltip(`${figure.words} ${formatValue(value, figure.unit)}`),
        line: { color: GREY, width: 1.2, dash: ["dash", "dot", "dashdot"][index % 3] },
      }));
    });
}

/** The distinct [x, y] of an alternative design, whose figures stand beside each design's own. */
function alternativePlaces(designs, alternative) {
  const places = designs.map(({ figures }) => [figures[alternative.x], figures[alternative.y]]);
  return [
    ...groupBy(
      places.filter((place) => place.every(Number.isFinite)),
      String,
    ).values(),
  ].map(([place]) => place);
}

function alternativeTraces(designs, alternative, index, { x, y, xAxis, yAxis }) {
  const places = alternativePlaces(designs, alternative);
  return places.length === 0 || places.length > CROWD
    ? []
    : [
        {
          name: plain(alternative.name),
          mode: "markers",
          hoverinfo: "text",
          x: places.map((place) => xAxis.place(place[0])),
          y: places.map((place) => yAxis.place(place[1])),
          text: places.map((place) =>
            tooltip(
              alternative.name,
              `${y.words} ${formatValue(place[1], y.unit)}`,
              `${x.words} ${formatValue(place[0], x.unit)}`,
            ),
          ),
          marker: index
            ? { color: GREY, symbol: "circle-open", size: 7 }
            : { color: INK, symbol: "star", size: 12 },
        },
      ];
}

function frontTrace(designs, better, { y, xAxis, yAxis }) {
  const front = paretoFront(designs, { figure: y.name, better }, [xAxis.at]);
  return {
    name: "Pareto front",
    mode: "lines+markers",
    hoverinfo: "skip",
    x: front.map(xAxis.at),
    y: front.map(yAxis.at),
    line: { color: INK, width: 1, shape: "hv" },
    marker: { color: INK, symbol: "circle-open", size: front.length > 30 ? 7 : 14 },
  };
}
