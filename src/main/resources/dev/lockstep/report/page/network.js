// Draws the transfers, and whatever is in focus, on the picture of the network.
const MAX_SIDE_BY_SIDE = 4;
const MAX_LINES = Math.max(1500, inBytes ? 0 : data.channels + data.names.length);
const linesOf = new Map();
const usersOfTrack = new Map();

/** For each hop, how many lines lie on its track already. Lines that share a channel are drawn side by side. */
function claimPlaces(route) {
  return route.map(track => {
    const place = usersOfTrack.get(track) ?? 0;
    usersOfTrack.set(track, place + 1);
    return place % MAX_SIDE_BY_SIDE;
  });
}

/** What to draw: a transfer along some tracks, in a style of network.css. */
const solidLine = (transfer, route, style = "", places = claimPlaces(route)) => ({ transfer, route, style, places });
const faintLine = (transfer, route, style = "dim") => solidLine(transfer, route, style, []);

function drawLine({ transfer, route, style, places }) {
  const ejected = route[0] === ejectionAt(transfer.receiver);
  const line = svg("path", {
    d: routePath(route, places),
    class: [style, route.some(isMissing) && "missing", ejected && "ejection"].filter(Boolean).join(" "),
    stroke: data.colours[transfer.colour],
    "marker-start": `url(#dot${transfer.colour})`,
    "marker-end": `url(#arrow${transfer.colour})`,
  }, svg("title", {}, [`${cargoName(transfer)}: ${pathName(transfer)}`, loadName(transfer)].filter(Boolean).join(", ")));
  line.addEventListener("click", () => followCargo(transfer));
  linesOf.set(transfer.number, [...linesOf.get(transfer.number) ?? [], line]);
  return line;
}

/** A worm is solid on the channels that it holds, over a faint line along its whole path. */
function currentLines() {
  const transfers = currentTransfers();
  const trails = planned.unit === "cycle" ? transfers.map(transfer => faintLine(transfer, transfer.route, "trail")) : [];
  return [...trails, ...transfers.map(transfer => solidLine(transfer, tracksAt(transfer, state.time)))];
}

/** Of the transfers that are over or still to come, one stands for all that take the same path. */
function journeyLines() {
  const faint = new Map();
  const solid = [];
  for (const transfer of state.journey) {
    const held = isUnderWay(transfer, state.time) ? tracksAt(transfer, state.time) : [];
    const style = transfer.arrival <= state.time ? "past" : "future";
    if (`${held}` !== `${transfer.route}`) faint.set(`${style} ${transfer.route}`, faintLine(transfer, transfer.route, style));
    solid.push(solidLine(transfer, held, "now"));
  }
  return [...faint.values(), ...solid];
}

function violationLines() {
  const { kind, transfers, channels } = state.violation;
  if (kind === "deadlock") {
    return cycleLines(transfers.map((number, i) => ({ number, holds: channels[i], waitsFor: channels[(i + 1) % channels.length] })));
  }
  const others = new Map(currentTransfers().filter(transfer => !transfers.includes(transfer.number)).map(transfer => [`${transfer.route}`, transfer]));
  return [
    ...[...others.values()].map(transfer => faintLine(transfer, tracksAt(transfer, state.time))),
    ...[...new Set(transfers)].map(number => solidLine(allTransfers[number], allTransfers[number].route, "involved")),
  ];
}

/** Each worm solid up to the channel that it holds, and then dashed beside the holder of the one that it waits for. */
function cycleLines(waits) {
  const worms = waits.map(({ number, holds, waitsFor }) => {
    const transfer = allTransfers[number];
    const held = [...transfer.route.slice(0, Math.max(0, transfer.route.indexOf(holds))), holds];
    return { transfer, held, waitsFor, places: claimPlaces(held) };
  });
  return worms.flatMap(({ transfer, held, waitsFor, places }) => [
    solidLine(transfer, [...held, waitsFor], "awaited", [...places, ...claimPlaces([waitsFor])]),
    solidLine(transfer, held, "held", places),
  ]);
}

function linesInFocus() {
  if (replaying()) return currentTransfers().map(worm => faintLine(worm, worm.route, "trail"));
  if (state.deadlock) return cycleLines(data.deadlock);
  if (state.violation) return violationLines();
  return state.chunk ? journeyLines() : currentLines();
}

function legend() {
  if (endsInDeadlock()) return "The run ends in a deadlock: no flit can move.";
  if (replaying()) return planned.unit === "slot" ? "Each dot is a flit." : "Each dot is a flit, and the large one is a worm's head.";
  if (state.deadlock || state.violation?.kind === "deadlock") return "A worm holds its solid line and waits for its dashed one.";
  if (state.violation) return "Red marks the fault. Transfers that have no part in it are faint.";
  if (state.chunk) return `Dashed transfers are still to come.${holdersLegend()}`;
  return {
    step: "A transfer runs from its dot to its arrow.",
    slot: "A flit runs from its dot to its arrow. An arrow out of the network is an ejection.",
    cycle: "A worm is solid on the channels that it holds, and faint on the rest of its path.",
    picosecond: "A transfer runs from its dot to its arrow, and is drawn from its start to its arrival.",
  }[planned.unit] + holdersLegend();
}

/** Dims every line but one transfer's, or with null none. */
function pointAt(transfer) {
  document.querySelectorAll(".pointed").forEach(line => line.classList.remove("pointed"));
  linesOf.get(transfer?.number)?.forEach(line => line.classList.add("pointed"));
  byId("transfers").classList.toggle("pointing", linesOf.has(transfer?.number));
}

const pointAtChannels = channels => byId("pointed-channel").replaceChildren(...separatePaths(channels));

/** In a large picture a few lines would be lost at the width that many need. In bytes many share a channel. */
function lineWidth(lines) {
  const tracks = new Set(lines.filter(line => line.style !== "dim").flatMap(line => line.route));
  const sparse = !replaying() && (state.chunk || state.violation || inSteps(planned)) && 4 * tracks.size < data.channels;
  if (sparse) return data.stroke * clamp(Math.max(data.box[2], data.box[3]) / 200 / data.stroke, 1, state.chunk ? 3 : 2);
  return data.stroke * (inBytes && [...usersOfTrack.values()].some(users => users > 1) ? 0.6 : 1);
}

views.push(() => {
  linesOf.clear();
  usersOfTrack.clear();
  pointAt(null);
  const lines = linesInFocus().filter(line => line.route.length);
  const omitted = lines.length > MAX_LINES ? ` Only ${figure(MAX_LINES, 1)} of ${counted(lines.length, "line")} are drawn.` : "";
  byId("transfers").replaceChildren(...lines.slice(-MAX_LINES).map(drawLine));
  byId("network").style.setProperty("--stroke", `${lineWidth(lines)}px`);
  const marked = state.deadlock || endsInDeadlock() ? data.deadlock.map(wait => wait.waitsFor) : state.violation?.channels ?? [];
  byId("marks").replaceChildren(...separatePaths(marked));
  byId("legend").textContent = legend() + omitted;
});
