// What the reader has chosen. Every view redraws from it after each change.
const state = {
  step: 0,
  cycle: null, // a number while flits are replayed
  playing: false,
  chunk: null, // followed, with the transfers that carry it in `journey`
  journey: [],
  violation: null,
  deadlock: false,
};
const views = [];
const NO_FOCUS = { chunk: null, journey: [], violation: null, deadlock: false };

function update(changes) {
  Object.assign(state, changes);
  views.forEach(draw => draw());
}

function follow(chunk, step = state.step) {
  update({ ...NO_FOCUS, chunk, journey: allTransfers.filter(transfer => carries(transfer, chunk)), step, cycle: null });
}
