// Draws the transfers, and whatever is in focus, on the picture of the network.
const FAULT_COLOUR = data.colours.length - 1;
const nodeShapes = [...document.querySelectorAll(".node")];
const linesOf = new Map();

function transferLine(transfer, route, style = "", colour = transfer.colour) {
  const missing = route.some(track => track >= data.channels);
  const shade = missing ? FAULT_COLOUR : colour;
  const line = svg("path", {
    d: routePath(route),
    class: missing ? `${style} missing` : style,
    stroke: data.colours[shade],
    "marker-start": `url(#dot${shade})`,
    "marker-end": `url(#arrow${shade})`,
  }, svg("title", {}, `${chunkName(transfer)}: ${pathName(transfer)}`));
  line.addEventListener("click", () => follow(transfer));
  linesOf.set(transfer, line);
  return line;
}

function currentLines() {
  return transfersDuring(state.step)
    .map(transfer => transferLine(transfer, tracksDuring(transfer, state.step)));
}

function journeyLines() {
  const when = transfer => (transfer.step > state.step ? "future" : transfer.arrival < state.step ? "past" : "now");
  return state.journey.flatMap(transfer => (data.slotted && when(transfer) === "now"
    ? [transferLine(transfer, transfer.route, "future"), transferLine(transfer, tracksDuring(transfer, state.step), "now")]
    : [transferLine(transfer, transfer.route, when(transfer))]));
}

function violationLines() {
  const involved = new Set(state.violation.transfers.map(transferAt));
  const others = transfersDuring(state.step).filter(transfer => !involved.has(transfer));
  return [
    ...others.map(transfer => transferLine(transfer, tracksDuring(transfer, state.step), "dim")),
    ...[...involved].map((transfer, i) => transferLine(transfer, transfer.route, "involved", i % FAULT_COLOUR)),
  ];
}

/** Each worm solid up to the channel that it holds, and dashed over the channel that it waits for, on top of that channel's holder. */
function deadlockLines() {
  const worms = data.deadlock.map((wait, i) => ({ ...wait, transfer: transferAt(wait), colour: i % FAULT_COLOUR }));
  const held = ({ transfer, holds }) => [...transfer.route.slice(0, Math.max(0, transfer.route.indexOf(holds))), holds];
  return [
    ...worms.map(worm => transferLine(worm.transfer, held(worm), "held", worm.colour)),
    ...worms.map(worm => transferLine(worm.transfer, [worm.waitsFor], "awaited", worm.colour)),
  ];
}

function linesInFocus() {
  if (state.cycle !== null) return [];
  if (state.deadlock) return deadlockLines();
  if (state.violation) return violationLines();
  return state.chunk ? journeyLines() : currentLines();
}

function drawNodes() {
  const parts = state.chunk ? partsHeld(state.chunk, state.journey, state.step) : [];
  const whole = data.payload === "sum" ? data.senders.length : 1;
  for (const shape of nodeShapes) {
    const node = Number(shape.dataset.node);
    shape.classList.toggle("holds", parts[node] === whole);
    shape.classList.toggle("partial", parts[node] > 0 && parts[node] !== whole);
    shape.classList.toggle("marked", state.violation?.nodes.includes(node) ?? false);
  }
}

/** Dims every line but one transfer's, or with null none. */
function pointAt(transfer) {
  document.querySelector(".pointed")?.classList.remove("pointed");
  linesOf.get(transfer)?.classList.add("pointed");
  byId("transfers").classList.toggle("pointing", linesOf.has(transfer));
}

byId("network").style.setProperty("--stroke", `${data.stroke}px`);
views.push(() => {
  linesOf.clear();
  pointAt(null);
  byId("transfers").replaceChildren(...linesInFocus());
  const marked = state.deadlock ? data.deadlock.map(wait => wait.waitsFor) : state.violation?.channels ?? [];
  byId("marks").replaceChildren(...separatePaths(marked));
  drawNodes();
});
