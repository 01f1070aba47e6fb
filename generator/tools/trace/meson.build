generator_sources += files(
  'declarations.c',
  'lines.c',
  'match.c',
  'read.c',
  'reasons.c',
  'replay.c',
  'tell.c',
)
