// Sampled networks: whether the votes show what the network does not know.

const ENTROPY_WORDS = "entropy of the vote (0 unanimous, 1 flat)";

function entropyChart(table) {
  const bins = table.right.length;
  const x = numberAxis(ENTROPY_WORDS, "", [0, 1]);
  const y = numberAxis("share of the group", "%", [0, 1]);
  const groups = { Right: table.right, Wrong: table.wrong, "Out of distribution": table.out_of_distribution };
  const traces = Object.entries(groups).flatMap(([name, counts], index) => {
    const total = sum(counts);
    return total === 0 ? [] : {
      type: "bar", name, marker: { color: COLOURS[index] },
      x: counts.map((_, bin) => (bin + 0.5) / bins),
      y: counts.map((count) => y.place(count / total)),
      hoverinfo: "text", hovertext: counts.map((count) => tooltip(name, counted(count, "input"))),
    };
  });
  return { title: "Entropy of right and wrong answers", x, y, traces,
    caption: "The further apart the groups lie, the higher the AUROC." };
}

function reliabilityChart(table) {
  const bins = table.mean_entropy
    .map((entropy, bin) => ({ entropy, wrong: table.wrong[bin], count: table.right[bin] + table.wrong[bin] }))
    .filter(({ count }) => count > 0);
  const most = Math.max(...bins.map(({ count }) => count));
  const y = numberAxis("error rate", "%", [0, 1]);
  const ideal = { name: "Calibrated", x: [0, 1], y: [0, y.place(1)], mode: "lines", hoverinfo: "skip",
    line: { color: GREY, dash: "dash", width: 1 } };
  const seen = {
    name: "This network", mode: "lines+markers", line: { color: COLOURS[0] },
    x: bins.map(({ entropy }) => entropy),
    y: bins.map(({ wrong, count }) => y.place(wrong / count)),
    marker: { size: bins.map(({ count }) => 5 + 15 * Math.sqrt(count / most)) },
    hoverinfo: "text", hovertext: bins.map(({ wrong, count }) => tooltip(counted(count, "input"), `${wrong} wrong`)),
  };
  return bins.length ? { title: "Reliability", x: numberAxis(ENTROPY_WORDS, "", [0, 1]), y, traces: [ideal, seen],
    caption: "UCE is the mean height between the lines. A larger marker holds more inputs, and weighs more." } : null;
}

function confusionChart(table, rank, caption) {
  const classes = distinct([...table.label, ...table.choice]).sort((a, b) => a - b);
  const z = classes.map(() => classes.map(() => 0));
  table[rank].forEach((count, row) => {
    z[classes.indexOf(table.label[row])][classes.indexOf(table.choice[row])] = count;
  });
  // Right answers would leave every other cell white, so the colours span the confusions.
  const zmax = Math.max(1, ...z.flatMap((row, label) => row.filter((_, choice) => choice !== label)));
  const [x, y] = [`${rank} choice`, "true class"].map((words) => labelAxis(words, classes.map(String)));
  x.layout.range = [-0.5, classes.length - 0.5];
  y.layout.range = [classes.length - 0.5, -0.5];
  const cells = { type: "heatmap", z, zmin: 0, zmax, showscale: false, xgap: 1, ygap: 1, hoverinfo: "skip",
    colorscale: [[0, "#f6f8fa"], [1, "#56b4e9"]] };
  const counts = { mode: "text", hoverinfo: "skip", textfont: { size: 11 },
    x: table.choice.map((one) => classes.indexOf(one)),
    y: table.label.map((one) => classes.indexOf(one)),
    text: table[rank].map((count) => (count ? String(count) : "")) };
  return classes.length ? { title: `${capitalised(rank)} choices`, x, y, traces: [cells, counts], caption,
    layout: { showlegend: false } } : null;
}

/** `picture` is "WIDTH HEIGHT DIGITS", with one hexadecimal digit for each channel of a pixel. */
function thumbnail(picture) {
  const [width, height, digits] = picture.split(" ");
  const canvas = element("canvas", { width, height });
  const context = canvas.getContext("2d");
  const channels = digits.length / (width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    context.fillStyle = `#${digits.slice(pixel * channels, (pixel + 1) * channels).repeat(3 / channels)}`;
    context.fillRect(pixel % width, Math.floor(pixel / width), 1, 1);
  }
  return canvas;
}

function voteBar(vote, label) {
  const [choice, share] = vote.split(":").map(Number);
  const colour = COLOURS[choice === label ? 0 : 1];
  const style = `background: linear-gradient(to right, ${colour}55 ${100 * share}%, #f6f8fa 0)`;
  return element("p", { style }, element("span", {}, String(choice)), formatValue(share, "%", 2));
}

function mistakeGallery(table) {
  const mistakes = table.input.map((input, row) => element("div", {},
    table.picture[row] ? thumbnail(table.picture[row]) : null,
    element("small", {}, `Input ${input}, class ${table.label[row]}`),
    table.votes[row].split(" ").map((vote) => voteBar(vote, table.label[row]))));
  return element("figure", { className: "card wide" },
    element("header", {}, element("h3", {}, "Mistakes")),
    element("div", { className: "gallery" }, mistakes),
    element("figcaption", {}, "From the surest mistake to the least sure. The votes for the true class are blue."));
}

registerSection({
  title: "Uncertainty",
  workload: "sampled_network",
  order: 20,

  draw(results, page) {
    const figures = ["uce", "error_auroc", "ood_auroc"].filter((name) => results.variable(name));
    for (const name of figures) page.chart(sweepChart(results, name));
    page.forDesign(results, (design, part) => {
      const { entropy, confusion, mistakes } = design.points[0].tables;
      if (!entropy) return;
      part.tiles(figures.map((name) => {
        const figure = results.variable(name);
        return { label: capitalised(figure.words), value: figure.text(design), detail: figure.meaning };
      }));
      part.chart(entropyChart(entropy));
      part.chart(reliabilityChart(entropy));
      part.chart(confusionChart(confusion, "first", "Of more than 16 classes, the most confused are shown."));
      part.chart(confusionChart(confusion, "second", "A unanimous vote has no second choice."));
      if (mistakes.input.length) part.node.append(mistakeGallery(mistakes));
    });
  },
});
