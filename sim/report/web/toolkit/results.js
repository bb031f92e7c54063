// The results of one workload, from one or more folders, as a list of designs.
//
// A design is one combination of the swept values: {values, figures, points, folder, index}. Its
// figures are pooled over its repeats, and `points` holds each repeat as results.json has it. In a
// large study most points come without ledgers and tables, and their designs are not `detailed`.

const FOLDER = "folder";

/**
 * A function that gives the key's value from a design's swept values. A null there means that the
 * design does not use the key, which is undefined here, unless the study itself sweeps over null.
 */
function valueReader(folder, name) {
  if (!folder.swept.includes(name)) {
    // Only another folder sweeps it.
    const fixed = name.split(".").reduce((tree, part) => tree?.[part], folder.points[0]?.resolved);
    return () => fixed;
  }
  const { sweep = {} } = folder.study;
  const sweepsNull = [sweep, sweep.together, sweep.random]
    .flat()
    .some((group) => group?.[name]?.includes?.(null));
  return (swept) => swept[name] ?? (sweepsNull ? null : undefined);
}

function designsOf(folders) {
  const names = distinct(folders.flatMap((folder) => folder.swept));
  return folders.flatMap((folder) => {
    const readers = names.map((name) => [name, valueReader(folder, name)]);
    return folder.summary.map(({ swept, figures, points: rows }) => {
      const values = { [FOLDER]: folder.name };
      for (const [name, read] of readers) values[name] = read(swept);
      const repeats = rows.map((row) => folder.points[row]);
      const detailed = "resolved" in repeats[0];
      const points = repeats.filter((point) => "resolved" in point === detailed);
      return { values, figures, points, folder, detailed };
    });
  });
}

/** Whether two keys move together, and so make one dimension. Random samples do not. */
function moveTogether(a, b, designs) {
  const pairs = distinct(designs.map((one) => `${a.levelOf.get(one)} ${b.levelOf.get(one)}`));
  const count = pairs.length;
  const steps = (partner) => designs.every((one) => a.levelOf.get(one) === partner(one));
  return (
    count === a.levels.length &&
    count === b.levels.length &&
    (count <= 12 ||
      steps((one) => b.levelOf.get(one)) ||
      steps((one) => count - 1 - b.levelOf.get(one)))
  );
}

class Results {
  /** `goal` is {figure, better: "high" | "low"}, and `costs` names the figures it trades with. */
  constructor(designs, { goal = null, costs = [] } = {}) {
    this.designs = designs;
    this.total = designs.length;
    designs.forEach((design, index) => Object.assign(design, { index }));
    this.folders = distinct(designs.map((design) => design.folder));
    const [units, meanings] = ["units", "meanings"].map((part) =>
      Object.assign({}, ...this.folders.map((folder) => folder[part])),
    );

    /** The swept keys that take more than one value. */
    this.keys = distinct([...this.folders.flatMap((folder) => folder.swept), FOLDER])
      .map((name) => new SweptKey(name, units[name], meanings[name], designs))
      .filter((key) => key.levels.length > 1);
    /** The same, with only the first of those that move together. */
    this.dimensions = this.keys.filter(
      (key, i) => !this.keys.slice(0, i).some((earlier) => moveTogether(earlier, key, designs)),
    );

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
    this.picked = { design: [this.best, ...designs].find((one) => one.detailed), listeners: [] };
    this.pick = (index) => {
      if (!designs[index]?.detailed) return;
      this.picked.design = designs[index];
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

  /** "bias bits = 4, rounding = up". */
  describe(design, keys = this.keys) {
    return keys
      .filter((key) => key.of(design) !== undefined)
      .map((key) => `${key.words} = ${key.text(design)}`)
      .join(", ");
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
    const count = along ? distinct(left.map((one) => along.levelOf.get(one))).length : 0;
    return count > Math.max(1, along?.levels.length / 2) ? hidden : [];
  }

  /** The designs that share the best design's values of these keys, with a `note` that says so. */
  holding(keys) {
    return this.at(keys.map((key) => [key, key.levelOfOrFirst(this.best)]));
  }

  /** The designs at these [key, level] pairs. One that does not use a key is at all its levels. */
  at(held) {
    const slice = this.where((one) =>
      held.every(([key, level]) => key.of(one) === undefined || key.levelOf.get(one) === level),
    );
    const values = held.map(([key, level]) => `${key.words} = ${key.labels[level]}`);
    return Object.assign(slice, { note: held.length ? `At ${values.join(", ")}.` : "" });
  }
}

/** Higher is better, and a design without the figure is worst. */
function merit(design, { figure, better }) {
  const value = design.figures[figure];
  return value == null ? -Infinity : better === "low" ? -value : value;
}
