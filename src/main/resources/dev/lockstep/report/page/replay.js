// Replays the simulation. `data.replay.worms[i].crossings[hop][flit]` is the cycle in which a flit entered a channel;
// the hop after the last is the way out of the network.
const worms = (data.replay?.worms ?? []).map(worm => ({ ...worm, transfer: transferAt(worm) }));
const wormsAt = cycle => worms.filter(worm => worm.start <= cycle && cycle <= worm.end);

/** The earliest step that still has a worm under way or to come. */
function stepAtCycle(cycle) {
  return worms.find(worm => cycle <= worm.end)?.step ?? lastStep;
}

function firstCycleOf(step) {
  return worms.find(worm => worm.step >= step)?.start ?? 0;
}

/** The flits on one channel, the leading one first. Each travels to the far end and queues behind the one before. */
function flitsOnHop(worm, hop, cycle) {
  const { crossing, buffer } = data.replay;
  const travelled = entered => (cycle - entered + 0.5) / crossing;
  return worm.crossings[hop]
    .map((entered, flit) => ({ entered, flit }))
    .filter(({ entered, flit }) => entered <= cycle && cycle < (worm.crossings[hop + 1][flit] ?? Infinity))
    .map(({ entered, flit }, place) => ({ flit, share: clamp(travelled(entered), 0, 1 - place / buffer) }));
}

function flitDots(worm) {
  return worm.route.flatMap((_, hop) => flitsOnHop(worm, hop, state.cycle).map(({ flit, share }) => {
    const [cx, cy] = pointAlong(worm.route[hop], share);
    return svg("circle", { cx, cy, r: data.stroke * (flit === 0 ? 1.25 : 0.8), fill: data.colours[worm.transfer.colour] });
  }).reverse());
}

views.push(() => {
  const moving = state.cycle === null ? [] : wormsAt(state.cycle);
  const trails = moving.map(({ transfer, route }) => faintLine(transfer, route));
  byId("transfers").append(...trails);
  byId("flits").replaceChildren(...moving.flatMap(flitDots));
});
