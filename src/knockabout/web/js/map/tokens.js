// Draws the tokens, and flies each to where it now is.

import { capitalised, svg } from "../dom.js";
import { SIDE } from "./terrain.js";

/** @import { Position, Token } from "../types.js" */

const MS_PER_SQUARE = 70;
const LONGEST_FLIGHT_MS = 550;
const MOST_BADGES = 2;
const BADGE_LETTERS_PER_SQUARE = 11;
const SIDE_COLOURS = 4;

/** The party is always first, so that its colour never changes. @param {Token[]} tokens @param {Token} token */
export function sideClass(tokens, token) {
  if (token.side === "unknown") return "side-unknown";
  const others = [...new Set(tokens.map(({ side }) => side))]
    .filter((side) => side !== "party" && side !== "unknown")
    .sort();
  return token.side === "party"
    ? "side-0"
    : `side-${1 + (others.indexOf(token.side) % (SIDE_COLOURS - 1))}`;
}

/** "Oda's Wolf 3" is W3, "Frost Giant" is FG, and "Mira" is Mi. @param {string} name */
export function initials(name) {
  const words = (name.replace(/^.+'s (?=.+\d$)/, "").match(/[\p{L}\p{N}]+/gu) ?? ["?"]).map(
    (word) => [...word],
  );
  const number = name.match(/\d{1,3}$/)?.[0];
  const second = words.length > 1 ? words[words.length - 1][0].toUpperCase() : words[0][1];
  return words[0][0].toUpperCase() + (number ?? second ?? "");
}

/** A large token has room for its name, or at least for the "Dragon" of it. @param {Token} token */
function labelOf({ name, width }) {
  const lastWord = name.match(/\p{L}+( \d+)?$/u)?.[0] ?? name;
  const fitting = [name, lastWord].find((text) => width > 1 && text.length <= width * 5);
  return fitting ?? initials(name);
}

/** @param {Token} token */
export function badgesOf(token) {
  const aloft = token.altitude_ft > 0 && token.pose !== "hangs" && `${token.altitude_ft} ft up`;
  const dying = token.pc && token.life === "dying" && "dying";
  const urgent = token.badges.filter((badge) => Object.hasOwn(token.tones, badge));
  return [...new Set([...urgent, dying, aloft, ...token.badges])].flatMap((badge) => badge || []);
}

export class Tokens {
  layer = svg("g", { class: "tokens", "aria-hidden": true });
  /** @type {Map<string, Position>} */
  #places = new Map();

  /**
   * @param {Token[]} tokens
   * @param {Record<string, (string | null | undefined)[]>} marks classes, each with the ids that have it
   * @param {Record<string, Position[]>} [paths]
   * @returns {Promise<unknown>} settled once every token has landed
   */
  draw(tokens, marks, paths = {}) {
    // Bodies lie under the living, and the small stand over the large.
    const onMap = tokens
      .filter(({ at }) => at)
      .sort((a, b) => Number(b.down) - Number(a.down) || b.width - a.width);
    const earlier = new Map(
      [...this.layer.children].map((node) => [node.getAttribute("data-id"), node]),
    );
    const flights = [];
    const nodes = onMap.map((token) => {
      const at = /** @type {Position} */ (token.at);
      const node = /** @type {SVGGElement} */ (
        earlier.get(token.id) ?? svg("g", { "data-id": token.id })
      );
      const marked = Object.keys(marks).filter((mark) => marks[mark].includes(token.id));
      const states = [token.down && "down", token.concealed && "concealed", token.pose];
      const swallowed = tokens.filter(({ inside }) => inside === token.id);
      const badges = [...swallowed.map(({ name }) => `${name} inside`), ...badgesOf(token)];
      node.setAttribute(
        "class",
        ["token", sideClass(tokens, token), ...marked, ...states].filter(Boolean).join(" "),
      );
      node.replaceChildren(...figure(token, marked, badges));
      node.style.transform = translation(at);
      return { node, at, id: token.id };
    });
    this.layer.replaceChildren(...nodes.map(({ node }) => node));
    for (const { node, at, id } of nodes)
      flights.push(fly(node, this.#places.get(id), at, paths[id] ?? []));
    this.#places = new Map(nodes.map(({ id, at }) => [id, at]));
    return Promise.allSettled(flights);
  }

  /** Shows a token under the pointer that drags it. @param {string} id @param {Position} at in squares, and fractions of them */
  carry(id, at) {
    const node = [...this.layer.children].find((child) => child.getAttribute("data-id") === id);
    if (node instanceof SVGElement) node.style.transform = translation(at);
    this.#places.set(id, at);
  }
}

/** @param {Position} at */
function translation([x, y]) {
  return `translate(${x * SIDE}px, ${y * SIDE}px)`;
}

/** @param {SVGElement} node @param {Position | undefined} from @param {Position} to @param {Position[]} path */
function fly(node, from, to, path) {
  if (!from || `${from}` === `${to}` || matchMedia("(prefers-reduced-motion: reduce)").matches)
    return null;
  const ahead =
    `${path.at(-1)}` === `${to}`
      ? path.slice(path.findIndex((step) => `${step}` === `${from}`) + 1, -1)
      : [];
  const squares = Math.max(ahead.length + 1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const frames = [from, ...ahead, to].map((at) => ({ transform: translation(at) }));
  return node.animate(frames, {
    duration: Math.min(LONGEST_FLIGHT_MS, 80 + squares * MS_PER_SQUARE),
    easing: "ease-out",
  }).finished;
}

/** @param {Token} token @param {string[]} marks @param {string[]} badges */
function figure(token, marks, badges) {
  const half = (token.width * SIDE) / 2;
  const radius = half - 3.5;
  // Shape tells the sides apart as well as colour does.
  const body =
    token.side === "party"
      ? svg("circle", { class: "body", r: radius })
      : svg("rect", {
          class: "body",
          x: -radius,
          y: -radius,
          width: radius * 2,
          height: radius * 2,
          rx: radius * 0.42,
        });
  const label = labelOf(token);
  const health = token.max_hp && !token.down ? (token.hp ?? 0) / token.max_hp : 1;
  const barWidth = radius * 1.4;
  const shown = shortened(badges, MOST_BADGES + token.width - 1);
  // Two would cover a small token's initials, so the lower hangs over its edge.
  const lowest = token.width === 1 && shown.length > 1 ? half + 5 : half - 4;
  const parts = [
    marks.length > 0 &&
      svg("rect", { class: "halo", x: -half, y: -half, width: half * 2, height: half * 2, rx: 7 }),
    svg(
      "g",
      { class: "figure" },
      body,
      svg("text", { "font-size": 13 + token.width * 2 }, label),
      token.down &&
        svg("path", {
          class: "cross",
          d: `M${-radius} ${-radius}L${radius} ${radius}M${radius} ${-radius}L${-radius} ${radius}`,
        }),
    ),
    health < 1 &&
      svg("rect", {
        class: "wounds",
        x: -barWidth / 2,
        y: -half + 1,
        width: barWidth,
        height: 4,
        rx: 2,
      }),
    health < 1 &&
      svg("rect", {
        class: "health",
        x: -barWidth / 2,
        y: -half + 1,
        width: barWidth * health,
        height: 4,
        rx: 2,
      }),
    ...shown.map((badge, row) => tag(token, badge, lowest - row * 11)),
  ];
  return [svg("g", { transform: `translate(${half} ${half})` }, parts)];
}

/** @param {string[]} badges @param {number} most */
function shortened(badges, most) {
  return badges.length > most
    ? [...badges.slice(0, most - 1), `+${badges.length - most + 1} more`]
    : badges;
}

/** @param {Token} token @param {string} badge @param {number} y */
function tag(token, badge, y) {
  const room = BADGE_LETTERS_PER_SQUARE * token.width;
  const text = capitalised(badge.length > room ? `${badge.slice(0, room - 1)}\u2026` : badge);
  const width = text.length * 4.9 + 6;
  const kind = Object.hasOwn(token.tones, badge) ? `badge ${token.tones[badge]}-badge` : "badge";
  return svg(
    "g",
    { class: kind, transform: `translate(0 ${y})` },
    svg("rect", { x: -width / 2, y: -5.5, width, height: 11, rx: 5.5 }),
    svg("text", {}, text),
  );
}
