### Playing through chat, for those who have installed nothing.

## The words. `also` lists other spellings.

command-claim = mine
    .also = claim
command-status = status
    .also = zones
command-engage = engage
    .also = declare
command-join = join
    .also = enter
command-leave = leave
    .also = disengage
command-notice = notice
    .also = give-notice
command-withdraw = withdraw
    .also = unnotice
command-interrupt = interrupt
    .also = intercept
command-pass = pass
    .also = let-pass
command-line_of_fire = line
    .also = shoot,lof
command-pick = pick
    .also = stray
command-grab = grab
    .also = grapple
command-release = release
    .also = let-go
command-ride = ride
    .also = mount
command-dismount = dismount
    .also = get-off
command-act = act
    .also = go
command-end_turn = done
    .also = end,end-turn
command-take_back = undo
    .also = take-back,back
command-disown = unclaim
    .also = disown
command-help = help
    .also = commands

## The help

help-title = Commands for chat. Speak as your token when you type them
help-claim = !{ command-claim } NAME: make it your token. After that you need not speak as it
help-status = !{ command-status }: list the turn, the zones and the states
help-engage = !{ command-engage } NAME: engage an enemy at the same point
help-join = !{ command-join }: join the zone that you stand in
help-leave = !{ command-leave }: leave your zone
help-notice = !{ command-notice }: give notice to leave next turn
help-withdraw = !{ command-withdraw }: withdraw that notice
help-interrupt = !{ command-interrupt } DISTANCE: interrupt an enemy's move. The distance is optional
help-pass = !{ command-pass }: let the move pass
help-line_of_fire = !{ command-line_of_fire } NAME: check the distance and what is in the way
help-pick = !{ command-pick } NAME: pick at random who is hit
help-grab = !{ command-grab } NAME: grab an enemy
help-release = !{ command-release }: let go, or break free
help-ride = !{ command-ride } NAME: ride an ally
help-dismount = !{ command-dismount }: get off
help-act = !{ command-act }: take your turn while your side acts. Moving does that too
help-end_turn = !{ command-end_turn }: end your turn
help-take_back = !{ command-take_back }: undo your own last step
help-disown = !{ command-disown } NAME: give up a token of yours

## Answers

answer-unchanged = That is already so.
answer-ride = { $token } rides { $mount }.
answer-dismount = { $token } dismounts.
answer-interrupt = Your interrupt is noted.
answer-pass = You let it pass.
answer-act = { $token } acts.
answer-take_back = That is undone.
answer-end_turn = { $token } has acted.
answer-claim = { $token } is yours now. "!{ command-help }" lists the commands.
answer-disown = { $token } is no longer yours.
answer-line_of_fire = From { $token } to { $target }: { $distance }.
status-title = The fight
status-round = Round { $round }
status-turn = Round { $round }, the turn of { $token }
status-phase = Acting: { $side }. Yet to act: { $tokens }
status-walked = { $token }: has moved { $distance } this round ({ $kind })
status-no_zones = There are no zones
status-zone = Zone { $zone }: { $tokens }
status-zone_with_notes = Zone { $zone } ({ $notes }): { $tokens }
status-bystander = { $token } ({ tag-bystander })
status-token = { $token }: { $tags }
status-own = Yours: { $tokens }

## What a guest can type next

hint-text = { $text }
hint-sentence = { $text }{ " " }
hint-speak_as = (Speak as { $token }.)
hint-engage = { $token } is at the same point as { $target }. To engage, type "!{ command-engage } { $target }".
hint-join = { $token } stands in zone { $zone }. To join it, type "!{ command-join } { $zone }".
hint-waiting = The move of { $token } is waiting for interrupts, and then goes on by itself.
hint-same_name = Somebody else has your nickname, so you count as one player. Please change it under 接続.
hint-short = { $token } can move only { $distance }.
hint-wall = A wall stopped { $token } after { $distance }.
hint-blocked = { $token } stops before a zone that is full.
hint-interrupt = { $tokens } can interrupt the move of { $mover }, { $low } to { $high } along its path. Type "!{ command-interrupt }" or "!{ command-pass }" within { $seconds } s.
hint-turn = Round { $round }: it is the turn of { $token }. To end it, type "!{ command-end_turn }".
hint-phase = Round { $round }: { $side } act, in any order. Move your token, and end its turn with "!{ command-end_turn }".
hint-pick = To pick who is hit, type "!{ command-pick } { $target }".

## Refusals whose ordinary message points to a menu

typed-error-not_allowed =
    .gm_only = That is somebody else's token. Ask the GM to change its owner.
typed-error-out_of_play = { $token } is out of play. Ask the GM to put it back.
typed-error-not_inside = { $token } is not inside the zone.
typed-error-no_side = { $token } is in no party. Ask the GM to choose one.
typed-error-not_enemy = { $token } and { $target } are on one side. If that is wrong, tell the GM.
typed-error-down = { $token } is down. When it gets up, tell the GM.
typed-error-immobile = { $token } is immobile. When it is free, tell the GM.
typed-error-held = { $token } is held by { $holder }. When it breaks free, type "!{ command-release }".
typed-error-engaged = { $token } is held by its zone. To leave next turn, type "!{ command-notice }".
typed-error-which_zone = { $token } stands in several zones. Type "!{ command-join }" and the number of one.
typed-error-not_asked = You are not being asked. You are asked for the tokens that you have claimed with "!{ command-claim }".
typed-error-out_of_reach = That place is out of reach. Type "!{ command-interrupt }" alone to take one that is in reach.
typed-error-turn_passed = It is not that token's turn.

## The copy of the fight that guests see

mirror-zone = Zone { $zone }
