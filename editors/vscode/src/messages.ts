// What the server, the extension and the preview's page say to each other.

/** Names a node in a way that outlasts edits. */
export interface Focus {
  picture: string;
  id: string;
}

export interface DrawnNode {
  focus: Focus;
  hasFault: boolean;
  hiddenNeighbours: number;
}

export interface Drawing {
  svg: string;
  /** A node's index is its `data-node` in the SVG. */
  nodes: DrawnNode[];
  hiddenCount: number;
  focus: Focus | null;
}

export interface Match {
  focus: Focus;
  label: string;
  isDrawn: boolean;
}

export type ToPage =
  | { type: "drawing"; drawing: Drawing }
  /** The page keeps its last picture, dimmed. */
  | { type: "failure"; message: string }
  | { type: "matches"; text: string; matches: Match[] };

export type FromPage =
  /** The page asks for the whole picture, or for the part near a node. */
  | { type: "draw"; focus: Focus | null }
  | { type: "search"; text: string }
  | { type: "goTo"; index: number; focus: Focus };

export function isSame(one: Focus | null | undefined, other: Focus | null | undefined): boolean {
  return one?.picture === other?.picture && one?.id === other?.id;
}
