// Moving through time, by buttons, the slider and keys. Time is steps, or cycles while flits are replayed.
const STEP_MILLISECONDS = data.length > 100 ? 250 : 800;
const CYCLE_MILLISECONDS = 90;
const replaying = () => state.cycle !== null;
const now = () => state.cycle ?? state.step;
const end = () => (replaying() ? data.replay.cycles : lastStep);
let timer;

function goTo(time, playing = false) {
  const reached = clamp(time, 0, end());
  const moment = replaying() ? { cycle: reached, step: stepAtCycle(reached) } : { step: reached };
  update({ ...moment, playing: playing && reached < end(), violation: null, deadlock: false });
}

function togglePlay() {
  if (state.playing) update({ playing: false });
  else goTo(now() === end() ? 0 : now(), true);
}

function toggleReplay() {
  if (data.replay) update({ ...NO_FOCUS, cycle: replaying() ? null : firstCycleOf(state.step) });
}

const keyActions = {
  ArrowLeft: () => goTo(now() - 1),
  ArrowRight: () => goTo(now() + 1),
  Home: () => goTo(0),
  End: () => goTo(end()),
  " ": togglePlay,
  f: toggleReplay,
  v: jumpToNextViolation,
  Escape: () => update(NO_FOCUS),
  "+": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
  0: fitPicture,
};

document.addEventListener("keydown", event => {
  const action = keyActions[event.key] ?? keyActions[event.key.toLowerCase()];
  const typedIntoField = event.target.matches("select") ? !["ArrowLeft", "ArrowRight", "Escape"].includes(event.key)
    : event.target.matches("[type=checkbox]") && event.key === " ";
  if (!action || typedIntoField || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

byId("previous").addEventListener("click", keyActions.ArrowLeft);
byId("next").addEventListener("click", keyActions.ArrowRight);
byId("play").addEventListener("click", togglePlay);
byId("slider").addEventListener("input", event => goTo(Number(event.target.value)));
byId("replay").addEventListener("click", toggleReplay);
byId("replay").disabled = !data.replay;
byId("replay").title = data.replay ? "Replay the simulation flit by flit (F)" : data.whyNoReplay;

views.push(() => {
  byId("slider").max = end();
  byId("slider").value = now();
  byId("position").textContent = replaying() ? `Cycle ${now()} of ${end()}` : `${stepWord} ${Math.min(now() + 1, data.length)} of ${data.length}`;
  byId("play").textContent = state.playing ? "Pause" : "Play";
  byId("replay").setAttribute("aria-pressed", replaying());
  clearTimeout(timer);
  if (state.playing) timer = setTimeout(() => goTo(now() + 1, true), replaying() ? CYCLE_MILLISECONDS : STEP_MILLISECONDS);
});

if (data.deadlock && data.violations.every(violation => violation.kind === "deadlock")) showDeadlock(true);
else if (data.violations.length) jumpToNextViolation();
else update({});
