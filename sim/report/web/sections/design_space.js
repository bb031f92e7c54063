// Any figure against any key or figure, as curves or a heat map, and a ranking of the keys.

const NONE = ["none", undefined];
const optionsOf = (variables) => variables.map(({ words, name }) => [words, name]);

/** The figure to open with: the workload's goal, or else the first that the sweep moves. */
function openingFigure({ goal, figures, designs }) {
  const moves = (figure) => designs.some((design) => figure.of(design) !== figure.of(designs[0]));
  return goal?.figure ?? (figures.find(moves) ?? figures[0]).name;
}

/** `view.held` maps a key's name to a level. A key that is not in it shows all its levels. */
function openingView(results) {
  const [x, colour] = results.leadingKeys;
  const held = results
    .keysToHold([x, colour])
    .map((key) => [key.name, key.levelOfOrFirst(results.best)]);
  return { y: openingFigure(results), x, colour, held: new Map(held) };
}

function hiddenKeys(results, view) {
  const shown = [view.x, view.colour, view.facet];
  return results.dimensions.filter((key) => !shown.includes(key.name) && key.levels.length <= 200);
}

function menus(results, view, redraw) {
  const choose = (label, field, options) =>
    menu(label, options, view[field], (value) => {
      view[field] = value;
      redraw();
    });
  const hold = (key) =>
    menu(
      capitalised(key.words),
      [["all", undefined], ...key.labels.map((label, level) => [label, level])],
      view.held.get(key.name),
      (level) => {
        view.held.set(key.name, level);
        redraw();
      },
    );
  const keys = optionsOf(results.keys);
  return [
    choose("Figure", "y", optionsOf(results.figures)),
    choose("Against", "x", [...keys, ...optionsOf(results.figures)]),
    choose("Colour", "colour", [NONE, ...keys]),
    choose("Panels", "facet", [NONE, ...keys]),
    choose("Pareto front", "front", [
      NONE,
      ["higher is better", "high"],
      ["lower is better", "low"],
    ]),
    ...hiddenKeys(results, view).map(hold),
  ];
}

function heldResults(results, view) {
  const held = hiddenKeys(results, view).map((key) => [key, view.held.get(key.name)]);
  return results.at(held.filter(([, level]) => level !== undefined));
}

registerSection({
  title: "Design space",
  order: 30,

  draw(results, page) {
    if (!results.keys.length || !results.figures.length) return;
    const view = openingView(results);
    page.live((part, redraw) => {
      const slice = heldResults(results, view);
      const curves = figureChart(slice, view);
      part.controls(menus(results, view, redraw));
      part.note(!curves && "No design has this combination of values.");
      part.chart(curves);
      part.chart(heatMap(slice, { x: view.x, y: view.colour, value: view.y, facet: view.facet }));
      part.chart(rankingChart(results, view.y));
    });
  },
});
