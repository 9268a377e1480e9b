// Making text and elements. Text goes in only as text nodes, so a name can never become markup.
const byId = id => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const clamp = (value, min, max) => Math.max(min, Math.min(max, value));
const figure = (number, digits) => number.toLocaleString("en", { maximumSignificantDigits: Math.max(digits, `${Math.round(number)}`.length) });
const percent = share => `${(100 * share).toFixed(1)}%`;

/** The first few of some texts, and how many follow. */
const someOf = (texts, max, separator = ", ") =>
  [...texts.slice(0, max), ...(texts.length > max ? [`and ${figure(texts.length - max, 1)} more`] : [])].join(separator);

/** As in "12.5 MB". */
function byteFigure(bytes) {
  const power = clamp(Math.floor(Math.log10(bytes) / 3), 0, 4);
  return `${figure(bytes / 1000 ** power, 4)} ${["B", "KB", "MB", "GB", "TB"][power]}`;
}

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

/** Scrolls a list to one of its items. Unlike scrollIntoView, it leaves the page where it is. */
function revealItem(item) {
  const [box, view] = [item, item.parentElement].map(element => element.getBoundingClientRect());
  if (box.top < view.top || box.bottom > view.bottom) item.parentElement.scrollTop += box.top - view.top;
}

/** The wheel zooms with Ctrl, which a pinch sends too. Without, it zooms only if there is nothing to scroll. */
function onWheelZoom(element, zoomBy) {
  element.addEventListener("wheel", event => {
    const scrolls = [document.documentElement, element].some(box => box.scrollHeight > box.clientHeight + 1);
    if (!event.ctrlKey && (scrolls || Math.abs(event.deltaX) >= Math.abs(event.deltaY))) return;
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY / 400), event);
  }, { passive: false });
}

/** Calls `moveBy(across, down)` while an element is dragged. The click that ends a drag is dropped. */
function onDrag(element, moveBy) {
  const MIN_PIXELS = 4;
  let last = null;
  let dragged = false;
  element.addEventListener("pointerdown", event => { [last, dragged] = [event, false]; });
  element.addEventListener("pointermove", event => {
    if (event.buttons !== 1) last = null;
    if (!last) return;
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!dragged && Math.hypot(across, down) < MIN_PIXELS) return;
    element.setPointerCapture(event.pointerId);
    [last, dragged] = [event, true];
    moveBy(across, down);
  });
  element.addEventListener("click", event => dragged && event.stopImmediatePropagation(), { capture: true });
}
