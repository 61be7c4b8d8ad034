// The shapes that server/library_views.py and server/library_routes.py send.

import { MapView } from "../types.js";

export type Where = "inbox" | "library";
export interface Named {
  kind: "creature" | "map";
  name: string;
}
export interface Row extends Named {
  id: string;
  about: string;
  doubts: number;
}
export interface Outcome extends Named {
  was: string;
  hides_srd: boolean;
  outcome: "added" | "unchanged" | "renamed" | "replaced";
}
export interface Item extends Named {
  id: string;
  version: string;
  warnings: string[];
  taken: boolean;
}
export interface MapItem extends Item {
  about: string;
  map: MapView;
}
export interface CreatureItem extends Item {
  hides_srd: boolean;
  spec: Record<string, any>;
  usual: Record<string, any>;
  toml: string;
  sizes: string[];
  original: [text: string, marked: boolean][];
  as_text: [name: string, text: string][];
  figures: Record<string, number>;
  rule_fields: Record<
    "creature" | "attack",
    { key: string; label: string; list: boolean; hint: string }[]
  >;
  multiattack: string;
  broken: string[];
  runs: string[];
  actions: { name: string; limits: string; summary: string; figures: Record<string, number> }[];
}
