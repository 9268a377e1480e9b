// The panels that judge the schedule: the badges, the bound, the violations and the deadlock.
function drawBadges() {
  const valid = data.violationCount === 0;
  const badges = [
    [counted(data.length, stepWord.toLowerCase()), ""],
    data.bound && (valid && data.length === data.bound.steps
      ? ["optimal", "good"] : [`lower bound ${data.bound.steps}`, ""]),
    valid ? ["valid", "good"] : [`invalid: ${counted(data.violationCount, "violation")}`, "bad"],
    [counted(allTransfers.length, "transfer"), ""],
    data.deadlock ? ["deadlock", "bad"] : "cycles" in data && [counted(data.cycles, "cycle"), ""],
  ];
  byId("badges").append(...badges.filter(Boolean).map(([text, style]) => html("li", { class: style }, text)));
}

function drawBound() {
  byId("bound").hidden = !data.bound;
  if (!data.bound) return;
  const { steps, kind, reason, bottleneck } = data.bound;
  const headline = `${counted(steps, stepWord.toLowerCase())} (${kind}): `;
  byId("reason").append(html("strong", {}, headline), `${arrows(reason)}.`);
  byId("claim").textContent =
    data.claimed ? `The file states a bound of ${data.claimed.steps} (${data.claimed.kind}): claimed, not rechecked.` : "";
  byId("bottleneck-choice").hidden = bottleneck.length === 0;
  byId("bottleneck-label").textContent = `Mark its ${counted(bottleneck.length, "bottleneck channel")}`;
  const mark = () => byId("bottleneck").replaceChildren(...separatePaths(byId("mark-bottleneck").checked ? bottleneck : []));
  byId("mark-bottleneck").checked = data.violationCount === 0 && !data.deadlock && 2 * bottleneck.length <= data.channels;
  byId("mark-bottleneck").addEventListener("change", mark);
  mark();
}

/** A violation of the whole schedule, such as a delivery never made, shows at the last step. */
function jumpTo(violation) {
  update({ ...NO_FOCUS, violation, step: Math.min(violation.step, lastStep), cycle: null, playing: false });
  byId("violation-list").querySelector('[aria-current="true"]').scrollIntoView({ block: "nearest" });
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
  const step = Math.max(...data.deadlock.map(wait => wait.step));
  update({ ...NO_FOCUS, deadlock: shown, step, cycle: null, playing: false });
}

function listWaits() {
  byId("deadlock").hidden = false;
  byId("waits").append(...data.deadlock.map((wait, i) =>
    html("li", {}, swatch(i % FAULT_COLOUR), `${pathName(transferAt(wait))} of step ${wait.step + 1} ${arrows(wait.text)}`)));
  byId("draw-deadlock").addEventListener("click", () => showDeadlock(!state.deadlock));
  views.push(() => byId("draw-deadlock").setAttribute("aria-pressed", state.deadlock));
}

drawBadges();
drawBound();
listViolations();
if (data.deadlock) listWaits();
