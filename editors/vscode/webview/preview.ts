// Runs in the preview's page: shows the picture, and acts on clicks on its nodes.

import { type Drawing, type DrawnNode, type Focus, isSame, type ToPage } from "../src/messages";
import { element, remember, send, state } from "./host";
import { Search } from "./search";
import { centre, resize } from "./viewport";

const SVG = "http://www.w3.org/2000/svg";

const picture = element("picture");
const search = new Search((match) => select(match.focus) || draw(match.focus));
let drawing: Drawing | undefined;
let selected: Focus | null = state.focus;

function draw(focus: Focus | null): void {
  send({ type: "draw", focus });
}

function explain(message: string): void {
  element("message").textContent = message;
  picture.classList.toggle("outdated", message !== "");
}

function show(next: Drawing): void {
  const isUnchanged = next.svg === drawing?.svg && isSame(next.focus, drawing.focus);
  // After an edit or a reload, the view stays where it was.
  const scroll = isSame(next.focus, state.focus) ? state.scroll : undefined;
  drawing = next;
  remember({ focus: next.focus });
  explain("");
  element("hidden-count").textContent = String(next.hiddenCount);
  element("hidden-nodes").hidden = next.hiddenCount === 0;
  element("unfocus").hidden = next.focus === null;
  element("next-fault").hidden = !next.nodes.some((node) => node.hasFault);
  if (isUnchanged) return;
  picture.replaceChildren(new DOMParser().parseFromString(next.svg, "image/svg+xml").documentElement);
  resize();
  addHandles(next.nodes);
  if (scroll) {
    highlight();
    picture.scrollTo(...scroll);
  } else {
    showBeginning(next);
  }
}

/** Goes to the focus, or the node that was last looked at, or a fault, or the first node. */
function showBeginning({ focus, nodes }: Drawing): void {
  if (!select(focus ?? selected)) {
    const firstFault = nodes.findIndex((node) => node.hasFault);
    centre(groupOf(Math.max(firstFault, 0)));
  }
  remember({ scroll: [picture.scrollLeft, picture.scrollTop] });
}

function groupOf(index: number): SVGGElement {
  return picture.querySelector(`[data-node="${index}"]`) as SVGGElement;
}

function indexOf(focus: Focus | null): number {
  return drawing?.nodes.findIndex((node) => isSame(node.focus, focus)) ?? -1;
}

/** Gives each node a button that focuses on it. It always shows on a node with hidden neighbours. */
function addHandles(nodes: DrawnNode[]): void {
  // All are measured first, as each new handle would make the browser lay the picture out again.
  const areas = nodes.map((_, index) => groupOf(index).getBBox());
  areas.forEach(({ x, y, width }, index) => {
    const handle = shape("g", {
      class: nodes[index]?.hiddenNeighbours ? "handle has-more" : "handle",
      transform: `translate(${x + width} ${y})`,
    });
    const hint = shape("title", {});
    hint.textContent = picture.dataset.focusHint ?? "";
    handle.append(hint, shape("circle", { r: "8" }), shape("path", { d: "M-4 0h8M0-4v8" }));
    groupOf(index).append(handle);
    groupOf(index).setAttribute("tabindex", "0");
  });
}

function shape(name: string, attributes: Record<string, string>): SVGElement {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}

function highlight(): void {
  picture.querySelector(".selected")?.classList.remove("selected");
  const index = indexOf(selected);
  if (index >= 0) groupOf(index).classList.add("selected");
}

/** Returns whether the node is drawn. */
function select(focus: Focus | null): boolean {
  const index = indexOf(focus);
  if (index < 0) return false;
  selected = focus;
  highlight();
  centre(groupOf(index));
  return true;
}

function selectNextFault(): void {
  const faults = drawing?.nodes.filter((node) => node.hasFault) ?? [];
  const last = faults.findLastIndex((node) => isSame(node.focus, selected));
  select(faults[(last + 1) % faults.length]?.focus ?? null);
}

/** A dimmed picture is of an older text, so its nodes lead nowhere. */
function activate(event: MouseEvent | KeyboardEvent): void {
  const target = event.target as Element;
  const index = Number(target.closest("[data-node]")?.getAttribute("data-node") ?? -1);
  const node = drawing?.nodes[index];
  if (!node || picture.classList.contains("outdated")) return;
  selected = node.focus;
  highlight();
  if (event.shiftKey || target.closest(".handle")) draw(node.focus);
  else send({ type: "goTo", index, focus: node.focus });
}

element("unfocus").onclick = () => draw(null);
element("next-fault").onclick = selectNextFault;
picture.onclick = activate;
picture.onkeydown = (event) => {
  if (event.key === "Enter") activate(event);
};
addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.type === "drawing") show(data.drawing);
  else if (data.type === "failure") explain(data.message);
  else search.answer(data.text, data.matches);
});
remember({});
draw(state.focus);
