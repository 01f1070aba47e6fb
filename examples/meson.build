shipped = meson.project_source_root() / 'definitions'

enemy = custom_target('encounter-enemy',
  input: shipped / 'enemy.yaml',
  output: ['enemy.c', 'enemy.h'],
  command: [etho, 'generate', '@INPUT@', '-o', '@OUTDIR@'],
)
encounter = executable('encounter', 'encounter/main.c', enemy,
  dependencies: [runtime_dependency, meson.get_compiler('c').find_library('m', required: false)],
)

subdir('arena')
