// The text that only this adapter needs. PlanarAlly has no Japanese, so its own labels are quoted in English.
import { isJapanese } from "../../shim/strings.js";

const JA = {
  tokensUnderneath: "重なっているコマ",
  noEditRight: "このコマを「Defeated」にする権限がありません。GMにも同じボタンが出ているので、押してもらってください。",
  stillInFog:
    "霧か暗闇の中にいるため、このコマがまだ見えないPLがいます。Draw ツールの「reveal」でその場所の霧を消すか、PLから見える明るい場所へ動かしてください。",
  replacesFight:
    "このロケーションには、このブラウザから入れない戦闘があります。新しく始めると、全員の交戦エリアと設定が置き換わります。続きを遊ぶには、前と同じ交戦エリアのサーバーを起動し、前に使ったブラウザでこのロケーションを開いてください。",
};

/** @type {typeof JA} */
const EN = {
  tokensUnderneath: "Tokens underneath",
  noEditRight: "You may not mark this token as defeated. The GM has the same button, so ask them to press it.",
  stillInFog:
    "Fog or darkness still hides this token from a player. Lift the fog there with the Draw tool's reveal mode, or move the token to a lit place that they can see.",
  replacesFight:
    "This location has a fight that this browser cannot join. Starting a new one replaces its zones and settings for everybody. To carry on with it, start the same sidecar and open this location in the browser that was used before.",
};

/** The text in the browser's language. */
export const adapterStrings = isJapanese ? JA : EN;
