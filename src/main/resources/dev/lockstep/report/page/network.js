// Draws the transfers, and whatever is in focus, on the picture of the network.
const FAULT_COLOUR = data.colours.length - 1;
const MAX_SIDE_BY_SIDE = 4;
const nodeShapes = [...document.querySelectorAll(".node")];
const linesOf = new Map();
const usersOfTrack = new Map();

/** The transfers of a followed chunk are coloured by their step. */
const journeyColour = transfer => transfer.step % FAULT_COLOUR;

/** For each hop, how many lines lie on its track already. Lines that share a channel are drawn side by side. */
function claimPlaces(route) {
  return route.map(track => {
    const place = usersOfTrack.get(track) ?? 0;
    usersOfTrack.set(track, place + 1);
    return place % MAX_SIDE_BY_SIDE;
  });
}

function transferLine(transfer, route, style = "", colour = transfer.colour, places = claimPlaces(route)) {
  const missing = route.some(track => track >= data.channels);
  const shade = missing ? FAULT_COLOUR : colour;
  const line = svg("path", {
    d: routePath(route, places),
    class: missing ? `${style} missing` : style,
    stroke: data.colours[shade],
    "marker-start": `url(#dot${shade})`,
    "marker-end": `url(#arrow${shade})`,
  }, svg("title", {}, `${chunkName(transfer)}: ${pathName(transfer)}`));
  line.addEventListener("click", () => follow(transfer));
  linesOf.set(transfer, line);
  return line;
}

const faintLine = (transfer, route, style = "dim", colour = transfer.colour) => transferLine(transfer, route, style, colour, []);

function currentLines() {
  return transfersDuring(state.step).map(transfer => transferLine(transfer, tracksDuring(transfer, state.step)));
}

function journeyLines() {
  return state.journey.flatMap(transfer => {
    const colour = journeyColour(transfer);
    if (transfer.arrival < state.step) return [faintLine(transfer, transfer.route, "past", colour)];
    const ahead = transfer.step > state.step || data.slotted ? [faintLine(transfer, transfer.route, "future", colour)] : [];
    return transfer.step > state.step ? ahead : [...ahead, transferLine(transfer, tracksDuring(transfer, state.step), "now", colour)];
  });
}

function violationLines() {
  const { kind, transfers, channels } = state.violation;
  if (kind === "deadlock") {
    return cycleLines(transfers.map((place, i) => ({ ...place, holds: channels[i], waitsFor: channels[(i + 1) % channels.length] })));
  }
  const involved = new Set(transfers.map(transferAt));
  const others = transfersDuring(state.step).filter(transfer => !involved.has(transfer));
  return [
    ...others.map(transfer => faintLine(transfer, tracksDuring(transfer, state.step))),
    ...[...involved].map(transfer => transferLine(transfer, transfer.route, "involved")),
  ];
}

/** Each worm solid up to the channel that it holds, and then dashed beside the holder of the one that it waits for. */
function cycleLines(waits) {
  const worms = waits.map((wait, i) => {
    const transfer = transferAt(wait);
    const held = [...transfer.route.slice(0, Math.max(0, transfer.route.indexOf(wait.holds))), wait.holds];
    return { ...wait, transfer, held, places: claimPlaces(held), colour: i % FAULT_COLOUR };
  });
  return worms.flatMap(({ transfer, held, waitsFor, places, colour }) => [
    transferLine(transfer, [...held, waitsFor], "awaited", colour, [...places, ...claimPlaces([waitsFor])]),
    transferLine(transfer, held, "held", colour, places),
  ]);
}

function linesInFocus() {
  if (state.cycle !== null) return [];
  if (state.deadlock) return cycleLines(data.deadlock);
  if (state.violation) return violationLines();
  return state.chunk ? journeyLines() : currentLines();
}

/** A broadcast or a reduce has only one chunk, so who holds it shows without being asked for. */
const onlyChunk = allTransfers.length && allTransfers.every(transfer => carries(transfer, allTransfers[0])) ? allTransfers[0] : null;
const shadedChunk = () => (state.cycle !== null || state.violation || state.deadlock ? null : state.chunk ?? onlyChunk);

function drawNodes() {
  const chunk = shadedChunk();
  const parts = chunk ? partsHeld(chunk, state.chunk ? state.journey : allTransfers, state.step) : [];
  const whole = data.payload === "sum" ? data.senders.length : 1;
  for (const shape of nodeShapes) {
    const node = Number(shape.dataset.node);
    shape.classList.toggle("holds", parts[node] === whole);
    shape.classList.toggle("partial", parts[node] > 0 && parts[node] !== whole);
    shape.classList.toggle("marked", state.violation?.nodes.includes(node) ?? false);
  }
}

function legend() {
  if (state.cycle !== null) return data.slotted ? "Each dot is a flit." : "Each dot is a flit, and the large one is a worm's head.";
  if (state.deadlock || state.violation?.kind === "deadlock") return "A worm holds its solid line and waits for its dashed one.";
  if (state.violation) return "Red marks the fault. Transfers that have no part in it are faint.";
  const holders = data.payload === "sum" ? "Green terminals hold the whole sum, pale ones a part," : "Green terminals hold the chunk";
  const shading = shadedChunk() ? ` ${holders} after this ${stepWord.toLowerCase()}.` : "";
  return (state.chunk ? "Dashed transfers are still to come." : "A transfer runs from its dot to its arrow.") + shading;
}

/** Dims every line but one transfer's, or with null none. */
function pointAt(transfer) {
  document.querySelector(".pointed")?.classList.remove("pointed");
  linesOf.get(transfer)?.classList.add("pointed");
  byId("transfers").classList.toggle("pointing", linesOf.has(transfer));
}

/** In a large picture a few lines would be lost at the width that many need. */
function lineWidth() {
  const sparse = state.cycle === null && 4 * usersOfTrack.size < data.channels;
  return data.stroke * (sparse ? clamp(Math.max(data.box[2], data.box[3]) / 200 / data.stroke, 1, state.chunk ? 3 : 2) : 1);
}

views.push(() => {
  linesOf.clear();
  usersOfTrack.clear();
  pointAt(null);
  byId("transfers").replaceChildren(...linesInFocus());
  byId("network").style.setProperty("--stroke", `${lineWidth()}px`);
  const marked = state.deadlock ? data.deadlock.map(wait => wait.waitsFor) : state.violation?.channels ?? [];
  byId("marks").replaceChildren(...separatePaths(marked));
  byId("legend").textContent = legend();
  drawNodes();
});
