// Where times and channels lie in the chart. The plot may be larger than its window, which then scrolls; the canvas
// stays in the window and shows the part in view.
const chartWindow = byId("chart-window");
const chart = byId("chart");
const CHART_FONT = "11px system-ui, sans-serif";
const AXIS_HEIGHT = 18;
const RIGHT_MARGIN = 4;
const MAX_ROW_HEIGHT = inBytes ? 48 : 26;
const TALL_ROW_HEIGHT = inBytes ? 36 : 14;
const MAX_UNIT_WIDTH = 120;
const MAX_PLOT_WIDTH = 4e6;
const chartView = { zoom: 1, tallRows: false };

const gutter = (() => {
  const context = Object.assign(chart.getContext("2d"), { font: CHART_FONT });
  return 12 + Math.ceil(data.rowLabels.reduce((max, label) => Math.max(max, context.measureText(label).width), 0));
})();

/** `x` and `y` place a time and a row on the canvas, of which the plot takes `width` by `height` beside the gutter. */
function chartScale() {
  const length = Math.max(1, state.timeline.length);
  const [across, down] = [chartWindow.clientWidth - gutter - RIGHT_MARGIN, chartWindow.clientHeight - AXIS_HEIGHT].map(size => Math.max(1, size));
  const maxWidth = Math.min(MAX_PLOT_WIDTH, MAX_UNIT_WIDTH * length);
  const plotWidth = Math.min(maxWidth, across * chartView.zoom);
  const unitWidth = plotWidth / length;
  const rowHeight = clamp(down / data.channels, chartView.tallRows ? TALL_ROW_HEIGHT : 0, MAX_ROW_HEIGHT);
  const [width, height] = [Math.min(across, plotWidth), Math.min(down, rowHeight * data.channels)];
  const [from, firstRow] = [chartWindow.scrollLeft / unitWidth, chartWindow.scrollTop / rowHeight];
  return {
    plotWidth, width, height, unitWidth, rowHeight, from, firstRow,
    maxZoom: Math.max(1, maxWidth / across),
    until: from + width / unitWidth,
    endRow: firstRow + height / rowHeight,
    x: time => gutter + (time - from) * unitWidth,
    y: row => (row - firstRow) * rowHeight,
  };
}

/** Gives the window as much to scroll over as the plot needs. */
function sizePlot() {
  chartWindow.style.overflowX = chartView.zoom > 1 ? "scroll" : "hidden";
  chartWindow.style.overflowY = chartView.tallRows ? "scroll" : "hidden";
  const { plotWidth, rowHeight } = chartScale();
  const size = (width, height) => ({ width: `${width}px`, height: `${height}px` });
  Object.assign(chart.style, size(chartWindow.clientWidth, chartWindow.clientHeight));
  Object.assign(byId("chart-plot").style, size(gutter + plotWidth + RIGHT_MARGIN, rowHeight * data.channels + AXIS_HEIGHT));
  byId("chart-rows").hidden = !chartView.tallRows && rowHeight >= 0.8 * TALL_ROW_HEIGHT;
  byId("chart-rows").setAttribute("aria-pressed", chartView.tallRows);
}

/** Zooms the time axis, and keeps a time where it is. */
function zoomChart(factor, about = state.time) {
  const before = chartScale();
  const kept = clamp(about, before.from, before.until);
  chartView.zoom = clamp(chartView.zoom * factor, 1, before.maxZoom);
  sizePlot();
  chartWindow.scrollLeft = kept * chartScale().unitWidth - (before.x(kept) - gutter);
}

/** Scrolls to the current time, and to the channel of the current violation, if they are out of view. */
function revealCursor() {
  const { from, until, firstRow, endRow, unitWidth, rowHeight, width, height } = chartScale();
  const row = rowOf[state.violation?.channels[0]];
  if (state.time < from || state.time >= until) chartWindow.scrollLeft = state.time * unitWidth - width / 4;
  if (row < firstRow || row + 1 > endRow) chartWindow.scrollTop = row * rowHeight - height / 2;
}

/** Round times in view, far enough apart for their labels, each as [time, label]. */
function timeTicks({ from, until, unitWidth }) {
  const { timeline } = state;
  const shift = inSteps(timeline) ? 1 : 0;
  const label = value => figure(inBytes ? value / PICOSECONDS_PER_MICROSECOND : value, 12);
  for (let power = 1; ; power *= 10) {
    for (const every of [power, 2 * power, 5 * power]) {
      const last = Math.floor(until / every) * every;
      if (every * unitWidth > 12 + 7 * Math.max(label(last).length, label(Math.abs(last - every)).length)) {
        const first = Math.ceil((from + shift / 2) / every);
        return Array.from({ length: Math.max(0, last / every - first + 1) }, (_, i) => (first + i) * every)
          .map(value => [value - shift / 2, label(value)]);
      }
    }
  }
}
