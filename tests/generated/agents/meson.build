# Each suite is linked with agents that are generated as a game's build would generate them.
definitions = meson.project_source_root() / 'definitions'
agent_suites = {
  'player': definitions / 'player.yaml',
  'enemy': definitions / 'enemy.yaml',
  'guard': definitions / 'guard.yaml',
  'student': definitions / 'student.yaml',
  'machine_faults': 'machine_faults.yaml',
  'tree_faults': 'tree_faults.yaml',
}

story = static_library('story', 'story.c', dependencies: cmocka)

# These have `saves`. The later one is the earlier after a patch.
saving_agents = []
foreach name : ['keeper', 'patched_keeper']
  saving_agents += custom_target(name,
    input: name + '.yaml',
    output: [name + '.c', name + '.h', name + '_save.c'],
    command: [etho, 'generate', '@INPUT@', '-o', '@OUTDIR@'],
  )
endforeach
saving = executable('test_saving', 'test_saving.c', saving_agents,
  link_with: story,
  dependencies: [runtime_dependency, cmocka],
)
test('saving', saving, suite: 'agents')

foreach name, definition : agent_suites
  agent = custom_target(name,
    input: definition,
    output: [name + '.c', name + '.h'],
    command: [etho, 'generate', '@INPUT@', '-o', '@OUTDIR@'],
  )
  suite = executable('test_' + name, 'test_' + name + '.c', agent,
    link_with: story,
    dependencies: [runtime_dependency, cmocka],
  )
  test(name, suite, suite: 'agents')
endforeach
