// What it takes to run the study again: its settings and the hashes of its inputs.

function listing(title, value) {
  return element(
    "details",
    { className: "card wide" },
    element("summary", {}, element("h3", {}, title)),
    element("pre", {}, JSON.stringify(value, null, 2)),
  );
}

registerSection({
  title: "Study",
  order: 60,

  draw(results, page) {
    for (const folder of results.folders) {
      const prefix = results.folders.length > 1 ? `${folder.name}: ` : "";
      page.node.append(listing(`${prefix}The study as given`, folder.study));
      page.table({
        title: `${prefix}Input files`,
        folded: true,
        rows: Object.entries(folder.inputs ?? {}),
        columns: [fieldColumn("File", 0), fieldColumn("Hash", 1)],
      });
    }
    page.forDesign(results, ({ points }, part) =>
      part.node.append(listing("Every setting, defaults included", points[0].resolved)),
    );
  },
});
