// The shapes that the server sends of the party, and to the campaign page.

/** preparation/party_view.py */
export interface Member {
  id: string;
  name: string;
  hp: number;
  max_hp: number;
  temp_hp: number;
  exhaustion: number;
  dead: boolean;
  pools: { name: string; left: number; most: number }[];
  form: Record<string, string>;
}
export interface Changed {
  id: string;
  name: string;
  changes: string[];
}
export interface Unfinished {
  id: number;
  name: string;
  pcs: Changed[];
}
export interface InFight extends Changed {
  unsaved: boolean;
  if_switched: string[];
  /** What has happened that makes this an old fight, if anything has. */
  since: string;
  record: string;
}
export interface FightChanges {
  rehearsal: boolean;
  can_switch: boolean;
  pcs: InFight[];
}

/** preparation/overview.py */
export interface Fight {
  id: number;
  name: string;
  revision: number;
  played_at: string;
  has_question: boolean;
  round: number | null;
  over: boolean | null;
  damaged: boolean;
  party: FightChanges | null;
}
export interface DamagedPlan {
  id: number;
  name: string;
  revision: number;
  damage: string;
}
export interface Overview {
  on_table: number | null;
  fights: Fight[];
  party: Member[];
  unfinished: Unfinished[];
  plans: (import("./poster.js").Poster | DamagedPlan)[];
  examples: import("./poster.js").Poster[];
}
