doc: An event has left the queue by the time its `keep` calls a hook, which may raise another.
blackboard:
  heard: {type: event, params: {loudness: uint8}, keep: patience(heard.loudness)}
  seen: event
queue: 1
queries:
  patience: {params: {loudness: uint8}, returns: duration}
update:
  - {when: heard, do: listen}
  - {when: seen, do: look}
