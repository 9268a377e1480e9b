// Lines along tracks. A track's shaft is one list of [x, y] points, or two for a wrap link.
const LANE_OFFSET = (inBytes ? 0.6 : 2) * data.stroke;
const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
const mix = ([x1, y1], [x2, y2], share) => [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];
const beyond = (from, to, length) => mix(from, to, 1 + length / (distance(from, to) || 1));

/** The curve through a node from one shaft to the next, all but its end point. */
function bend(before, after) {
  const gap = distance(before.at(-1), after[0]);
  if (gap > 4 * data.radius) return "M";
  return `C${beyond(before.at(-2), before.at(-1), 0.45 * gap)} ${beyond(after[1], after[0], 0.45 * gap)} `;
}

/** A line moved to the right of its direction. */
function beside(line, offset) {
  return line.map(([x, y], i) => {
    const [from, to] = [line[Math.max(0, i - 1)], line[Math.min(line.length - 1, i + 1)]];
    const scale = offset / (distance(from, to) || 1);
    return [x - (to[1] - from[1]) * scale, y + (to[0] - from[0]) * scale];
  });
}

/** `places` says for each hop how many lanes beside its track it runs. */
function routePath(route, places = []) {
  const shafts = route.map((track, hop) =>
    data.tracks[track].shaft.map(piece => (places[hop] ? beside(piece, LANE_OFFSET * places[hop]) : piece)));
  return shafts.map((shaft, hop) =>
    (hop ? bend(shafts[hop - 1].at(-1), shaft[0]) : "M") + shaft.map(piece => piece.join("L")).join("M")).join("");
}

const separatePaths = tracks => tracks.map(track => svg("path", { d: routePath([track]) }));

/** The point at a share of the way along a track. */
function pointAlong(track, share) {
  const segments = data.tracks[track].shaft.flatMap(piece => piece.slice(1).map((point, i) => [piece[i], point]));
  const lengths = segments.map(segment => distance(...segment));
  let left = share * lengths.reduce((sum, length) => sum + length);
  let i = 0;
  while (i < lengths.length - 1 && left > lengths[i]) left -= lengths[i++];
  return mix(...segments[i], left / (lengths[i] || 1));
}
