"""Compresses what is sent to a relayed player, before it is encrypted. The GM's uplink carries all of it.

A compressed message is a zero byte, with which no JSON begins, and then raw DEFLATE. Most are too short to compress by
themselves, so they start from `DICTIONARY`, which the player gets in the reply to `hello`.
"""

import json
import zlib

# Never change it: on a shared sidecar, a worker of another release may compress for the same player.
DICTIONARY = (
    '"hint":"","why":"","checked":false,"close":true,"primary":true,"open":{"panel":"","values":{}},"set":{"selected":'
    '"icon":"","shortcut":"","look":"card","look":"columns","look":"list","look":"token","look":"actions","key":"zone '
    '"is_even":true,"kind":"button"},{"label":"","kind":"heading"},"kind":"check","kind":"select","entries":['
    '{"id":1,"centre":[],"shape":"circle","radius_m":3.0,"side_m":,"members":["],"bystanders":[],"forming":false,'
    '"over":false,"note":"","balance":[{"side":0,"heads":1},{"side":1,"heads":1}]}'
    '"effects":[{"type":"place","token":"","at":[],"via":[[,"id":},{"type":"chat","text":"","as":null,"name":"'
    '{"engage":[],"move":{"token":"","kind":"通常","status":"arrived","end":[],"walked_m":},"onto":""},"effects":[]'
    '{"label":"元に戻す：の移動","command":{"do":"take_back","step":},"kind":"button","icon":"undo"}],"is_even":true'
    '"previews":[{"kind":"line","style":"shared","points":[[]]}],"only_previews":true'
    '{"number":1,"reply":{"ok":true,"result":{"place":"corner","title":"ラウンド1：PCの手番","items":[0,1,2,3,4],'
    '"shapes":[],"fixed":true},"effects":[]}}'
    '{"place":"band","title":"移動の計画：","items":[{"label":"","kind":"row","items":[{"label":"制限 全力 通常 m / m",'
    '"kind":"strong"},{"label":"mの地点で交戦エリアに止められます","kind":"warning"},{"label":"","kind":"note"}],"digest":"'
    '"},0],"shapes":[1,2,{"kind":"circle","style":"ring","at":[],"radius":,"label":""},'
    '{"kind":"circle","style":"label","at":[],"radius":0,"label":"","digest":""},{"kind":"line","style":"beyond",'
    '{"kind":"line","style":"path","points":[[],[]],"digest":""},{"kind":"circle","style":"halt",'
    '{"kind":"circle","style":"ghost","at":[],"radius":0.5,"label":""},'
    '{"kind":"caption","style":"caption","at":[],"label":"m"}],"shares":{"do":"preview","token":"","path":[[]]}},'
    '{"update":{"number":1,"chosen":false,"view":{"role":"player","wait":null,"prompts":[{"panel":"tracker",'
    '"values":{}}]},"tokens":{"":{"at":[.5,.5],"point":[.5,.5],"size":1,"suffix":"","zone":null,"heads":1,'
    '"states":[],"out_of_play":false,"notice":false,"held_by":null,"rides":null,"veiled":false,"turn":false,'
    '"acted":false,"walked_m":0,"moved_as":null,"marks":[],"stuck":null,"name":"","side":0,"icons":[]}},'
    '"zones":{},"effects":[]}}'
)

_MARK = b"\0"
_DICTIONARY_BYTES = DICTIONARY.encode()


def compress(content: object) -> bytes:
    """Returns the compressed form of a message."""
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS, zdict=_DICTIONARY_BYTES)
    # A lone surrogate, which a name may have, becomes its escape in JSON.
    return _MARK + compressor.compress(text.encode("utf-8", "backslashreplace")) + compressor.flush()
