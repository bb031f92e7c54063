// Sums, extremes and groups of lists that may be too long to spread into arguments.

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => (values.length ? sum(values) / values.length : null);
const distinct = (values) => [...new Set(values)];

/** The first item with the highest score. */
function highest(items, score) {
  return items.reduce((best, item) => (score(item) > score(best) ? item : best), items[0]);
}

function extent(values) {
  return [highest(values, (value) => -value), highest(values, (value) => value)];
}

/** A Map from each key to its items, in order of appearance. */
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** At most `count` items, evenly spaced, with the first and the last among them. */
function spacedOut(items, count) {
  if (items.length <= count) return items;
  const step = (items.length - 1) / (count - 1);
  return Array.from({ length: count }, (_, i) => items[Math.round(i * step)]);
}
