// Runs in the preview's page: shows the picture, zooms it, and reports clicks on nodes.

import type { FromPage, ToPage } from "../src/messages";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const ZOOM_STEP = 1.25;
const ZOOM_RANGE = [0.02, 8] as const;

const extension = acquireVsCodeApi();
const element = (id: string) => document.getElementById(id) as HTMLElement;
const picture = element("picture");
let source = "";
/** Undefined while the picture fits itself to the panel. */
let zoom: number | undefined;

function show({ svg, message }: ToPage): void {
  element("message").textContent = message ?? "";
  picture.classList.toggle("outdated", svg === undefined);
  if (svg === undefined || svg === source) return;
  source = svg;
  const { scrollLeft, scrollTop } = picture;
  picture.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  picture.querySelectorAll("[data-node]").forEach((node) => node.setAttribute("tabindex", "0"));
  resize();
  picture.scrollTo(scrollLeft, scrollTop);
}

function resize(): void {
  const svg = picture.querySelector("svg");
  if (!svg) return;
  const { width, height } = svg.viewBox.baseVal;
  const scale = zoom ?? Math.min(1, picture.offsetWidth / width, picture.offsetHeight / height);
  svg.style.width = `${Math.floor(width * scale)}px`;
  svg.style.height = `${Math.floor(height * scale)}px`;
}

/** What is under the point stays under it. */
function zoomBy(factor: number, x = innerWidth / 2, y = innerHeight / 2): void {
  const svg = picture.querySelector("svg");
  if (!svg) return;
  const before = svg.getBoundingClientRect();
  const wanted = (before.width / svg.viewBox.baseVal.width) * factor;
  zoom = Math.min(Math.max(wanted, ZOOM_RANGE[0]), ZOOM_RANGE[1]);
  resize();
  const after = svg.getBoundingClientRect();
  const growth = after.width / before.width;
  picture.scrollBy(after.left + (x - before.left) * growth - x, after.top + (y - before.top) * growth - y);
}

function goToNode({ target }: Event): void {
  const node = (target as Element).closest("[data-node]");
  if (node) extension.postMessage({ node: Number(node.getAttribute("data-node")) });
}

element("fit").onclick = () => {
  zoom = undefined;
  resize();
};
element("zoom-in").onclick = () => zoomBy(ZOOM_STEP);
element("zoom-out").onclick = () => zoomBy(1 / ZOOM_STEP);
picture.onclick = goToNode;
picture.onkeydown = (event) => {
  if (event.key === "Enter") goToNode(event);
};
picture.onwheel = (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(ZOOM_STEP ** (-event.deltaY / 100), event.clientX, event.clientY);
};
new ResizeObserver(resize).observe(picture);
addEventListener("message", (event: MessageEvent<ToPage>) => show(event.data));
extension.postMessage("ready");
