generator_sources += files(
  'callbacks.c',
  'clock.c',
  'dues.c',
  'firings.c',
  'idle_visits.c',
  'pending.c',
  'plan.c',
  'slots.c',
  'storage.c',
  'tables.c',
  'unit_facts.c',
  'waking.c',
)
