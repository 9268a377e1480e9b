// What the reader has chosen. Every view redraws from it after each change.
const state = {
  timeline: planned,
  time: 0,
  playing: false,
  chunk: null, // followed, with the transfers that carry it in `journey`
  journey: [],
  violation: null,
  deadlock: false,
};
const views = [];

const replaying = () => state.timeline === simulated;
const endsInDeadlock = () => replaying() && Boolean(data.deadlock) && state.time === lastTime(simulated);
const currentTransfers = () => transfersAt(state.timeline, state.time);

function update(changes) {
  Object.assign(state, changes);
  views.forEach(draw => draw());
}

/** Leaves the replay and drops what was in focus, and then makes the changes. */
function refocus(changes = {}) {
  const time = replaying() ? plannedTime(state.time) : state.time;
  const playing = state.playing && !replaying();
  update({ timeline: planned, time, playing, chunk: null, journey: [], violation: null, deadlock: false, ...changes });
}

const journeyOf = chunk => allTransfers.filter(transfer => carries(transfer, chunk));

/** Follows the first piece of a transfer, at a time at which that is under way. */
function followCargo({ number }) {
  const transfer = allTransfers[number];
  const [chunk] = piecesOf(transfer);
  const visible = state.timeline.unit === planned.unit && isUnderWay(transfer, state.time);
  refocus({ chunk, journey: journeyOf(chunk), time: visible ? state.time : transfer.start });
}
