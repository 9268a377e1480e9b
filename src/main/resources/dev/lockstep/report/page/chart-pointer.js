// Pointing at the chart, clicking it, zooming it and moving it.
const MAX_NAMED_USERS = 5;

function placeUnder(event) {
  const { from, firstRow, unitWidth, rowHeight } = chartScale();
  const box = chart.getBoundingClientRect();
  return {
    time: clamp(Math.floor(from + (event.clientX - box.left - gutter) / unitWidth), 0, lastTime(state.timeline)),
    row: clamp(Math.floor(firstRow + (event.clientY - box.top) / rowHeight), 0, data.channels - 1),
  };
}

/** The transfers that use the channel of a row at a time, each with its share of the capacity. */
function usersOf(row, time) {
  const shares = new Map();
  forEachBar(state.timeline.transfers, { from: time, until: time + 1, firstRow: row, endRow: row + 1 }, (transfer, bar) => {
    shares.set(transfer, (shares.get(transfer) ?? 0) + bar.top - bar.bottom);
  });
  return [...shares];
}

function showReadout(event) {
  const { time, row } = placeUnder(event);
  const channel = data.rows[row];
  const users = usersOf(row, time);
  const figures = data.linkClasses.find(({ channels }) => channels.includes(channel))?.figures;
  const userLine = ([transfer, share]) =>
    html("div", {}, swatch(transfer.colour), cargoName(transfer), inBytes ? `: ${loadName(transfer)}, ${percent(share)} of the bandwidth` : "");
  const readout = byId("cell");
  readout.replaceChildren(
    html("strong", {}, `${channelName(channel)} ${atTime(state.timeline, time)}`),
    ...users.slice(0, MAX_NAMED_USERS).map(userLine),
    html("div", {}, users.length > MAX_NAMED_USERS ? `and ${users.length - MAX_NAMED_USERS} more` : users.length ? "" : "idle"),
    html("small", {}, [figures, `${percent(busyShares(state.timeline)[channel])} busy overall`].filter(Boolean).join(" · ")));
  readout.hidden = false;
  const below = event.clientY + 16 + readout.offsetHeight < innerHeight;
  readout.style.left = `${clamp(event.clientX - readout.offsetWidth / 2, 0, document.documentElement.clientWidth - readout.offsetWidth)}px`;
  readout.style.top = `${below ? event.clientY + 16 : event.clientY - 12 - readout.offsetHeight}px`;
  pointAtChannels([channel]);
}

function hideReadout() {
  byId("cell").hidden = true;
  pointAtChannels([]);
}

function changeChart(change) {
  change();
  layOutChart();
}

onDrag(chart, (across, down) => chartWindow.scrollBy(-across, -down));
onWheelZoom(chartWindow, (factor, event) => changeChart(() => zoomChart(factor, placeUnder(event).time)));
chart.addEventListener("click", event => update({ time: placeUnder(event).time, violation: null, deadlock: false }));
chart.addEventListener("pointermove", event => data.channels && showReadout(event));
chart.addEventListener("pointerleave", hideReadout);
byId("chart-in").addEventListener("click", () => changeChart(() => zoomChart(2)));
byId("chart-out").addEventListener("click", () => changeChart(() => zoomChart(1 / 2)));
byId("chart-fit").addEventListener("click", () => changeChart(() => Object.assign(chartView, { zoom: 1, tallRows: false })));
byId("chart-rows").addEventListener("click", () => changeChart(() => { chartView.tallRows = !chartView.tallRows; }));
