// The shapes that the server sends. Each names the Python module that builds it.

import type { FightChanges } from "./campaign/types.js";

export type Position = [x: number, y: number];

/** table/map_view.py */
export interface MapView {
  key: string;
  columns: number;
  rows: number;
  kinds: SquareKind[];
  cells: number[];
  barriers: Barrier[];
  ledges: [x: number, y: number, dx: number, dy: number][];
}
export interface SquareKind {
  height_ft?: number;
  wall?: boolean;
  out?: boolean;
  water?: boolean;
  difficult?: boolean;
  object?: { name: string };
}
export interface Barrier {
  x: number;
  y: number;
  side: "north" | "west";
  kind: string;
}
export interface Zone {
  name: string;
  squares: Position[];
}

/** table/player_view.py */
export interface Token {
  id: string;
  name: string;
  side: string;
  pc: boolean;
  width: number;
  at: Position | null;
  altitude_ft: number;
  down: boolean;
  gone: boolean;
  badges: string[];
  hp?: number;
  max_hp?: number;
  life?: string;
  concealed?: boolean;
}
export interface PlayerView {
  round: number;
  over: boolean;
  current: string | null;
  map: MapView | null;
  picture: string | null;
  zones: Zone[];
  creatures: Token[];
  narration: string[];
  focus: string | null;
}

/** table/gm_view.py */
export interface Creature extends Token {
  hp: number;
  max_hp: number;
  temp_hp: number;
  ac: number;
  initiative: number | null;
  hidden: boolean;
  exhaustion: number;
  concentrating: string;
  conditions: { name: string; detail: string }[];
  fate: string;
  players: {
    concealment: string;
    name: string;
    allegiance: string;
    known_as: string;
    seems: string;
    can_reveal: boolean;
  };
}
export interface Question {
  id: string;
  who: string;
  kind: "total" | "band" | "test" | "choice";
  text: string;
  edge: number;
  secret: boolean;
  options: string[];
  can_remember?: boolean;
  takes_feet?: boolean;
  dice: string;
  lowest: number;
  highest: number;
  rulings: { key: string; title: string }[];
}
export interface Prompt {
  command: {
    type: string;
    actor?: string;
    action?: string;
    targets?: string[];
    aim?: Position | null;
    manner?: string;
    slot?: number;
    edge?: string;
    from_afar?: boolean;
  };
  has_begun: boolean;
  has_narration: boolean;
  can_go_back: boolean;
  app_rolls: boolean;
  questions: Question[];
  ahead: Question[];
  area: Position[];
  waiting: number;
}
export interface Line {
  text: string;
  kind: "story" | "detail" | "roll";
  public: boolean;
}
export interface Preferences {
  app_rolls_for: string[];
  reactions: Record<string, Record<string, string>>;
  hide_until_first_turn: boolean;
  show_players: boolean | null;
}
export interface GmView extends Omit<PlayerView, "creatures" | "narration" | "focus"> {
  id: number;
  name: string;
  replaying: boolean;
  party: FightChanges | null;
  players_see_it: boolean;
  reminders: Reminder[];
  revision: number;
  edition: number;
  rules: string[];
  hours: number;
  creatures: Creature[];
  paths: Record<string, Position[]>;
  prompt: Prompt | null;
  narration: Line[][];
  rulings: { key: string; title: string }[];
  can_undo: boolean;
  can_redo: boolean;
  can_redirect: boolean;
  preferences: Preferences;
}

/** table/reminders.py */
export interface Reminder {
  creature: string;
  remedy: "select" | "reveal";
  text: string;
}

/** table/choices.py */
export interface Action {
  name: string;
  summary: string;
  figures: string[];
  text: string;
  cost: string;
  basic: boolean;
  aim: "none" | "creature" | "square";
  several: boolean;
  repeats: boolean;
  rolls_to_hit: boolean;
  hostile: boolean;
  objection: string;
  manners: string[];
  slots: number[];
}
export interface Deed {
  key: string;
  title: string;
  aimed: boolean;
  urgent: boolean;
  targets: string[];
}
export interface Choices {
  id: string;
  kind: string;
  figures: Record<string, number>;
  saves: Record<string, number>;
  defences: string[];
  abilities: { name: string; text: string; section: string; runs: boolean }[];
  has_action: boolean;
  has_attack: boolean;
  has_bonus_action: boolean;
  has_reaction: boolean;
  movement_ft: number;
  z_ft: number;
  can_fly: boolean;
  can_stand: boolean;
  pools: { name: string; left: number; most: number }[];
  actions: Action[];
  default_action: Record<string, string>;
  deeds: Deed[];
  reactions: { key: string; title: string }[];
  reach: [x: number, y: number, cost_ft: number][];
}

/** table/preview.py */
export interface Preview {
  exact: boolean;
  width: number;
  chances: { label: string; chance: number }[];
  landings: { at: Position; chance: number }[];
}

/** table/messages.py */
export type Message = { type: string } & Record<string, unknown>;
