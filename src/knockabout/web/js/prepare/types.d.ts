// The shapes that the server sends to the editor.

import type { Member, Unfinished } from "../campaign/types.js";
import type { MapView, Token } from "../types.js";

/** preparation/editor.py */
export interface PlanView {
  id: number;
  revision: number;
  name: string;
  description: string;
  edition: number;
  mapless: boolean;
  picture: string | null;
  map: MapView;
  tokens: Token[];
  groups: Group[];
  party: Member[];
  party_revision: number;
  damaged_pcs: string[];
  unfinished: Unfinished[];
  rules: Rule[];
  line_up: Record<"party" | "others", Fighter[]>;
  can_undo: boolean;
  can_redo: boolean;
  leaves_party: string[];
}
export interface Group {
  group: number;
  label: string;
  name: string;
  pc: boolean;
  monster: string | null;
  member: string | null;
  ids: string[];
  form: Record<string, string>;
  problem: string;
  stats: {
    size: string;
    ac: number;
    hp: number;
    figures: Record<string, number>;
    attacks: string[];
    ignored: string[];
  } | null;
}

/** preparation/rule_switches.py */
export interface Rule {
  id: string;
  title: string;
  summary: string;
  on: boolean;
  excludes: string[];
  options: RuleOption[];
}
export interface RuleOption {
  key: string;
  kind: "switch" | "number" | "choice" | "selection" | "table" | "fraction table";
  meaning: string;
  choices: string[];
  default: any;
  value: any;
}

/** preparation/forecast.py */
export interface Fighter {
  id: string;
  name: string;
  attacks: string[];
}
export interface Forecast {
  attack: string;
  summary: string;
  given: string;
  run_up_ft: number;
  targets: Danger[];
}
export type Danger = Record<"floored" | "thrown" | "over" | "teeters", number> & {
  id: string;
  exact: boolean;
};

/** preparation/sheets.py */
export type Vocabulary = Record<
  "sizes" | "abilities" | "weapons" | "features" | "spells" | "damage_types" | "maps",
  string[]
>;

/** preparation/monsters.py */
export interface Matches {
  library_problem: string;
  count: number;
  creatures: { name: string; size: string; type: string; cr: string | null; hp: number }[];
}

export interface Panel {
  element: HTMLElement;
  show(view: PlanView): void;
}
