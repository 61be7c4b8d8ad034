// What any page can do with an encounter. Each takes an EncounterSpec as JSON, and opens a dialog.

export { printCards } from "./tools/cards.js";
export { testFight } from "./tools/trial.js";
