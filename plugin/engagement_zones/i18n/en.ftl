# The English catalogue, in Fluent syntax. Every catalogue has the same keys and placeholders.

## Words used in many places

word-product = Engagement zones
word-hidden_token = an unseen token
word-hidden_zone = an unseen zone
word-unnamed_token = Unnamed token
word-unnamed_user = Unnamed ({ $user })
word-zone = Zone { $zone }
word-list_separator = ,{ " " }
word-length = { $amount } { $unit }

## Roles

role-gm = GM
role-player = Player
role-spectator = Spectator

## States, as in a menu

state-invisible = Invisible
state-down = Down
state-immobile = Immobile

## Tags drawn on tokens and zones

tag-count = { $occupants }/{ $capacity }
tag-over = over capacity
tag-forming = forming
tag-invisible = Invisible
tag-down = Down
tag-immobile = Immobile
tag-out_of_play = Out
tag-hold = Held
tag-ride = Riding
tag-notice = Notice
tag-notice_ripe = May leave
tag-hidden = Hidden
tag-turn = Turn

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
menu-out_of_play = Take out of play
menu-back_in_play = Put back in play
menu-npc = NPC (enemy side)
menu-party = Party
menu-no_party = None
menu-new_party = New party…
menu-claim = Make it my token
menu-claimed = It belongs to { $user }. The GM can change that.
menu-hide = Hide from players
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
menu-settings = Settings

## Bands

band-same_point = { $token } is at the same point as { $target }
band-opponent = Enemy
band-engage = Engage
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

## The move planner

planner-title = Move: { $token }
planner-length = { $length } of { $allowance }
planner-length_unlimited = { $length } (movement unknown)
planner-short = Its movement runs out after { $walked }.
planner-stopped = After { $walked } zone { $zone } stops it, and it joins.
planner-blocked = Zone { $zone } has no room, so it halts after { $walked }.
planner-capacity = It holds { $occupants } of { $capacity }, and this token brings { $heads }.
planner-overflow_kind = Only a "{ $kind }" move leaves a zone that is over capacity.
planner-kind = Kind of move
planner-unstoppable = Unstoppable move
planner-before_corner = Switch this before the first corner.
planner-no_corner = Click the table first to set a destination.
planner-walk = Walk
planner-back = Back
planner-quit = Cancel
planner-help = Click to set a corner; click it again or press Enter to walk. Backspace takes one back, Esc cancels.
planner-drag_help = Let go to walk; Esc cancels. For corners, use "Plan a move" in the menu.
planner-drag_help_gm = Let go to walk; Esc cancels. Hold Shift to put it anywhere.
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
interrupt-place = Place
interrupt-zone = Pull into
interrupt-yes = Interrupt
interrupt-no = Let it pass
interrupt-decide = Decide now
interrupt-cancel = Cancel interrupts
interrupt-nobody = Choose who interrupts.
interrupt-no_shared_place = No place is in reach of all of them. Choose fewer.

## The turn tracker

tracker-round = Round { $round }
tracker-turn_of = Turn: { $token }
tracker-start = Start turns
tracker-next = Next turn
tracker-stop = Stop turns
tracker-end_mine = End my turn
tracker-order = Show the order
tracker-current = ▶ { $token }
tracker-other = { $token }
tracker-up = Move { $token } up
tracker-give = Give { $token } the turn

## Undo and redo

history-undo = Undo: { $step }
history-redo = Redo: { $step }
history-undo_nothing = Undo
history-step_of = { $step } ({ $token })

## Names of undo steps, by command

step-declare = engaging
step-join = joining
step-leave = leaving
step-out_of_play = in or out of play
step-roster = in or out of play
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

## The line-of-fire check

fire-title = Line of fire
fire-title_of = Line of fire: { $token }
fire-no_targets = No targets yet. Alt+click a token, or choose one below.
fire-target = { $target }: { $distance }
fire-clear = Blocked by: nothing
fire-blocked = Blocked by: { $blockers }
fire-candidates = May hit: { $candidates }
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

## Initial placement

placement-title = Initial placement
placement-title_of = Initial placement: { $token } leads
placement-no_enemy = This token has no enemy in play. Set NPCs or parties under "Token state".
placement-opposing = Enemy leader
placement-distance = Distance ({ $unit })
placement-by_name = From the table
placement-named = { $name } ({ $distance })
placement-bearing = Bearing (degrees clockwise from the right)
placement-place = Place
placement-stay = Leave in place
placement-now = The leaders are now { $distance } apart
placement-modifier = Modifier: { $note }
placement-out_of_range = out of range
placement-situations = Situations that apply
placement-situation = { $name }: { $note }
placement-announce = Tell the chat

## The roster

roster-title = Tokens and users
roster-help = Tick names to change them together in the first row. Faint numbers come from the sheet; type to override them.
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
roster-movement = Movement (m)
roster-nobody = Nobody
roster-one_side_npc = All tokens are on one side, so nobody can engage. Make the enemies NPCs.
roster-one_side_party = No two parties are enemies, so nobody can engage. Put the tokens in two or more parties.
roster-range_of_heads = The sheet of { $token } gives a range of heads. It counts as { $heads } for now.
roster-users = Users
roster-user = Name
roster-presence = Presence
roster-role = Role
roster-handing = Handing over
roster-you = you
roster-online = online
roster-offline = away
roster-hand_over = Hand over

## Ending the fight

end-title = End the fight
end-explain = Stops turns and ends all zones, notices and holds. One undo takes it all back.
end-clear_fallen = Take fallen enemies out of play ({ $tokens })

## Chat lines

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

## The settings form

form-title = Engagement zones
form-intro = Whoever ticks this becomes the GM. It applies to the whole room.
form-gm_only = Only the GM changes the settings.
form-reclaim = I am the GM
form-reclaim_sent = A one-time link is now in the sidecar's console. Open it on that computer to become GM.
form-double_engagement = The host's own engagement rule is on as well. Use only one of the two.
form-preset = Preset
form-own = (your own)
form-export = Export settings
form-import = Import settings
form-reclaim_ask = The sidecar's operator now has a one-time link. Ask them to open it within ten minutes, and you become GM.
form-unreadable_setting = This version cannot read the stored value "{ $value }" of { $label }, and uses the default. Enter a new value.

## Presets

preset-manual = Standard
    .note = The defaults, for no game in particular.
preset-sword_world_2_0 = Sword World 2.0 (熟練戦闘)
    .note = Inferred: the squares' sides (twice the radius), and agility for a missing movement. Sword World belongs to GroupSNE and KADOKAWA; this is unofficial fan work.
preset-sword_world_2_5 = Sword World 2.5 (熟練戦闘)
    .note = Inferred: the size table, the ratio, and agility for a missing movement. Check them against your book. Sword World belongs to GroupSNE and KADOKAWA; this is unofficial fan work.

## Settings, by key. A .section starts a new part of the form

setting-size_table = Size table
    .section = Zones
    .form = heads:radius in m:side in m
    .note = Rows of heads:radius:side, in metres, separated by commas.
setting-sides = Sides
    .section = Sides
    .npc = NPCs against the rest
    .party = By party
setting-cell_unit = Unit of a cell
    .section = Scale
    .cell = Cells (1 m each)
    .m = Metres
    .ft = Feet
setting-strict_move = Strict movement
    .section = Movement
    .note = Zones stop movers, and drags keep to the allowance.
setting-block_radius_m = Blocking radius (m)
    .section = Line of fire
setting-distance_table = Starting distances
    .section = Initial placement
    .form = name:metres
    .note = For example Plain:20,Forest:10.
setting-enabled = Use engagement zones
setting-heads_field = Field for heads
    .note = A field of the sheet; blank counts one head each. *:HP counts the fields of that form.
setting-same_point_m = Same-point distance (m)
setting-ratio = Outnumbering ratio
    .note = A side with more than this many times its enemies is not stopped.
setting-ignore_down = Tokens that are down neither hold nor give cover
setting-alliances = Allied parties
    .form = party:party
    .note = With sides by party: for example Heroes:Guards.
setting-cell_distance = Length of a cell
    .note = Used when the unit is metres or feet.
setting-move_kinds = Kinds of move
    .form = name:factor:cap in m
    .note = For example Normal:1,Full:3,Limited:1:3, as name:factor:cap. The cap is optional.
setting-move_field = Fields for movement
setting-overflow_kind = Kind that leaves an overfull zone
    .blank = Any kind
setting-interrupts = Use interrupts
setting-interrupt_kind = Kind used to interrupt
    .blank = The first kind
setting-interrupt_seconds = Seconds to wait for answers
setting-ignore_block_ability = Ability that ignores cover
    .note = Names in a sheet or a buff, separated by commas.
setting-no_stray_ability = Ability that never strays
setting-modifier_table = Modifiers by distance
    .form = metres or situation:note
    .note = For example 10:none,20:hit -2,Bad footing:checks -2.
setting-host_engagement = The host's own engagement rule

## Errors, by code

error-bad_command = The message's field "{ $field }" is wrong: { $cause }.
    .not_json = This is not JSON (line { $line }, column { $column }).
    .new_token = A new token needs the field "{ $field }".
    .number = "{ $value }" is not a number. Type one from { $minimum } up, or leave it blank.
    .placement = The distance must be a number from 0 up, and the bearing a number of degrees.
    .long_number = This is not JSON that can be read: a number has too many digits.
error-bad_file = This is not a settings file ({ $cause }). Choose one that "Export settings" made.
    .newer = A newer version made this file. Update the sidecar.
error-bad_save = The engagement zones in this save are damaged ({ $cause }). The tokens are unharmed.
    .newer = A newer version made this save. Update the sidecar and load it again.
error-not_allowed =
    .leader_only = Only the page that reports the table may send this.
    .gm_only = Only a GM may do this. Ask yours.
    .spectator = Spectators only look. The GM can make you a player.
    .unknown_sender = "{ $user }" is not in this room. Add them with the command user first.
    .not_movable = { $token } is not yours to move now.
error-disabled = Engagement zones are off. The GM switches them on in the settings.
error-unknown_token = That token is not on the table.
error-unknown_zone = There is no zone { $zone }.
error-unknown_user = Choose somebody else in this room.
error-unknown_kind = There is no kind of move called "{ $kind }". Choose one of those in the settings.
error-unknown_situation = "{ $situation }" is not in the table of modifiers.
error-last_gm = The room would have no GM. Make somebody else GM first.
error-out_of_play = { $token } is out of play. Put it back in play first.
error-no_side = { $token } is in no party. Choose one under "Token state".
error-not_enemy = { $token } and { $target } are on one side. Sides are set under "Token state".
error-not_ally = { $token } cannot ride { $target }, an enemy.
error-down = { $token } is down. When it gets up, clear that under "Token state".
error-immobile = { $token } is immobile. When it is free, clear that under "Token state".
error-held = { $token } is held by { $holder }. When it breaks free, end the hold in its menu.
error-already_held = { $token } is already held by { $holder }.
    .cycle = { $token } carries { $target }. End that first.
    .same_group = { $token } and { $target } move together. End the hold first.
error-already_engaged = { $token } has already joined a zone.
    .both = { $token } and { $target } have both joined a zone already.
error-too_far = { $target } is { $distance } away. Come within { $maximum }.
    .member = { $target } counts as at its zone's centre, { $distance } away. Come within { $maximum } of that.
error-not_inside = { $token } is not inside that zone.
error-which_zone = { $token } stands in several zones. Choose one by its number.
    .answer = Choose a zone that one of the interrupters has joined.
error-not_member = { $token } has joined no zone.
error-not_held = Nobody holds { $token }.
error-engaged = { $token } is held by its zone and cannot move. Give notice, and it may leave next round (at once while no turns run).
    .notice_given = { $token } is held by its zone and cannot move. It has given notice, and may leave next round.
error-zone_over = A zone that is over capacity takes no notice. { $token } may leave without one.
error-bad_capacity = A capacity is a whole number from { $minimum } to { $maximum }.
error-move_pending = Another move is waiting for answers. Try again when it is over.
error-no_wait = No move is waiting.
error-not_asked = You are not being asked about that.
error-out_of_reach = That place is out of reach. Choose one on the glowing stretch.
error-mixed_interrupters = Tokens outside zones cannot interrupt together with those in one. Choose either sort.
error-one_candidate = Only { $target } can be hit, so there is nothing to pick.
error-off_table = { $target } would be off the table. Change the distance or the bearing.
error-turn_passed = That turn has already been ended.
error-no_turns = No token can take a turn. Put some in play and give them sides.
error-nothing_to_undo = There is nothing to undo.
error-nothing_to_redo = There is nothing to redo.
error-step_passed = Something else has happened since. Open the menu again.
error-over_limit =
    .message_bytes = The message is too large (limit { $limit }: { $maximum } bytes).
    .nesting = The message is nested too deeply (limit { $limit }: { $maximum } levels).
    .tokens = There are too many tokens (limit { $limit }: { $maximum }). Put some away.
    .corners = The path has too many corners (limit { $limit }: { $maximum }).
    .name_length = A name is too long (limit { $limit }: { $maximum } characters).
    .text_length = A text is too long (limit { $limit }: { $maximum } characters).
    .sheet_fields = A sheet has too many fields (limit { $limit }: { $maximum }).
    .table_rows = A table has too many rows (limit { $limit }: { $maximum }).
    .coordinate = A position or length is too large (limit { $limit }: { $maximum }).
    .users = This room has too many users (limit { $limit }: { $maximum }).
    .rooms = No more rooms can be made (limit { $limit }: { $maximum }).
    .messages_per_second = Too many messages (limit { $limit }: { $maximum }). Wait a moment.
    .targets = Too many targets (limit { $limit }: { $maximum }). Drop some of them.
    .client_connections = Too many connections come from your address (at most { $maximum }). Close the tabs that you do not use.
    .client_rooms =
        { $maximum ->
            [one] Your address may make { $maximum } room a day on this sidecar. Use the room that you have, or try tomorrow.
           *[other] Your address may make { $maximum } rooms a day on this sidecar. Use a room that you have, or try tomorrow.
        }
error-no_room = This connection is in no room. Send enter first.
error-unknown_room = This sidecar does not have that room.
error-version =
    .shim = The shim is older than the sidecar. Update the extension and reload the page.
    .sidecar = The sidecar is older than the shim. The GM must update it.
error-storage =
    .failed = Nothing was done, because it could not be stored ({ $cause }). Check the sidecar's disk for room and write access.
    .damaged = This room's stored data is damaged ({ $cause }) and was left untouched. Load your save in a new room.
    .newer = A newer version stored this room, which was left untouched. Update the sidecar.
    .damaged_key = The sidecar's stored key is damaged and was left untouched. Move the data folder away, or name another with --data.
    .unreachable = The sidecar cannot reach its store (Redis). Wait a moment, see whether your last action took effect, and try again.
    .refused = Nothing was done, because the sidecar's store (Redis) refused it ({ $cause }). Tell the sidecar's operator.
error-internal = The sidecar met an unexpected error. Nothing was changed.
error-bad_setting = { $label } ({ $setting }): { $cause }
    .row = { $label } ({ $setting }), row { $row } "{ $text }": { $cause }
    .unknown = There is no setting called "{ $setting }".

## Why a setting is refused

cause-not_switch = "{ $value }" is neither true nor false.
cause-not_text = "{ $value }" is not text.
cause-not_choice = "{ $value }" is not one of { $choices }.
cause-not_number = "{ $value }" is not a number.
cause-not_positive = "{ $value }" must be above 0.
cause-out_of_range = "{ $value }" must be from { $minimum } to { $maximum }.
cause-unlisted_kind = "{ $value }" is not among the kinds of move. Change this setting first.
cause-wrong_form = write it as { $form }.
cause-negative = "{ $value }" must be 0 or more.
cause-too_large = "{ $value }" must be { $maximum } at most.
cause-not_whole = "{ $value }" heads is not a whole number.
cause-repeated = "{ $value }" is in another row too.
cause-missing_name = a name is missing.
cause-missing_note = the note after the colon is missing.

## Why a key of a message, a file or stored data is refused

invalid-at = "{ $field }": { $cause }
invalid-value = the value is not valid
invalid-missing = it is required
invalid-null = it cannot be null
invalid-unknown_key = there is no such key
invalid-object = it is not an object
invalid-list = it is not a list
invalid-text = it is not text
invalid-empty = it cannot be empty
invalid-boolean = it is neither true nor false
invalid-number = it is not a finite number
invalid-whole_number = it is not a whole number from 0 up
invalid-negative = it must be 0 or more
invalid-not_positive = it must be above 0
invalid-choice = it must be one of { $choices }
invalid-position = it is not a position of the form [x, y]
invalid-hidden_from = it is neither a list of users nor "all"
invalid-sheet = it is not an object whose values are text or numbers
invalid-secret = it must be 16 to 128 letters, digits, - or _
invalid-command = there is no command "{ $name }"
invalid-hook = there is no hook "{ $name }"
invalid-channel_open = this channel is open already
invalid-public_key = it is not a public key on P-256
invalid-ciphertext = it cannot be decrypted
invalid-replayed = this message has been received before
invalid-encoding = its bytes cannot be read
invalid-json = it is not a JSON object
invalid-save_prefix = it does not start with a format number
invalid-save_size = it is cut short or too large
invalid-too_large = it is too large
invalid-reference = it refers to something that does not exist

## Refused HTTP requests

guard-origin = Pages from { $value } may not connect. To allow them, start the sidecar with --allow-origin { $value }
guard-host = Requests for the host { $value } are refused. To serve that name, start the sidecar with --allow-origin https://{ $value }
guard-script = A request from another site that names no origin was refused.

## The page of a GM recovery link

recovery-done = You are a GM now. Close this tab and go back to the table.
recovery-invalid = This link has been used, or is over ten minutes old. Press "I am the GM" in the settings again.
recovery-later = The sidecar's store does not answer. Open this link again in a moment.

## Console output

console-recovery_link = "{ $name }" asks to be GM. If that is you, open this link within ten minutes: { $link }
console-extension = The extension is in { $path }. At chrome://extensions, switch on Developer mode, press "Load unpacked" and choose that folder.
console-serving =
    The sidecar is running at { $address }
    Open that for the practice table, and for the extension that brings zones into Udonarium.
    Keep this window open while you play; Ctrl+C stops it. Rooms are kept in { $data }
console-serving_host =
    Udonarium with engagement zones is running at { $address }
    Open テーブル設定 (table settings) and tick "Use engagement zones" at the bottom.
    Keep this window open while you play; Ctrl+C stops it. Rooms are kept in { $data }
console-planarally = The mod is { $path }. Upload it in PlanarAlly under DM Settings, Mods, and start the sidecar with --allow-origin and PlanarAlly's address.
console-serving_shared = A worker is running at { $address } and GMs use the address { $public }
console-copied =
    { $rooms ->
        [one] Copied { $rooms } room.
       *[other] Copied { $rooms } rooms.
    }

## Errors of the command line

cli_error-data =
    .busy = Another sidecar is using { $path }. Stop it, or name another folder with --data.
    .damaged = { $path } is damaged ({ $cause }) and was left untouched. Move it away, or name another folder with --data.
    .newer = A newer version stored { $path }, which was left untouched. Update the sidecar.
    .unwritable = Cannot write to { $path } ({ $cause }). Check the disk for room and write access, or name another folder with --data.
cli_error-listen = Cannot listen on port { $port } of { $bind } ({ $cause }). See whether the sidecar is already running, or choose another with --port.
cli_error-host_dir = { $path } has no index.html. Give --host-dir the folder of a built Udonarium.
cli_error-origin = --allow-origin cannot read "{ $value }". Write each origin like https://example.com.
cli_error-write = Cannot write to { $path } ({ $cause }).
cli_error-redis =
    .missing = Redis needs the extra "redis". In the repository, run .venv/bin/python -m pip install -e ".[redis]", or install the package as engagement-zones[redis].
    .url = The Redis URL cannot be read. Write it like redis://127.0.0.1:6379/0, or with rediss:// or unix://.
    .unreachable = Cannot use Redis at { $url } ({ $cause }). See that it is running, and check the URL and the password.
    .no_channel = Cannot subscribe in Redis. Allow its user the channels ez:*.
cli_error-public_url = --public-url cannot read "{ $value }". Write it like https://example.com/zones/.
cli_error-copy =
    .no_source = { $path } is not a sidecar's data folder. Nothing was copied.
    .empty = The source holds no rooms. Nothing was copied.
    .in_use = The target already holds rooms, or another sidecar's key. Name a new folder or an empty Redis database.
