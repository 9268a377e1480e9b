// Draws the flits of the simulation in the current cycle.

/** The cycle in which each flit set out over a hop. */
const departures = (worm, hop) =>
  intervals(worm.bursts[hop]).flatMap(([from, until]) => Array.from({ length: until - from }, (_, i) => from + i));

/** The flits on one track, the leading one first. Each travels to the far end and queues behind the one before. */
function flitsOnHop(worm, hop, track) {
  const crossing = data.replay.crossing[Math.min(track, data.channels)];
  const entered = departures(worm, hop);
  const left = hop < worm.route.length ? departures(worm, hop + 1) : entered.map(cycle => cycle + crossing);
  const room = Math.max(data.replay.buffer, crossing);
  return [...entered.keys()]
    .filter(flit => entered[flit] <= state.time && state.time < (left[flit] ?? Infinity))
    .map((flit, place) => ({ flit, share: clamp((state.time - entered[flit] + 0.5) / crossing, 0, 1 - place / room) }));
}

function flitDots(worm) {
  return [...worm.route, ejectionAt(worm.receiver)].flatMap((track, hop) => flitsOnHop(worm, hop, track).map(({ flit, share }) => {
    const [cx, cy] = pointAlong(track, share);
    const radius = data.stroke * (flit === 0 ? 1.25 : 0.8);
    return svg("circle", { cx, cy, r: radius, fill: data.colours[worm.colour], class: track < data.channels ? "" : "ejection" });
  }).reverse());
}

views.push(() => {
  const dots = document.createDocumentFragment();
  if (replaying()) currentTransfers().forEach(worm => dots.append(...flitDots(worm)));
  byId("flits").replaceChildren(dots);
});
