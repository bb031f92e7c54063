// Sampled networks: accuracy against the swept key, the sample count, energy and cycles.

function headline(results) {
  const { best } = results;
  const tile = (label, name, detail) =>
    results.variable(name) && { label, value: results.variable(name).text(best), detail };
  const beside = (name, words) =>
    results.variable(name) && `${words} ${results.variable(name).text(best)}`;
  const interval = results
    .variable("accuracy")
    .interval(best)
    ?.map((end) => formatValue(end, "%"));
  return [
    tile(
      results.total > 1 ? "Best accuracy" : "Accuracy",
      "accuracy",
      interval && `95% interval: ${interval.join(" to ")}`,
    ),
    tile("Deterministic accuracy", "deterministic_accuracy", beside("int8_accuracy", "int8:")),
    tile("Energy per input", "energy_per_input_j", beside("int8_energy_per_input_j", "int8:")),
    tile("Cycles per input", "cycles_per_input", beside("int8_cycles_per_input", "int8:")),
  ].filter(Boolean);
}

registerSection({
  title: "Accuracy",
  workload: "sampled_network",
  goal: { figure: "accuracy", better: "high" },
  costs: ["energy_per_input_j", "cycles_per_input"],

  draw(results, page) {
    if (!results.goal) return;
    const levels = ["deterministic_accuracy"];
    const int8 = (x) => ({ name: "int8, one pass", x, y: "int8_accuracy" });
    const cmos = { name: "CMOS coins", x: "cmos_energy_per_input_j", y: "accuracy" };

    if (results.total > 1)
      page.note(`The most accurate design has ${results.describe(results.best)}.`);
    page.tiles(headline(results));
    page.chart(sweepChart(results, "accuracy", { levels }));
    page.chart(
      tableChart(results, { table: "samples", x: "samples", y: "accuracy", logX: true, levels }),
    );
    page.chart(
      tradeOffChart(results, "energy_per_input_j", {
        alternatives: [int8("int8_energy_per_input_j"), cmos],
        caption:
          results.total <= CROWD &&
          results.variable(cmos.x) &&
          "CMOS coins is the same sampling with pseudo-random coins, drawn at the same accuracy.",
      }),
    );
    page.chart(
      tradeOffChart(results, "cycles_per_input", { alternatives: [int8("int8_cycles_per_input")] }),
    );
  },
});
