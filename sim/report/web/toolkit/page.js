// What a section draws on, and how it joins the report.

const sections = [];

/**
 * `section` is {title, workload, order, goal, costs, draw(results, page)}. Without a `workload` it
 * is drawn for every one. Lower `order`s come first: a workload's own section has 10. A section
 * that draws nothing is left out. See Results for `goal` and `costs`.
 */
function registerSection(section) {
  sections.push({ order: 10, ...section });
}

/** Each method adds one block, and adds nothing when given null. */
class Page {
  constructor(node = element("div", { className: "cards" })) {
    this.node = node;
  }

  /** See chartCard. */
  chart(chart) {
    if (chart) this.node.append(chartCard(chart));
  }

  /** {title, caption, columns, rows, onPick, folded}; see dataTable. */
  table(table) {
    if (!table?.rows.length) return;
    const title = element("h3", {}, table.title);
    this.node.append(
      element(
        table.folded ? "details" : "figure",
        { className: "card wide" },
        element(table.folded ? "summary" : "header", {}, title),
        dataTable(table.columns, table.rows, table.onPick),
        table.caption ? element("figcaption", {}, table.caption) : null,
      ),
    );
  }

  note(text) {
    if (text) this.node.append(element("p", { className: "wide" }, text));
  }

  /** Large numbers in a row: [{label, value, detail}]. */
  tiles(tiles) {
    this.node.append(
      element(
        "dl",
        { className: "tiles wide" },
        tiles.map(({ label, value, detail }) =>
          element(
            "div",
            {},
            element("dt", {}, label),
            element("dd", {}, value),
            detail ? element("dd", { className: "detail" }, detail) : null,
          ),
        ),
      ),
    );
  }

  controls(...menus) {
    this.node.append(element("div", { className: "controls wide" }, menus.flat()));
  }

  /** Calls `draw(page, redraw)` now, and afresh at each `redraw()`, which it also returns. */
  live(draw) {
    const part = new Page(element("div", { className: "live" }));
    const redraw = () => {
      const focused = part.node.contains(document.activeElement) && document.activeElement.name;
      for (const plot of part.node.querySelectorAll(".js-plotly-plot")) Plotly.purge(plot);
      part.node.replaceChildren();
      draw(part, redraw);
      if (focused) part.node.querySelector(`[name="${CSS.escape(focused)}"]`)?.focus();
    };
    this.node.append(part.node);
    redraw();
    return redraw;
  }

  /** Calls `draw(design, page)` for the design that the reader picks, under a menu of designs. */
  forDesign(results, draw) {
    results.picked.listeners.push(
      this.live((page) => {
        const { design } = results.picked;
        if (design) draw(design, page);
        if (results.total === 1 || !page.node.hasChildNodes()) return;
        const offered = results.designs.filter((one) => one.detailed);
        const options = offered.map((one) => [results.describe(one), one.index]);
        page.controls(
          menu("Design", options, design.index, results.pick),
          element(
            "small",
            {},
            offered.length < results.total
              ? "The study is large, so the details of the other designs are only in results.json."
              : "Or click a marker, or a row of the table of designs.",
          ),
        );
        page.node.prepend(page.node.lastChild);
      }),
    );
  }
}
