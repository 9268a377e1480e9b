// The list of transfers: those under way, or the followed chunk's. A long list shows the rows round the current one,
// and the rest on request.
const MAX_LISTED = 200;
const transferList = byId("transfer-list");
let listed = {};

function operation(pieces) {
  const names = new Set(pieces.filter(piece => payloadOf(piece) === "sum").map(piece => (piece.copies ? "copy" : "sum")));
  return names.size ? `(${[...names].join(" and ")})` : "";
}

/** A private chunk that goes from its origin straight to its target needs no name beside its path. */
function cargoNote(transfer) {
  const pieces = piecesOf(transfer);
  const [{ origin, target, piece }] = pieces;
  if (pieces.length > 1) return `${counted(pieces.length, "piece")} ${operation(pieces)}`;
  if (payloadOf(pieces[0]) === "private" && origin === transfer.sender && target === transfer.receiver) return hasPieces ? `piece ${piece}` : "";
  return `${chunkName(pieces[0])} ${operation(pieces)}`;
}

/** Small print after a path. In bytes it begins with a figure, which beside the path would read as a node. */
function notes(...texts) {
  const text = texts.filter(Boolean).map(part => part.trim()).join(" · ");
  return text ? [" ", html("small", { class: inBytes ? "below" : "" }, text)] : [];
}

function currentEntry(transfer) {
  const { start } = allTransfers[transfer.number];
  const when = replaying() ? inSteps(planned) && `of ${timeName(planned, start)}` : !inSteps(planned) && flightName(planned, transfer).toLowerCase();
  const entry = choice(false, () => followCargo(transfer), swatch(transfer.colour), pathName(transfer),
    ...notes(cargoNote(transfer), loadName(transfer), when, transfer.unstarted && "never starts"));
  entry.title = cargoName(transfer);
  entry.addEventListener("pointerenter", () => pointAt(transfer));
  entry.addEventListener("pointerleave", () => pointAt(null));
  return entry;
}

function journeyEntry(transfer) {
  const all = piecesOf(transfer);
  const own = all.filter(piece => belongsTo(piece, state.chunk));
  const which = hasPieces && state.chunk.piece === null && `piece${own.length > 1 ? "s" : ""} ${someOf(own.map(piece => piece.piece), 4)}`;
  const packed = all.length > own.length && `packed with ${counted(all.length - own.length, "other")}`;
  const entry = choice(isUnderWay(transfer, state.time), () => update({ time: transfer.start }), swatch(transfer.colour),
    `${flightName(planned, transfer)}: ${pathName(transfer)}`, ...notes(operation(own), which, packed));
  entry.title = cargoName(transfer);
  return entry;
}

/** What to list: a title and the transfers. */
function listing() {
  if (state.chunk) {
    const count = state.journey.length;
    return [`The ${chunkName(state.chunk)}: ${count ? counted(count, "transfer") : "never sent"}`, state.journey];
  }
  const transfers = currentTransfers().sort((one, other) => one.sender - other.sender);
  if (!endsInDeadlock()) return [`${capitalised(timeName(state.timeline, state.time))}: ${counted(transfers.length, "transfer")}`, transfers];
  const started = new Set(simulated.transfers.map(worm => worm.number));
  const unstarted = allTransfers.filter(({ number }) => !started.has(number)).map(transfer => ({ ...transfer, unstarted: true }));
  const waiting = unstarted.length ? `, and ${figure(unstarted.length, 1)} never start${unstarted.length === 1 ? "s" : ""}` : "";
  return [`Deadlock: ${counted(transfers.length, "worm")} stuck${waiting}`, [...transfers, ...unstarted]];
}

/** The row of a journey that is under way, or else the next to start, or else the last. */
function currentRow() {
  const row = state.journey.findIndex(transfer => transfer.arrival > state.time);
  return row < 0 ? state.journey.length - 1 : row;
}

function restEntry(count, words, firstHidden) {
  const showAll = () => {
    listed.whole = true;
    listTransfers(firstHidden);
  };
  return count > 0 ? [choice(false, showAll, html("em", {}, `Show ${figure(count, 1)} ${words}`))] : [];
}

/** Rebuilds the list and scrolls to a row. The keyboard's focus stays in the list. */
function listTransfers(row) {
  const [title, transfers] = listing();
  const first = listed.whole ? 0 : clamp(row - MAX_LISTED / 4, 0, Math.max(0, transfers.length - MAX_LISTED));
  const shown = listed.whole ? transfers : transfers.slice(first, first + MAX_LISTED);
  const entries = shown.map(transfer => Object.assign((state.chunk ? journeyEntry : currentEntry)(transfer), { number: transfer.number }));
  const focused = transferList.contains(document.activeElement) && document.activeElement.closest("li");
  const scrolled = transferList.scrollTop;
  const end = first + shown.length;
  byId("listing-title").textContent = title;
  transferList.replaceChildren(...restEntry(first, "earlier", first - 1));
  [...entries, ...restEntry(transfers.length - end, "more", end)].forEach(entry => transferList.append(entry));
  transferList.scrollTop = scrolled;
  const refocused = focused && entries.find(entry => entry.number === focused.number);
  const revealed = refocused && state.chunk && isUnderWay(allTransfers[refocused.number], state.time) ? refocused : entries[row - first];
  if (revealed) revealItem(revealed);
  if (focused) (refocused ?? revealed)?.firstChild.focus({ preventScroll: true });
}

views.push(() => {
  byId("listing").hidden = state.deadlock;
  const sameChunk = listed.chunk === state.chunk;
  if (sameChunk && listed.time === state.time && listed.timeline === state.timeline) return;
  listed = { ...state, whole: sameChunk && state.chunk && listed.whole };
  listTransfers(state.chunk ? currentRow() : 0);
});
