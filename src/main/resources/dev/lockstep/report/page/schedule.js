// The schedule, unpacked from the page's data. Times are in the model's unit and intervals are half open. Steps count
// from 0 here and from 1 on the screen.
const data = JSON.parse(document.getElementById("data").textContent);
const inBytes = data.unit === "picosecond";
const FAULT_COLOUR = data.colours.length - 1;

/** The tracks are the channels, then each node's ejection, and then the hops that have no channel. */
const ejectionAt = node => data.channels + node;
const isMissing = track => track >= ejectionAt(data.names.length);

/** A bar is a hop's use of its channel, counted from the transfer's start, and its band of the channel's capacity. */
const profiles = data.profiles.map(([flight, rate, bytes, bars]) =>
  ({ flight, rate, bytes, bars: bars.map(([hop, from, until, bottom, top]) => ({ hop, from, until, bottom, top })) }));

const allTransfers = data.transfers.map(([start, profile, colour, sender, route, cargo], number) => {
  const { flight, rate, bytes, bars } = profiles[profile];
  return {
    number, start, sender, route, cargo, rate, bytes, bars,
    arrival: start + flight,
    receiver: route.length ? data.tracks[route.at(-1)].to : sender,
    colour: route.some(isMissing) ? FAULT_COLOUR : colour,
  };
});

// A worm has one colour in every view, and those of a deadlock must differ.
const deadlocked = new Set([
  ...(data.deadlock ?? []).map(wait => wait.number),
  ...data.violations.filter(violation => violation.kind === "deadlock").flatMap(violation => violation.transfers),
]);
[...deadlocked].forEach((number, i) => { allTransfers[number].colour = i % FAULT_COLOUR; });

/** A timeline is transfers in a unit of time. The picture, the chart and the list all show the same one. */
const planned = { unit: data.unit, length: data.length, transfers: allTransfers, overloads: data.overloads };

const isUnderWay = (transfer, time) => transfer.start <= time && time < transfer.arrival;
const transfersAt = (timeline, time) => timeline.transfers.filter(transfer => isUnderWay(transfer, time));
const barsAt = (transfer, time) => transfer.bars.filter(bar => bar.from <= time - transfer.start && time - transfer.start < bar.until);

/** The tracks on which a transfer under way is drawn at a time. In bytes that is its whole route. */
function tracksAt(transfer, time) {
  if (inBytes) return transfer.route;
  if (data.unit === "slot" && time === transfer.arrival - 1) return [ejectionAt(transfer.receiver)];
  return barsAt(transfer, time).map(bar => transfer.route[bar.hop]);
}

function pathName(transfer) {
  return [transfer.sender, ...transfer.route.map(track => data.tracks[track].to)].map(node => data.names[node]).join(" → ");
}

function channelName(channel) {
  const { from, to, lane } = data.tracks[channel];
  return `${data.names[from]}→${data.names[to]}${lane === undefined ? "" : ` lane ${lane}`}`;
}
