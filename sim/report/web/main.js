// Reads the results in the page, and lays out the heading and every section.

function readFolders() {
  const folders = [...document.querySelectorAll("script.results")].map((node) =>
    JSON.parse(node.text),
  );
  for (const namesakes of groupBy(folders, (folder) => folder.name).values()) {
    if (namesakes.length > 1) namesakes.forEach((folder, i) => (folder.name += ` (${i + 1})`));
  }
  return folders;
}

/** Each distinct line once, and only the first few of many. */
function notice(className, title, lines) {
  const all = distinct(lines);
  const shown =
    all.length > 8 ? [...all.slice(0, 7), `${all.length - 7} more are in results.json.`] : all;
  return all.length
    ? element(
        "aside",
        { className },
        title ? element("strong", {}, title) : null,
        element(
          "ul",
          {},
          shown.map((line) => element("li", {}, line)),
        ),
      )
    : null;
}

function failureText({ swept, repeat, error }) {
  const values = Object.entries(swept ?? {}).map(
    ([key, value]) => `${key} = ${JSON.stringify(value)}`,
  );
  return `${[...values, `repeat ${repeat}`].join(", ")}: ${error}`;
}

function heading(folders, designs) {
  const points = folders.flatMap((folder) => folder.points);
  const failures = folders.flatMap((folder) => folder.failures ?? []);
  const missing = sum(folders.map((folder) => folder.missing ?? 0));
  const facts = [
    ...distinct(points.map((point) => capitalised(wordsOf(point.workload)))),
    counted(designs.length, "design"),
    counted(points.length, "run"),
    `coinsim ${distinct(folders.map((folder) => folder.version)).join(", ")}`,
  ];
  return element(
    "header",
    {},
    element("h1", {}, folders.map((folder) => folder.name).join(" · ")),
    element("p", { className: "facts" }, facts.join(" · ")),
    notice(
      "preamble",
      "",
      folders.flatMap((folder) => folder.preamble ?? []),
    ),
    notice("failures", `${counted(failures.length, "run")} failed`, failures.map(failureText)),
    notice("warnings", "Warnings", [
      ...(missing ? [`Not finished, and left out: ${counted(missing, "run")}.`] : []),
      ...folders.flatMap((folder) => folder.warnings ?? []),
    ]),
  );
}

/** A fault in one section is shown in its place, and the rest of the report stands. */
function drawSection(section, results, suffix) {
  const page = new Page();
  try {
    section.draw(results, page);
  } catch (error) {
    page.note(`This section could not be drawn: ${error}`);
    reportError(error);
  }
  const isEmpty = !page.node.querySelector(":not(.live)");
  return isEmpty
    ? []
    : [element("section", {}, element("h2", {}, section.title + suffix), page.node)];
}

function drawWorkloads(designs) {
  const workloads = groupBy(designs, (design) => design.points[0].workload);
  return [...workloads].flatMap(([workload, members]) => {
    const own = sections
      .filter((section) => (section.workload ?? workload) === workload)
      .sort((a, b) => a.order - b.order);
    const results = new Results(
      members,
      own.find((section) => section.goal),
    );
    const suffix = workloads.size > 1 ? ` (${wordsOf(workload)})` : "";
    return own.flatMap((section) => drawSection(section, results, suffix));
  });
}

const folders = readFolders();
const designs = designsOf(folders);
const drawn = drawWorkloads(designs);
const links = drawn.map((section) =>
  button(section.firstChild.textContent, () => section.scrollIntoView()),
);
document.title = `${folders.map((folder) => folder.name).join(" · ")} – coinsim`;
document.body.append(
  element("nav", {}, element("b", {}, "coinsim"), links),
  element("main", {}, heading(folders, designs), drawn),
);
drawQueue.add(async () => {}); // Marks the page as ready even if it has no chart.
