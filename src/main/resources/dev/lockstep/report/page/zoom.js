// Zooms and pans the picture by changing its view box.
const picture = byId("network");
let viewBox;

function showBox(box) {
  viewBox = box;
  picture.setAttribute("viewBox", box.join(" "));
  picture.classList.toggle("zoomed", box[2] < wholeBox[2]);
}

/** The network in the middle of a box that is large enough to keep a few nodes from filling the screen. */
const wholeBox = (([x, y, width, height]) => {
  const [across, down] = [width, height].map(size => Math.max(0, 18 * data.radius - size));
  return [x - across / 2, y - down / 2, width + across, height + down];
})(data.box);

const fitPicture = () => showBox(wholeBox);

function zoom(factor, [aboutX, aboutY] = [viewBox[0] + viewBox[2] / 2, viewBox[1] + viewBox[3] / 2]) {
  const [x, y, width, height] = viewBox;
  const share = Math.max(1 / factor, Math.min(1, 8 * data.radius / width));
  if (width * share >= wholeBox[2]) fitPicture();
  else showBox([aboutX + (x - aboutX) * share, aboutY + (y - aboutY) * share, width * share, height * share]);
}

onWheelZoom(picture, (factor, event) => {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
  zoom(factor, [x, y]);
});

onDrag(picture, (across, down) => {
  const scale = picture.getScreenCTM().a;
  showBox([viewBox[0] - across / scale, viewBox[1] - down / scale, viewBox[2], viewBox[3]]);
});

byId("zoom-in").addEventListener("click", () => zoom(1.5));
byId("zoom-out").addEventListener("click", () => zoom(1 / 1.5));
byId("zoom-fit").addEventListener("click", fitPicture);
fitPicture();
