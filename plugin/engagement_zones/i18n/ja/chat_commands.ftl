### Playing through chat, for those who have installed nothing.

## The words. `also` lists other spellings.

command-claim = 自分のコマ
    .also = 自分の駒,自分のこま,自分のコマにする,じぶんのこま
command-status = 状況
    .also = 戦況,じょうきょう
command-engage = 交戦
    .also = 交戦する,こうせん
command-join = 加わる
    .also = くわわる
command-leave = 外れる
    .also = はずれる
command-notice = 予告
    .also = 予告する,よこく
command-withdraw = 予告取消
    .also = 予告取り消し,予告取消し,よこくとりけし
command-interrupt = 割り込む
    .also = 割込む,割りこむ,わりこむ,割り込み
command-pass = 割り込まない
    .also = 割込まない,割りこまない,わりこまない
command-line_of_fire = 射線
    .also = 射線チェック,しゃせん
command-pick = 抽選
    .also = 無作為に選ぶ,ちゅうせん
command-grab = つかむ
    .also = 掴む
command-release = 放す
    .also = はなす,離す
command-ride = 乗る
    .also = のる
command-dismount = 降りる
    .also = おりる,下りる
command-act = 行動
    .also = 行動する,行動開始,こうどう
command-end_turn = 行動終了
    .also = 手番終了,こうどうしゅうりょう
command-take_back = 戻す
    .also = もどす,元に戻す
command-disown = 自分のコマ解除
    .also = 自分の駒解除
command-help = ヘルプ
    .also = へるぷ

## The help

help-title = チャットで使えるコマンド（コマを発言者にして打ちます）
help-claim = !{ command-claim } 名前：自分のコマにする。以後は発言者を選ばなくても使えます
help-status = !{ command-status }：手番、エリア、状態を見る
help-engage = !{ command-engage } 名前：重なっている敵と交戦する
help-join = !{ command-join }：中にいるエリアに加わる
help-leave = !{ command-leave }：エリアから外れる
help-notice = !{ command-notice }：次の手番で離れると予告する
help-withdraw = !{ command-withdraw }：予告を取り消す
help-interrupt = !{ command-interrupt } 距離：敵の移動に割り込む。距離は省けます
help-pass = !{ command-pass }：見送る
help-line_of_fire = !{ command-line_of_fire } 名前：距離と遮るものを調べる
help-pick = !{ command-pick } 名前：誰に当たるかを無作為に決める
help-grab = !{ command-grab } 名前：敵をつかむ
help-release = !{ command-release }：放す、振りほどく
help-ride = !{ command-ride } 名前：味方に乗る
help-dismount = !{ command-dismount }：乗るのをやめる
help-act = !{ command-act }：陣営の手番の間に、自分の行動を始める。動かせば自動で始まります
help-end_turn = !{ command-end_turn }：自分の手番を終える
help-take_back = !{ command-take_back }：自分の直前の操作を元に戻す
help-disown = !{ command-disown } 名前：自分のコマにするのをやめる

## Answers

answer-unchanged = もうそのとおりになっています。
answer-ride = { $token }が{ $mount }に乗りました。
answer-dismount = { $token }が降りました。
answer-interrupt = 割り込む、と受け付けました。
answer-pass = 割り込まない、と受け付けました。
answer-act = { $token }が行動します。
answer-take_back = 元に戻しました。
answer-end_turn = { $token }が行動を終えました。
answer-claim = { $token }をあなたのコマにしました。使えるコマンドは「!{ command-help }」で見られます。
answer-disown = { $token }は、あなたのコマではなくなりました。
answer-line_of_fire = { $token }から{ $target }まで{ $distance }です。
status-title = いまの状況
status-round = ラウンド{ $round }
status-turn = ラウンド{ $round }、{ $token }の手番
status-phase = { $side }の手番。未行動：{ $tokens }
status-walked = { $token }：このラウンドは{ $kind }で{ $distance }移動済み
status-no_zones = { -zone }はありません
status-zone = { -zone }{ $zone }：{ $tokens }
status-zone_with_notes = { -zone }{ $zone }（{ $notes }）：{ $tokens }
status-bystander = { $token }（{ tag-bystander }）
status-token = { $token }：{ $tags }
status-own = あなたのコマ：{ $tokens }

## What a guest can type next

hint-text = { $text }
hint-sentence = { $text }
hint-speak_as = （発言者は{ $token }にします）
hint-engage = { $token }は{ $target }と同じ点にいます。交戦するなら「!{ command-engage } { $target }」
hint-join = { $token }は{ -zone }{ $zone }の中にいます。加わるなら「!{ command-join } { $zone }」
hint-waiting = { $token }の移動は、{ -interrupt }の答えを待っています。答えが出ると動くので、そのままお待ちください。
hint-same_name = 同じニックネームの人がほかにもいて、区別できません。「接続」でニックネームを変えてください。
hint-short = { $token }が動けるのは{ $distance }までです。
hint-wall = { $token }は壁に阻まれて、{ $distance }で止まりました。
hint-blocked = { $token }は、満員の{ -zone }の手前で止まりました。
hint-interrupt = { $mover }の移動に、{ $tokens }で割り込めます（{ $low }〜{ $high }進んだ所）。{ $seconds }秒以内に「!{ command-interrupt }」か「!{ command-pass }」
hint-turn = ラウンド{ $round }、{ $token }の手番です。終えるときは「!{ command-end_turn }」
hint-phase = ラウンド{ $round }、{ $side }の手番です。好きな順にコマを動かし、終えたら「!{ command-end_turn }」
hint-pick = 誰に当たるかを決めるなら「!{ command-pick } { $target }」

## Refusals whose ordinary message points to a menu

typed-error-not_allowed =
    .gm_only = ほかの人のコマです。持ち主を変えるには、GMに頼んでください。
typed-error-out_of_play = { $token }は場から外れています。GMに戻してもらってください。
typed-error-not_inside = { $token }は、{ -zone }の中にいません。
typed-error-no_side = { $token }はどのパーティにも入っていません。GMに決めてもらってください。
typed-error-not_enemy = { $token }と{ $target }は同じ陣営です。違うなら、GMに直してもらってください。
typed-error-down = { $token }は倒れています。起き上がったら、GMに伝えてください。
typed-error-immobile = { $token }はその場から動けません。動けるようになったら、GMに伝えてください。
typed-error-held = { $token }は{ $holder }につかまれています。振りほどいたら「!{ command-release }」
typed-error-engaged = { $token }は{ -zone }に止められています。次の手番で離れるなら「!{ command-notice }」
typed-error-which_zone = { $token }は複数の{ -zone }の中にいます。「!{ command-join } 番号」で選んでください。
typed-error-not_asked = いま、あなたが割り込める移動はありません。「!{ command-claim }」にしたコマで割り込めるときは、こちらからお知らせします。
typed-error-out_of_reach = その地点には届きません。距離を付けずに「!{ command-interrupt }」と打つと、届く地点で割り込みます。
typed-error-turn_passed = そのコマの手番ではありません。

## The copy of the fight that guests see

mirror-zone = エリア{ $zone }
