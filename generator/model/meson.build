generator_sources += files(
  'bodies.c',
  'describe.c',
  'expr_queries.c',
  'expr_sites.c',
  'keywords.c',
  'operators.c',
  'ranges.c',
  'records.c',
  'sameness.c',
)
