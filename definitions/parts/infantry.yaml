# What any foot soldier can do. A definition that includes this file places the parts in its own
# tree. The game keeps the squad's attack token.

enums:
  pace: [walk, run, sneak]

blackboard:
  ammo: {type: uint8, default: 12}
  destination: {type: int16, doc: The map cell that a search for a position last found.}

queries:
  token_is_free:
    doc: Whether no other soldier holds the squad's one attack token.
    returns: bool

actions:
  claim_token: {doc: Takes the attack token.}
  release_token: {doc: Gives the attack token back to the squad.}

tasks:
  move_to:
    params: {cell: int16, gait: pace}
    memory: {corner: uint8}
    abort: true

parts:
  relocate:
    doc: Finds a position and goes there, or gives up.
    params: {find: node, gait: pace, patience: 6s}
    timeout: patience
    sequence:
      - use: find
      - task: move_to(destination, gait)

  with_token:
    doc: Runs only while this soldier holds the token, and gives it back however that ends.
    params: {attack: node}
    when: token_is_free()
    sequence:
      - enter: claim_token
        exit: release_token
        sequence:
          - use: attack

  burst:
    doc: Fires on a beat, whatever the frame rate. A burst that follows at once keeps that beat.
    params: {shots: 3, gap: 150ms}
    variables:
      spent: {type: float, doc: 'Seconds in this burst, plus those that the last one ran over.'}
    sequence:
      - update: spent += dt
        exit: spent = clamp(spent - shots * gap, 0, gap)
        sequence:
          - repeat: shots
            period: gap
            sequence:
              - check: ammo > 0
              - do: [fire, ammo -= 1]
          - wait_until: spent >= shots * gap

  reload:
    params: {magazine: 12}
    enter: start_reload
    sequence:
      - wait: 1.8s
      - do: ammo = magazine
