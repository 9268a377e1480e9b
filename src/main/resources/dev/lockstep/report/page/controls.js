// Moving through time, by buttons, the slider and keys.
const FRAMES_ACROSS_CHART = 300;
let timer;

function goTo(time, playing = false) {
  const reached = clamp(time, 0, lastTime(state.timeline));
  update({ time: reached, playing: playing && reached < lastTime(state.timeline), violation: null, deadlock: false });
}

/** By one step or one cycle of a replay. A timed schedule moves to its next change, or to the followed chunk's. */
function move(direction) {
  if (replaying() || inSteps(planned)) goTo(state.time + direction);
  else goTo(nextChange(state.chunk ? state.journey : allTransfers, state.time, direction));
}

/** How far playing moves in a frame, and the frame's milliseconds. Zooming into the chart slows a timed schedule. */
function pace() {
  if (inSteps(state.timeline)) return [1, data.length > 100 ? 250 : 800];
  const { from, until } = chartScale();
  return [Math.max(1, Math.round((until - from) / FRAMES_ACROSS_CHART / (replaying() ? 10 : 1))), 90];
}

function togglePlay() {
  if (state.playing) update({ playing: false });
  else goTo(state.time === lastTime(state.timeline) ? 0 : state.time, true);
}

function toggleReplay() {
  if (replaying()) refocus();
  else if (simulated) refocus({ timeline: simulated, time: simulatedTime(state.time) });
}

function position() {
  const { timeline, time } = state;
  if (inBytes) return `${timeFigure(timeline, time)} of ${lengthName(timeline, timeline.length)}`;
  const now = capitalised(timeName(timeline, timeline.length || !inSteps(timeline) ? time : -1));
  return endsInDeadlock() ? `${now}: deadlock` : `${now} of ${figure(timeline.length, 1)}`;
}

const keyActions = {
  ArrowLeft: () => move(-1),
  ArrowRight: () => move(1),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  " ": togglePlay,
  f: toggleReplay,
  v: jumpToNextViolation,
  Escape: () => refocus(),
  "+": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
  0: fitPicture,
};

/** Space works a focused button or checkbox, and a picker takes the characters of a name such as "gpu-0". */
function belongsToControl({ target, key }) {
  return target.matches("select") ? key === "0" || key === "-" : key === " " && target.matches("button, [type=checkbox]");
}

document.addEventListener("keydown", event => {
  const action = keyActions[event.key] ?? keyActions[event.key.toLowerCase()];
  if (!action || belongsToControl(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

byId("previous").addEventListener("click", keyActions.ArrowLeft);
byId("next").addEventListener("click", keyActions.ArrowRight);
byId("play").addEventListener("click", togglePlay);
byId("slider").addEventListener("input", event => goTo(Number(event.target.value)));
byId("replay").addEventListener("click", toggleReplay);
byId("replay").disabled = !simulated;
byId("replay").hidden = inBytes;
byId("replay").title = simulated ? "Replay the simulation flit by flit (F)" : data.whyNoReplay;
byId("replay-key").hidden = !simulated;
byId("violation-key").hidden = data.violations.length === 0;

views.push(() => {
  byId("slider").max = lastTime(state.timeline);
  byId("slider").value = state.time;
  byId("position").textContent = position();
  byId("position").classList.toggle("stuck", endsInDeadlock());
  byId("play").textContent = state.playing ? "Pause" : "Play";
  byId("replay").setAttribute("aria-pressed", replaying());
  clearTimeout(timer);
  if (state.playing) {
    const [stride, milliseconds] = pace();
    timer = setTimeout(() => goTo(state.time + stride, true), milliseconds);
  }
});

if (data.deadlock && data.violations.every(violation => violation.kind === "deadlock")) showDeadlock(true);
else if (data.violations.length) jumpToNextViolation();
else update({});
