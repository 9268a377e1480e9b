// Naming the times of a timeline, and stepping through them.
const PICOSECONDS_PER_MICROSECOND = 1e6;
const capitalised = text => text[0].toUpperCase() + text.slice(1);

/** A step or a slot is shown as a whole. Other times are instants, and the last is that of the last arrival. */
const inSteps = ({ unit }) => unit === "step" || unit === "slot";
const lastTime = timeline => (inSteps(timeline) ? Math.max(0, timeline.length - 1) : timeline.length);

const timeFigure = (timeline, time) =>
  (inBytes ? figure(time / PICOSECONDS_PER_MICROSECOND, 6) : figure(inSteps(timeline) ? time + 1 : time, 1));

/** As in "step 3", "cycle 40" and "2.5 us". */
const timeName = (timeline, time) => (inBytes ? `${timeFigure(timeline, time)} us` : `${timeline.unit} ${timeFigure(timeline, time)}`);
const atTime = (timeline, time) => `${inBytes ? "at" : "in"} ${timeName(timeline, time)}`;

/** As in "3 steps", "40 cycles" and "2.5 us". */
const lengthName = (timeline, length) => (inBytes ? timeName(timeline, length) : counted(length, timeline.unit));

/** As in "Step 3", "Cycles 40–72" and "2.5–4 us". */
function flightName(timeline, { start, arrival }) {
  if (inSteps(timeline)) return capitalised(timeName(timeline, start));
  const span = `${timeFigure(timeline, start)}–${timeFigure(timeline, arrival)}`;
  return inBytes ? `${span} us` : `Cycles ${span}`;
}

/** The nearest time in a direction, 1 or -1, at which the picture of some transfers changes; or else the end. */
function nextChange(transfers, time, direction) {
  let nearest = direction * Infinity;
  const consider = change => {
    if (direction * (change - time) > 0 && direction * (nearest - change) > 0) nearest = change;
  };
  for (const { start, arrival, bars } of transfers) {
    consider(start);
    consider(arrival);
    if (!inBytes && start <= time && time <= arrival) bars.forEach(bar => [bar.from, bar.until].forEach(end => consider(start + end)));
  }
  return nearest;
}
