// What a tap on a creature, a square or an action means. Each is called within `inTurn`.

import { capitalised } from "../dom.js";
import { mayRepeat } from "../taps.js";
import { post } from "../transport.js";
import { openSquareDialog } from "./dialogs/square.js";
import { inOrder, showRefusal } from "./inputs.js";
import { send } from "./requests.js";
import { declaredCommand, repaint, select, selected, state } from "./state.js";

/** @import { Action, Creature, Position } from "../types.js" */
/** @import { Declared, Tool } from "./state.js" */

/** @param {Creature} creature @param {Position | null} [square] */
export function tapCreature(creature, square = creature.at) {
  const { tool, view, choices } = state;
  if (tool?.onCreature) return tool.onCreature(creature);
  if (tool?.onSquare && square) return tool.onSquare(square);
  if (tool?.onDone) return null;
  const actor = selected();
  const action = choices?.actions.find(({ name }) => name === choices.default_action[creature.id]);
  const canFight = (/** @type {Creature} */ one) => !one.down && !one.gone;
  if (
    !view.current ||
    !actor ||
    !action ||
    actor.side === creature.side ||
    !canFight(actor) ||
    !canFight(creature)
  )
    return select(creature.id);
  state.declared = { action, picks: [] };
  return use([creature.id]);
}

/** @param {Position} square @param {Position} corner where the selected creature would go, if it is large */
export function tapSquare(square, corner) {
  const { tool, view } = state;
  if (tool) return tool.onSquare?.(tool.key.startsWith("move:") ? corner : square);
  const map = view.map;
  if (map?.kinds[map.cells[square[1] * map.columns + square[0]]].object)
    return openSquareDialog(square);
  return (
    selected() &&
    send({ type: "move", actor: state.selectedId, to: corner, fly_to_ft: state.flyToFt })
  );
}

/** @param {Action} action */
export function chooseAction(action) {
  if (state.tool?.key === `action:${action.name}`) return putDown();
  const declared = { action, picks: [] };
  Object.assign(state, { declared, tool: null });
  if (action.aim === "none" && !varies(action) && action.slots.length < 2) return use([]);
  const targets = ownCommand()?.targets ?? [];
  if (targets.length && isPlainAttack(action)) return use(targets);
  state.tool = toolFor(declared);
  return repaint();
}

/** One that a tap on a foe makes, with no tool in hand. @param {Action} action */
function isPlainAttack(action) {
  return action.aim === "creature" && action.hostile && !action.several && !varies(action);
}

/** @param {Action} action */
function varies({ options, takes_form }) {
  return options.length > 0 || takes_form;
}

/** @param {Declared} declared @returns {Tool} */
function toolFor(declared) {
  const { name, aim, several, repeats, shows_aim } = declared.action;
  const key = `action:${name}`;
  if (aim === "none") return { key, hint: `Choose how to use ${name}.`, onDone: () => use([]) };
  if (shows_aim)
    return {
      key,
      hint: `Tap a square to see where ${name} would stand.`,
      onSquare: plan,
      onDone: () => use([], declared.plan?.aim),
    };
  if (aim === "square")
    return {
      key,
      hint: `${capitalised(name)}: tap a square.`,
      onSquare: (square) => use([], square),
    };
  if (!several)
    return { key, hint: `Tap the target of ${name}.`, onCreature: ({ id }) => use([id]) };
  const onCreature = (/** @type {Creature} */ { id }) => {
    if (repeats) mayRepeat();
    else if (declared.picks.includes(id)) return takeBack(id);
    declared.picks.push(id);
    return repaint();
  };
  const hint = `Tap each target of ${name}${repeats ? ", once for each hit" : ""}.`;
  return { key, hint, onCreature, onDone: () => use(declared.picks) };
}

/** @param {Position} aim */
async function plan(aim) {
  const { declared, view } = state;
  if (!declared) return;
  declared.plan = { aim, walls: await post(`/fights/${view.id}/walls`, useOf(declared, [], aim)) };
  await repaint();
}

/** @param {string} id of a target that has been picked */
export function takeBack(id) {
  const picks = state.declared?.picks ?? [];
  if (picks.includes(id)) picks.splice(picks.lastIndexOf(id), 1);
  return repaint();
}

/** How many times each creature is aimed at, by id. */
export function targetCounts() {
  const { tool, declared, view } = state;
  const ids = (tool?.onDone ? declared?.picks : view.prompt?.command.targets) ?? [];
  return new Map(ids.map((id) => [id, ids.filter((one) => one === id).length]));
}

/** Takes up the action that the server holds, which may have been declared before a reload. */
export function resumeDeclared() {
  const command = ownCommand();
  const action = state.choices?.actions.find(({ name }) => name === command?.action);
  if (!command || !action || (state.tool && state.declared?.action.name !== action.name)) return;
  const { manner, edge, slot, option, form, from_afar, aim, targets = [] } = command;
  const how = { manner, edge, slot, option, form, from_afar };
  const declared = { action, picks: [...targets], plan: state.declared?.plan, ...how };
  state.declared = declared;
  if (action.shows_aim && aim && !declared.plan) inOrder(() => plan(aim)).catch(showRefusal);
  if (state.tool || (action.aim !== "none" && !isPlainAttack(action)))
    state.tool = toolFor(declared);
}

/** Changes how it is used. An attack that awaits its first roll is declared again. @param {object} change */
export async function redeclare(change) {
  Object.assign(state.declared ?? {}, change);
  if (state.declared?.plan) await plan(state.declared.plan.aim);
  const command = ownCommand();
  if (!command || command.action !== state.declared?.action.name) return repaint();
  // Whatever the rules had against it, the GM has already said to do it anyway.
  return use(command.targets ?? [], command.aim, true);
}

export function putDown() {
  Object.assign(state, { tool: null, declared: null });
  resumeDeclared();
  state.tool = null;
  return repaint();
}

function ownCommand() {
  const command = declaredCommand();
  return command?.actor === state.selectedId ? command : null;
}

/** @param {string[]} targets @param {Position | null} [aim] */
function use(targets, aim = null, anyway = false) {
  const { declared } = state;
  return declared && send(useOf(declared, targets, aim), { anyway, usesTool: true });
}

/** @param {Declared} declared @param {string[]} targets @param {Position | null} aim */
function useOf({ action, picks: _picks, plan: _plan, ...how }, targets, aim) {
  const message = { actor: state.selectedId, action: action.name, targets: [...targets], aim };
  return { type: /** @type {const} */ ("use"), ...message, ...how };
}
