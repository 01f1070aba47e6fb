doc: What cc65 2.19 or SDCC 4.2 gets wrong if it is written plainly.
blackboard: {tiny: int8, wide: int32, byte: uint8, word: uint16, dark: bool, cold: bool}
queries:
  ask: {returns: bool}
actions:
  tell: {params: {truth: bool}}
  show: {params: {number: int32}}
update:
  - tell(tiny < word)
  - tell(wide < byte)
  - tell(tiny - word < byte + word)
  - tell(byte * word > wide)
  - show(min(tiny - word, byte))
  - show((tiny - byte) >> 1)
  - show(tiny if dark else word)
  - show(wide if ask else wide)
  - show((1 if ask else 1) + 2)
  - {when: (dark if cold else ask), do: show(1)}
states: {idle: {}}
