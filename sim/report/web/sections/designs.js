// Every design in one sortable table, and all that one design reports.

function designColumns(results) {
  const heading = ({ words, name, meaning }) => ({
    title: capitalised(words),
    hint: [name, meaning].filter(Boolean).join(": "),
  });
  const keys = results.keys.map((key) => ({
    ...heading(key),
    words: true,
    value: (one) => key.levelOf.get(one),
    text: (one) => key.text(one),
  }));
  const figures = results.figures.map((figure) => ({
    ...heading(figure),
    value: (one) => figure.of(one),
    text: (one) => figure.textWithInterval(one),
  }));
  return [...keys, ...frontColumn(results), ...figures];
}

function frontColumn({ designs, goal, costs }) {
  if (!goal || !costs.length) return [];
  const front = new Set(
    paretoFront(
      designs,
      goal,
      costs.map((name) => (one) => one.figures[name]),
    ),
  );
  const hint = `No other design beats it on all of ${[goal.figure, ...costs].join(", ")}`;
  return [{ ...fieldColumn("Pareto front", (design) => (front.has(design) ? "yes" : null)), hint }];
}

function figureTable(results, design) {
  const columns = [
    fieldColumn("Figure", "name"),
    {
      title: "Value",
      value: (figure) => figure.of(design),
      text: (figure) => figure.textWithInterval(design),
    },
    fieldColumn("Meaning", "meaning"),
  ];
  const caption = `Files: ${design.points.map(({ point }) => `points/${point}`).join(", ")}`;
  return { title: "Figures", columns, rows: results.figures, caption, folded: results.total > 1 };
}

registerSection({
  title: "Tables",
  order: 50,

  draw(results, page) {
    if (results.total > 1) {
      page.table({
        title: "All designs",
        columns: designColumns(results),
        rows: results.designs,
        caption: "Click a heading to sort. Repeats are pooled, and brackets hold 95% intervals.",
        onPick: (design) => results.pick(design.index),
      });
    }
    page.forDesign(results, (design, part) => {
      const [point] = design.points;
      const caption = design.points.length > 1 && `Of repeat ${point.repeat}.`;
      part.table(figureTable(results, design));
      for (const name of Object.keys(point.tables ?? {})) {
        const table = pointTable(point, name);
        part.table(table && { ...table, caption, folded: table.rows.length > 12 });
      }
    });
  },
});
