// Making elements. Text goes in only as text nodes, so a name can never become markup.
const byId = id => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const clamp = (value, min, max) => Math.max(min, Math.min(max, value));
const abridged = (text, max) => ([...text].length > max ? `${[...text].slice(0, max - 1).join("")}…` : text);

/** Sets the arrows of a message, unless one could be part of a name. */
const arrowsAreOurs = !data.names.some(name => /->|^>|-$/.test(name));
const arrows = text => (arrowsAreOurs ? text.replaceAll("->", "→") : text);

function filled(element, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(byId("network").namespaceURI, tag), attributes, children);

const swatch = colour => html("span", { class: "swatch", style: `background:${data.colours[colour]}` });

/** A list item that acts as a button. */
function choice(current, action, ...children) {
  const button = html("button", { "aria-current": current }, ...children);
  button.addEventListener("click", action);
  return html("li", {}, button);
}
