// How busy the channels are. All of it takes one pass over the bars.

/** By channel, its row of the chart. `data.rows` is the reverse. */
const rowOf = new Int32Array(data.channels);
data.rows.forEach((channel, row) => { rowOf[channel] = row; });

/** Calls `visit(transfer, bar, row, from, until)` for each bar of some transfers that is in view. */
function forEachBar(transfers, view, visit) {
  for (const transfer of transfers) {
    if (transfer.start >= view.until || transfer.arrival <= view.from) continue;
    for (const bar of transfer.bars) {
      const row = rowOf[transfer.route[bar.hop]];
      const from = transfer.start + bar.from;
      const until = transfer.start + bar.until;
      if (row !== undefined && row + 1 > view.firstRow && row < view.endRow && from < view.until && until > view.from) {
        visit(transfer, bar, row, from, until);
      }
    }
  }
}

/** By channel, the share of its capacity that a timeline uses from beginning to end. */
function busyShares(timeline) {
  if (!timeline.busy) {
    timeline.busy = new Float64Array(data.channels);
    forEachBar(timeline.transfers, { from: 0, until: Infinity, firstRow: 0, endRow: data.channels }, (_, bar, row, from, until) => {
      timeline.busy[data.rows[row]] += (until - from) * (bar.top - bar.bottom) / timeline.length;
    });
  }
  return timeline.busy;
}

/**
 * The busy share of each of so many cells over the part in view, row after row. Each bar adds its ends to a row of
 * differences, so a long bar costs no more than a short one.
 */
function busyCells(transfers, view, columns, rows) {
  const stride = columns + 2;
  const differences = new Float32Array(rows * stride);
  const firstRow = Math.floor(view.firstRow);
  const channels = Math.min(data.channels, Math.ceil(view.endRow)) - firstRow;
  const cellRow = chartRow => Math.floor((chartRow - firstRow) * rows / channels);
  const channelsInRow = new Float32Array(rows);
  for (let chartRow = firstRow; chartRow < firstRow + channels; chartRow++) channelsInRow[cellRow(chartRow)]++;
  const addEnd = (row, time, share) => {
    const column = clamp((time - view.from) / (view.until - view.from), 0, 1) * columns;
    const whole = Math.floor(column);
    differences[row * stride + whole] += share * (whole + 1 - column);
    differences[row * stride + whole + 1] += share * (column - whole);
  };
  forEachBar(transfers, view, (_, bar, chartRow, from, until) => {
    const row = cellRow(chartRow);
    addEnd(row, from, (bar.top - bar.bottom) / channelsInRow[row]);
    addEnd(row, until, (bar.bottom - bar.top) / channelsInRow[row]);
  });
  const shares = new Float32Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0, sum = 0; column < columns; column++) shares[row * columns + column] = sum += differences[row * stride + column];
  }
  return shares;
}
