// The practice table's own text, in the browser's language.
import { isJapanese } from "../../shim/strings.js";

const JA = {
  title: "交戦エリアの練習用テーブル",
  tour: {
    intro: "乱戦のルールを、5つの操作で試せます。1分ほどです。",
    start: "ツアーを始める",
    skip: "とばす",
    again: "もう一度",
    done: "済み",
    finished: "これで全部です。このまま自由に試せます。",
    steps: [
      { name: "交戦", text: "キャラクターAをモンスターAまでドラッグし、「交戦する」を押します。" },
      { name: "止められる", text: "キャラクターCを円の中へドラッグします。ふちで止められ、乱戦に加わります。" },
      { name: "割り込む", text: "モンスターBを矢印の先へドラッグし、「割り込む」を押して止めます。" },
      { name: "撃つ", text: "モンスターCを選んで「射線」を押し、キャラクターAを選んで「無作為に選ぶ」を押します。" },
      {
        name: "抜け出す",
        text: "射線チェックを閉じます。キャラクターCを選んで「予告」を押し、円の外へドラッグします。",
      },
    ],
  },
  menuHelp: "ほかの操作は、コマの右クリックか長押しから。",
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
  tour: {
    intro: "Try the rules of a melee in five moves. It takes about a minute.",
    start: "Start the tour",
    skip: "Skip",
    again: "Start again",
    done: "Done",
    finished: "That was all five. Go on and try what you like.",
    steps: [
      { name: "Engage", text: 'Drag Hero A onto Monster A, and press "Engage".' },
      { name: "Be stopped", text: "Drag Hero C into the circle. It is stopped at the rim, and joins the melee." },
      { name: "Interrupt", text: 'Drag Monster B to the tip of the arrow, and press "Interrupt" to stop it.' },
      { name: "Shoot", text: 'Choose Monster C and press "Shoot". Then choose Hero A, and press "Pick at random".' },
      { name: "Escape", text: 'Close the line of fire. Choose Hero C, press "Notice", and drag it out of the circle.' },
    ],
  },
  menuHelp: "Right-click or long-press a token for everything else.",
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
