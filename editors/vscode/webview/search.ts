// The search box and its list. The server searches, as it also knows the nodes that are not drawn.

import type { Match } from "../src/messages";
import { element, send } from "./host";

export class Search {
  private readonly box = element("search") as HTMLInputElement;
  private readonly list = element("matches");
  private matches: Match[] = [];
  private selected = 0;
  /** One search runs at a time, however fast the keys come. */
  private isAsking = false;
  private isWanted = false;
  private choosesAtOnce = false;

  constructor(private readonly onChoice: (match: Match) => void) {
    this.box.oninput = () => (this.box.value.trim() ? this.ask() : this.close());
    this.box.onkeydown = (event) => this.press(event);
    this.box.onblur = () => this.close();
    // The box would lose the focus, and the list would close before the click.
    this.list.onmousedown = (event) => event.preventDefault();
    element("hidden-nodes").onclick = () => {
      this.box.value = "";
      this.box.focus();
      this.ask();
    };
    addEventListener("keydown", (event) => {
      if (event.key === "f" && (event.ctrlKey || event.metaKey)) this.box.select();
    });
  }

  answer(text: string, matches: Match[]): void {
    this.isAsking = false;
    if (!this.isWanted) return;
    if (text !== this.box.value) return this.ask();
    this.matches = matches;
    this.list.replaceChildren(...matches.map((match) => this.row(match)));
    this.list.hidden = false;
    this.select(0);
    if (this.choosesAtOnce) this.choose(matches[0]);
  }

  private ask(): void {
    this.isWanted = true;
    if (!this.isAsking) send({ type: "search", text: this.box.value });
    this.isAsking = true;
  }

  private close(): void {
    this.isWanted = this.choosesAtOnce = false;
    this.list.hidden = true;
  }

  private row(match: Match): HTMLElement {
    const row = Object.assign(document.createElement("li"), { role: "option", textContent: match.label });
    if (!match.isDrawn) row.dataset.note = this.list.dataset.hidden;
    row.onclick = () => this.choose(match);
    return row;
  }

  private select(index: number): void {
    const rows = Array.from(this.list.children);
    this.selected = Math.max(0, Math.min(index, rows.length - 1));
    rows.forEach((row, position) => row.setAttribute("aria-selected", String(position === this.selected)));
    rows[this.selected]?.scrollIntoView({ block: "nearest" });
  }

  private choose(match: Match | undefined): void {
    this.choosesAtOnce = false;
    if (!match) return;
    this.close();
    this.onChoice(match);
  }

  private press(event: KeyboardEvent): void {
    // While Chinese is being composed, these keys are the input method's.
    if (event.isComposing) return;
    if (event.key === "Escape") this.close();
    else if (event.key === "ArrowDown") this.select(this.selected + 1);
    else if (event.key === "ArrowUp") this.select(this.selected - 1);
    else if (event.key !== "Enter") return;
    else if (this.isAsking || this.list.hidden) {
      this.choosesAtOnce = true;
      this.ask();
    } else this.choose(this.matches[this.selected]);
    event.preventDefault();
  }
}
