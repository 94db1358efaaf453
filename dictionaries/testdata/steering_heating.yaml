format: 1
device: steering_heating

words:
  wheel: [volant/nm]

slots:
  level: {type: number, min: 1, max: 3, ask: "Na ktorý stupeň?", say: [na $]}

attributes:
  level: {label: Volant, start: 0}

actions:
  on:
    say:
      - on heating wheel
      - heat wheel
    sets: {level: 2}
    reply: Zapínam vyhrievanie volantu.
    examples: [zapni vyhrievanie volantu, zohrej mi volant]
  off:
    say:
      - off heating? wheel
    sets: {level: 0}
    reply: Vypínam vyhrievanie volantu.
    examples: [vypni ohrev volantu]
  set:
    say:
      - put? heating? wheel $level
    sets: {level: $level}
    reply: Volant na stupni {level}.
    examples:
      - daj volant na trojku: {level: 3}

refuse:
  - nezohrievaj volant: negated
