// The panels that judge the schedule: the badges, the bound, the violations and the deadlock.
const simulatedName = () => `${counted(data.cycles, "cycle")}${inSteps(planned) ? "" : " simulated"}`;

function boundName() {
  const { time } = data.bound;
  if (inSteps(planned) || time === 0) return `lower bound ${figure(time, 1)}`;
  const gap = data.length / time - 1;
  return `${gap < 0.001 ? "under 0.1%" : percent(gap)} above the bound`;
}

function drawBadges() {
  const valid = data.violationCount === 0;
  const badges = [
    [lengthName(planned, data.length), ""],
    data.bound && (valid && data.length === data.bound.time ? [data.placed ? "optimal for this placement" : "optimal", "good"] : [boundName(), ""]),
    valid ? ["valid", "good"] : [`invalid: ${counted(data.violationCount, "violation")}`, "bad"],
    valid && inBytes && [`busbw ${byteFigure(data.busbw)}/s`, ""],
    [counted(allTransfers.length, "transfer"), ""],
    data.deadlock ? ["deadlock", "bad"] : "cycles" in data && [simulatedName(), ""],
  ];
  byId("badges").append(...badges.filter(Boolean).map(([text, style]) => html("li", { class: style }, text)));
}

function drawBound() {
  byId("bound").hidden = !data.bound;
  if (!data.bound) return;
  const { time, kind, reason, bottleneck } = data.bound;
  const headline = `${lengthName(planned, time)} (${kind}): `;
  byId("reason").append(html("strong", {}, headline), `${arrows(reason)}.`);
  byId("claim").textContent =
    data.claimed ? `The file states a bound of ${lengthName(planned, data.claimed.time)} (${data.claimed.kind}): claimed, not rechecked.` : "";
  byId("bottleneck-choice").hidden = bottleneck.length === 0;
  byId("bottleneck-label").textContent = `Mark its ${counted(bottleneck.length, "bottleneck channel")}`;
  const mark = () => byId("bottleneck").replaceChildren(...separatePaths(byId("mark-bottleneck").checked ? bottleneck : []));
  byId("mark-bottleneck").checked = data.violationCount === 0 && !data.deadlock && 2 * bottleneck.length <= data.channels;
  byId("mark-bottleneck").addEventListener("change", mark);
  mark();
}

/** A violation of the whole schedule, such as a delivery never made, shows at the end. */
function jumpTo(violation) {
  refocus({ violation, time: Math.min(violation.time ?? Infinity, lastTime(planned)), playing: false });
  revealItem(byId("violation-list").children[data.violations.indexOf(violation)]);
}

function jumpToNextViolation() {
  if (data.violations.length) jumpTo(data.violations[(data.violations.indexOf(state.violation) + 1) % data.violations.length]);
}

function listViolations() {
  byId("violations").hidden = data.violations.length === 0;
  byId("violations-note").textContent =
    data.violations.length < data.violationCount ? `${data.violations.length} of ${data.violationCount} listed` : "click one to see it";
  const items = data.violations.map(violation =>
    choice(false, () => jumpTo(violation), html("strong", {}, violation.kind), " ", arrows(violation.message)));
  byId("violation-list").append(...items);
  views.push(() => items.forEach((item, i) => item.firstChild.setAttribute("aria-current", data.violations[i] === state.violation)));
}

function showDeadlock(shown) {
  const time = Math.max(...data.deadlock.map(wait => allTransfers[wait.number].start));
  refocus({ deadlock: shown, time, playing: false });
}

function listWaits() {
  byId("deadlock").hidden = false;
  byId("waits").append(...data.deadlock.map(({ number, text }) => {
    const transfer = allTransfers[number];
    return html("li", {}, swatch(transfer.colour), `${pathName(transfer)} of ${timeName(planned, transfer.start)} ${arrows(text)}`);
  }));
  byId("draw-deadlock").addEventListener("click", () => showDeadlock(!state.deadlock));
  views.push(() => byId("draw-deadlock").setAttribute("aria-pressed", state.deadlock));
}

drawBadges();
drawBound();
listViolations();
if (data.deadlock) listWaits();
