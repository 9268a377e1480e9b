// The occupancy chart: a row for each channel and a column for each step. The shade of a cell is the share of it that
// is busy. The current step has the colours of its transfers, and a followed chunk those of its steps.
const chart = byId("chart");
const chartImage = document.createElement("canvas");
const CHART_FONT = "11px system-ui, sans-serif";
const CHART_AXIS = 16;
const CHART_LINE = 11;
const CHART_MAX_NAME_LENGTH = 16;
const CHART_MAX_CELL_WIDTH = 120;
const CHART_MAX_CELL_HEIGHT = 26;
const IDLE = [238, 241, 245];
const BUSY = [116, 158, 214];
const channelLabel = channel => abridged(arrows(data.tracks[channel].name), CHART_MAX_NAME_LENGTH);
const chartGutter = 12 + data.tracks.slice(0, data.channels).reduce((max, _, channel) =>
  Math.max(max, Object.assign(chartImage.getContext("2d"), { font: CHART_FONT }).measureText(channelLabel(channel)).width | 0), 0);
const plotSize = () => [
  clamp(chart.clientWidth - chartGutter, 1, CHART_MAX_CELL_WIDTH * (lastStep + 1)),
  clamp(chart.clientHeight - CHART_AXIS, 1, CHART_MAX_CELL_HEIGHT * data.channels),
];

function paintCells(context, width, height) {
  const columns = Math.min(lastStep + 1, width);
  const rows = Math.min(data.channels, height);
  const { shares, crowded, followed, busy } = countCells(columns, rows, new Set(state.journey));
  const left = column => Math.round(column * width / columns);
  const top = row => Math.round(row * height / rows);
  const [gapX, gapY] = [width / columns, height / rows].map(size => (size > 4 ? 1 : 0));
  const fill = (cell, colour, minSize) => {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    context.fillStyle = colour;
    context.fillRect(left(column), top(row),
      Math.max(minSize, left(column + 1) - left(column) - gapX), Math.max(minSize, top(row + 1) - top(row) - gapY));
  };
  const depth = state.chunk ? 0.35 : 1;
  const shade = share => `rgb(${IDLE.map((idle, i) => idle + (BUSY[i] - idle) * share * depth)})`;
  shares.forEach((share, cell) => fill(cell, shade(share), 0));
  followed.forEach((transfer, cell) => fill(cell, data.colours[journeyColour(transfer)], 3));
  crowded.forEach(cell => fill(cell, data.colours[FAULT_COLOUR], 3));
  byId("occupancy-note").textContent = `${(100 * busy).toFixed(1)}% busy`;
}

function paintAxes(context, width, height) {
  const rowHeight = height / data.channels;
  context.fillStyle = "#f5b800";
  for (const channel of data.bound?.bottleneck ?? []) context.fillRect(-7, channel * rowHeight, 5, Math.max(2, rowHeight - 1));
  Object.assign(context, { fillStyle: "#5d6979", font: CHART_FONT, textAlign: "right", textBaseline: "middle" });
  const channelsALabel = rowHeight >= CHART_LINE - 1 ? 1 : Math.ceil(1.6 * CHART_LINE / rowHeight);
  for (let channel = 0; channel < data.channels; channel += channelsALabel) {
    context.fillText(channelLabel(channel), -10, Math.max(CHART_LINE / 2, (channel + 0.5) * rowHeight));
  }
  context.textAlign = "center";
  const room = 8 * `${lastStep + 1}`.length + 8;
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find(steps => steps * width / (lastStep + 1) > room)
    ?? Math.ceil(lastStep / 4000) * 1000;
  for (let step = every; step <= lastStep + 1; step += every) {
    context.fillText(step, Math.min(width + 4 - room / 2, (step - 0.5) * width / (lastStep + 1)), height + CHART_AXIS / 2 + 2);
  }
}

function paintChart() {
  for (const canvas of [chart, chartImage]) {
    canvas.width = Math.max(1, chart.clientWidth * devicePixelRatio);
    canvas.height = Math.max(1, chart.clientHeight * devicePixelRatio);
  }
  const context = chartImage.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, chartGutter * devicePixelRatio, 0);
  paintCells(context, ...plotSize());
  paintAxes(context, ...plotSize());
  drawChartCursor();
}

function paintCurrentStep(context, width, height) {
  const [columnWidth, rowHeight] = [width / (lastStep + 1), height / data.channels];
  for (const transfer of transfersDuring(state.step)) {
    context.fillStyle = data.colours[transfer.colour];
    for (const channel of tracksDuring(transfer, state.step)) {
      const [top, bottom] = [channel, channel + 1].map(row => Math.round(row * rowHeight));
      context.fillRect(chartGutter + state.step * columnWidth, top, columnWidth - 1, bottom - top - (rowHeight > 4 ? 1 : 0));
    }
  }
}

function drawChartCursor() {
  const [width, height] = plotSize();
  const context = chart.getContext("2d");
  context.resetTransform();
  context.clearRect(0, 0, chart.width, chart.height);
  context.drawImage(chartImage, 0, 0);
  context.scale(devicePixelRatio, devicePixelRatio);
  if (!state.chunk && !data.violationCount && height >= 2 * data.channels) paintCurrentStep(context, width, height);
  Object.assign(context, { strokeStyle: "#1c2430", lineWidth: 2 });
  context.strokeRect(chartGutter + state.step * width / (lastStep + 1), 1, width / (lastStep + 1) - 1, height - 1);
}

function cellUnder(event) {
  const [width, height] = plotSize();
  return {
    step: clamp(Math.floor((event.offsetX - chartGutter) * (lastStep + 1) / width), 0, lastStep),
    channel: clamp(Math.floor(event.offsetY * data.channels / height), 0, data.channels - 1),
  };
}

function describeCell({ step, channel }) {
  const users = transfersDuring(step).filter(transfer => tracksDuring(transfer, step).includes(channel));
  byId("cell").textContent =
    `${arrows(data.tracks[channel].name)} in ${stepWord.toLowerCase()} ${step + 1}: ${users.map(chunkName).join("; ") || "idle"}`;
  byId("pointed-channel").replaceChildren(...separatePaths([channel]));
}

function describeChart() {
  byId("cell").textContent = `${counted(data.channels, "channel")} down, ${stepWord.toLowerCase()}s across`;
  byId("pointed-channel").replaceChildren();
}

let chartedChunk = null;
document.body.classList.toggle("wide", data.box[2] > 1.5 * data.box[3]);
describeChart();
chart.addEventListener("click", event => update({ step: cellUnder(event).step, cycle: null, violation: null, deadlock: false }));
chart.addEventListener("pointermove", event => data.channels && describeCell(cellUnder(event)));
chart.addEventListener("pointerleave", describeChart);
new ResizeObserver(paintChart).observe(chart);
views.push(() => {
  if (chartedChunk === state.chunk) drawChartCursor();
  else paintChart();
  chartedChunk = state.chunk;
});
