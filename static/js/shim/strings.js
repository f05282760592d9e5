// The only text that the shim has of its own. It is for when no sidecar can supply a sentence.
const JA = {
  product: "交戦エリア",
  close: "閉じる",
  fold: "たたむ",
  unfold: "ひらく",
  dock: { left: "左端に寄せる", right: "右端に寄せる" },
  confirm: "交戦エリア：このまま変更しますか？",
  goAhead: "変更する",
  cancel: "やめる",
  useZones: "交戦エリアを使う",
  whoeverTicks: "※印を付けた人がGMになります。部屋の全員に効く設定です。",
  starting: "交戦エリアを準備しています…",
  moved: "部屋を移しました。戦闘はそのまま続けられます。",
  notMoved: "部屋を移せませんでした。戦闘は元の場所でそのまま続けられます。",
  takeOverWarning:
    "GMのページにつながっていません。あなたが引き継ぐと、GMはPLになり、これまでの操作は元に戻せなくなります。GMが戻るのを待つなら「やめる」を押してください。",
  noSidecar:
    "交戦エリア：このPCで交戦エリアのサーバーが動いていません。GMはサーバーを起動してください。PLは、GMが交戦エリアを使い始めると自動でつながります。",
  disconnected: "交戦エリアにつながっていません。つなぎ直しています。コマはふだんどおり動かせます。",
  notStarted: "ここでは、GMがまだ交戦エリアを使い始めていません。",
  noGm: "GMのページがここにないため、交戦エリアは止まっています。コマはふだんどおり動かせます。",
  picturesWait: "GMのページがここにありません。交戦エリアが動かすコマとチャットは、GMが戻るまで待ちます。",
  insecure: "GMのページを通してつなぐには、このテーブルを https で開く必要があります。コマはふだんどおり動かせます。",
  takeOver: "この部屋のGMにつながりません。下の「交戦エリアを使う」に印を付けると、あなたがGMとして引き継ぎます。",
  tableIncomplete:
    "テーブルのデータがまだ全部は届いていません。届くまで戦闘はそのまま保たれます。いつまでも届かないときは、ルームに入り直すか、セーブデータを読み込んでください。",
  fightWaits: "保存された戦闘があります。GMとして続けるには、テーブル設定の「交戦エリアを使う」に印を付けてください。",
  fightNeedsSidecar:
    "読み込まれたセーブデータに戦闘が入っています。再開するには、GMが交戦エリアのサーバーを起動してください。",
  roomHasFight:
    "このルームはすでに交戦エリアを使っているため、入室前に読み込んだ戦闘は再開していません。置き換えるには、セーブデータをもう一度読み込んでください。",
  noInvitation: "このページからは招待ページを作れません。GMのページで押してください。",
  unknownHost: "交戦エリアは、この版のテーブルには対応していないため止まっています。テーブルはそのまま使えます。",
};

/** @type {typeof JA} */
const EN = {
  product: "Engagement zones",
  close: "Close",
  fold: "Fold",
  unfold: "Unfold",
  dock: { left: "Dock on the left", right: "Dock on the right" },
  confirm: "Engagement zones: make this change?",
  goAhead: "Change it",
  cancel: "Cancel",
  useZones: "Use engagement zones",
  whoeverTicks: "Whoever ticks this becomes the GM. It applies to the whole room.",
  starting: "Engagement zones are starting…",
  moved: "The room has been moved. The fight goes on as it was.",
  notMoved: "The room could not be moved. The fight goes on where it was.",
  takeOverWarning:
    "The GM's page cannot be reached. If you take over, the GM becomes a player and earlier steps can no longer be undone. To wait for the GM, press Cancel.",
  noSidecar:
    "Engagement zones: no sidecar is running on this computer. A GM starts one; players connect by themselves once the GM switches zones on.",
  disconnected: "Engagement zones are not connected, and are trying again. Tokens move as usual meanwhile.",
  notStarted: "The GM has not switched engagement zones on here.",
  noGm: "No GM is connected, so engagement zones are paused. Tokens move as usual meanwhile.",
  picturesWait: "No GM is here. Tokens that the rules move, and their chat lines, wait until one is back.",
  insecure: "Connecting through the GM's page needs this tabletop to be on https. Tokens move as usual.",
  takeOver: "This room's GM cannot be reached. Tick the box below to take over as GM.",
  tableIncomplete:
    "Part of the table has not arrived yet, and the fight is kept as it is until then. If it never does, join the room again or load a save.",
  fightWaits: "There is a saved fight. To continue it as GM, switch engagement zones on in the table settings.",
  fightNeedsSidecar: "The loaded save has a fight in it. To continue it, the GM starts the sidecar.",
  roomHasFight:
    "This room already uses engagement zones, so the fight that you loaded before joining is not in use. To replace the room's fight, load the save again.",
  noInvitation: "This page cannot make an invitation. Use the page of a GM who has the extension or the sidecar.",
  unknownHost: "Engagement zones do not know this version of the tabletop, and stay off. The table works as before.",
};

export const isJapanese = /^ja\b/i.test(navigator.language);

/** The text in the browser's language. */
export const strings = isJapanese ? JA : EN;
