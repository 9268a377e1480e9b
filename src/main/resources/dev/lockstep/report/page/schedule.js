// The schedule, unpacked from the page's data. Steps count from 0 here and from 1 on the screen.
const data = JSON.parse(document.getElementById("data").textContent);
const stepWord = data.slotted ? "Slot" : "Step";
const lastStep = Math.max(0, data.length - 1);

const transfersByStep = data.steps.map((rows, step) =>
  rows.map(([origin, target, piece, copies, colour, sender, ...route], index) => ({
    step, index, origin, target, piece, copies, colour, sender, route,
    receiver: route.length ? data.tracks[route.at(-1)].to : sender,
    arrival: data.slotted ? step + route.length : step,
  })));
const allTransfers = transfersByStep.flat();
const longestFlight = allTransfers.reduce((max, transfer) => Math.max(max, transfer.arrival - transfer.step), 0);

const transferAt = ({ step, index }) => transfersByStep[step][index];

/** Under TDM these include the flits still in flight from earlier slots. */
function transfersDuring(step) {
  return transfersByStep.slice(Math.max(0, step - longestFlight), step + 1).flat()
    .filter(transfer => transfer.arrival >= step);
}

/** The tracks that a transfer holds in a step: its whole route, or under TDM one hop. */
function tracksDuring(transfer, step) {
  const hop = step - transfer.step;
  return data.slotted ? transfer.route.slice(hop, hop + 1) : transfer.route;
}

/** What tells this collective's chunks apart. */
const chunkFields = { shared: ["origin", "piece"], private: ["origin", "target", "piece"], sum: ["target", "piece"] }[data.payload];

const carries = (transfer, chunk) => chunkFields.every(field => transfer[field] === chunk[field]);
const hasPieces = allTransfers.some(transfer => transfer.piece > 0);

function chunkName({ origin, target, piece }) {
  const name = {
    shared: `chunk of ${data.names[origin]}`,
    private: `chunk from ${data.names[origin]} for ${data.names[target]}`,
    sum: `block of ${data.names[target]}`,
  }[data.payload];
  return hasPieces ? `${name}, piece ${piece}` : name;
}

function pathName(transfer) {
  return [transfer.sender, ...transfer.route.map(track => data.tracks[track].to)].map(node => data.names[node]).join(" → ");
}

/** For each node, how many parts of a chunk it holds once a step is over. Only a sum has more than one part. */
function partsHeld(chunk, journey, step) {
  const sums = data.payload === "sum";
  const parts = data.names.map(() => 0);
  (sums ? data.senders : [chunk.origin]).forEach(node => { parts[node] = 1; });
  const inFlight = new Map();
  const events = journey
    .flatMap(transfer => [{ transfer, time: 2 * transfer.step }, { transfer, time: 2 * transfer.arrival + 1 }])
    .filter(event => event.transfer.arrival <= step)
    .sort((one, other) => one.time - other.time);
  for (const { transfer } of events) {
    if (!inFlight.has(transfer)) inFlight.set(transfer, parts[transfer.sender]);
    else if (!sums) parts[transfer.receiver] ||= inFlight.get(transfer);
    else parts[transfer.receiver] = inFlight.get(transfer) + (transfer.copies ? 0 : parts[transfer.receiver]);
  }
  return parts;
}
