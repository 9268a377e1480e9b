// What transfers carry. A piece is { origin, target, piece, copies }. A chunk to follow has the same fields, and stands
// for all its pieces if `piece` is null.
const MAX_NAMED_PIECES = 8;

/** What tells this collective's chunks apart, beside the piece. */
const ownerFields = { shared: ["origin"], private: ["origin", "target"], sum: ["target"] }[data.payload];

function piecesOf({ cargo }) {
  const pieces = [];
  for (let i = 0; i < cargo.length; i += 4) {
    pieces.push({ origin: cargo[i], target: cargo[i + 1], piece: cargo[i + 2], copies: cargo[i + 3] });
  }
  return pieces;
}

const belongsTo = (piece, chunk) =>
  ownerFields.every(field => piece[field] === chunk[field]) && (chunk.piece === null || piece.piece === chunk.piece);
const carries = (transfer, chunk) => piecesOf(transfer).some(piece => belongsTo(piece, chunk));

/** By field, the values that the collective has, and any others that a transfer names. */
const fieldValues = (() => {
  const pieces = data.chunks * data.pairs.reduce((max, pair) => Math.max(max, pair.count), 1);
  const values = { origin: new Set(data.senders), target: new Set(data.targets), piece: new Set(Array(pieces).keys()) };
  const fields = [...ownerFields, "piece"];
  allTransfers.forEach(transfer => piecesOf(transfer).forEach(piece => fields.forEach(field => values[field].add(piece[field]))));
  return Object.fromEntries(fields.map(field => [field, [...values[field]].sort((one, other) => one - other)]));
})();
const hasPieces = fieldValues.piece.length > 1;

/** The numbers of the pieces that a chunk stands for. */
function pieceNumbers({ origin, target, piece }) {
  const count = data.pairs.find(pair => pair.sender === origin && pair.receiver === target)?.count ?? 1;
  return piece === null ? [...Array(count * data.chunks).keys()] : [piece];
}

function chunkName({ origin, target, piece }) {
  const name = {
    shared: `chunk of ${data.names[origin]}`,
    private: `chunk from ${data.names[origin]} for ${data.names[target]}`,
    sum: `block of ${data.names[target]}`,
  }[data.payload];
  return hasPieces && piece !== null ? `${name}, piece ${piece}` : name;
}

function cargoName(transfer) {
  const pieces = piecesOf(transfer);
  return pieces.length === 1 ? chunkName(pieces[0]) : `${counted(pieces.length, "piece")} (${someOf(pieces.map(chunkName), MAX_NAMED_PIECES, "; ")})`;
}

const loadName = transfer => (inBytes && transfer.bytes ? `${byteFigure(transfer.bytes)} at ${byteFigure(transfer.rate)}/s` : "");
