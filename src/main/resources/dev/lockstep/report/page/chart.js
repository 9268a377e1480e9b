// The occupancy chart: a row for each channel and a column for each step. Where there are more of them than pixels,
// a cell stands for several, and its shade is the share of them that is busy.
const chart = byId("chart");
const CHART_GUTTER = 10;
const CHART_AXIS = 16;
const chartImage = document.createElement("canvas");

/** Calls `visit(step, channel, crowded)` for each use of a channel, where `crowded` is true for a second use. */
function forEachUse(visit) {
  const lastUsed = new Int32Array(data.channels).fill(-1);
  for (let step = 0; step <= lastStep; step++) {
    for (const transfer of transfersDuring(step)) {
      for (const channel of tracksDuring(transfer, step).filter(track => track < data.channels)) {
        visit(step, channel, lastUsed[data.tracks[channel].capacity] === step);
        lastUsed[data.tracks[channel].capacity] = step;
      }
    }
  }
}

function countCells(columns, rows) {
  const busy = new Uint32Array(columns * rows);
  const crowded = new Set();
  forEachUse((step, channel, again) => {
    const cell = Math.floor(channel * rows / data.channels) * columns + Math.floor(step * columns / (lastStep + 1));
    if (again) crowded.add(cell);
    else busy[cell]++;
  });
  return { busy, crowded };
}

/** How many of some items fall into one of so many bins. */
const binSize = (bin, bins, items) => Math.ceil((bin + 1) * items / bins) - Math.ceil(bin * items / bins);

function paintCells(pen, width, height) {
  const columns = Math.min(lastStep + 1, width);
  const rows = Math.min(data.channels, height);
  const { busy, crowded } = countCells(columns, rows);
  const left = column => Math.round(column * width / columns);
  const top = row => Math.round(row * height / rows);
  const [gapX, gapY] = [width / columns, height / rows].map(size => (size > 5 ? 1 : 0));
  const fill = (cell, leastSize) => {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    pen.fillRect(left(column), top(row),
      Math.max(leastSize, left(column + 1) - left(column) - gapX), Math.max(leastSize, top(row + 1) - top(row) - gapY));
  };
  busy.forEach((count, cell) => {
    const size = binSize(cell % columns, columns, lastStep + 1) * binSize(Math.floor(cell / columns), rows, data.channels);
    pen.fillStyle = `rgb(${[238, 241, 245].map((idle, i) => idle + ([61, 123, 201][i] - idle) * count / size)})`;
    fill(cell, 0);
  });
  pen.fillStyle = data.colours[FAULT_COLOUR];
  crowded.forEach(cell => fill(cell, 3));
  const share = busy.reduce((sum, count) => sum + count, 0) / (lastStep + 1) / data.channels;
  byId("occupancy-note").textContent =
    `${counted(data.channels, "channel")} down, ${stepWord.toLowerCase()}s across · ${(100 * share).toFixed(1)}% busy`;
}

function paintAxes(pen, width, height) {
  pen.fillStyle = "#f5b800";
  for (const channel of data.bound?.bottleneck ?? []) {
    pen.fillRect(-CHART_GUTTER, channel * height / data.channels, CHART_GUTTER - 3, Math.max(1, height / data.channels));
  }
  pen.fillStyle = "#5d6979";
  pen.font = "11px system-ui, sans-serif";
  pen.textAlign = "center";
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find(steps => steps * width / (lastStep + 1) > 36)
    ?? Math.ceil(lastStep / 10000) * 1000;
  for (let step = every; step <= lastStep + 1; step += every) {
    pen.fillText(step, Math.min(width - 12, (step - 0.5) * width / (lastStep + 1)), height + CHART_AXIS - 3);
  }
}

const plotSize = () => [Math.max(1, chart.clientWidth - CHART_GUTTER), Math.max(1, chart.clientHeight - CHART_AXIS)];

function paintChart() {
  for (const canvas of [chart, chartImage]) {
    canvas.width = Math.max(1, chart.clientWidth * devicePixelRatio);
    canvas.height = Math.max(1, chart.clientHeight * devicePixelRatio);
  }
  const pen = chartImage.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, CHART_GUTTER * devicePixelRatio, 0);
  paintCells(pen, ...plotSize());
  paintAxes(pen, ...plotSize());
  drawChartCursor();
}

function drawChartCursor() {
  const [width, height] = plotSize();
  const pen = chart.getContext("2d");
  pen.resetTransform();
  pen.clearRect(0, 0, chart.width, chart.height);
  pen.drawImage(chartImage, 0, 0);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.strokeStyle = "#1c2430";
  pen.lineWidth = 2;
  pen.strokeRect(CHART_GUTTER + state.step * width / (lastStep + 1), 1, width / (lastStep + 1) - 1, height - 1);
}

function cellUnder(event) {
  const [width, height] = plotSize();
  return {
    step: clamp(Math.floor((event.offsetX - CHART_GUTTER) * (lastStep + 1) / width), 0, lastStep),
    channel: clamp(Math.floor(event.offsetY * data.channels / height), 0, data.channels - 1),
  };
}

chart.addEventListener("click", event => update({ step: cellUnder(event).step, cycle: null, violation: null, deadlock: false }));
chart.addEventListener("pointermove", event => {
  const { step, channel } = cellUnder(event);
  const users = transfersDuring(step).filter(transfer => tracksDuring(transfer, step).includes(channel));
  chart.title = `${stepWord} ${step + 1}, channel ${data.tracks[channel].name}: ${users.map(chunkName).join("; ") || "idle"}`;
});
new ResizeObserver(paintChart).observe(chart);
views.push(drawChartCursor);
