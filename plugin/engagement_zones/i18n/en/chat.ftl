### Chat lines.

chat-declare = { $token } engages { $target }.
chat-join = { $token } joins the zone.
chat-leave = { $token } leaves the zone.
chat-leave_restrained = { $token } leaves the zone, although it was held there.
chat-stop = { $token } is stopped by a zone and joins it.
chat-pull_in = { $token } is pulled into a zone that is over capacity.
chat-interrupt = The move of { $token } is interrupted by { $interrupters }.
chat-notice = { $token } gives notice to leave next turn.
chat-notice_withdrawn = { $token } withdraws the notice to leave.
chat-out_of_play = { $token } is out of play.
chat-back_in_play = { $token } is back in play.
chat-grab = { $token } grabs { $target }.
chat-release = { $holder } lets go of { $token }.
chat-unstoppable = { $token } makes an unstoppable move.
chat-announce = { $token } and { $target } are { $distance } apart.{ $notes }
chat-note = { " " }({ $note })
chat-lot = Of { $entries }, the shot of { $token } goes to { $drawn }.
chat-put_back = { $token } is put back. { $refusal }
chat-end_fight = The fight is over.
chat-wall_cancels = A wall now blocks the way, so the move of { $token } is cancelled.
chat-cancel = The GM cancels the interrupts to the move of { $token }.
chat-rerun = The GM has the move of { $token } made again.
chat-undo = Undone: { $step }.
chat-redo = Redone: { $step }.
chat-consequences = With { $cause }: { $sentences }{ " " }
chat-area = Area effect of { $token } (radius { $radius }): { $hits }
chat-area_drawn = Area effect of { $token } (radius { $radius }), { $taken } of { $heads } drawn by lot: { $hits }
chat-area_empty = Area effect of { $token } (radius { $radius }): nobody is hit.
chat-failed =
    .too_few = The interrupt by { $interrupters } fails. Stopping { $token } takes { $needed } heads at one place.
    .too_late = The interrupt by { $interrupters } does not happen, because { $token } has stopped before that place.
    .unable = The interrupt by { $interrupters } does not happen, because a state or a zone changed while the move of { $token } waited.

## Added by the setting chat_detail

chat-round =
    Round { $round }. { $sides }; { $zones ->
        [one] { $zones } zone
       *[other] { $zones } zones
    }.
chat-side_count = { $side }: { $count } standing
chat-fall = { $token } is down.
chat-sentences = { $sentences }

## The causes of chat-consequences

change-any = the change to a token
change-setting = the change to "{ $label }"
change-settings = the change of settings
change-side = the change of side for { $tokens }
change-heads = the change of heads for { $tokens }
