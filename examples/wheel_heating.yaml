format: 1
device: wheel_heating

words:
  wheel: [volant/nm]

attributes:
  active: {label: Vyhrievanie volantu, start: false}

actions:
  on:
    say:
      - on heating wheel
      - heat wheel
    sets: {active: true}
    reply: Zapínam vyhrievanie volantu.
    examples: [zapni vyhrievanie volantu, zohrej mi volant]
  off:
    say:
      - off heating wheel
    sets: {active: false}
    reply: Vypínam vyhrievanie volantu.
    examples: [vypni ohrev volantu]
