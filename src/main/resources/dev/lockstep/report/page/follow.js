// Choosing a chunk to follow, and the list of transfers: the current step's, or the followed chunk's.
const MAX_LISTED = 300;
const pickers = Object.fromEntries(chunkFields.map(field => [field, byId(field)]));

function fillPickers() {
  for (const field of ["origin", "target", "piece"]) {
    const values = [...new Set(allTransfers.map(transfer => transfer[field]))].sort((one, other) => one - other);
    byId(field).parentElement.hidden = !(field in pickers) || (field === "piece" && !hasPieces);
    byId(field).append(html("option", { value: "" }, "–"),
      ...values.map(value => html("option", { value }, field === "piece" ? `${value}` : data.names[value])));
    byId(field).addEventListener("change", () => pick(field));
  }
}

/** Follows the chunk that agrees with the picker just changed, and with as many of the others as it can. */
function pick(changed) {
  const agrees = (transfer, field) => pickers[field].value === `${transfer[field]}`;
  const agreement = transfer => chunkFields.filter(field => agrees(transfer, field)).length;
  const candidates = allTransfers.filter(transfer => agrees(transfer, changed));
  if (candidates.length === 0) return update(NO_FOCUS);
  const best = candidates.reduce((one, other) => (agreement(other) > agreement(one) ? other : one));
  follow(best, best.step);
}

function stepEntry(transfer) {
  const entry = choice(false, () => follow(transfer), swatch(transfer.colour), pathName(transfer), " ",
    html("small", {}, cargo(transfer)));
  entry.addEventListener("pointerenter", () => pointAt(transfer));
  entry.addEventListener("pointerleave", () => pointAt(null));
  return entry;
}

function journeyEntry(transfer) {
  const current = transfer.step <= state.step && state.step <= transfer.arrival;
  return choice(current, () => update({ step: transfer.step }), swatch(journeyColour(transfer)),
    `${stepWord} ${transfer.step + 1}: ${pathName(transfer)}`, html("small", {}, operation(transfer)));
}

const operation = transfer => (data.payload !== "sum" ? "" : transfer.copies ? " (copy)" : " (sum)");

/** A private chunk that goes from its origin straight to its target needs no name beside its path. */
function cargo(transfer) {
  const direct = data.payload === "private" && transfer.origin === transfer.sender && transfer.target === transfer.receiver;
  if (!direct) return chunkName(transfer) + operation(transfer);
  return hasPieces ? `piece ${transfer.piece}` : "";
}

function listTransfers() {
  const transfers = state.chunk ? state.journey : transfersDuring(state.step).sort((one, other) => one.sender - other.sender);
  const subject = state.chunk ? `The ${chunkName(state.chunk)}` : `${stepWord} ${state.step + 1}`;
  byId("listing-title").textContent = `${subject}: ${counted(transfers.length, "transfer")}`;
  const entries = transfers.slice(0, MAX_LISTED).map(state.chunk ? journeyEntry : stepEntry);
  if (transfers.length > MAX_LISTED) entries.push(html("li", {}, `and ${transfers.length - MAX_LISTED} more`));
  byId("transfer-list").replaceChildren(...entries);
}

let listed = {};
fillPickers();
byId("unfollow").addEventListener("click", () => update(NO_FOCUS));
views.push(() => {
  byId("listing").hidden = state.deadlock;
  if (listed.step === state.step && listed.chunk === state.chunk) return;
  listed = { ...state };
  chunkFields.forEach(field => { pickers[field].value = state.chunk?.[field] ?? ""; });
  byId("unfollow").hidden = !state.chunk;
  listTransfers();
});
