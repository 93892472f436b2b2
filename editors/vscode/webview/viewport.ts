// Zooms and pans the picture.

import { element, remember, state, type Zoom } from "./host";

const ZOOM_STEP = 1.25;
const LEAST_SCALE = 0.02;
const MOST_SCALE = 8;
/** A node's name is then 12 pixels high. */
const READABLE_SCALE = 12 / 13;
const LEAST_DRAG = 4;

const picture = element("picture");

export function resize(): void {
  const svg = picture.querySelector("svg");
  if (!svg) return;
  const { width, height } = svg.viewBox.baseVal;
  const fitting = Math.min(1, picture.offsetWidth / width, picture.offsetHeight / height);
  const scales = { fit: fitting, readable: Math.max(fitting, READABLE_SCALE) };
  const scale = typeof state.zoom === "number" ? state.zoom : scales[state.zoom];
  svg.style.width = `${Math.floor(width * scale)}px`;
  svg.style.height = `${Math.floor(height * scale)}px`;
}

/** Brings a node to the middle, at a size that can be read. */
export function centre(node: Element): void {
  if (currentScale() < READABLE_SCALE) setZoom("readable");
  node.scrollIntoView({ block: "center", inline: "center" });
}

function currentScale(): number {
  const svg = picture.querySelector("svg");
  return svg ? svg.getBoundingClientRect().width / svg.viewBox.baseVal.width : 1;
}

function setZoom(zoom: Zoom): void {
  remember({ zoom });
  resize();
}

/** What is under the point stays under it. */
function zoomBy(factor: number, x = innerWidth / 2, y = innerHeight / 2): void {
  const svg = picture.querySelector("svg");
  if (!svg) return;
  const before = svg.getBoundingClientRect();
  setZoom(Math.min(Math.max(currentScale() * factor, LEAST_SCALE), MOST_SCALE));
  const after = svg.getBoundingClientRect();
  const growth = after.width / before.width;
  picture.scrollBy(after.left + (x - before.left) * growth - x, after.top + (y - before.top) * growth - y);
}

/** A drag captures the pointer, so that it ends in no click on a node. */
function drag(start: PointerEvent): void {
  if (start.button !== 0 || start.pointerType !== "mouse" || start.target === picture) return;
  const { scrollLeft, scrollTop } = picture;
  picture.onpointermove = ({ buttons, clientX, clientY }) => {
    const [across, down] = [clientX - start.clientX, clientY - start.clientY];
    if (!buttons) picture.onpointermove = null;
    else if (picture.hasPointerCapture(start.pointerId) || Math.hypot(across, down) >= LEAST_DRAG) {
      picture.setPointerCapture(start.pointerId);
      picture.scrollTo(scrollLeft - across, scrollTop - down);
    }
  };
}

element("fit").onclick = () => setZoom("fit");
element("zoom-in").onclick = () => zoomBy(ZOOM_STEP);
element("zoom-out").onclick = () => zoomBy(1 / ZOOM_STEP);
picture.onpointerdown = drag;
picture.onscroll = () => remember({ scroll: [picture.scrollLeft, picture.scrollTop] });
picture.onwheel = (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(ZOOM_STEP ** (-event.deltaY / 100), event.clientX, event.clientY);
};
new ResizeObserver(resize).observe(picture);
