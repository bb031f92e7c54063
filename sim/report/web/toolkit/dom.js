// Builds elements. Strings become text nodes, so a user's names are never read as markup.

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

/** A labelled menu. `options` are [text, value] pairs. */
function menu(label, options, current, onChange) {
  const select = element(
    "select",
    { name: label },
    options.map(([text]) => new Option(text)),
  );
  select.selectedIndex = Math.max(
    0,
    options.findIndex(([, value]) => value === current),
  );
  select.onchange = () => onChange(options[select.selectedIndex][1]);
  return element("label", {}, element("span", {}, label), select);
}

function button(text, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, text);
}
