// What transfers carry. A piece is { term, origin, target, piece, copies }, where the term is its collective's place in
// a sum. A chunk to follow has the same fields, and stands for all its pieces if `piece` is null.
const MAX_NAMED_PIECES = 8;

const payloadOf = ({ term }) => data.terms[term].payload;

/** What tells the chunks of a term apart, beside the piece. */
const OWNER_FIELDS = { shared: ["origin"], private: ["origin", "target"], sum: ["target"] };
const ownerFields = chunk => OWNER_FIELDS[payloadOf(chunk)];

function piecesOf({ cargo }) {
  const pieces = [];
  for (let i = 0; i < cargo.length; i += 4) {
    const term = Math.min(data.terms.length - 1, Math.floor(cargo[i + 2] / data.chunks));
    pieces.push({ term, origin: cargo[i], target: cargo[i + 1], piece: cargo[i + 2] - term * data.chunks, copies: cargo[i + 3] });
  }
  return pieces;
}

const belongsTo = (piece, chunk) =>
  piece.term === chunk.term && ownerFields(chunk).every(field => piece[field] === chunk[field]) && (chunk.piece === null || piece.piece === chunk.piece);
const carries = (transfer, chunk) => piecesOf(transfer).some(piece => belongsTo(piece, chunk));

/** By field, the values that the collective has, and any others that a transfer names. */
const fieldValues = (() => {
  const pieces = data.chunks * data.pairs.reduce((max, pair) => Math.max(max, pair.count), 1);
  const values = { term: new Set(data.terms.keys()), origin: new Set(), target: new Set(), piece: new Set(Array(pieces).keys()) };
  const add = (chunk, field, value) => ownerFields(chunk).includes(field) && values[field].add(value);
  data.terms.forEach(({ groups }, term) => groups.forEach(({ senders, targets }) => {
    senders.forEach(sender => add({ term }, "origin", sender));
    targets.forEach(target => add({ term }, "target", target));
  }));
  allTransfers.forEach(transfer => piecesOf(transfer).forEach(piece => {
    ownerFields(piece).forEach(field => values[field].add(piece[field]));
    values.piece.add(piece.piece);
  }));
  return Object.fromEntries(Object.entries(values).map(([field, set]) => [field, [...set].sort((one, other) => one - other)]));
})();
const hasPieces = fieldValues.piece.length > 1;

/** The numbers of the pieces that a chunk stands for. */
function pieceNumbers({ term, origin, target, piece }) {
  const pairs = payloadOf({ term }) === "private" ? data.pairs : [];
  const count = pairs.find(pair => pair.sender === origin && pair.receiver === target)?.count ?? 1;
  return piece === null ? [...Array(count * data.chunks).keys()] : [piece];
}

function chunkName({ term, origin, target, piece }) {
  const name = {
    shared: `chunk of ${data.names[origin]}`,
    private: `chunk from ${data.names[origin]} for ${data.names[target]}`,
    sum: `block of ${data.names[target]}`,
  }[payloadOf({ term })] + (data.terms.length > 1 ? ` in ${data.terms[term].name}` : "");
  return hasPieces && piece !== null ? `${name}, piece ${piece}` : name;
}

function cargoName(transfer) {
  const pieces = piecesOf(transfer);
  return pieces.length === 1 ? chunkName(pieces[0]) : `${counted(pieces.length, "piece")} (${someOf(pieces.map(chunkName), MAX_NAMED_PIECES, "; ")})`;
}

const loadName = transfer => (inBytes && transfer.bytes ? `${byteFigure(transfer.bytes)} at ${byteFigure(transfer.rate)}/s` : "");
