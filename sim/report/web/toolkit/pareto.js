// Finds the designs that no other design beats on a goal and on every cost at once.

/** `goal` is {figure, better}. `costs` are functions of a design, and lower is better. */
function paretoFront(designs, goal, costs) {
  const entries = designs
    .map((design) => ({ design, losses: [...costs.map((of) => of(design)), -merit(design, goal)] }))
    .filter(({ losses }) => losses.every(Number.isFinite));
  // In this order, a design can be beaten only by one that comes before it.
  entries.sort((a, b) => a.losses.map((loss, i) => loss - b.losses[i]).find(Boolean) ?? 0);
  const beats = (a, b) => a.every((loss, i) => loss <= b[i]) && a.some((loss, i) => loss < b[i]);
  const front = [];
  for (const entry of entries) {
    if (!front.findLast(({ losses }) => beats(losses, entry.losses))) front.push(entry);
  }
  return front.map(({ design }) => design);
}
