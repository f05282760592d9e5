// The practice table's own text, in the browser's language.
import { isJapanese } from "../../shim/strings.js";

const JA = {
  title: "交戦エリアの練習用テーブル",
  steps: [
    "下の「交戦エリアを使う」に印を付けます。",
    "キャラクターをモンスターに重ねて「交戦する」を押します。",
    "ほかの操作は、コマの右クリック（長押し）にあります。",
  ],
  invite: "PLとしてもう1つ開く",
  chat: "チャット",
  settings: "テーブル設定",
  table: "テーブル",
  terrain: "右側に、階段の付いた台と、入口のある壁があります。",
  platform: "台（高さ2）",
  stairs: "階段",
  useInUdonarium: "いつものユドナリウムで使う",
  download: "拡張機能をダウンロード",
  install: [
    "zipを展開します（入れるのはGMだけです）。フォルダーは、あとで動かしたり消したりしない場所に置きます。",
    "Chromeは chrome://extensions で「デベロッパー モード」を、Edgeは edge://extensions で「開発者モード」をオンにします。オンのままにしておきます。",
    "「パッケージ化されていない拡張機能を読み込む」（Edgeは「展開して読み込み」）で、展開したフォルダーを選びます。",
  ],
  monster: "モンスター",
  character: "キャラクター",
  gm: "GM",
  guest: "プレイヤー",
};

/** @type {typeof JA} */
const EN = {
  title: "Engagement zones: practice table",
  steps: [
    'Tick "Use engagement zones" below.',
    'Drag a hero onto a monster and press "Engage".',
    "Right-click (or long-press) a token for everything else.",
  ],
  invite: "Open as a second player",
  chat: "Chat",
  settings: "Table settings",
  table: "Table",
  terrain: "On the right are a platform with stairs, and walls with a doorway.",
  platform: "Platform",
  stairs: "Stairs",
  useInUdonarium: "Use it in your Udonarium",
  download: "Download the extension",
  install: [
    "Unzip it into a folder that you will not move or delete. Only the GM needs it.",
    "Open chrome://extensions, or edge://extensions in Edge. Switch Developer mode on, and leave it on.",
    'Press "Load unpacked" and choose the unzipped folder.',
  ],
  monster: "Monster ",
  character: "Hero ",
  gm: "GM",
  guest: "Player",
};

export const strings = isJapanese ? JA : EN;
