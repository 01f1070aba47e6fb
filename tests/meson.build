cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# The python3 that comes first in PATH is often a private one, without the system's packages.
foreach candidate : ['/usr/bin/python3', 'python3']
  python = import('python').find_installation(candidate, modules: ['pytest'], required: false)
  if python.found()
    break
  endif
endforeach
if not python.found()
  assert(not get_option('tests').enabled(), 'The tests need a Python with pytest.')
  subdir_done()
endif

# Suites are found by name, so a new one needs only `meson setup --reconfigure`.
find_suites = [python, files('suites.py')]

subdir('unit')
subdir('generated/agents')
subdir('commands/editors')
if get_option('fuzzer')
  subdir('fuzz')
endif

topics = []
foreach path : run_command(find_suites, '**/test_*.py', check: true).stdout().split()
  topics += fs.parent(path) in topics ? [] : fs.parent(path)
endforeach
# These spend their time in other people's compilers and emulators, which CI need not run twice.
toolchain_topics = [
  'benchmarks', 'bindings', 'builds', 'examples', 'live', 'release', 'runtime', 'targets',
]
# These start first, so that none of them runs alone at the end.
longest_topics = ['agents', 'builds', 'reference']
foreach topic : topics
  test(fs.name(topic), python,
    args: ['-m', 'pytest', topic],
    env: {'ETHO': etho.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
    depends: [etho, edit_driver, encounter],
    workdir: meson.current_source_dir(),
    suite: fs.name(topic) in toolchain_topics ? 'toolchain' : 'command',
    priority: fs.name(topic) in longest_topics ? 1 : 0,
    timeout: 3600,
  )
endforeach
