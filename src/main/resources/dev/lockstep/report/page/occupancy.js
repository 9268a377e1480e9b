// Counts the uses of channels into the cells of a chart. Where there are more channels or steps than the chart has
// rows or columns, a cell stands for several.

/** Calls `visit(step, channel, transfer, again)` for each use of a channel; `again` is true if it was taken already. */
function forEachUse(visit) {
  const lastUsed = new Int32Array(data.channels).fill(-1);
  for (let step = 0; step <= lastStep; step++) {
    for (const transfer of transfersDuring(step)) {
      for (const channel of tracksDuring(transfer, step).filter(track => track < data.channels)) {
        visit(step, channel, transfer, lastUsed[data.tracks[channel].capacity] === step);
        lastUsed[data.tracks[channel].capacity] = step;
      }
    }
  }
}

/** How many of some items fall into one of so many bins. */
const binSize = (bin, bins, items) => Math.ceil((bin + 1) * items / bins) - Math.ceil(bin * items / bins);

/** By cell, row after row: the share that is busy. Then the cells that hold a fault, and those of a journey. */
function countCells(columns, rows, journey) {
  const uses = new Uint32Array(columns * rows);
  const crowded = new Set();
  const followed = new Map();
  forEachUse((step, channel, transfer, again) => {
    const cell = Math.floor(channel * rows / data.channels) * columns + Math.floor(step * columns / (lastStep + 1));
    if (again) crowded.add(cell);
    else uses[cell]++;
    if (journey.has(transfer)) followed.set(cell, transfer);
  });
  const shares = Float32Array.from(uses, (count, cell) =>
    count / binSize(cell % columns, columns, lastStep + 1) / binSize(Math.floor(cell / columns), rows, data.channels));
  const busy = uses.reduce((sum, count) => sum + count, 0) / (lastStep + 1) / Math.max(1, data.channels);
  return { shares, crowded, followed, busy };
}
