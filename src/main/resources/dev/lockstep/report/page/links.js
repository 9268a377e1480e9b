// Lists the figures of the network's channels. Pointing at a line marks the channels that have them.
byId("links").hidden = data.linkClasses.length === 0;
byId("link-list").append(...data.linkClasses.map(({ figures, channels }) => {
  const busiest = channels.reduce((max, channel) => Math.max(max, busyShares(planned)[channel]), 0);
  const load = inSteps(planned) ? "" : `, up to ${Math.round(100 * busiest)}% busy`;
  const item = html("li", { tabindex: 0 }, figures, " ", html("small", {}, `×${figure(channels.length, 1)}${load}`));
  ["pointerenter", "focus"].forEach(type => item.addEventListener(type, () => pointAtChannels(channels)));
  ["pointerleave", "blur"].forEach(type => item.addEventListener(type, () => pointAtChannels([])));
  return item;
}));
