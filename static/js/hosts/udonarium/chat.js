/** @import { Effect } from "../../shim/protocol" */
/** @import { Native, Seams } from "./seams.js" */

const STAMP = "engagementZones";
const LINES_SEARCHED = 200;

/**
 * @param {Seams} seams @param {Effect} line @param {Native | null} speaker
 * @param {string} stamp lets a shim that takes over see what has been posted
 */
export function post(seams, line, speaker, stamp) {
  const service = seams.app.chatMessageService;
  const [tab] = service.chatTabs;
  const recent = /** @type {Native[]} */ (tab?.children.slice(-LINES_SEARCHED) ?? []);
  if (!tab || recent.some((message) => message.getAttribute(STAMP) === stamp)) return;
  const common = { name: line.name, text: line.text, [STAMP]: stamp };
  const timestamp = Math.max(service.getTime(), tab.latestTimeStamp + 1);
  seams.zone.run(() => {
    // The tag keeps the dice bot and Lily's sheet commands away.
    if (!line.roll) return tab.addMessage({ ...common, timestamp, from: "System", tag: "system" });
    // The bot answers only the local user, whose id only the service knows. It fills in a message for this stand-in.
    const addMessage = (/** @type {Native} */ message) => tab.addMessage({ ...message, ...common, tag: "DiceBot" });
    service.sendMessage({ latestTimeStamp: tab.latestTimeStamp, addMessage }, "", null, speaker?.identifier ?? "");
  });
}
