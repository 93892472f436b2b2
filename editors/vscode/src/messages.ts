// What the extension and the preview's page say to each other.

/** Without `svg` the page keeps its last picture. */
export interface ToPage {
  svg?: string;
  message?: string;
}

export type FromPage = "ready" | { node: number };
