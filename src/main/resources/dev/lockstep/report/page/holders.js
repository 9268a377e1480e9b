// Who holds the followed chunk. A value is the set of the nodes whose parts it adds up, as the bits of `parts`, and in
// `twice` those that it counts more than once. A chunk that is no sum has one part.
const MAX_NAMED_PARTS = 6;
const nodeShapes = [...document.querySelectorAll(".node")];
const bitOf = node => 1n << BigInt(node);
const groupOfSum = ({ term, target }) => data.terms[term].groups.find(group => group.targets.includes(target));
const partOwners = chunk => (payloadOf(chunk) === "sum" ? (groupOfSum(chunk) ?? data.terms[chunk.term].groups[0]).senders : [chunk.origin]);

/** A broadcast or a reduce has only one chunk, so who holds it shows without being asked for. */
const onlyChunk = data.terms.length === 1 && ownerFields({ term: 0 }).every(field => fieldValues[field].length === 1)
  ? { term: 0, ...Object.fromEntries(ownerFields({ term: 0 }).map(field => [field, fieldValues[field][0]])), piece: null } : null;
const shadedChunk = () => (replaying() || state.violation || state.deadlock ? null : state.chunk ?? onlyChunk);

/** Each piece of a chunk is read from its sender and then written to its receiver. At one time, writes come first. */
function readsAndWrites(chunk, journey) {
  return journey
    .flatMap(transfer => piecesOf(transfer).filter(piece => belongsTo(piece, chunk)).flatMap(piece => [
      { time: transfer.start, node: transfer.sender, piece, reads: true },
      { time: transfer.arrival, node: transfer.receiver, piece, reads: false },
    ]))
    .sort((one, other) => one.time - other.time || one.reads - other.reads);
}

function received(own, sent, piece) {
  if (payloadOf(piece) !== "sum") return own.parts ? own : sent;
  return piece.copies ? sent : { parts: own.parts | sent.parts, twice: own.twice | sent.twice | (own.parts & sent.parts) };
}

/** For each piece of a chunk, the value at each node at a time. */
function valuesAt(chunk, events, time) {
  const owners = new Set(partOwners(chunk));
  const initial = data.names.map((_, node) => ({ parts: owners.has(node) ? bitOf(node) : 0n, twice: 0n }));
  const values = new Map(pieceNumbers(chunk).map(piece => [piece, [...initial]]));
  const inFlight = new Map();
  for (const { node, piece, reads } of events.filter(event => event.time <= time && values.has(event.piece.piece))) {
    const byNode = values.get(piece.piece);
    if (reads) inFlight.set(piece, byNode[node]);
    else byNode[node] = received(byNode[node], inFlight.get(piece), piece);
  }
  return [...values.values()];
}

function partsName(chunk, bits) {
  const names = partOwners(chunk).filter(node => bits & bitOf(node)).map(node => data.names[node]);
  return `the part${names.length === 1 ? "" : "s"} of ${someOf(names, MAX_NAMED_PARTS)}`;
}

/** A node's shade and the words for it, from its value of each piece and the parts that make a whole. */
function holding(chunk, values, whole) {
  const complete = values.filter(value => value.parts === whole && !value.twice).length;
  const wrong = values.find(value => value.twice);
  if (complete === values.length) return { shade: "holds", text: "holds it" };
  if (values.every(value => !value.parts)) return { shade: "", text: "holds none of it" };
  if (values.length > 1 && !wrong) return { shade: "partial", text: `has ${complete} of ${values.length} pieces complete` };
  const { parts, twice } = wrong ?? values[0];
  const faults = [twice && `counts ${partsName(chunk, twice)} twice`, parts !== whole && `lacks ${partsName(chunk, whole ^ parts)}`];
  return { shade: wrong ? "wrong" : "partial", text: faults.filter(Boolean).join(" and ") };
}

let shaded = { chunk: null, events: [] };

/** By node, once the current step is over or at the current instant. */
function holdings(chunk) {
  if (shaded.chunk !== chunk) shaded = { chunk, events: readsAndWrites(chunk, state.chunk ? state.journey : allTransfers) };
  const pieces = valuesAt(chunk, shaded.events, state.time + (inSteps(planned) ? 1 : 0));
  const whole = partOwners(chunk).reduce((bits, node) => bits | bitOf(node), 0n);
  return data.names.map((_, node) => holding(chunk, pieces.map(byNode => byNode[node]), whole));
}

function holdersLegend() {
  if (!shadedChunk()) return "";
  const when = inSteps(planned) ? ` after this ${planned.unit}` : "";
  if (payloadOf(shadedChunk()) === "sum") return ` Green terminals hold the whole sum${when}, pale ones a part.`;
  return ` Green terminals hold the chunk${when}${hasPieces && shadedChunk().piece === null ? ", pale ones some pieces" : ""}.`;
}

const ranks = new Map(data.placement.map((node, rank) => [node, rank]));

views.push(() => {
  const held = shadedChunk() ? holdings(shadedChunk()) : [];
  for (const shape of nodeShapes) {
    const node = Number(shape.dataset.node);
    shape.setAttribute("class", `node ${held[node]?.shade ?? ""} ${state.violation?.nodes.includes(node) ? "marked" : ""}`);
    const name = ranks.has(node) ? `${data.names[node]} (rank ${ranks.get(node)})` : data.names[node];
    shape.querySelector("title").textContent = held[node] ? `${name} ${held[node].text}` : name;
  }
  const wrong = held.flatMap(({ shade, text }, node) => (shade === "wrong" ? [`${data.names[node]} ${text}`] : []));
  byId("wrong-sums").textContent = wrong.length ? `Wrong sum, in red: ${someOf(wrong, 2, "; ")}.` : "";
});
