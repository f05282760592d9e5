# The Japanese catalogue, in Fluent syntax. Every catalogue has the same keys and placeholders.

## Words used in many places

word-product = 交戦エリア
word-hidden_token = 見えないコマ
word-hidden_zone = 見えない交戦エリア
word-unnamed_token = 名前のないコマ
word-unnamed_user = 名無し（{ $user }）
word-zone = 交戦エリア{ $zone }
word-list_separator = 、
word-length = { $amount }{ $unit }

## Roles

role-gm = GM
role-player = PL
role-spectator = 見学

## States, as in a menu

state-invisible = 姿が見えない
state-down = 倒れている
state-immobile = その場から動けない

## Tags drawn on tokens and zones

tag-count = { $occupants }/{ $capacity }
tag-over = 定員超過
tag-forming = 形成中
tag-invisible = 透明
tag-down = ダウン
tag-immobile = 足止め
tag-out_of_play = 場外
tag-hold = 拘束
tag-ride = 騎乗
tag-notice = 予告
tag-notice_ripe = 離脱可
tag-hidden = 非公開
tag-turn = 手番

## A token's menu

menu-zones = 交戦エリア
menu-states = コマの状態
menu-manage = 交戦エリアの管理
menu-declare = { $target }と交戦する
menu-declare_nobody = 敵と交戦する
menu-no_enemy_near = { $maximum }以内に敵がいません。敵のコマに重ねてください。
menu-join = この交戦エリアに加わる
menu-join_which = 交戦エリア{ $zone }に加わる
menu-leave = 交戦エリアから外れる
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
menu-out_of_play = 場から外す
menu-back_in_play = 場に戻す
menu-npc = NPC（敵側）
menu-party = パーティ
menu-no_party = どこにも入らない
menu-new_party = 新しいパーティ…
menu-claim = 自分のコマにする
menu-claimed = { $user }さんのコマです。持ち主はGMが変えられます。
menu-hide = PLから隠す
menu-make_square = 正方形にする
menu-make_circle = 円に戻す
menu-capacity = 定員
menu-capacity_limit = 表のとおり（{ $limit }人）
menu-capacity_of = { $heads }人
menu-dissolve = 交戦エリアを解消する
menu-settings = 設定

## Bands

band-same_point = { $token }は{ $target }と同じ点にいます
band-opponent = 相手
band-engage = 交戦する
band-allies = 味方
band-allies_staying = エリアに残る味方
band-head_counts = { $allies }{ $own }人に対して敵{ $others }人。味方が敵の{ $ratio }倍より多ければ止められません。
band-head_counts_visible = 見えているのは、{ $allies }{ $own }人と敵{ $others }人。味方が敵の{ $ratio }倍より多ければ止められません。
band-party_of = { $token }のパーティ名
band-hidden_members = { $tokens }は、PLから隠れたまま交戦しています。
band-reveal = 姿を見せる
band-visible_without_shim = { $users }さんは交戦エリアにつながっていないため、隠したコマが見えています。

## The move planner

planner-title = 移動の計画：{ $token }
planner-length = { $length } / { $allowance }
planner-length_unlimited = { $length }（移動力は不明）
planner-short = 移動力が足りず、{ $walked }で止まります。
planner-stopped = { $walked }の地点で交戦エリア{ $zone }に止められ、そこに加わります。
planner-blocked = 交戦エリア{ $zone }は定員を超えるので入れず、{ $walked }で止まります。
planner-capacity = いま{ $occupants }人で定員は{ $capacity }人。このコマは{ $heads }人分です。
planner-overflow_kind = 定員を超えたエリアから離れられるのは「{ $kind }」だけです。
planner-kind = 移動の種類
planner-unstoppable = 止められない移動
planner-before_corner = 最初の曲がり角を決める前に切り替えます。
planner-no_corner = 先にテーブルをクリックして、行き先を決めてください。
planner-walk = 歩く
planner-back = 1つ戻す
planner-quit = やめる
planner-help = クリックで曲がり角を置き、同じ所をもう一度クリックするかEnterで歩きます。Backspaceで戻し、Escでやめます。
planner-drag_help = 離すと歩きます。Escでやめます。曲がるときは、メニューの「移動の計画」を使います。
planner-drag_help_gm = 離すと歩きます。Escでやめます。Shiftを押していれば自由に置けます。
planner-free = ルールを使わず、自由に置きます。
planner-free_because = { $why }（GMなので自由に置けます）

## The interrupt band

interrupt-title = 移動の割り込み
interrupt-ask = { $token }の移動に割り込みますか？
interrupt-waiting = { $token }の移動に割り込むか、答えを待っています。
interrupt-left = 残り#秒
interrupt-outsider = { $token }
interrupt-member = { $token }（エリア）
interrupt-bystander = { $token }（エリアの中）
interrupt-place = 地点
interrupt-zone = 引き込む先
interrupt-yes = 割り込む
interrupt-no = 割り込まない
interrupt-decide = 今すぐ決める
interrupt-cancel = 割り込みを取り消す
interrupt-nobody = 割り込むコマを選んでください。
interrupt-no_shared_place = 選んだコマの全員が届く地点がありません。コマを減らしてください。

## The turn tracker

tracker-round = ラウンド{ $round }
tracker-turn_of = { $token }の手番
tracker-start = 手番を回し始める
tracker-next = 次の手番
tracker-stop = 手番を止める
tracker-end_mine = 手番を終える
tracker-order = 順番を表示
tracker-current = ▶ { $token }
tracker-other = { $token }
tracker-up = { $token }を1つ前にする
tracker-give = { $token }の手番にする

## Undo and redo

history-undo = 元に戻す：{ $step }
history-redo = やり直す：{ $step }
history-undo_nothing = 元に戻す
history-step_of = { $token }の{ $step }

## Names of undo steps, by command

step-declare = 交戦
step-join = エリアへの参加
step-leave = エリアからの離脱
step-out_of_play = 場の出入り
step-roster = 場の出入り
step-state = 状態の変更
step-grab = つかみ
step-release = 解放
step-ride = 乗り降り
step-notice = 予告
step-move = 移動
step-drop = 置き直し
step-answer = 割り込み
step-next_turn = 手番送り
step-stop_turns = 手番の停止
step-turn_order = 順番の変更
step-place = 初期配置
step-shape = 形の変更
step-capacity = 定員の変更
step-dissolve = エリアの解消
step-end_fight = 戦闘の終了

## The line-of-fire check

fire-title = 射線チェック
fire-title_of = 射線チェック：{ $token }
fire-no_targets = ターゲットがいません。ねらうコマをAlt+クリックするか、下から選びます。
fire-target = { $target }まで{ $distance }
fire-clear = 遮るもの：なし
fire-blocked = 遮るもの：{ $blockers }
fire-candidates = 当たりうる相手：{ $candidates }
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

## Initial placement

placement-title = 初期配置
placement-title_of = 初期配置：{ $token }が先頭
placement-no_enemy = このコマの敵が場にいません。「コマの状態」でNPCかパーティを決めてください。
placement-opposing = 相手の陣営の先頭
placement-distance = 距離({ $unit })
placement-by_name = 距離表から
placement-named = { $name }（{ $distance }）
placement-bearing = 相手のいる向き（右から時計回りの角度）
placement-place = 配置する
placement-stay = 動かさない
placement-now = 先頭どうしのいまの距離：{ $distance }
placement-modifier = 距離による修正：{ $note }
placement-out_of_range = 範囲外
placement-situations = 当てはまる状況
placement-situation = { $name }：{ $note }
placement-announce = チャットで知らせる

## The roster

roster-title = コマと参加者の一覧
roster-help = 名前に印を付けると、先頭の行でまとめて変えられます。人数と移動力の薄い数字はシートから読んだ値で、入力すると上書きします。
roster-token = コマ
roster-select_all = すべて選ぶ
roster-selected = 選んだ{ $count }体
roster-bulk = 選んだコマ
roster-npc = NPC
roster-party = パーティ
roster-owner = 持ち主
roster-hidden = 隠す
roster-in_play = 場にいる
roster-heads = 人数
roster-movement = 移動力(m)
roster-nobody = なし
roster-one_side_npc = すべてのコマが同じ陣営なので、交戦できません。敵のコマをNPCにしてください。
roster-one_side_party = 敵どうしのパーティがないので、交戦できません。コマを2つ以上のパーティに分けてください。
roster-range_of_heads = { $token }の人数はシートに幅があります。いまは{ $heads }人と数えています。
roster-users = 参加者
roster-user = 名前
roster-presence = 接続
roster-role = 役割
roster-handing = 交代
roster-you = 自分
roster-online = 接続中
roster-offline = 不在
roster-hand_over = GMを譲る

## Ending the fight

end-title = 戦闘を終える
end-explain = 手番を止め、すべてのエリアと予告とつかみを終わらせます。「元に戻す」1回で戻せます。
end-clear_fallen = 倒れている敵を場から外す（{ $tokens }）

## Chat lines

chat-declare = { $token }が{ $target }と交戦しました。
chat-join = { $token }が交戦エリアに加わりました。
chat-leave = { $token }が交戦エリアから外れました。
chat-leave_restrained = { $token }が、止められている交戦エリアから外れました。
chat-stop = { $token }は交戦エリアに止められ、加わりました。
chat-pull_in = { $token }は、定員を超えた交戦エリアに引き込まれました。
chat-interrupt = { $interrupters }が{ $token }の移動に割り込みました。
chat-notice = { $token }が、次の手番で離れると予告しました。
chat-notice_withdrawn = { $token }が、離れる予告を取り消しました。
chat-out_of_play = { $token }を場から外しました。
chat-back_in_play = { $token }を場に戻しました。
chat-grab = { $token }が{ $target }をつかみました。
chat-release = { $holder }が{ $token }を放しました。
chat-unstoppable = { $token }が、止められない移動をしました。
chat-announce = { $token }と{ $target }の距離は{ $distance }です。{ $notes }
chat-note = 【{ $note }】
chat-lot = { $token }の攻撃は、{ $entries }のうち{ $drawn }に向かいます。
chat-put_back = { $token }を元の位置に戻しました。{ $refusal }
chat-end_fight = 戦闘を終えました。

## The settings form

form-title = 交戦エリアの設定
form-intro = ※印を付けた人がGMになります。部屋の全員に効く設定です。
form-gm_only = ※設定を変えられるのはGMだけです。
form-reclaim = GMに戻る
form-reclaim_sent = サイドカーの黒い画面に、1回だけ使えるリンクを出しました。サイドカーを動かしているPCで開くとGMになります。
form-double_engagement = 移動範囲の「交戦」もオンになっています。二重に判定されるので、どちらか一方にしてください。
form-preset = プリセット
form-own = （独自の設定）
form-export = 設定をファイルに保存
form-import = 設定をファイルから読む
form-reclaim_ask = サイドカーの運営者に1回限りのリンクが届きました。10分以内に開いてもらうと、あなたがGMになります。
form-unreadable_setting = 「{ $label }」に保存されている値「{ $value }」は、この版では読めないため、既定値を使っています。値を入れ直してください。

## Presets

preset-manual = 標準
    .note = どのシステムにも寄らない既定値です。
preset-sword_world_2_0 = ソード・ワールド2.0（熟練戦闘）
    .note = 正方形の一辺（半径の2倍）と、移動力のないコマを敏捷度で代用する点は推定です。「ソード・ワールド」はグループSNEおよびKADOKAWAの著作物で、これは非公式の二次創作です。
preset-sword_world_2_5 = ソード・ワールド2.5（熟練戦闘）
    .note = 大きさの表と人数比、移動力のないコマを敏捷度で代用する点は推定です。ルールブックで確かめてください。「ソード・ワールド」はグループSNEおよびKADOKAWAの著作物で、これは非公式の二次創作です。

## Settings, by key. A .section starts a new part of the form

setting-size_table = 大きさの表
    .section = エリア
    .form = 人数の上限:半径(m):正方形の一辺(m)
    .note = 「人数の上限:半径(m):正方形の一辺(m)」をカンマで区切って並べます。
setting-sides = 敵味方の分け方
    .section = 陣営
    .npc = NPCかどうか
    .party = パーティ
setting-cell_unit = マスの単位
    .section = 縮尺
    .cell = マス（1マス＝1m）
    .m = メートル
    .ft = フィート
setting-strict_move = 厳密な移動
    .section = 移動
    .note = エリアが移動を止め、ドラッグも移動力までになります。
setting-block_radius_m = 射線を遮る半径(m)
    .section = 射線
setting-distance_table = 初期配置の距離表
    .section = 初期配置
    .form = 名前:距離(m)
    .note = 例「平原:20,森:10」
setting-enabled = 交戦エリアを使う
setting-heads_field = 人数として数える値
    .note = シートの欄の名前。空欄なら1コマ1人です。「*:HP」なら、その形の欄の数を数えます。
setting-same_point_m = 同じ点とみなす距離(m)
setting-ratio = 人数比の倍率
    .note = 味方が敵のこの倍より多ければ、止められません。
setting-ignore_down = 倒れているコマを人数比と遮りに数えない
setting-alliances = 味方どうしのパーティ
    .form = パーティ:パーティ
    .note = パーティで分けるときに「パーティ1:衛兵」のように書きます。
setting-cell_distance = 1マスの距離
    .note = 単位がメートルかフィートのときに使います。
setting-move_kinds = 移動の種類
    .form = 名前:倍率:上限(m)
    .note = 例「通常:1,全力:3,制限:1:3」。名前:倍率:上限(m)の順で、上限は省けます。
setting-move_field = 移動力として読む値
setting-overflow_kind = 超過時に離れられる種類
    .blank = どの種類でも
setting-interrupts = 移動の割り込みを使う
setting-interrupt_kind = 割り込みに使う種類
    .blank = 先頭の種類
setting-interrupt_seconds = 割り込みを待つ秒数
setting-ignore_block_ability = 遮りを無視する能力
    .note = シートの項目かバフの名前。カンマで区切っていくつでも書けます。
setting-no_stray_ability = 誤射しない能力
setting-modifier_table = 距離による修正表
    .form = 距離の上限(m)か状況:修正
    .note = 例「10:修正なし,20:命中-2,足場が悪い:判定-2」
setting-host_engagement = ZOCの「交戦」

## Errors, by code

error-bad_command = メッセージの「{ $field }」が正しくありません（{ $cause }）。
    .not_json = JSONとして読めません（{ $line }行目の{ $column }文字目）。
    .new_token = 新しいコマには「{ $field }」（位置）が必要です。
    .number = 「{ $value }」は数として読めません。{ $minimum }以上の数を入れるか、空欄にしてください。
    .placement = 距離には0以上の数を、向きには角度の数を入れてください。
    .long_number = JSONとして読めません（数の桁が多すぎます）。
error-bad_file = 設定ファイルとして読めません（{ $cause }）。「設定をファイルに保存」で作ったファイルを選んでください。
    .newer = 新しい版で作られた設定ファイルです。サイドカーを更新してください。
error-bad_save = セーブデータの交戦エリアの情報が壊れています（{ $cause }）。コマはそのまま使えます。
    .newer = 新しい版で作られたセーブデータです。サイドカーを更新してから読み込み直してください。
error-not_allowed =
    .leader_only = これは、テーブルの様子をサイドカーに伝えているページだけが送れます。
    .gm_only = これはGMだけができる操作です。GMに頼んでください。
    .spectator = 見学中は操作できません。GMに頼むとPLにしてもらえます。
    .unknown_sender = 「{ $user }」はこの部屋にいません。先にuserで加えてください。
    .not_movable = { $token }は、いまあなたが動かせるコマではありません。
error-disabled = 交戦エリアはオフになっています。GMが設定の「交戦エリアを使う」に印を付けます。
error-unknown_token = そのコマはテーブルにありません。
error-unknown_zone = 交戦エリア{ $zone }はありません。
error-unknown_user = その参加者は選べません。この部屋のほかの人を選んでください。
error-unknown_kind = 「{ $kind }」という移動の種類はありません。設定の「移動の種類」から選んでください。
error-unknown_situation = 「{ $situation }」は「距離による修正表」にありません。
error-last_gm = GMがいなくなってしまいます。先にほかの人をGMにしてください。
error-out_of_play = { $token }は場から外れています。「場に戻す」で戻せます。
error-no_side = { $token }はどのパーティにも入っていません。「コマの状態」の「パーティ」で選んでください。
error-not_enemy = { $token }と{ $target }は同じ陣営です。陣営は「コマの状態」で変えられます。
error-not_ally = { $target }は敵なので、{ $token }は乗れません。
error-down = { $token }は倒れています。起き上がったら「コマの状態」の印を外してください。
error-immobile = { $token }はその場から動けません。動けるようになったら「コマの状態」の印を外してください。
error-held = { $token }は{ $holder }につかまれています。振りほどいたら、メニューの「つかまれている」を押します。
error-already_held = { $token }は、もう{ $holder }につかまれています。
    .cycle = { $token }は{ $target }を運んでいる側です。先に放すか降ろしてください。
    .same_group = { $token }と{ $target }は一緒に動くので、離して置けません。先に放してください。
error-already_engaged = { $token }は、もう交戦エリアに加わっています。
    .both = { $token }も{ $target }も、もう交戦エリアに加わっています。
error-too_far = { $target }まで{ $distance }あります。{ $maximum }以内に近づいてください。
    .member = { $target }のいるエリアの中心まで{ $distance }あります。中心から{ $maximum }以内に近づいてください。
error-not_inside = { $token }は、その交戦エリアの中にいません。
error-which_zone = { $token }は複数の交戦エリアの中にいます。番号で選んでください。
    .answer = 引き込む先には、割り込むコマが加わっているエリアを選んでください。
error-not_member = { $token }は交戦エリアに加わっていません。
error-not_held = { $token }はつかまれていません。
error-engaged = { $token } は交戦エリアに止められていて動けません。「次の手番で離れると予告する」を選ぶと、次のラウンド（手番を回していなければ次の移動）で離れられます。
    .notice_given = { $token } は交戦エリアに止められていて動けません。予告は済んでいるので、次のラウンドで離れられます。
error-zone_over = 定員を超えたエリアでは予告できません。{ $token }は予告なしで出られます。
error-bad_capacity = 定員は{ $minimum }〜{ $maximum }の整数で決めます。
error-move_pending = ほかの移動が割り込みの答えを待っています。終わってから動かしてください。
error-no_wait = 割り込みを待っている移動はありません。
error-not_asked = いま、そのコマの割り込みをあなたには尋ねていません。
error-out_of_reach = その地点には届きません。光っている区間から選んでください。
error-mixed_interrupters = エリアの外のコマと、エリアにかかわるコマは一緒に割り込めません。どちらかを選んでください。
error-one_candidate = 当たりうるのは{ $target }だけなので、選ぶ必要はありません。
error-off_table = { $target }がテーブルの外に出てしまいます。距離か向きを変えてください。
error-turn_passed = 手番は、もう先に進んでいます。
error-no_turns = 手番を回せるコマがありません。コマを場に出し、陣営を決めてください。
error-nothing_to_undo = 元に戻せる操作がありません。
error-nothing_to_redo = やり直せる操作がありません。
error-step_passed = その間にほかの操作がありました。メニューを開き直してください。
error-over_limit =
    .message_bytes = メッセージが大きすぎます（上限 { $limit }：{ $maximum }バイト）。
    .nesting = メッセージの入れ子が深すぎます（上限 { $limit }：{ $maximum }段）。
    .tokens = コマが多すぎます（上限 { $limit }：{ $maximum }個）。使わないコマをしまってください。
    .corners = 曲がり角が多すぎます（上限 { $limit }：{ $maximum }個）。
    .name_length = 名前が長すぎます（上限 { $limit }：{ $maximum }文字）。
    .text_length = 文章が長すぎます（上限 { $limit }：{ $maximum }文字）。
    .sheet_fields = シートの項目が多すぎます（上限 { $limit }：{ $maximum }個）。
    .table_rows = 表の行が多すぎます（上限 { $limit }：{ $maximum }行）。
    .coordinate = 位置か長さが大きすぎます（上限 { $limit }：{ $maximum }）。
    .users = この部屋の参加者が多すぎます（上限 { $limit }：{ $maximum }人）。
    .rooms = これ以上は部屋を作れません（上限 { $limit }：{ $maximum }部屋）。
    .messages_per_second = 操作が速すぎます（上限 { $limit }：毎秒{ $maximum }回）。少し待ってください。
    .targets = ターゲットが多すぎます（上限 { $limit }：{ $maximum }個）。いくつか外してください。
    .client_connections = 同じアドレスからの接続が多すぎます（上限 { $maximum }）。使っていないタブを閉じてください。
    .client_rooms = 同じアドレスから作れる部屋は1日 { $maximum } 個までです。今ある部屋を使うか、明日やり直してください。
error-no_room = まだ部屋に入っていません。先にenterを送ってください。
error-unknown_room = このサイドカーには、その部屋がありません。
error-version =
    .shim = 拡張機能が古くなっています。新しい版を入れて、ページを読み込み直してください。
    .sidecar = サイドカーが古くなっています。GMが新しい版に更新してください。
error-storage =
    .failed = 保存できなかったので、この操作は行っていません（{ $cause }）。ディスクの空きと書き込み権限を確かめてください。
    .damaged = この部屋の保存データが壊れています（{ $cause }）。データには手を付けていません。セーブデータを新しい部屋で読み込んでください。
    .newer = この部屋は新しい版で保存されています。データには手を付けていません。サイドカーを更新してください。
    .damaged_key = 保存されているサイドカーの鍵が壊れています。データには手を付けていません。フォルダーを別の場所へ移すか、--data で別のフォルダーを指定してください。
    .unreachable = サイドカーが保存先（Redis）に接続できません。しばらく待ち、直前の操作が反映されたか確かめてからやり直してください。
    .refused = 保存先（Redis）が受け付けなかったため（{ $cause }）、何も行われませんでした。サイドカーの運営者に知らせてください。
error-internal = サイドカーで想定外のエラーが起きました。何も変更していません。
error-bad_setting = 「{ $label }」（{ $setting }）：{ $cause }
    .row = 「{ $label }」（{ $setting }）の{ $row }行目「{ $text }」：{ $cause }
    .unknown = 「{ $setting }」という設定はありません。

## Why a setting is refused

cause-not_switch = 「{ $value }」ではなく、trueかfalseにしてください。
cause-not_text = 「{ $value }」ではなく、文字で書いてください。
cause-not_choice = 「{ $value }」は選べません。{ $choices }のどれかにしてください。
cause-not_number = 「{ $value }」は数として読めません。
cause-not_positive = 「{ $value }」ではなく、0より大きい数にしてください。
cause-out_of_range = 「{ $value }」ではなく、{ $minimum }〜{ $maximum }の数にしてください。
cause-unlisted_kind = 「{ $value }」が「移動の種類」にありません。先にこちらの設定を変えてください。
cause-wrong_form = 「{ $form }」の形で書いてください。
cause-negative = 「{ $value }」ではなく、0以上の数にしてください。
cause-too_large = 「{ $value }」は大きすぎます。{ $maximum }までにしてください。
cause-not_whole = 人数「{ $value }」は整数にしてください。
cause-repeated = 「{ $value }」は、ほかの行にもあります。
cause-missing_name = 名前がありません。
cause-missing_note = コロンの後ろに修正を書いてください。

## Why a key of a message, a file or stored data is refused

invalid-at = 「{ $field }」：{ $cause }
invalid-value = 使えない値です
invalid-missing = 必須の項目がありません
invalid-null = nullにはできません
invalid-unknown_key = そのような項目はありません
invalid-object = オブジェクトではありません
invalid-list = 配列ではありません
invalid-text = 文字列ではありません
invalid-empty = 空にはできません
invalid-boolean = trueでもfalseでもありません
invalid-number = 有限の数ではありません
invalid-whole_number = 0以上の整数ではありません
invalid-negative = 0以上にしてください
invalid-not_positive = 0より大きくしてください
invalid-choice = { $choices }のどれかにしてください
invalid-position = [x, y]の形の位置ではありません
invalid-hidden_from = 参加者の配列でも"all"でもありません
invalid-sheet = 値が文字列か数のオブジェクトではありません
invalid-secret = 英数字と-と_だけの16〜128文字にしてください
invalid-command = 「{ $name }」というコマンドはありません
invalid-hook = 「{ $name }」というフックはありません
invalid-channel_open = このチャンネルはすでに開いています
invalid-public_key = P-256の公開鍵ではありません
invalid-ciphertext = 復号できません
invalid-replayed = このメッセージはすでに受け取っています
invalid-encoding = 中身を読み取れません
invalid-json = 中身がJSONのオブジェクトではありません
invalid-save_prefix = 先頭に形式の番号がありません
invalid-save_size = 途中で切れているか、大きすぎます
invalid-too_large = 大きすぎます
invalid-reference = 存在しないものを指しています

## Refused HTTP requests

guard-origin = { $value } のページからの接続は許可されていません。許可するには、サイドカーを --allow-origin { $value } を付けて起動します。
guard-host = { $value } という名前あての接続は許可されていません。この名前で公開するには、サイドカーを --allow-origin https://{ $value } を付けて起動します。
guard-script = Origin を名乗らない他サイトからの接続を断りました。

## The page of a GM recovery link

recovery-done = GMになりました。このタブを閉じて、テーブルに戻ってください。
recovery-invalid = このリンクは使用済みか、期限（10分）が切れています。設定の「GMに戻る」をもう一度押してください。
recovery-later = 保存先が応答しません。しばらくしてから、このリンクをもう一度開いてください。

## Console output

console-recovery_link = 「{ $name }」さんがGMに戻りたいと言っています。あなた自身なら、10分以内にこのリンクを開いてください： { $link }
console-extension = 拡張機能を { $path } に書き出しました。chrome://extensions でデベロッパーモードをオンにして、「パッケージ化されていない拡張機能を読み込む」でこのフォルダーを選びます。
console-serving =
    交戦エリアのサイドカーが動いています： { $address }
    このアドレスを開くと、練習用テーブルと、ユドナリウム用の拡張機能があります。
    遊んでいるあいだは、この画面を閉じないでください。Ctrl+Cで止まります。（保存先：{ $data }）
console-serving_host =
    交戦エリア付きのユドナリウムが動いています： { $address }
    「テーブル設定」を開き、いちばん下の「交戦エリアを使う」に印を付けてください。
    遊んでいるあいだは、この画面を閉じないでください。Ctrl+Cで止まります。（保存先：{ $data }）
console-planarally = Modを { $path } に書きました。PlanarAllyの DM Settings の Mods でアップロードし、サイドカーは --allow-origin にPlanarAllyのアドレスを付けて起動してください。
console-serving_shared = ワーカーが { $address } で動いています。GMが設定するアドレス： { $public }
console-copied = コピーした部屋：{ $rooms }

## Errors of the command line

cli_error-data =
    .busy = { $path } は、ほかのサイドカーが使っています。そちらを止めるか、--data で別のフォルダーを指定してください。
    .damaged = { $path } が壊れています（{ $cause }）。ファイルには手を付けていません。別の場所へ移すか、--data で別のフォルダーを指定してください。
    .newer = { $path } は新しい版で保存されています。ファイルには手を付けていません。サイドカーを更新してください。
    .unwritable = { $path } に書き込めません（{ $cause }）。ディスクの空きと書き込み権限を確かめるか、--data で別のフォルダーを指定してください。
cli_error-listen = { $bind } のポート{ $port }を使えません（{ $cause }）。サイドカーがもう動いていないか確かめるか、--port で別の番号を指定してください。
cli_error-host_dir = { $path } に index.html がありません。--host-dir には、ビルド済みのユドナリウムのフォルダーを指定してください。
cli_error-origin = --allow-origin の「{ $value }」が読めません。https://example.com の形で1つずつ書いてください。
cli_error-write = { $path } に書き込めません（{ $cause }）。
cli_error-redis =
    .missing = Redis を使うには追加のパッケージが必要です。リポジトリで .venv/bin/python -m pip install -e ".[redis]" を実行するか、engagement-zones[redis] としてインストールしてください。
    .url = Redis の URL を読めません。redis://127.0.0.1:6379/0 のように書いてください（rediss:// と unix:// も使えます）。
    .unreachable = { $url } の Redis を使えません（{ $cause }）。起動しているか、URL とパスワードが正しいか確かめてください。
    .no_channel = Redis のチャンネルを購読できません。このユーザーに ez:* のチャンネルを許可してください。
cli_error-public_url = --public-url の「{ $value }」を読めません。https://example.com/zones/ のように書いてください。
cli_error-copy =
    .no_source = { $path } はサイドカーのデータフォルダーではありません。何もコピーしていません。
    .empty = コピー元に部屋がありません。何もコピーしていません。
    .in_use = コピー先には、すでに部屋か別のサイドカーの鍵があります。新しいフォルダーか、空の Redis データベースを指定してください。
