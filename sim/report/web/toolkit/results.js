// The results of one workload, from one or more folders, as a list of designs.
//
// A design is one combination of the swept values: {values, figures, points, folder, index}. Its
// figures are pooled over its repeats, and `points` holds each repeat as results.json has it.

const FOLDER = "folder";

function designsOf(folders) {
  const names = distinct(folders.flatMap((folder) => folder.swept));
  return folders.flatMap((folder) =>
    folder.summary.map((entry) => {
      const points = entry.points.map((index) => folder.points[index]);
      // A key that only another folder sweeps still has a value in this one.
      const fixed = names.filter((name) => !folder.swept.includes(name)).map((name) =>
        [name, name.split(".").reduce((tree, part) => tree?.[part], points[0].resolved)]);
      const values = { [FOLDER]: folder.name, ...Object.fromEntries(fixed), ...entry.swept };
      return { values, figures: entry.figures, points, folder };
    }));
}

/** Whether two keys move together, and so make one dimension. Random samples do not. */
function moveTogether(a, b, designs) {
  const pairs = distinct(designs.map((one) => `${a.levelOf.get(one)} ${b.levelOf.get(one)}`));
  const count = pairs.length;
  const steps = (partner) => designs.every((one) => a.levelOf.get(one) === partner(one));
  return count === a.levels.length && count === b.levels.length && (count <= 12 ||
    steps((one) => b.levelOf.get(one)) || steps((one) => count - 1 - b.levelOf.get(one)));
}

class Results {
  /** `goal` is {figure, better: "high" | "low"}, and `costs` names the figures it trades with. */
  constructor(designs, { goal = null, costs = [] } = {}) {
    this.designs = designs;
    this.total = designs.length;
    designs.forEach((design, index) => Object.assign(design, { index }));
    this.folders = distinct(designs.map((design) => design.folder));
    const [units, meanings] = ["units", "meanings"].map((part) =>
      Object.assign({}, ...this.folders.map((folder) => folder[part])));

    /** The swept keys that take more than one value. */
    this.keys = distinct([...this.folders.flatMap((folder) => folder.swept), FOLDER])
      .map((name) => new SweptKey(name, units[name], meanings[name], designs))
      .filter((key) => key.levels.length > 1);
    /** The same, with only the first of those that move together. */
    this.dimensions = this.keys.filter((key, i) =>
      !this.keys.slice(0, i).some((earlier) => moveTogether(earlier, key, designs)));

    const names = new Set();
    for (const { figures } of designs) {
      for (const name in figures) if (figures[name] !== null) names.add(name);
    }
    /** The figures that some design has, without the ends of intervals. */
    this.figures = [...names]
      .filter((name) => !/_(low|high)$/.test(name) || !names.has(name.replace(/_[a-z]+$/, "")))
      .map((name) => new Figure(name, units[name], meanings[name]));

    this.goal = goal && this.variable(goal.figure) ? goal : null;
    this.costs = costs.filter((name) => this.variable(name));
    this.best = this.goal ? highest(designs, (design) => merit(design, goal)) : designs[0];

    /** The design that the page shows in detail, and what to call when it changes. */
    this.picked = { design: this.best, listeners: [] };
    this.pick = (index) => {
      this.picked.design = designs[index] ?? this.picked.design;
      for (const listener of this.picked.listeners) listener();
    };
  }

  /** The key or figure of this name, or undefined. */
  variable(name) {
    return [...this.keys, ...this.figures].find((variable) => variable.name === name);
  }

  /** Some of the designs. Keys keep all their levels, so colours agree between charts. */
  where(test) {
    return Object.assign(Object.create(this), { designs: this.designs.filter(test) });
  }

  /** "bias bits 4, rounding up". */
  describe(design, keys = this.keys) {
    return keys.map((key) => `${key.words} ${key.text(design)}`).join(", ");
  }

  /** Names of the keys that suit a chart best: one for its x axis, and a second. */
  get leadingKeys() {
    const swept = this.dimensions.filter((key) => key.name !== FOLDER);
    const first = swept.find((key) => key.ordered) ?? this.dimensions[0];
    const rest = this.dimensions.filter((key) => key !== first);
    return [first?.name, (rest.find((key) => key.name === FOLDER) ?? rest[0])?.name];
  }

  /** The keys, besides those named, that can stay at the best design's values and leave a curve. */
  keysToHold(shown) {
    const along = this.keys.find((key) => key.name === shown[0]);
    const hidden = this.dimensions.filter((key) => !shown.includes(key.name));
    const left = this.holding(hidden).designs;
    return along && distinct(left.map((one) => along.levelOf.get(one))).length > 1 ? hidden : [];
  }

  /** The designs that share the best design's values of these keys, with a `note` that says so. */
  holding(keys) {
    const agrees = (design, key) =>
      key.of(design) === undefined || key.levelOf.get(design) === key.levelOf.get(this.best);
    const note = keys.length ? `At ${this.describe(this.best, keys)}.` : "";
    return Object.assign(this.where((one) => keys.every((key) => agrees(one, key))), { note });
  }
}

/** Higher is better, and a design without the figure is worst. */
function merit(design, { figure, better }) {
  const value = design.figures[figure];
  return value == null ? -Infinity : better === "low" ? -value : value;
}
