generator_sources += files(
  'calls.c',
  'coverage.c',
  'driver.c',
  'judge.c',
  'plan.c',
  'scenario.c',
  'script.c',
  'shape.c',
  'values.c',
  'writes.c',
)
