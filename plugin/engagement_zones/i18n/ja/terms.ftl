### The nouns that a vocabulary replaces wherever they occur.

-zone = 交戦エリア
-heads = 人数
# What follows a number of heads.
-head = 人
-interrupt = 割り込み
