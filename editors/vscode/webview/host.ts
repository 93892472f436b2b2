// The page's way to the extension, and what it keeps over a reload.

import type { Focus, FromPage } from "../src/messages";

/** A number is a scale. "readable" fits the panel as far as the labels can still be read. */
export type Zoom = number | "fit" | "readable";

interface State {
  file: string;
  focus: Focus | null;
  zoom: Zoom;
  scroll?: [left: number, top: number];
}

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): State | undefined;
  setState(state: State): void;
};

const api = acquireVsCodeApi();
const file = decodeURIComponent(document.body.dataset.file ?? "");

export const state: State = api.getState() ?? { file, focus: null, zoom: "readable" };

export function remember(change: Partial<State>): void {
  api.setState(Object.assign(state, change));
}

export function send(message: FromPage): void {
  api.postMessage(message);
}

export function element(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}
