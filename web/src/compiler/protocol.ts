// The requests that the language server adds for this page. src/lsp/page/ answers them.

import type { Choices } from "../dom";

/** East and north of the table's south-west corner, in the author's measure. */
export type Point = [number, number];
/** The first and the last, counting from 1. */
export type Lines = [number, number];
export type Stroke = "area" | "line" | "box" | "circle" | "edge" | "point";
export type Subject = { terrain: string } | "zone" | "marker";

export interface Handle {
  at: Point;
  isNewCorner: boolean;
  neighbours: Point[];
}

export interface Thing {
  key: string;
  role: "terrain" | "zone" | "marker" | "unit";
  title: string;
  lines: Lines | null;
  rings: Point[][];
  centre: Point;
  handles: Handle[];
  canTurn: boolean;
}

export interface TableMap {
  title: string;
  svg: string;
  /** Where the table's south-west corner is in the picture, and how long one of the measure is there. */
  origin: [number, number];
  scale: number;
  table: Point;
  measure: string;
  things: Thing[];
  faults: { thing: number; isError: boolean; message: string; line: number | null }[];
  tools: { name: string; title: string; look: string; stroke: Stroke }[];
  variants: Choices;
  params: string[];
}

export interface Field {
  label: string;
  control:
    "words" | "story" | "number" | "length" | "share" | "value" | "choice" | "tick" | "button" | "rows";
  value: string;
  empty: string | null;
  list: string | null;
  lockedAt: number | null;
}

export interface FormNode {
  key: string;
  role: string;
  title: string;
  summary: string;
  lines: Lines | null;
  fields: Field[];
  children: FormNode[];
  untouched: [line: number, words: string][];
}

export interface Forms {
  nodes: FormNode[];
  lists: Record<string, Choices>;
}

export type Gesture =
  | { kind: "move"; by: Point }
  | { kind: "pull"; handle: number; to: Point }
  | { kind: "removeCorner"; handle: number }
  | { kind: "turn"; degrees: number }
  | { kind: "copy" | "delete" };

export type Change =
  | { kind: "draw"; subject: Subject; stroke: Stroke; points: Point[]; isFreehand: boolean; step: number }
  | { kind: "gesture"; thing: string; gesture: Gesture; step: number }
  | { kind: "field"; node: string; field: string; value: string }
  | { kind: "picture"; node: string; field: string; path: string; caption: string };

export interface Game {
  uri: string;
  variant: string | null;
}

export interface PrintedFile {
  name: string;
  reader: string | null;
  base64: string;
}

/** A stretch of the text in UTF-16 units, and its new text or its colour. */
type Stretch = [from: number, to: number, text: string];

/** A playtest, or with a `param` one for each of its values. */
export type Testing = Game & { games: number; quick: boolean; param: string | null };

/** Their codes, by side. A side with none follows its plans. */
export type Strategies = Record<string, string>;

export interface Requests {
  map: [Game, TableMap];
  forms: [Game, Forms];
  edit: [Game & { change: Change }, { edits: Stretch[]; cursor: number | null }];
  colours: [Game, Stretch[]];
  sheets: [
    Game & { isPdf: boolean; isLetter: boolean; isMono: boolean; scale: number; measure: string },
    { files: PrintedFile[]; warnings: string[] },
  ];
  sweep: [{ param: string; values: string }, string[]];
  advance: [
    Testing & { value: string; state: string | null; parts: string[] },
    { state: string; games: number; all: number },
  ];
  play: [Testing & { value: string; state: string; from: number; to: number }, string];
  report: [
    Testing & { steps: [value: string, state: string | null][] },
    { html: string; typical: [side: string, seed: number, strategies: Strategies][] },
  ];
  replay: [Game & { seed: number; strategies: Strategies }, string];
  rulesets: [object, Choices];
  new: [{ title: string; rules: string; sides: [string, string]; isMetric: boolean }, string];
  explain: [{ code: string }, { summary: string; meaning: string; bad: string; good: string }];
  read: [{ base64: string }, { text: string; title: string | null; isScenario: boolean }];
}

export function covers(lines: Lines | null, line: number | null): boolean {
  return lines !== null && line !== null && lines[0] <= line && line <= lines[1];
}
