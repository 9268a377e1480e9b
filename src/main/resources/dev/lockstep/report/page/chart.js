// The occupancy chart: a row for each channel, and time across. A bar is a transfer's use of a channel, as high as its
// share of the capacity. Where bars would be only a few pixels, the shade is the share that is busy.
const chartImage = document.createElement("canvas");
const MAX_BARS = 40000;
const MIN_BAR_AREA = 30;
const LABEL_HEIGHT = 11;
const IDLE = [238, 241, 245];
const BUSY = [116, 158, 214];
const INK = "#1c2430";

/** Fills a time and a band of rows. A gap to the next is left where there is room. */
function fillSpan(context, scale, from, until, upperRow, lowerRow, minSize = 0) {
  const snapped = (near, far) => {
    const size = Math.round(far) - Math.round(near);
    return far - near > 4 ? [Math.round(near), size - 1] : [near, Math.max(minSize, far - near)];
  };
  const [left, width] = snapped(Math.max(-1, scale.x(from)), Math.min(scale.x(until), gutter + scale.width + 1));
  const [top, height] = snapped(scale.y(upperRow), scale.y(lowerRow));
  context.fillRect(left, top, width, height);
}

/** The bands of a row leave a gap to the row below. */
function fillBar(context, scale, { bottom, top }, row, from, until, minSize) {
  const used = inBytes && scale.rowHeight > 8 ? 1 - 2 / scale.rowHeight : 1;
  fillSpan(context, scale, from, until, row + used * (1 - top), row + used * (1 - bottom), minSize);
}

function paintBars(context, scale, transfers, minSize, colourOf = transfer => data.colours[transfer.colour]) {
  forEachBar(transfers, scale, (transfer, bar, row, from, until) => {
    context.fillStyle = colourOf(transfer);
    fillBar(context, scale, bar, row, from, until, minSize);
  });
}

function paintEveryBar(context, scale) {
  const { timeline } = state;
  const cell = inSteps(timeline) && scale.unitWidth > 4 ? 1 : Infinity;
  context.fillStyle = `rgb(${IDLE})`;
  for (let row = Math.floor(scale.firstRow); row < scale.endRow; row++) {
    for (let time = Math.floor(scale.from); time < scale.until; time += cell) {
      fillBar(context, scale, { bottom: 0, top: 1 }, row, time, time + cell);
    }
  }
  context.globalAlpha = state.chunk ? 0.35 : inSteps(timeline) ? 1 : 0.6;
  const plain = inSteps(timeline) || state.chunk || timeline.overloads.length;
  paintBars(context, scale, timeline.transfers, 0, plain ? () => `rgb(${BUSY})` : undefined);
  context.globalAlpha = 1;
}

function paintShades(context, scale) {
  const [firstRow, endRow] = [Math.floor(scale.firstRow), Math.min(data.channels, Math.ceil(scale.endRow))];
  const [columns, rows] = [Math.ceil(scale.width), Math.ceil(Math.min(endRow - firstRow, scale.height))];
  const pixels = new ImageData(columns, rows);
  const depth = state.chunk ? 0.35 : 1;
  busyCells(state.timeline.transfers, scale, columns, rows).forEach((share, cell) => {
    for (let i = 0; i < 3; i++) pixels.data[4 * cell + i] = IDLE[i] + (BUSY[i] - IDLE[i]) * Math.min(1, share) * depth;
    pixels.data[4 * cell + 3] = 255;
  });
  const image = html("canvas", { width: columns, height: rows });
  image.getContext("2d").putImageData(pixels, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(image, gutter, scale.y(firstRow), scale.width, scale.y(endRow) - scale.y(firstRow));
}

/** Red is where a channel is asked for more than it has, and where any other violation lies. */
function paintFaults(context, scale) {
  context.fillStyle = data.colours[FAULT_COLOUR];
  for (const { channel, from, until } of state.timeline.overloads) {
    if (from < scale.until && until > scale.from) fillSpan(context, scale, from, until, rowOf[channel], rowOf[channel] + 1, 3);
  }
  for (const { time, channels } of replaying() ? [] : data.violations.filter(violation => "time" in violation)) {
    channels.forEach(channel => fillSpan(context, scale, time, time + 1, rowOf[channel], rowOf[channel] + 1, 3));
  }
}

const showsBoundLine = () => Boolean(data.bound?.time) && !inSteps(planned);

function paintBound(context, scale) {
  context.setLineDash([5, 3]);
  Object.assign(context, { strokeStyle: INK, lineWidth: 1.5 });
  context.stroke(new Path2D(`M${Math.min(scale.x(data.bound.time), scale.x(state.timeline.length) - 1)} 0v${scale.height}`));
  context.setLineDash([]);
}

function paintAxes(context, scale) {
  const { rowHeight, height, width } = scale;
  const inView = row => scale.y(row + 0.5) >= 0 && scale.y(row + 0.5) <= height;
  context.fillStyle = "#f5b800";
  data.bound?.bottleneck.map(channel => rowOf[channel]).filter(inView)
    .forEach(row => context.fillRect(gutter - 7, scale.y(row), 5, Math.max(2, rowHeight - 1)));
  Object.assign(context, { fillStyle: "#5d6979", font: CHART_FONT, textAlign: "right", textBaseline: "middle" });
  const rowsALabel = rowHeight >= LABEL_HEIGHT - 1 ? 1 : Math.ceil(1.6 * LABEL_HEIGHT / rowHeight);
  for (let row = 0; row < data.channels; row += rowsALabel) {
    if (inView(row)) context.fillText(data.rowLabels[row], gutter - 10, Math.max(LABEL_HEIGHT / 2, scale.y(row + 0.5)));
  }
  context.textAlign = "center";
  for (const [time, label] of timeTicks(scale)) {
    const overhang = scale.x(time) + context.measureText(label).width / 2 - (gutter + width + RIGHT_MARGIN);
    context.fillRect(scale.x(time) - 0.5, height, 1, 3);
    context.fillText(label, scale.x(time) - Math.max(0, overhang), height + AXIS_HEIGHT / 2 + 3);
  }
}

/** Paints on a canvas in CSS pixels, inside the plot. */
function withinPlot(canvas, scale, paint) {
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.save();
  context.clip(new Path2D(`M${gutter} 0h${scale.width}v${scale.height}H${gutter}z`));
  paint(context);
  context.restore();
}

function describeChart(shaded) {
  const { timeline } = state;
  const busy = busyShares(timeline).reduce((sum, share) => sum + Math.min(1, share), 0) / Math.max(1, data.channels);
  byId("occupancy-note").textContent = `${percent(busy)} busy`;
  byId("chart-legend").textContent = [
    `${counted(data.channels, "channel")} down${data.linkClasses.length > 1 ? ", the fastest first;" : ","} ${inBytes ? "microseconds" : `${timeline.unit}s`} across${replaying() ? ", as simulated" : ""}.`,
    shaded ? "Until + and Tall rows give bars room, the shade is the busy share." : inBytes && "A bar's height is its share of the bandwidth.",
    showsBoundLine() && "The dashed line is the bound.",
  ].filter(Boolean).join(" ");
}

/** All that does not move with the cursor. */
function paintChart() {
  const scale = chartScale();
  for (const canvas of [chart, chartImage]) {
    canvas.width = Math.max(1, chartWindow.clientWidth * devicePixelRatio);
    canvas.height = Math.max(1, chartWindow.clientHeight * devicePixelRatio);
  }
  let bars = 0;
  forEachBar(state.timeline.transfers, scale, () => bars++);
  const shaded = bars > Math.min(MAX_BARS, scale.width * scale.height / MIN_BAR_AREA) || (bars > 0 && scale.rowHeight < 1.5);
  withinPlot(chartImage, scale, context => {
    (shaded ? paintShades : paintEveryBar)(context, scale);
    paintBars(context, scale, state.journey, 2);
    paintFaults(context, scale);
    if (showsBoundLine()) paintBound(context, scale);
  });
  paintAxes(chartImage.getContext("2d"), scale);
  describeChart(shaded);
  drawChartCursor();
}

/** The transfers under way have their full colours, and a ring marks the current violation. */
function drawChartCursor() {
  const scale = chartScale();
  const steps = inSteps(state.timeline);
  const context = chart.getContext("2d");
  context.resetTransform();
  context.clearRect(0, 0, chart.width, chart.height);
  context.drawImage(chartImage, 0, 0);
  withinPlot(chart, scale, () => {
    const now = { ...scale, from: state.time, until: state.time + 1 };
    if (!state.chunk && !state.timeline.overloads.length && scale.rowHeight >= 2) paintBars(context, now, currentTransfers(), 0);
    Object.assign(context, { strokeStyle: INK, lineWidth: 2 });
    const left = Math.min(scale.x(state.time), scale.x(state.timeline.length) - 1);
    context.strokeRect(left, 1, steps ? Math.max(0, scale.unitWidth - 1) : 0, scale.height - 1);
    context.strokeStyle = data.colours[FAULT_COLOUR];
    for (const channel of state.violation && "time" in state.violation && !steps ? state.violation.channels : []) {
      context.beginPath();
      context.arc(left, scale.y(rowOf[channel] + 0.5), 6 + scale.rowHeight / 2, 0, 2 * Math.PI);
      context.stroke();
    }
  });
}

function layOutChart() {
  sizePlot();
  paintChart();
}

let charted = {};
document.body.classList.toggle("wide", data.box[2] > (inSteps(planned) ? 1.5 : 2.6) * data.box[3]);
document.body.classList.toggle("timed", !inSteps(planned));
new ResizeObserver(layOutChart).observe(chartWindow);
chartWindow.addEventListener("scroll", paintChart);
views.push(() => {
  const before = charted;
  charted = { ...state };
  if (before.timeline !== state.timeline) sizePlot();
  if (before.time !== state.time || before.violation !== state.violation) revealCursor();
  if (before.chunk === state.chunk && before.timeline === state.timeline) drawChartCursor();
  else paintChart();
});
