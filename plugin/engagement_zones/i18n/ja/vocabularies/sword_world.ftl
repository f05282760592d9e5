### Sword World's own words. Each entry replaces the whole entry of the same name, with its attributes.

-zone = 乱戦エリア
-heads = 部位数
-head = 部位
-interrupt = 移動妨害

## Engaging and leaving

chat-declare = { $token }が{ $target }に乱戦を宣言しました。
chat-leave = { $token }が乱戦から離脱しました。
chat-leave_restrained = { $token }が、離脱準備なしで乱戦から離脱しました。
menu-declare = { $target }に乱戦を宣言する
menu-declare_nobody = 敵に乱戦を宣言する
menu-leave = 乱戦から離脱する
band-same_point = { $token }は{ $target }に接敵しました
band-declare = 乱戦を宣言する
band-hidden_members = { $tokens }は、PLから隠れたまま乱戦に加わっています。
quick-engage = 乱戦宣言
quick-leave = 離脱
step-declare = 乱戦の宣言
roster-one_side_npc = すべてのコマが同じ陣営なので、乱戦になりません。敵のコマをNPCにしてください。
roster-one_side_party = 敵どうしのパーティがないので、乱戦になりません。コマを2つ以上のパーティに分けてください。
command-engage = 乱戦
    .also = 乱戦宣言,乱戦を宣言する,らんせん
command-leave = 離脱
    .also = 離脱する,乱戦から離脱する,りだつ
help-engage = !{ command-engage } 名前：接敵している敵に乱戦を宣言する
help-leave = !{ command-leave }：準備なしですぐに離脱する。ふつうは「!{ command-notice }」を使います
hint-engage = { $token }は{ $target }に接敵しました。乱戦を宣言するなら「!{ command-engage } { $target }」

## Preparing to leave

chat-notice = { $token }が離脱準備をしました。
chat-notice_withdrawn = { $token }が離脱準備を取り消しました。
tag-notice = 離脱準備
menu-notice = 離脱準備
menu-withdraw_notice = 離脱準備を取り消す
quick-notice = 離脱準備
step-notice = 離脱準備
end-explain = 手番を止め、すべてのエリアと離脱準備とつかみを終わらせます。「元に戻す」1回で戻せます。
error-engaged = { $token }は乱戦中で動けません。「離脱準備」をすると、次のラウンド（手番を回していなければ次の移動）で離脱できます。
    .notice_given = { $token }は乱戦中で動けません。離脱準備は済んでいるので、次のラウンドで離脱できます。
error-zone_over = 定員を超えたエリアでは、離脱準備はいりません。{ $token }はそのまま出られます。
command-notice = 離脱準備
    .also = 離脱準備する,りだつじゅんび
command-withdraw = 離脱準備取消
    .also = 離脱準備取り消し,離脱準備取消し
help-notice = !{ command-notice }：次のラウンドに離脱できるようにする
help-withdraw = !{ command-withdraw }：離脱準備を取り消す

## Interrupts

chat-interrupt = { $interrupters }が{ $token }を移動妨害しました。
interrupt-ask = { $token }の移動を妨害しますか？
interrupt-waiting = { $token }の移動を妨害するか、答えを待っています。
interrupt-yes = 移動妨害する
interrupt-no = 移動妨害しない
interrupt-nobody = 移動妨害するコマを選んでください。
chat-cancel = GMが、{ $token }への移動妨害を取り消しました。
planner-interrupters = 黄色の区間で、{ $tokens }が移動妨害できます。
ambush-move = { $hidden }は、{ $token }を移動妨害できる位置にいました。
setting-interrupts = 移動妨害を使う
interrupt-title = 移動妨害
setting-secret_ambush = 隠したコマは移動妨害せず、遮蔽にもならない
    .note = 待ち伏せがPLにばれません。移動妨害できる位置や遮蔽になる位置にいたときは、GMにだけ知らせます。
error-which_zone = { $token }は複数の{ -zone }の中にいます。番号で選んでください。
    .answer = 引き込む先には、移動妨害するコマが加わっているエリアを選んでください。
error-no_ambush = そのコマの直前の移動を妨害できた、隠れたコマはありません。
    .any_more = いまは移動妨害できないので、移動はやり直せません。
error-mixed_interrupters = エリアの外のコマと、エリアにかかわるコマは一緒に移動妨害できません。どちらかを選んでください。
command-interrupt = 移動妨害
    .also = 移動妨害する,妨害,妨害する,いどうぼうがい
command-pass = 移動妨害しない
    .also = 妨害しない,いどうぼうがいしない
help-interrupt = !{ command-interrupt } 距離：敵を移動妨害する。距離は省けます
answer-interrupt = 移動妨害する、と受け付けました。
answer-pass = 移動妨害しない、と受け付けました。
hint-interrupt = { $mover }を、{ $tokens }で移動妨害できます（{ $low }〜{ $high }進んだ所）。{ $seconds }秒以内に「!{ command-interrupt }」か「!{ command-pass }」
typed-error-not_asked = いま、あなたが移動妨害できる移動はありません。「!{ command-claim }」にしたコマで妨害できるときは、こちらからお知らせします。
typed-error-out_of_reach = その地点には届きません。距離を付けずに「!{ command-interrupt }」と打つと、届く地点で移動妨害します。

## Shots

fire-clear = 遮蔽：なし
fire-blocked = 遮蔽：{ $blockers }
fire-cover_ignored = 遮蔽：「{ $ability }」で無視します
fire-candidates = 誤射の候補：{ $candidates }
fire-no_stray = 誤射の候補：なし（「{ $ability }」で、{ $candidates }だけをねらえます）
help-line_of_fire = !{ command-line_of_fire } 名前：距離と遮蔽を調べる

## Tokens that are down

state-down = 戦闘不能
quick-down = 戦闘不能
tag-down = 戦闘不能
chat-fall = { $token }が戦闘不能になりました。
fallen-mark = 戦闘不能にする
fallen-mark_all = { $count }体とも戦闘不能にする
area-fallen = 戦闘不能の{ $tokens }は、対象に数えません。
end-clear_fallen = 戦闘不能の敵を場から外す（{ $tokens }）
setting-ignore_down = 戦闘不能のコマを部位数比と遮蔽に数えない
error-down = { $token }は戦闘不能です。起き上がったら「コマの状態」の印を外してください。
typed-error-down = { $token }は戦闘不能です。起き上がったら、GMに伝えてください。
