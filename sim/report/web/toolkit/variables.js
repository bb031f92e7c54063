// What a chart can put on an axis: a figure that runs report, or a key that the study sweeps.

class Figure {
  constructor(name, unit = "", meaning = "") {
    Object.assign(this, { name, meaning, unit: shownUnit(name, unit), words: wordsOf(name, unit) });
  }

  of(design) {
    return design.figures[this.name] ?? null;
  }

  /** The 95% interval as [low, high], or null. */
  interval(design) {
    const ends = [design.figures[`${this.name}_low`], design.figures[`${this.name}_high`]];
    return ends.every(Number.isFinite) ? ends : null;
  }

  text(design) {
    return formatValue(this.of(design), this.unit);
  }

  textWithInterval(design) {
    const ends = this.interval(design)?.map((end) => formatValue(end, this.unit));
    return this.text(design) + (ends ? ` (${ends.join(" to ")})` : "");
  }
}

/** {a: {b: 1}} gives [["a.b", 1]]. */
function leavesOf(value, path = "") {
  if (value?.constructor !== Object || !Object.keys(value).length) return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) =>
    leavesOf(inner, path ? `${path}.${key}` : key),
  );
}

/** Its `levels` are its distinct values: the numbers in order, the rest as they came, undefined. */
class SweptKey {
  constructor(name, unit = "", meaning = "", designs = []) {
    Object.assign(this, { name, unit, meaning, words: wordsOf(name, unit) });
    const groups = [...groupBy(designs, (design) => JSON.stringify(this.of(design))).values()];
    const rank = ([one]) => {
      if (Number.isFinite(this.of(one))) return this.of(one);
      return this.of(one) === undefined ? Infinity : Number.MAX_VALUE;
    };
    groups.sort((a, b) => rank(a) - rank(b) || 0);
    this.levels = groups.map(([design]) => this.of(design));
    this.levelOf = new Map(groups.flatMap((group, level) => group.map((one) => [one, level])));
    this.numeric = this.levels.every(Number.isFinite);
    this.ordered = this.levels.filter(Number.isFinite).length > 1;
    this.labels = this.levels.map((value) => this.#label(value));
  }

  of(design) {
    return design.values[this.name];
  }

  text(design) {
    return this.labels[this.levelOf.get(design)];
  }

  levelOfOrFirst(design) {
    return this.of(design) === undefined ? 0 : this.levelOf.get(design);
  }

  /**
   * One bin for each level, or `count` runs of levels if there are more than `limit` numbers.
   * `split` gives [bin, designs] for each bin in use. A design that ignores the key is in them all.
   */
  bins(limit, count = limit) {
    const levels = [...this.levels.keys()].filter((level) => this.levels[level] !== undefined);
    const merged = this.ordered && levels.length > limit;
    const binOf = (level) => (merged ? Math.floor((level * count) / levels.length) : level);
    const labels = [...groupBy(levels, binOf).values()].map((run) => this.#runLabel(run));
    const split = (designs) => {
      const groups = groupBy(designs, (one) =>
        this.of(one) === undefined ? null : binOf(this.levelOf.get(one)),
      );
      return labels
        .map((_, bin) => [bin, (groups.get(bin) ?? []).concat(groups.get(null) ?? [])])
        .filter(([, members]) => members.length);
    };
    return { labels, split };
  }

  /** Random samples are rounded to about a tenth of the run's width. */
  #runLabel(run) {
    const ends = distinct([run[0], run.at(-1)]);
    const [low, high] = ends.map((level) => this.levels[level]);
    const step = 10 ** Math.floor(Math.log10((high - low) / 10));
    const isRounded = run.length > 5 && this.numeric;
    return ends
      .map((level) =>
        isRounded
          ? formatValue(Math.round(this.levels[level] / step) * step, this.unit)
          : this.labels[level],
      )
      .join(" to ");
  }

  #label(value) {
    if (value === undefined) return "not used";
    if (value === null) return this.name.endsWith("_bits") ? "no limit" : "none";
    if (Array.isArray(value)) return JSON.stringify(value);
    if (typeof value === "object") return this.#objectLabel(value);
    return formatValue(value, this.unit, this.levels.length > 50 ? 3 : 7);
  }

  /** Names an object, such as a whole device, by what sets it apart from the other levels. */
  #objectLabel(value) {
    this.leafUses ??= groupBy(
      this.levels.flatMap((level) => leavesOf(level)),
      JSON.stringify,
    );
    const parts = leavesOf(value)
      .filter(
        (leaf) => leaf[0] && this.leafUses.get(JSON.stringify(leaf)).length < this.levels.length,
      )
      .map(([path, leaf]) => {
        const text = typeof leaf === "string" ? leaf : JSON.stringify(leaf);
        return path === "type" ? text : `${wordsOf(path.replace(/^noise\./, ""))} ${text}`;
      });
    return parts.join(", ") || String(value.type ?? "default");
  }
}
