// Turns names and numbers into the text that a reader sees.

const PREFIXES = ["a", "f", "p", "n", "µ", "m", "", "k", "M", "G", "T", "P"];
const PREFIXED_UNITS = new Set(["J", "s", "Hz", "V", "A", "W", "Ω"]);
const ACRONYMS = /\b(adc|auroc|cmos|ess|lfsr|mcmc|mcse|nist|ood|sd|uce)\b/g;
const FRACTIONS = /(accuracy|_share|_fraction|acceptance)(_low|_high)?$/;

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const shortened = (text, length = 44) =>
  text.length > length ? `${text.slice(0, length / 2)}…${text.slice(1 - length / 2)}` : text;

/** "device.noise.drift.time_constant_s" reads "drift time constant". */
function wordsOf(name, unit = "") {
  return name
    .replace(/^(device|hardware|workload)\.(?!type$)(noise\.)?/, "")
    .replace(unit ? /_(j|s|hz|v|a|w|k|m2)$/ : /$^/, "")
    .replace(/[._]/g, " ")
    .replace(ACRONYMS, (word) => word.toUpperCase());
}

/** Figures that are fractions are shown in percent. */
const shownUnit = (name, unit) => unit || (FRACTIONS.test(name) ? "%" : "");

/** The multiple of `unit` that suits a value of this size: `value * factor` is in `symbol`. */
function scaleFor(size, unit) {
  if (unit === "%") return { factor: 100, symbol: "%" };
  if (unit === "m²") return { factor: 1e6, symbol: "mm²" };
  const power = Math.floor(Math.log10(Math.abs(size)) / 3 + 1e-9);
  const prefix = PREFIXES[power + PREFIXES.indexOf("")];
  if (!PREFIXED_UNITS.has(unit) || prefix === undefined) return { factor: 1, symbol: unit };
  return { factor: 1000 ** -power, symbol: prefix + unit };
}

const GROUPED = new Intl.NumberFormat("en");

function formatNumber(value, digits = 4) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return rounded.toExponential().replace("+", "");
  return size >= 1000 ? GROUPED.format(Math.round(value)) : String(rounded);
}

/** 2.5e-8 with "J" reads "25 nJ". Text is left alone, and an undefined value is a dash. */
function formatValue(value, unit = "", digits = 4) {
  if (typeof value !== "number") return value == null ? "–" : String(value);
  const { factor, symbol } = scaleFor(value, unit);
  const number = formatNumber(value * factor, digits);
  return symbol === "%" || !symbol ? number + symbol : `${number} ${symbol}`;
}

/** plotly.js reads tags in its labels, so every user's name goes through this. */
function plain(text) {
  return String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
