// The practice table's pictures: a ruined courtyard in a wood, three heroes and three monsters.
import { html, svg } from "lit-html";

const SKIN = "#f2c9a0";

/** @param {string} colour @param {number} y @param {number} [apart] */
const eyes = (colour, y, apart = 3) =>
  svg`<path d="M${16 - apart} ${y}v.6M${16 + apart} ${y}v.6" stroke=${colour} stroke-width="1.9" stroke-linecap="round" />`;
/** @param {string} colour */
const shoulders = (colour) => svg`<path d="M3 33c0-7 5-9.5 13-9.5S29 26 29 33z" fill=${colour} />`;

/** @param {string} skin @param {string} clothes */
const goblin = (skin, clothes) => svg`${shoulders(clothes)}
  <path d="M10 13L1.5 9.5 9 19zM22 13l8.5-3.5L23 19z" fill=${skin} /><ellipse cx="16" cy="16" rx="8" ry="8.5" fill=${skin} />
  <path d="M10.5 13.5l4 1.5-3 1.8zM21.5 13.5l-4 1.5 3 1.8z" fill="#ffe14a" stroke="none" />
  <path d="M11.5 19.5q4.5 4.5 9 0z" fill="#4a1414" /><path d="M13 19.6l.8 1.8.8-1.8zM17.4 19.6l.8 1.8.8-1.8z" fill="#fff" stroke="none" />`;

/** In the order of `SAMPLES`: two goblins, a golem, a knight, an archer and a mage. */
export const PORTRAITS = [
  goblin("#7fae3f", "#6b4a2b"),
  svg`${goblin("#5f9a55", "#4f4038")}<path d="M8.3 12.5a8 7.5 0 0 1 15.4 0zM16 6V2.5" fill="#8b9199" />`,
  svg`<path d="M1 33l2-11 7-3h12l7 3 2 11z" fill="#7d7a73" /><path d="M9 8l4-3.5h7L23.5 9 23 20l-4 3h-6l-4.5-3z" fill="#9b988f" />
    <path d="M10.5 12.5h4v2h-4zM17.5 12.5h4v2h-4zM16 25l2 2.5-2 2.5-2-2.5z" fill="#ff9b2f" stroke="none" />
    <path d="M12.5 19h7M15 4.5l1 3.5-2 2M6 22l2 5-2 4M26 22l-2 4 1 5" fill="none" /><path d="M9 8l4-3.5h3L13 8.5zM22 19.5l7 2.5-5 2z" fill="#6d8f43" stroke="none" />`,
  svg`${shoulders("#8fa0b5")}<path d="M15 7c0-5 6-6 10-3-3 0-5 1.5-6 4z" fill="#d8402f" />
    <path d="M9 15a7 8 0 0 1 14 0v7l-7 3.5L9 22z" fill="#d5dde6" /><path d="M11 14.5h10v2.3h-3.9V22h-2.2v-5.2H11z" fill="#222a36" stroke="none" />`,
  svg`${shoulders("#2f6b47")}<path d="M16 3c6 3 9 9 8.5 15S20 25.5 16 25.5 8 24 7.5 18 10 6 16 3z" fill="#3c8a59" />
    <ellipse cx="16" cy="17" rx="5.5" ry="6.3" fill=${SKIN} /><path d="M10.5 16c0-7 11-7 11 0-2-1-4-2-5-3.5-1 2-3.5 3-6 3.5z" fill="#e0a83a" />
    ${eyes("#2a2a2a", 17.5, 2.3)}<path d="M26 8q6 11-1 21M26 8l-1 21" fill="none" stroke="#6b4220" stroke-width="1.2" />`,
  svg`${shoulders("#5a44a0")}<circle cx="16" cy="18" r="6" fill=${SKIN} /><path d="M10.5 19.5q5.5 3 11 0Q21 28 16 30q-5-2-5.5-10.5z" fill="#f1f1f1" />
    ${eyes("#2a2a2a", 17, 2.4)}<path d="M5 14.5l5.5-2L18 1.5l3.5 11 5.5 2q-11 2.5-22 0z" fill="#6e55c0" /><path d="M10.5 12.5h11" stroke="#ffd23f" stroke-width="1.5" />`,
].map(
  (figure) =>
    html`<svg viewBox="0 0 32 32" aria-hidden="true" stroke="#23201c" stroke-width=".7" stroke-linejoin="round">${figure}</svg>`,
);

/**
 * A number from 0 to 1 that looks random, and is always the same for its seed.
 * @param {number} seed
 */
const noise = (seed) => Math.abs(Math.sin(seed * 127.1) * 43758.5453) % 1;

/** @param {number} count @param {(index: number) => unknown} draw */
const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index));

/** The paving thins out towards the grass. @param {number} index */
function flagstone(index) {
  const [x, y] = [index % 20, Math.floor(index / 20)];
  const fromMiddle = Math.hypot((x - 9) / 8, (y - 8) / 5.5);
  if (fromMiddle > 0.65 + 0.45 * noise(index)) return undefined;
  const lightness = 58 + 9 * noise(index + 500);
  return svg`<rect x=${x + 0.04} y=${y + 0.04} width=".92" height=".92" rx=".1" fill="hsl(40 14% ${lightness}%)" />`;
}

/** @param {number[]} tree its centre and its radius */
function tree([x, y, r]) {
  const leaves = times(
    7,
    (index) => svg`<circle cx=${Math.cos(index * 0.9) * 0.55} cy=${Math.sin(index * 0.9) * 0.55} r=".48" />`,
  );
  return svg`<g transform="translate(${x} ${y}) scale(${r})"><circle cx=".15" cy=".2" r="1.05" fill="#0003" />
    <g fill="#2f5a32">${leaves}</g><g fill="#42733c" transform="translate(-.1 -.12) scale(.72)">${leaves}</g>
    <g fill="#5a8c48" transform="translate(-.2 -.24) scale(.36)">${leaves}</g></g>`;
}

const TREES = [
  [0.3, 0.4, 1.6],
  [2.4, -0.3, 1.2],
  [-0.3, 3, 1.2],
  [-0.2, 14.6, 1.4],
  [11.5, -0.4, 1.2],
  [17.4, -0.2, 1.3],
  [19.8, 0.7, 1.6],
];

/** The ground of 20 by 15 cells. */
export const GROUND = svg`<rect width="20" height="15" fill="#6f9150" />
  ${times(26, (index) => svg`<ellipse cx=${20 * noise(index + 1)} cy=${15 * noise(index + 40)} rx=${1 + 1.5 * noise(index + 80)} ry="1" fill=${index % 2 ? "#7c9d58" : "#66884a"} opacity=".7" />`)}
  <path d="M-1 8.5C3 8 5 9 9 8.5s6 1 9 2.5v5M9 8.5C9 5 8 3 8.5-1" fill="none" stroke="#9a8760" stroke-width="2.2" stroke-linejoin="round" />
  <ellipse cx="9.5" cy="8.5" rx="6.5" ry="4.3" fill="#85795c" />
  <path d=${times(90, (index) => `M${(20 * noise(index + 200)).toFixed(2)} ${(15 * noise(index + 300)).toFixed(2)}l-.08-.2m.16 .2v-.26m.08 .26l.1-.18`).join("")} stroke="#4f7339" stroke-width=".04" />
  ${times(300, flagstone)}
  <path d=${[...times(19, (x) => `M${x + 1} 0v15`), ...times(14, (y) => `M0 ${y + 1}h20`)].join("")} stroke="#0002" stroke-width=".025" />
  ${TREES.map(tree)}
  <g transform="translate(13.5 2.5)"><circle r="1.1" fill="#ffb13d" opacity=".25" /><circle r=".45" fill="#3b332c" stroke="#a8a296" stroke-width=".18" stroke-dasharray=".22 .06" />
    <path d="M0-.55C.4-.1.35.25 0 .27-.35.25-.38-.1-.15-.25-.1-.15 0-.3 0-.55z" fill="#f2701d" /><path d="M0-.15C.2.05.15.22 0 .23-.17.22-.18.05 0-.15z" fill="#ffdb58" /></g>`;
