// The flit simulation as a second timeline. A worm is its transfer with the times at which it really ran, and has a bar
// for each burst of flits on a channel.

/** `bursts[hop]` lists the ends of the half-open intervals in which flits set out; the last hop is the ejection. */
function unpackWorm({ number, start, delivered, route, bursts }) {
  const bars = route.flatMap((_, hop) => intervals(bursts[hop])
    .map(([from, until]) => ({ hop, from: from - start, until: until - start, bottom: 0, top: 1 })));
  return { ...allTransfers[number], start, arrival: delivered < 0 ? Infinity : delivered, route, bars, bursts };
}

function intervals(ends) {
  return Array.from({ length: ends.length / 2 }, (_, i) => [ends[2 * i], ends[2 * i + 1]]);
}

const simulated = data.replay && {
  unit: data.unit === "slot" ? "slot" : "cycle",
  length: data.replay.cycles,
  transfers: data.replay.worms.map(unpackWorm),
  overloads: [],
};

/** The time in the simulation of a time in the schedule. They are the same unless the schedule is in steps. */
function simulatedTime(time) {
  if (planned.unit === simulated.unit) return Math.min(time, lastTime(simulated));
  const starts = simulated.transfers.filter(worm => allTransfers[worm.number].start >= time).map(worm => worm.start);
  return starts.reduce((min, start) => Math.min(min, start), lastTime(simulated));
}

/** The reverse. In steps it is the earliest step that still has a worm under way or to come. */
function plannedTime(time) {
  if (planned.unit === simulated.unit) return Math.min(time, lastTime(planned));
  const worm = simulated.transfers.find(({ arrival }) => time < arrival);
  return worm ? allTransfers[worm.number].start : lastTime(planned);
}
