# Edge cases where two rules interact. a, b, c… are characters; x, y, z… are NPCs.

- name: a rider that grabs an immobile member brings its mount in, and the captive stays a member
  rules: [G2, Z1, M8]
  tokens: {x: {at: [0, 0], npc: true}, a: {at: [0, 0]}, b: {at: [0, 0.5]}, c: {at: [0, 0.5]}}
  steps:
    - {do: declare, token: a, target: x}
    - {do: state, token: x, state: immobile, on: true}
    - {do: notice, token: x, on: true}
    - {do: ride, token: b, mount: c}
    - {do: grab, token: b, target: x}
    - {do: view, gives: {zones: [{members: [a, b, c, x]}], tokens: {x: {held_by: b, notice: true}}}}

- name: a notice that an undo restores in a later round takes effect at once
  rules: [M8, V5]
  settings: {strict_move: true}
  tokens: {a: {at: [0, 0]}, x: {at: [0, 0], npc: true}}
  steps:
    - {do: declare, token: a, target: x}
    - {do: turn, round: 1, token: a}
    - {do: notice, token: a, on: true}
    - {do: notice, token: a, on: false, chat: 1}
    - {do: turn, round: 2, token: a}
    - {do: undo}
    - {do: move, token: a, path: [[9, 0]], gives: {move: {status: arrived}}}

- name: undoing a join puts a picture back just outside the rim, where it was
  rules: [V5, Z7, Z8]
  settings: {size_table: "2:2,4:4"}
  tokens: {a: {at: [0, 0]}, x: {at: [0, 0], npc: true}, b: {at: [0, 1]}}
  steps:
    - {do: declare, token: a, target: x}
    - {do: drop, token: a, at: [2.5, 0]}
    - {do: join, token: b}
    - {do: undo}
    - {do: view, gives: {tokens: {a: {at: [2.5, 0], zone: 1}}}}

- name: undoing a leave moves a picture back into the zone if it has since been put far away
  rules: [V5, Z7]
  tokens: {a: {at: [0, 0]}, x: {at: [0, 0], npc: true}}
  steps:
    - {do: declare, token: a, target: x}
    - {do: leave, token: a}
    - {do: drop, token: a, at: [20, 0]}
    - {do: undo}
    - {do: view, gives: {zones: [{members: [a, x]}]}, apart: [[a, [0, 0], 0, 1], [a, x, 0.5, 2]]}

- name: a shrinking zone moves only the pictures that it leaves outside, with what they carry
  rules: [Z7, G3]
  settings: {size_table: "9:4"}
  tokens: {a: {at: [0, 0]}, b: {at: [0, 0]}, x: {at: [0, 0], npc: true}}
  steps:
    - {do: ride, token: a, mount: b}
    - {do: declare, token: a, target: x}
    - {do: drop, token: b, at: [2.5, 0]}
    - {do: drop, token: x, at: [0, 1.5]}
    - {do: settings, values: {size_table: "9:2"}}
    - {do: view, gives: {tokens: {x: {at: [0, 1.5]}}}, apart: [[b, [0, 0], 0, 1], [a, b, 0, 0], [b, x, 1.5, 3]]}

- name: an answer without a place is checked like any other
  rules: [I7]
  settings: {interrupts: true}
  tokens: {a: {at: [0, 0]}, x: {at: [0, 3], npc: true, sheet: {移動: 5}}}
  steps:
    - {do: answer, tokens: [x], refused: not_asked}
    - {do: move, token: a, path: [[10, 0]]}
    - {do: answer, tokens: [x], refused: out_of_reach}
    - {do: answer, tokens: [x], along_m: null, refused: out_of_reach}
    - {do: answer, tokens: [x], along_m: -0.009, gives: {move: {status: stopped, walked_m: 0}}}

- name: a move with its answers is one step, and undoing it while it waits drops it
  rules: [V5, I6]
  settings: {interrupts: true}
  users: {p1: player}
  tokens: {x: {at: [0, 0], npc: true}, a: {at: [5, 3], owner: p1, sheet: {移動: 5}}, b: {at: [5, -3], sheet: {移動: 5}}}
  steps:
    - {do: move, token: x, path: [[10, 0]]}
    - {do: undo}
    - {do: decide, refused: no_wait}
    - {do: move, token: x, path: [[10, 0]]}
    - {do: answer, by: p1, tokens: [a], along_m: 4}
    - {do: tick, seconds: 15, gives: {move: {status: stopped}}}
    - {do: undo}
    - {do: view, gives: {wait: null, zones: [], tokens: {x: {at: [0, 0]}, a: {at: [5, 3]}}}}
    - {do: undo, refused: nothing_to_undo}

- name: a waiting move is dropped when a member's picture is moved or the rules are switched off
  rules: [I10, S7]
  settings: {interrupts: true}
  tokens: {a: {at: [0, 0]}, x: {at: [0, 0], npc: true}, y: {at: [6, 3], npc: true, sheet: {移動: 5}}}
  steps:
    - {do: declare, token: a, target: x}
    - {do: move, token: a, path: [[10, 0]], gives: {move: {status: waiting}}}
    - {do: plan, token: x, path: [[1, 0]], refused: move_pending}
    - {do: drop, token: x, at: [0, 1]}
    - {do: view, gives: {wait: {mover: a}}}
    - {do: drop, token: a, at: [0, -1]}
    - {do: view, gives: {wait: null}}
    - {do: move, token: a, path: [[10, 0]], gives: {move: {status: waiting}}}
    - {do: settings, values: {enabled: false}}
    - {do: settings, values: {enabled: true}}
    - {do: view, gives: {wait: null, tokens: {a: {zone: 1}}}}

- name: a zone that would stop a waiting mover still does after it has merged, and does not once it has gone
  rules: [I5, Z4]
  settings: {interrupts: true, strict_move: true}
  users: {p1: player}
  tokens:
    {a: {at: [0, 0]}, x: {at: [0, 0], npc: true}, c: {at: [0, 3]}, z: {at: [0, 3], npc: true},
     b: {at: [-9, 4]}, y: {at: [-6, 5], npc: true, owner: p1, sheet: {移動: 2}}}
  steps:
    - {do: declare, token: a, target: x}
    - {do: declare, token: c, target: z}
    - {do: user, user: gm, role: gm, online: false}
    - {do: move, token: b, path: [[9, 4]], gives: {move: {status: waiting}}}
    - {do: settings, values: {size_table: "9:3"}}
    - {do: answer, by: p1, tokens: [], gives: {move: {status: stopped}}}
    - {do: view, gives: {zones: [{id: 1, members: [a, b, c, x, z]}]}}
    - {do: drop, token: b, at: [-9, 4], free: true}
    - {do: move, token: b, path: [[9, 4]], gives: {move: {status: waiting}}}
    - {do: dissolve, zone: 1}
    - {do: decide, gives: {move: {status: arrived}}}

- name: a member whose owner cannot see the mover lets it through the zone
  rules: [I4, I5]
  settings: {interrupts: true, strict_move: true}
  users: {p1: player}
  tokens: {a: {at: [0, 0], owner: p1}, x: {at: [0, 0], npc: true}, y: {at: [-6, 0], npc: true, hidden_from: [p1]}}
  steps:
    - {do: declare, token: a, target: x}
    - {do: move, token: y, path: [[6, 0]], gives: {move: {status: arrived}}}

- name: chat words leaving a zone differently when the zone restrains the token
  rules: [D5, V3]
  tokens: {a: {at: [0, 0]}, x: {at: [0, 0], npc: true}}
  steps:
    - {do: declare, token: a, target: x}
    - {do: leave, token: a, chat: 1, hides: [止められて]}
    - {do: undo}
    - {do: settings, values: {strict_move: true}}
    - {do: leave, token: a, chat: 1, says: [止められて]}

- name: a pick among hidden tokens by a hidden shooter is not posted
  rules: [V3, L6]
  users: {p1: player}
  tokens: {a: {at: [0, 0], hidden_from: all}, x: {at: [0, 0], npc: true, hidden_from: all}, b: {at: [9, 0], hidden_from: all}}
  steps:
    - {do: declare, token: a, target: x}
    - {do: pick, token: b, target: x, chat: 0}
    - {do: token, token: b, hidden_from: []}
    - {do: pick, token: b, target: x, chat: 1, says: ["choice[見えないコマ,見えないコマ-2]"]}

- name: switched off, a token has no tags and a drop posts no chat line
  rules: [S7]
  tokens: {a: {at: [0, 0]}, x: {at: [0, 0], npc: true}}
  steps:
    - {do: declare, token: a, target: x}
    - {do: state, token: a, state: invisible, on: true}
    - {do: view, gives: {tokens: {a: {marks: [透明]}}}}
    - {do: settings, values: {enabled: false}}
    - {do: drop, token: a, at: [9, 0], chat: 0}
    - {do: view, gives: {tokens: {a: {marks: [], states: [invisible]}}}}

- name: one invisible interrupter among several opens a zone that is not forming
  rules: [I9]
  settings: {interrupts: true}
  tokens: {a: {at: [0, 0]}, x: {at: [5, 3], npc: true, sheet: {移動: 5}}, y: {at: [5, -3], npc: true, sheet: {移動: 5}}}
  steps:
    - {do: state, token: y, state: invisible, on: true}
    - {do: turn, round: 1, token: a}
    - {do: move, token: a, path: [[10, 0]]}
    - {do: answer, tokens: [x, y], along_m: 5}
    - {do: view, gives: {zones: [{forming: false, members: [a, x, y]}]}}

- name: a bystander's interrupt ends the forming state of the zone that it stood in
  rules: [I9, Z4]
  settings: {interrupts: true, strict_move: true}
  tokens: {a: {at: [0, 0]}, b: {at: [5, -6]}, x: {at: [5, 3], npc: true, sheet: {移動: 5}}}
  steps:
    - {do: turn, round: 1, token: a}
    - {do: move, token: a, path: [[10, 0]]}
    - {do: answer, tokens: [x], along_m: 5}
    - {do: view, gives: {zones: [{forming: true}]}}
    - {do: token, token: y, at: [5, -1], npc: true, sheet: {移動: 2}}
    - {do: move, token: b, path: [[5, 6]]}
    - {do: answer, tokens: [y], along_m: 5}
    - {do: view, gives: {zones: [{forming: false, members: [a, b, x, y]}]}}

- name: a distance of zero is accepted in a table, and a negative one is refused
  rules: [S6]
  tokens: {a: {at: [0, 0]}, x: {at: [0, 0], npc: true}}
  steps:
    - {do: settings, values: {distance_table: "接触:0", modifier_table: "0:至近"}}
    - {do: readout, token: a, opposing: x, gives: {modifier: 至近, distances: [{name: 接触, distance_m: 0}]}}
    - {do: settings, values: {distance_table: "接触:-1"}, refused: bad_setting}
    - {do: settings, values: {modifier_table: "-1:至近"}, refused: bad_setting}

- name: a situation is announced by its name in any case or width, and an unlisted one is refused
  rules: [P4]
  settings: {modifier_table: "Dark:-4"}
  tokens: {a: {at: [0, 0]}, x: {at: [3, 0], npc: true}}
  steps:
    - {do: announce, token: a, opposing: x, situations: [ｄａｒｋ], says: [Dark]}
    - {do: announce, token: a, opposing: x, situations: [Fog], refused: unknown_situation}

- name: chat names a token that is hidden only from those who see it anyway
  rules: [V3, T10]
  users: {p1: player}
  tokens: {a: {at: [0, 0], name: アリス, owner: p1, hidden_from: [p1, gm]}, x: {at: [0, 0], npc: true}}
  steps:
    - {do: declare, token: a, target: x, says: [アリス]}

- name: a holder and its captive, alone in their zone, are drawn on its centre
  rules: [Z7]
  tokens: {a: {at: [0.5, 0]}, x: {at: [0, 0], npc: true}}
  steps:
    - {do: grab, token: a, target: x}
    - {do: declare, token: a, target: x}
    - {do: view, gives: {tokens: {a: {at: [0, 0]}, x: {at: [0, 0]}}}}

- name: an enemy front token that a third side holds in a zone is placed with its holder, and both leave the zone
  rules: [P1, P3]
  settings: {sides: party}
  tokens: {a: {at: [0, 0], party: 赤}, x: {at: [3, 0], party: 青}, t: {at: [3, 0], party: 緑}, u: {at: [3, 0], party: 黄}}
  steps:
    - {do: grab, token: t, target: x}
    - {do: declare, token: t, target: u}
    - {do: place, token: a, opposing: x, distance_m: 20, bearing: 0}
    - {do: view, gives: {zones: [], tokens: {x: {at: [20, 0], held_by: t}, t: {at: [20, 0]}}}}
    - {do: undo}
    - {do: state, token: x, state: down, on: true}
    - {do: place, token: a, opposing: x, distance_m: 20, bearing: 0}
    - {do: view, gives: {zones: [], tokens: {x: {at: [20, 0], held_by: t}}}}

- name: placement ends the membership of a follower that a third side holds, and leaves both where they are
  rules: [P2, P3, Z1]
  settings: {sides: party}
  tokens: {a: {at: [0, 0], party: 赤}, b: {at: [0, 9], party: 赤}, x: {at: [3, 0], party: 青}, t: {at: [0, 9], party: 緑}}
  steps:
    - {do: grab, token: t, target: b}
    - {do: declare, token: t, target: b}
    - {do: place, token: a, opposing: x, distance_m: 20, bearing: 0}
    - {do: view, gives: {zones: [], tokens: {b: {at: [0, 9], held_by: t}, t: {at: [0, 9]}}}}

- name: separators alone count as a blank table, but are refused as a number, choice or switch
  rules: [S1, S2, S3]
  settings: {ratio: 3, size_table: "4:9"}
  steps:
    - {do: settings, values: {ratio: "、"}, refused: bad_setting}
    - {do: settings, values: {sides: ","}, refused: bad_setting}
    - {do: settings, values: {enabled: ";"}, refused: bad_setting}
    - do: settings
      values: {ratio: "　", size_table: "、,"}
      gives: {values: {ratio: 2, size_table: "4:2:3,8:3:5,12:4:7,16:5:9,20:6:11"}}
