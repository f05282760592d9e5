### Chat lines.

chat-declare = { $token }が{ $target }と交戦しました。
chat-join = { $token }が{ -zone }に加わりました。
chat-leave = { $token }が{ -zone }から外れました。
chat-leave_restrained = { $token }が、止められている{ -zone }から外れました。
chat-stop = { $token }は{ -zone }に止められ、加わりました。
chat-pull_in = { $token }は、定員を超えた{ -zone }に引き込まれました。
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
chat-wall_cancels = 道が壁でふさがったため、{ $token }の移動は取りやめになりました。
chat-cancel = GMが、{ $token }の移動への{ -interrupt }を取り消しました。
chat-rerun = GMが、{ $token }の移動を最初からやり直します。
chat-undo = 「{ $step }」を元に戻しました。
chat-redo = 「{ $step }」をやり直しました。
chat-consequences = { $cause }により、{ $sentences }
chat-area = { $token }の範囲効果（半径{ $radius }）：{ $hits }
chat-area_drawn = { $token }の範囲効果（半径{ $radius }）：対象{ $heads }のうち{ $taken }を抽選し、{ $hits }
chat-area_empty = { $token }の範囲効果（半径{ $radius }）：対象はいません。
chat-failed =
    .too_few = { $interrupters }の{ -interrupt }は失敗しました。{ $token }を止めるには、同じ地点に{ $needed }{ -head }が必要です。
    .too_late = { $interrupters }の{ -interrupt }は起きませんでした。{ $token }が、その地点の手前で止まったためです。
    .unable = { $interrupters }の{ -interrupt }は起きませんでした。{ $token }の移動を待つ間に、状態か位置が変わったためです。

## Added by the setting chat_detail

chat-round = ラウンド{ $round }：{ $sides }、{ -zone }{ $zones }か所
chat-side_count = { $side }{ $count }体
chat-fall = { $token }が倒れました。
chat-sentences = { $sentences }

## The causes of chat-consequences

change-any = コマの変更
change-setting = 「{ $label }」の変更
change-settings = 設定の変更
change-side = { $tokens }の陣営の変更
change-heads = { $tokens }の{ -heads }の変更
