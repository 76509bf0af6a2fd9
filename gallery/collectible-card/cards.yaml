- name: Cinder Fox
  realm: Ember
  cost: ":mana(1): :ember:"
  kind: Creature --- Fox Spirit
  rarity: uncommon
  rules: |
    Swift
    :mana(2)::ember:: {{ name }} deals [{{ burn }} damage]{harm} to a creature that blocks it.
  flavor: '"Follow her tracks if you''re cold. Don''t follow them far, and never into the dry grass of late summer."'
  power: 2/1
  art: art/fox.svg
  focus: 60% 38%
  zoom: 1.15
  count: 3

- name: Lantern Whale
  realm: Tide
  cost: ":mana(4): :tide: :tide:"
  kind: Creature --- Leviathan
  rarity: rare
  rules: |
    Dive {{ depth }}
    Keep one, and put the rest back in any order. If it is a :tide: card, it costs :mana(2): less this turn.
  flavor: The drowned city has no sun, no moon and no bells, and so it sets its clocks by her passing.
  power: 5/7
  art: art/whale.svg
  focus: 44% 45%
  flip: horizontal

- name: Elder Owl
  realm: Grove
  cost: ":mana(2): :grove:"
  kind: Creature --- Bird Sage
  rarity: common
  rules: |
    Watchful
    When it arrives, choose one:
    - Add :grove::grove: to your pool.
    - Heal [{{ burn + 1 }} damage]{harm}.
  flavor: It asks only one question, and it has waited a long time.
  power: 1/4
  art: art/owl.svg
  focus: top
  zoom: 1.2
  count: 4
