### Menus, tags and panels.

## Words used in many places

word-product = { -zone }
word-hidden_token = 見えないコマ
word-hidden_zone = 見えない{ -zone }
word-unnamed_token = 名前のないコマ
word-unnamed_user = 名無し（{ $user }）
word-zone = { -zone }{ $zone }
word-mounted = { $riders }（{ $mount }）
word-token_count = { $count }個のコマ
word-kind =
    .normal = 通常
    .full = 全力
    .limited = 制限
word-list_separator = 、
word-length = { $amount }{ $unit }

## Roles

role-gm = GM
role-player = PL
role-spectator = 見学

## Sides

side-character = PC
side-npc = 敵
side-parties = { $parties }

## States, as in a menu

state-invisible = 姿が見えない
    .note = 透明化などのルール上の状態です。移動を止められません。コマはPLに見えたままです。
state-down = 倒れている
state-flying = 飛んでいる
    .note = 高さのある地形を越えて動けます。飛行の移動方法を選ぶと、自動で付きます。
state-immobile = その場から動けない

## Tags drawn on tokens and zones

tag-count = { $occupants }/{ $capacity }
tag-over = 定員超過
tag-forming = 形成中
tag-invisible = 透明
tag-down = ダウン
tag-flying = 飛行
tag-immobile = 足止め
tag-out_of_play = 場外
tag-hold = 拘束
tag-ride = 騎乗
tag-notice = 予告
tag-notice_ripe = 離脱可
tag-hidden = 非公開
tag-bystander = 未加入
tag-turn = 手番
tag-acted = ✓済

## A token's menu

menu-zones = { -zone }
menu-states = コマの状態
menu-manage = { -zone }の管理
menu-declare = { $target }と交戦する
menu-declare_nobody = 敵と交戦する
menu-no_enemy_near = { $maximum }以内に敵がいません。敵のコマに重ねてください。
menu-join = この{ -zone }に加わる
menu-join_which = { -zone }{ $zone }に加わる
menu-leave = { -zone }から外れる
menu-plan = 移動の計画
menu-notice = 次の手番で離れると予告する
menu-withdraw_notice = 離れる予告を取り消す
menu-grab = { $target }をつかむ
menu-grab_any = 敵をつかむ
menu-held_by = { $holder }につかまれている
menu-holding = { $captive }をつかんでいる
menu-ride = { $mount }に乗る
menu-ride_any = 味方に乗る
menu-dismount = { $mount }から降りる
menu-set_down = { $rider }を降ろす
menu-target = ターゲットにする
menu-act = このコマで行動する
menu-pick_opponent = 攻撃する相手を無作為に選ぶ
menu-mode = 移動方法：{ $length } { $note }
menu-out_of_play = 場から外す
menu-back_in_play = 場に戻す
menu-npc = NPC（敵側）
menu-party = パーティ
menu-no_party = どこにも入らない
menu-new_party = 新しいパーティ…
menu-claim = 自分のコマにする
menu-claimed = { $user }さんのコマです。持ち主はGMが変えられます。
menu-hide = PLから隠す
    .note = このコマをPLの画面から消します。
menu-make_square = 正方形にする
menu-make_circle = 円に戻す
menu-capacity = 定員
menu-capacity_limit = 表のとおり（{ $limit }{ -head }）
menu-capacity_of = { $heads }{ -head }
menu-dissolve = { -zone }を解消する
menu-invite = PLを招待する…
menu-invite_done = 招待ページをダウンロードしました。このファイルをPLに送ってください。参加のしかたが3通り書いてあります。
menu-palette = チャットパレットにコマンドを足す
menu-palette_done = { $token }のチャットパレットに、交戦エリアのコマンドを入れました。
menu-settings = 設定

## The menu of a terrain

wall-auto = 高さで決める
    .high = 高さが{ $height }で、{ $minimum }以上なので壁です。
    .low = 高さが{ $height }で、{ $minimum }より低いので壁ではありません。
    .raised = 下に{ $minimum }以上のすき間があるので、くぐれます。
    .flat = 坂や床だけの地形は、壁ではありません。
    .unset = 設定の「壁になる地形の高さ」が空欄なので、壁ではありません。
wall-wall = 壁にする
    .note = 低くても、移動と射線を遮ります。飛んでいるコマと、上にいるコマは越えられます。
wall-none = 壁にしない
    .note = 階段や坂などに。コマは上に乗り、その高さになります。
wall-cover = 射線だけ遮る
    .note = 茂みや煙などに。移動は遮りません。

## Bands

band-same_point = { $token }は{ $target }と同じ点にいます
band-opponent = 相手
band-declare = 交戦する
band-join = エリアに加わる
band-grab = つかむ
band-ride = 乗る
band-step_up = 近づいて{ $action }
band-together = { $count }体で{ $action }
    .some = { $total }体中{ $count }体：{ $action }
band-onto = { $token }を{ $target }に重ねました。
band-allies = 味方
band-allies_staying = エリアに残る味方
band-head_counts = { $allies }{ $own }{ -head }に対して敵{ $others }{ -head }。味方が敵の{ $ratio }倍より多ければ止められません。
band-head_counts_visible = 見えているのは、{ $allies }{ $own }{ -head }と敵{ $others }{ -head }。味方が敵の{ $ratio }倍より多ければ止められません。
band-party_of = { $token }のパーティ名
band-hidden_members = { $tokens }は、PLから隠れたまま交戦しています。
band-reveal = 姿を見せる
band-visible_without_shim = { $users }さんは交戦エリアにつながっていないため、隠したコマが見えています。
band-seen_by_owner = { $token }は{ $user }さんのコマなので、隠しても{ $user }さんには見えています。
band-disown = 持ち主を外す
band-former_owner = { $tokens }は、前は{ $name }さんのコマでした。
band-give_back = いまいる{ $user }さんに返す
band-give_back_numbered = { $number }人目の{ $user }さんに返す

## Getting a room ready

presets-title = どのルールで遊びますか？
presets-keep = 標準のまま
presets-note = 選ぶと、手番・移動・用語などの設定がそのゲームに合います。あとから「設定」で変えられます。
sides-title = 新しいコマの陣営
sides-row = { $side }（{ $count }）
sides-owned = { $token }：{ $user }さん
sides-confirm = この陣営で確定
sides-note = シートと、置いた人から推測しました。違うコマは、押すと反対の陣営に移ります。
sides-because =
    .player = { $user }さんが置きました
    .sheet = シートに「{ $field }」があります
    .no_character = シートにPCらしい項目がありません
claim-title = あなたのコマはどれですか？
claim-taken = { $user }さんのコマです。
claim-note = 選ぶと、そのコマの{ -interrupt }があなたに尋ねられ、自分で行動を終えられます。

## Tokens with no hit points

fallen-text = { $token }のHPが0以下です。
fallen-mark = 倒れたことにする
fallen-mark_all = { $count }体とも倒れたことにする

## Secret ambushes

ambush-title = 隠れているコマ（GMにだけ表示）
ambush-move = { $hidden }は、{ $token }の移動に割り込める位置にいました。
ambush-later_steps = やり直すと、このコマのその後の操作{ $count }件も戻ります。
ambush-no_rerun = { $sentence }{ $why }
ambush-shot = { $hidden }は、{ $token }から{ $target }への射線を遮れます。
ambush-rerun = 姿を見せて移動をやり直す
ambush-dismiss = 隠れたままにする

## The move planner

planner-title = 移動の計画：{ $token }
planner-length = { $length } / { $allowance }
planner-length_unlimited = { $length }（移動力は不明）
planner-short = 移動力が足りず、{ $walked }で止まります。
planner-stopped = { $walked }の地点で{ -zone }{ $zone }に止められ、そこに加わります。
planner-blocked = { -zone }{ $zone }は定員を超えるので入れず、{ $walked }で止まります。
planner-wall = 壁に阻まれて、{ $walked }で止まります。
planner-route = 壁と{ -zone }をよける
planner-capacity = いま{ $occupants }{ -head }で定員は{ $capacity }{ -head }。このコマは{ $heads }{ -head }分です。
planner-overflow_kind = 定員を超えたエリアから離れられるのは「{ $kind }」だけです。
planner-kind = 移動の種類
planner-automatic = 距離に合わせる
planner-walked = （このラウンドに{ $walked }移動済み）
planner-out_of_turn = { $why }それでも移動はできます。
planner-ring = { $kinds } { $left }
planner-interrupters = 黄色の区間で、{ $tokens }が割り込めます。
planner-unstoppable_by = 「{ $ability }」があるので止められません。
planner-with_mount = 乗っているコマごと動かします。Shiftを押していれば降ります。
planner-dismount = 降りて、このコマだけ動かします。
planner-unstoppable = 止められない移動
planner-no_corner = 先に、テーブルで行き先を決めてください。
planner-walk = 移動する
planner-back = 1つ戻す
planner-quit = やめる
planner-help = クリックで曲がり角を置き、同じ所をもう一度クリックするかEnterで移動します。Backspaceで戻し、Escでやめます。
    .touch = テーブルをタップして曲がり角を置き、同じ所をもう一度タップすると移動します。
planner-drag_help = 離すと移動します。Escでやめます。道を自分で選ぶときは、メニューの「移動の計画」を使います。
    .touch = 指を離すと移動します。元の場所で離すとやめます。
planner-drag_help_gm = 離すと移動します。Escでやめます。Shiftを押していれば自由に置けます。
    .touch = 指を離すと移動します。元の場所で離すとやめます。
planner-free = ルールを使わず、自由に置きます。
planner-free_because = { $why }（GMなので自由に置けます）

## The interrupt band

interrupt-title = 移動の{ -interrupt }
interrupt-ask = { $token }の移動に割り込みますか？
interrupt-waiting = { $token }の移動に割り込むか、答えを待っています。
interrupt-left = 残り#秒
interrupt-outsider = { $token }
interrupt-member = { $token }（エリア）
interrupt-bystander = { $token }（エリアの中）
interrupt-heads = 止めるには{ $needed }{ -head }が必要です。この地点はいま{ $heads }{ -head }で、あと{ $possible }{ -head }が加われます。
interrupt-others = ほかのコマの答え：{ $answers }
interrupt-other =
    .undecided = { $token }（未回答）
    .interrupts = { $token }（{ $place }の地点で{ -interrupt }）
    .passes = { $token }（見送り）
interrupt-awaited = 未回答：{ $users }
interrupt-place = 地点
interrupt-zone = 引き込む先
interrupt-yes = 割り込む
interrupt-no = 割り込まない
interrupt-decide = 今すぐ決める
interrupt-cancel = { -interrupt }を取り消す
interrupt-nobody = 割り込むコマを選んでください。
interrupt-no_shared_place = 選んだコマの全員が届く地点がありません。コマを減らしてください。

## The fight panel

tracker-title = 戦況
cards-outside = エリアの外
cards-no_melee = 場にいるコマ
cards-more = ほか{ $count }体
cards-bystanders = { tag-bystander }：{ $tokens }
cards-over = 定員を超えているので、だれでも出られます。
cards-free = { $side }は出られます
cards-held = { $who }は出られません（あと{ $heads }{ -head }倒すまで）
    .until_gone = { $who }は出られません（相手があと{ $heads }{ -head }減るまで）
quick-choose = コマを選ぶと、ここから操作できます。
quick-not_mine = { $token }は、あなたのコマではありません。
quick-of = { $token }の操作
quick-engage = 交戦
quick-join = 加わる
quick-leave = 外れる
quick-notice = 予告
quick-withdraw = 取り消す
quick-move = 移動
quick-shoot = 射線
quick-area = 範囲効果
quick-down = 倒れた
quick-up = 起きる
tracker-round = ラウンド{ $round }
tracker-turn_of = { $token }の手番
tracker-nobody = GMが進行中
tracker-start = 戦闘開始
tracker-start_with = 戦闘開始：{ $side }先攻
tracker-first = { $side }先攻
tracker-phase = ラウンド{ $round }：{ $side }の手番
tracker-anybody = { $side }が好きな順に行動します
tracker-next_side = { $side }の手番を終える
tracker-done = 行動終了
tracker-choose = 先に、行動するコマを選ぶか、動かしてください。
tracker-confirm_sides = 先に、新しいコマの「{ sides-confirm }」を押してください。
tracker-roster = コマの一覧
tracker-next = 次の手番
tracker-stop = 手番を止める
tracker-end_mine = 手番を終える
tracker-not_mine = いまは、あなたのコマの手番ではありません。
tracker-order = 順番を表示
tracker-current = ▶ { $token }
tracker-acted = ✓ { $token }
tracker-other = { $token }
tracker-up = { $token }を1つ前にする
tracker-give = { $token }の手番にする

## Undo and redo

history-undo = 元に戻す：{ $step }
history-redo = やり直す：{ $step }
history-undo_nothing = 元に戻す
history-take_back_nothing = 自分の操作を元に戻す
history-redo_nothing = やり直す
history-step_of = { $token }の{ $step }

## Names of undo steps, by command

step-declare = 交戦
step-join = エリアへの参加
step-leave = エリアからの離脱
step-out_of_play = 場の出入り
step-roster = 一覧での変更
step-token = 陣営などの変更
step-settings = 設定の変更
step-setting_row = 設定の変更
step-setting_cell = 設定の変更
step-import_settings = 設定の読み込み
step-state = 状態の変更
step-grab = つかみ
step-release = 解放
step-ride = 乗り降り
step-notice = 予告
step-move = 移動
step-drop = 置き直し
step-answer = { -interrupt }
step-next_turn = 手番送り
step-stop_turns = 手番の停止
step-turn_order = 順番の変更
step-place = 初期配置
step-shape = 形の変更
step-capacity = 定員の変更
step-dissolve = エリアの解消
step-end_fight = 戦闘の終了
step-preset = プリセットの変更
step-confirm_sides = 陣営の確定
step-mark_down = 状態の変更
step-move_mode = 移動方法の変更
step-approach = 接近
step-start_turns = 戦闘開始
step-act = 行動
step-next_side = 陣営の手番の終了

## The line-of-fire check

fire-title = 射線チェック
fire-title_of = 射線チェック：{ $token }
fire-no_targets = ターゲットがいません。ねらうコマをクリックするか、下から選びます。2体目からはAlt+クリックです。
    .touch = ターゲットがいません。ねらうコマをタップするか、下から選びます。
fire-target = { $target }まで{ $distance }
fire-clear = 遮るもの：なし
fire-wall = 壁に遮られています。
fire-blocked = 遮るもの：{ $blockers }
fire-secret_blockers = 隠れている{ $hidden }は、姿を見せれば遮れます（GMにだけ表示）。
fire-candidates = 当たりうる相手：{ $candidates }
fire-cover_ignored = 遮るもの：「{ $ability }」で無視します
fire-no_stray = 当たりうる相手：{ $candidates }だけ（「{ $ability }」で誤射しません）
fire-shooter = 撃つコマ
fire-pick = 無作為に選ぶ
fire-add_target = ターゲットを足す
fire-drop_target = ターゲットから外す

## The range check

range-title = 範囲チェック
range-centre = 中心
range-spot = 選んだ地点
range-pick = テーブルで地点を選ぶ
range-radius = 半径({ $unit })
range-bad_radius = 半径「{ $value }」が読めません。0以上の数を入れてください。
range-inside = 対象（{ $count }体）：{ $tokens }
range-nobody = 範囲に入るコマはありません。
range-note = エリアに加わっているコマは、絵の位置ではなくエリアの中心にいるものとして数えます。

## Area effects

area-title = 範囲効果
area-title_of = 範囲効果：{ $token }
area-aim = 中心にする地点かコマを指してください。
area-help = テーブルをクリックすると決定し、チャットに知らせます。Escでやめます。
    .touch = 中心をタップし、同じ所をもう一度タップすると決定します。
area-cast = 決定する
area-range = 射程({ $unit })
area-max_targets = 最大対象数
area-size = { $radius }/{ $heads }
area-bad_number = 射程と半径には0以上の数を、最大対象数には1以上の整数を入れてください。射程と最大対象数は、空欄なら無制限です。
area-inside = 対象{ $heads }：{ $tokens }
area-too_many = 対象{ $heads }から{ $maximum }を抽選：{ $tokens }
area-wall = { $token }と中心の間に壁があります。
area-fallen = 倒れている{ $tokens }は、対象に数えません。
area-hidden = 隠れている{ $hidden }も、範囲効果の中にいました。対象には数えていません。
area-hit = { $token }
area-hit_count = { $token }×{ $count }
area-hit_parts = { $token }（{ $parts }）

## Initial placement

placement-title = 初期配置
placement-title_of = 初期配置：{ $token }が先頭
placement-no_enemy = このコマの敵が場にいません。「コマの状態」でNPCかパーティを決めてください。
placement-opposing = 相手の陣営の先頭
placement-distance = 距離({ $unit })
placement-by_name = 距離表から
placement-named = { $name }（{ $distance }）
placement-bearing = 敵の方向（右から時計回りの角度）
placement-place = 配置する
placement-wall = この距離と方向では、{ $target }は{ $token }から見て壁の向こうか、壁の上になります。
placement-stay = 動かさない
placement-back_rank = 後衛
placement-back_distance = 後衛は先頭の後ろ({ $unit })
placement-in_line = 一直線に並べる（上級戦闘）
placement-now = 先頭どうしのいまの距離：{ $distance }
placement-modifier = 距離による修正：{ $note }
placement-out_of_range = 範囲外
placement-situations = 当てはまる状況
placement-situation = { $name }：{ $note }
placement-announce = チャットで知らせる

## The roster

roster-title = コマと参加者の一覧
roster-help = 名前に印を付けると、「すべて選ぶ」の行でまとめて変えられます。{ -heads }と移動力の薄い数字は、その下に示した項目から読んだ値で、入力すると上書きします。
roster-token = コマ
roster-select_all = すべて選ぶ
roster-selected = 選んだ{ $count }体
roster-bulk = 選んだコマ
roster-npc = NPC
roster-party = パーティ
roster-owner = 持ち主
roster-hidden = 隠す
roster-in_play = 場にいる
roster-heads = { -heads }
roster-movement = 移動力({ $unit })
roster-mode = { $length } { $note }
roster-modes_of = { $cell } の移動方法
roster-nobody = なし
roster-former_owner = { $name }（前回）
roster-one_side_npc = すべてのコマが同じ陣営なので、交戦できません。敵のコマをNPCにしてください。
roster-one_side_party = 敵どうしのパーティがないので、交戦できません。コマを2つ以上のパーティに分けてください。
roster-range_of_heads = { $token }の{ -heads }はシートに幅があります。いまは{ $heads }{ -head }と数えています。
roster-users = 参加者
roster-user = 名前
roster-presence = 接続
roster-role = 役割
roster-handing = 交代
roster-you = 自分
roster-guest = チャットで参加
roster-online = 接続中
roster-offline = 不在
roster-hand_over = GMを譲る

## Where a value was found

found-sheet = シート：{ $field }
found-buff = バフ
found-palette = チャットパレット
found-gm = GMの指定
found-parts = { $field }など{ $count }欄
found-nothing = ⚠ 項目なし
found-unreadable = ⚠ { $field }「{ $value }」は読めません

## Ending the fight

end-title = 戦闘を終える
end-explain = 手番を止め、すべてのエリアと予告とつかみを終わらせます。「元に戻す」1回で戻せます。
end-clear_fallen = 倒れている敵を場から外す（{ $tokens }）

## What a change would do, which is confirmed first, and what it did, which chat reports

consequence-merged =
    .would = { -zone }{ $zone }が{ -zone }{ $survivor }に合流します。
    .did = { -zone }{ $zone }が{ -zone }{ $survivor }に合流しました。
consequence-ended =
    .would = { -zone }{ $zone }がなくなります。
    .did = { -zone }{ $zone }がなくなりました。
consequence-left =
    .would = { $tokens }が{ -zone }から外れます。
    .did = { $tokens }が{ -zone }から外れました。
consequence-unlinked =
    .would = { $tokens }の騎乗やつかみが解けます。
    .did = { $tokens }の騎乗やつかみが解けました。
consequence-moved =
    .would = { $tokens }の位置が変わります。
    .did = { $tokens }の位置が変わりました。
consequence-grown =
    .would = { -zone }の幅が{ $factor }倍になります。
    .did = { -zone }の幅が{ $factor }倍になりました。
warning-reveals = オフにすると、隠している{ $tokens }がPLに見えます。
warning-discards_wait = 答えを待っている{ $token }の移動は取りやめになります。
warning-loses_role = あなたはGMではなくなり、自分では元に戻せません。
