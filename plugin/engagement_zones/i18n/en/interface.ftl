### Menus, tags and panels.

## Words used in many places

word-product = Engagement zones
word-hidden_token = an unseen token
word-hidden_zone = an unseen zone
word-unnamed_token = Unnamed token
word-unnamed_user = Unnamed ({ $user })
word-zone = Zone { $zone }
word-mounted = { $riders } (on { $mount })
word-token_count = { $count } tokens
word-kind =
    .normal = Normal
    .full = Full
    .limited = Limited
word-list_separator = ,{ " " }
word-length = { $amount } { $unit }

## Roles

role-gm = GM
role-player = Player
role-spectator = Spectator

## Sides

side-character = PCs
side-npc = Enemies
side-parties = { $parties }

## States, as in a menu

state-invisible = Invisible (by magic)
    .note = A state in the rules: nothing stops its moves. Players still see the token.
state-down = Down
state-flying = Flying
    .note = It moves over terrain that has a height. Choosing a flying mode of movement sets this.
state-immobile = Immobile

## Tags drawn on tokens and zones

tag-count = { $occupants }/{ $capacity }
tag-over = over capacity
tag-forming = forming
tag-invisible = Invisible
tag-down = Down
tag-flying = Flying
tag-immobile = Immobile
tag-out_of_play = Out
tag-hold = Held
tag-ride = Riding
tag-notice = Notice
tag-notice_ripe = May leave
tag-hidden = Hidden
tag-bystander = not joined
tag-turn = Turn
tag-acted = ✓ Done

## A token's menu

menu-zones = Engagement zone
menu-states = Token state
menu-manage = Manage zones
menu-declare = Engage { $target }
menu-declare_nobody = Engage an enemy
menu-no_enemy_near = No enemy is within { $maximum }. Put this token on one.
menu-join = Join this zone
menu-join_which = Join zone { $zone }
menu-leave = Leave the zone
menu-plan = Plan a move
menu-notice = Give notice to leave next turn
menu-withdraw_notice = Withdraw the notice
menu-grab = Grab { $target }
menu-grab_any = Grab an enemy
menu-held_by = Held by { $holder } (break free)
menu-holding = Holding { $captive } (let go)
menu-ride = Ride { $mount }
menu-ride_any = Ride an ally
menu-dismount = Dismount from { $mount }
menu-set_down = Set { $rider } down
menu-target = Target
menu-act = Act with this token
menu-pick_opponent = Pick an opponent at random
menu-mode = Moves { $length } { $note }
menu-out_of_play = Take out of play
menu-back_in_play = Put back in play
menu-npc = NPC (enemy side)
menu-party = Party
menu-no_party = None
menu-new_party = New party…
menu-claim = Make it my token
menu-claimed = It belongs to { $user }. The GM can change that.
menu-hide = Hide from players
    .note = Takes the token off the players' screens.
menu-make_square = Make it square
menu-make_circle = Make it round
menu-capacity = Capacity
menu-capacity_limit = As in the size table ({ $limit })
menu-capacity_of =
    { $heads ->
        [one] { $heads } head
       *[other] { $heads } heads
    }
menu-dissolve = Dissolve the zone
menu-invite = Invite players…
menu-invite_done = The invitation has been downloaded. Send the file to your players. It explains three ways to join.
menu-palette = Add commands to its chat palette
menu-palette_done = The chat palette of { $token } now has the commands for engagement zones.
menu-settings = Settings

## The menu of a terrain

wall-auto = Decide by its height
    .high = It is a wall, because { $height } is at least { $minimum }.
    .low = It is not a wall, because { $height } is less than { $minimum }.
    .raised = Tokens pass under it, because the gap is at least { $minimum }.
    .flat = A slope or a bare floor is not a wall.
    .unset = It is not a wall, because the setting “Terrain is a wall from” is blank.
wall-wall = A wall
    .note = It blocks moves and shots, however low it is. Flyers and tokens on top of it cross it.
wall-none = Not a wall
    .note = For stairs or a slope. Tokens stand on top of it, at its height.
wall-cover = Cover only
    .note = For a thicket or smoke. It blocks shots, but not moves.

## Bands

band-same_point = { $token } is at the same point as { $target }
band-opponent = Enemy
band-declare = Engage
band-join = Join its zone
band-grab = Grab
band-ride = Mount
band-step_up = Step up: { $action }
band-together = All { $count }: { $action }
    .some = { $count } of { $total }: { $action }
band-onto = { $token } was dropped on { $target }.
band-allies = allies
band-allies_staying = allies who stay
band-head_counts =
    Heads: { $allies } { $own }, enemies { $others }. It goes freely with more than { $ratio } { $ratio ->
        [one] ally
       *[other] allies
    } to each enemy.
band-head_counts_visible =
    In sight: { $allies } { $own }, enemies { $others }. It goes freely with more than { $ratio } { $ratio ->
        [one] ally
       *[other] allies
    } to each enemy.
band-party_of = Party of { $token }
band-hidden_members = Fighting while hidden from the players: { $tokens }.
band-reveal = Reveal
band-visible_without_shim = Not connected to engagement zones, so able to see hidden tokens: { $users }.
band-seen_by_owner = { $token } is hidden, but { $user } owns it and still sees it.
band-disown = Remove the owner
band-former_owner = { $tokens } belonged to { $name }.
band-give_back = Give back to { $user }, who is here
band-give_back_numbered = Give back to { $user } (no. { $number } to join)

## Getting a room ready

presets-title = Which game are you playing?
presets-keep = Keep the defaults
presets-note = A game sets turns, movement and wording to match. You can change it all in the settings.
sides-title = Sides of new tokens
sides-row = { $side } ({ $count })
sides-owned = { $token }: { $user }
sides-confirm = Confirm these sides
sides-note = Guessed from the sheets and from who put them down. Press a token to move it to the other side.
sides-because =
    .player = { $user } put it down
    .sheet = Its sheet has "{ $field }"
    .no_character = Its sheet has nothing of a player character
claim-title = Which token is yours?
claim-taken = It belongs to { $user }.
claim-note = You are then asked about its interrupts, and can end its turn.

## Tokens with no hit points

fallen-text = { $token } has no hit points left.
fallen-mark = Mark it down
fallen-mark_all = Mark all { $count } down

## Secret ambushes

ambush-title = Hidden tokens (only GMs see this)
ambush-move = { $hidden } could have interrupted the move of { $token }.
ambush-later_steps =
    { " " }Moving again also takes back { $count ->
        [one] its next step.
       *[other] its next { $count } steps.
    }
ambush-no_rerun = { $sentence } { $why }
ambush-shot = { $hidden } could block the shot of { $token } at { $target }.
ambush-rerun = Reveal and move again
ambush-dismiss = Stay hidden

## The move planner

planner-title = Move: { $token }
planner-length = { $length } of { $allowance }
planner-length_unlimited = { $length } (movement unknown)
planner-short = Its movement runs out after { $walked }.
planner-stopped = After { $walked } zone { $zone } stops it, and it joins.
planner-blocked = Zone { $zone } has no room, so it halts after { $walked }.
planner-wall = A wall stops the move after { $walked }.
planner-route = Go round walls and zones
planner-capacity = It holds { $occupants } of { $capacity }, and this token brings { $heads }.
planner-overflow_kind = Only a "{ $kind }" move leaves a zone that is over capacity.
planner-kind = Kind of move
planner-automatic = By distance
planner-walked = ({ $walked } already moved this round)
planner-out_of_turn = { $why } It can move all the same.
planner-ring = { $kinds } { $left }
planner-interrupters = { $tokens } could interrupt on the yellow stretch.
planner-unstoppable_by = With { $ability }, nothing stops it.
planner-with_mount = Its mount moves too. Hold Shift to get off.
planner-dismount = It gets off, and moves alone.
planner-unstoppable = Unstoppable move
planner-no_corner = First choose a destination on the table.
planner-walk = Move
planner-back = Back
planner-quit = Cancel
planner-help = Click to set a corner; click it again or press Enter to move. Backspace takes one back, Esc cancels.
    .touch = Tap the table to set a corner, and tap it again to move.
planner-drag_help = Let go to move; Esc cancels. To choose the way yourself, use "Plan a move" in the menu.
    .touch = Lift your finger to move. To cancel, lift it where you started.
planner-drag_help_gm = Let go to move; Esc cancels. Hold Shift to put it anywhere.
    .touch = Lift your finger to move. To cancel, lift it where you started.
planner-free = Placed freely, outside the rules.
planner-free_because = { $why } (As GM you place it freely.)

## The interrupt band

interrupt-title = Interrupt
interrupt-ask = Interrupt the move of { $token }?
interrupt-waiting = Waiting for answers to the move of { $token }.
interrupt-left = # s left
interrupt-outsider = { $token }
interrupt-member = { $token } (zone)
interrupt-bystander = { $token } (inside a zone)
interrupt-heads = Stopping it takes { $needed } heads. This place has { $heads } so far, and { $possible } more could join.
interrupt-others = Also asked: { $answers }
interrupt-other =
    .undecided = { $token } (no answer yet)
    .interrupts = { $token } (interrupts at { $place })
    .passes = { $token } (lets it pass)
interrupt-awaited = Yet to answer: { $users }
interrupt-place = Place
interrupt-zone = Pull into
interrupt-yes = Interrupt
interrupt-no = Let it pass
interrupt-decide = Decide now
interrupt-cancel = Cancel interrupts
interrupt-nobody = Choose who interrupts.
interrupt-no_shared_place = No place is in reach of all of them. Choose fewer.

## The fight panel

tracker-title = The fight
cards-outside = Outside
cards-no_melee = On the table
cards-more = and { $count } more
cards-bystanders = Not joined: { $tokens }
cards-over = It is over capacity, so anybody may leave.
cards-free = Free to leave: { $side }.
cards-held = Held: { $who }, until { $heads } more { $heads ->
        [one] head falls
       *[other] heads fall
    }.
    .until_gone = Held: { $who }, until { $heads } more { $heads ->
        [one] head is
       *[other] heads are
    } out of the zone.
quick-choose = Choose a token to act for it here.
quick-not_mine = { $token } is not yours.
quick-of = Actions of { $token }
quick-engage = Engage
quick-join = Join
quick-leave = Leave
quick-notice = Notice
quick-withdraw = Stay
quick-move = Move
quick-shoot = Shoot
quick-area = Area
quick-down = Down
quick-up = Get up
tracker-round = Round { $round }
tracker-turn_of = Turn: { $token }
tracker-nobody = Waiting for the GM
tracker-start = Start the fight
tracker-start_with = Start the fight: { $side } first
tracker-first = { $side } first
tracker-phase = Round { $round }: { $side }
tracker-anybody = { $side } act, in any order
tracker-next_side = End phase: { $side }
tracker-done = End the turn
tracker-choose = First choose the token that acts, or move it.
tracker-confirm_sides = First press "{ sides-confirm }" for the new tokens.
tracker-roster = Roster
tracker-next = Next turn
tracker-stop = Stop turns
tracker-end_mine = End my turn
tracker-not_mine = It is not your token's turn.
tracker-order = Show the order
tracker-current = ▶ { $token }
tracker-acted = ✓ { $token }
tracker-other = { $token }
tracker-up = Move { $token } up
tracker-give = Give { $token } the turn

## Undo and redo

history-undo = Undo: { $step }
history-redo = Redo: { $step }
history-undo_nothing = Undo
history-take_back_nothing = Undo my last step
history-redo_nothing = Redo
history-step_of = { $step } ({ $token })

## Names of undo steps, by command

step-declare = engaging
step-join = joining
step-leave = leaving
step-out_of_play = in or out of play
step-roster = change in the list of tokens
step-token = change of side or heads
step-settings = change of settings
step-setting_row = change of settings
step-setting_cell = change of settings
step-import_settings = import of settings
step-state = change of state
step-grab = grab
step-release = release
step-ride = riding
step-notice = notice
step-move = move
step-drop = drop
step-answer = interrupt
step-next_turn = next turn
step-stop_turns = stopping turns
step-turn_order = change of order
step-place = placement
step-shape = change of shape
step-capacity = change of capacity
step-dissolve = dissolving
step-end_fight = end of the fight
step-preset = change of preset
step-confirm_sides = confirming sides
step-mark_down = change of state
step-move_mode = change of movement mode
step-approach = stepping up
step-start_turns = start of the fight
step-act = turn
step-next_side = end of the phase

## The line-of-fire check

fire-title = Line of fire
fire-title_of = Line of fire: { $token }
fire-no_targets = No targets yet. Click a token, or choose one below. Alt+click adds more.
    .touch = No targets yet. Tap a token, or choose one below.
fire-target = { $target }: { $distance }
fire-clear = Blocked by: nothing
fire-wall = A wall is in the way.
fire-blocked = Blocked by: { $blockers }
fire-secret_blockers = If revealed, { $hidden } would block it. Only GMs see this.
fire-candidates = May hit: { $candidates }
fire-cover_ignored = Blocked by: nothing, because of { $ability }
fire-no_stray = May hit: only { $candidates }, because of { $ability }
fire-shooter = Shooter
fire-pick = Pick at random
fire-add_target = Add a target
fire-drop_target = Remove the target

## The range check

range-title = Range check
range-centre = Centre
range-spot = The chosen spot
range-pick = Pick a spot
range-radius = Radius ({ $unit })
range-bad_radius = The radius "{ $value }" is not a number from 0 up.
range-inside = Targets ({ $count }): { $tokens }
range-nobody = No token is in range.
range-note = A zone's members count as standing at its centre, wherever they are drawn.

## Area effects

area-title = Area effect
area-title_of = Area effect: { $token }
area-aim = Point at the spot or the token that is its centre.
area-help = A click on the table casts it and tells the chat. Esc cancels.
    .touch = Tap the centre, and tap it again to cast.
area-cast = Cast
area-range = Range ({ $unit })
area-max_targets = Most targets
area-size = { $radius }/{ $heads }
area-bad_number = The range and the radius are numbers from 0 up, and the most targets a whole number from 1 up. A blank range or number of targets has no limit.
area-inside = Targets ({ $heads }): { $tokens }
area-too_many = { $maximum } of { $heads } are drawn by lot: { $tokens }
area-wall = A wall is between { $token } and the centre.
area-fallen = Down, and so not counted: { $tokens }.
area-hidden = The area effect also covered { $hidden }, hidden and so not counted.
area-hit = { $token }
area-hit_count = { $token } ×{ $count }
area-hit_parts = { $token } ({ $parts })

## Initial placement

placement-title = Initial placement
placement-title_of = Initial placement: { $token } leads
placement-no_enemy = This token has no enemy in play. Set NPCs or parties under "Token state".
placement-opposing = Enemy leader
placement-distance = Distance ({ $unit })
placement-by_name = From the table
placement-named = { $name } ({ $distance })
placement-bearing = Direction of the enemy (degrees clockwise from the right)
placement-place = Place
placement-wall = At this distance and bearing, { $target } would be behind a wall from { $token }, or on it.
placement-stay = Leave in place
placement-back_rank = Back rank
placement-back_distance = Back rank behind its leader ({ $unit })
placement-in_line = Keep all on one line
placement-now = The leaders are now { $distance } apart
placement-modifier = Modifier: { $note }
placement-out_of_range = out of range
placement-situations = Situations that apply
placement-situation = { $name }: { $note }
placement-announce = Tell the chat

## The roster

roster-title = Tokens and users
roster-help = Tick names to change them together in the first row. A faint number comes from the sheet's field that is named under it; type to override it.
roster-token = Token
roster-select_all = Choose all
roster-selected = { $count } chosen
roster-bulk = Chosen tokens
roster-npc = NPC
roster-party = Party
roster-owner = Owner
roster-hidden = Hidden
roster-in_play = In play
roster-heads = Heads
roster-movement = Movement ({ $unit })
roster-mode = { $length } { $note }
roster-modes_of = { $cell }: mode
roster-nobody = Nobody
roster-former_owner = { $name } (last time)
roster-one_side_npc = All tokens are on one side, so nobody can engage. Make the enemies NPCs.
roster-one_side_party = No two parties are enemies, so nobody can engage. Put the tokens in two or more parties.
roster-range_of_heads = The sheet of { $token } gives a range of heads. It counts as { $heads } for now.
roster-users = Users
roster-user = Name
roster-presence = Presence
roster-role = Role
roster-handing = Handing over
roster-you = you
roster-guest = by chat
roster-online = online
roster-offline = away
roster-hand_over = Hand over

## Where a value was found

found-sheet = Sheet: { $field }
found-buff = Buff
found-palette = Chat palette
found-gm = Set by the GM
found-parts = { $count } fields like { $field }
found-nothing = ⚠ No such field
found-unreadable = ⚠ Cannot read { $field } "{ $value }"

## Ending the fight

end-title = End the fight
end-explain = Stops turns and ends all zones, notices and holds. One undo takes it all back.
end-clear_fallen = Take fallen enemies out of play ({ $tokens })

## What a change would do, which is confirmed first, and what it did, which chat reports

consequence-merged =
    .would = Zone { $zone } would merge into zone { $survivor }.{ " " }
    .did = Zone { $zone } merged into zone { $survivor }.{ " " }
consequence-ended =
    .would = Zone { $zone } would end.{ " " }
    .did = Zone { $zone } ended.{ " " }
consequence-left =
    .would = { $tokens } would no longer be in a zone.{ " " }
    .did = { $tokens } dropped out of the melee.{ " " }
consequence-unlinked =
    .would = { $tokens } would no longer ride or be held.{ " " }
    .did = { $tokens } stopped riding or being held.{ " " }
consequence-moved =
    .would = { $tokens } would move.{ " " }
    .did = { $tokens } moved.{ " " }
consequence-grown =
    .would = A zone would become { $factor } times as wide.
    .did = A zone became { $factor } times as wide.
warning-reveals = With zones off, the players would see what you have hidden: { $tokens }.{ " " }
warning-discards_wait = The move of { $token }, which is waiting for answers, would be dropped.{ " " }
warning-loses_role = You would no longer be a GM, and could not undo that yourself.{ " " }
