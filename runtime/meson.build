# Each folder is an optional library. Users get all the files in one folder.
runtime_header = files(
  'etho.h',
  'etho_internal.h',
  'crowd/etho_crowd.h',
  'live/etho_live.h',
  'saves/etho_save.h',
  'trace/etho_trace.h',
  'trace/etho_trace_agents.h',
  'trace/etho_trace_file.h',
  'trace/etho_trace_records.h',
  'trace/etho_trace_reports.h',
  'trace/etho_trace_stream.h',
  'trace/etho_trace_text.h',
)
runtime_sources = files('etho.c', 'saves/etho_load.c', 'saves/etho_save.c')
runtime_includes = include_directories('.', 'crowd', 'live', 'saves', 'trace')

if get_option('runtime')
  runtime_compiler = meson.get_compiler('c')
  # Only a game that is generated with `--live` links these.
  can_reload = (host_machine.system() in ['linux', 'darwin', 'freebsd', 'windows']
    and runtime_compiler.get_argument_syntax() == 'gcc')
  live_sources = can_reload ? files('live/etho_live.c', 'live/etho_live_load.c') : []
  runtime_library = static_library('etho', runtime_sources, live_sources, runtime_header,
    include_directories: runtime_includes,
    # A section for each function lets a linker drop those that no agent calls.
    c_args: runtime_compiler.get_supported_arguments('-ffunction-sections'),
    pic: get_option('b_staticpic') and host_machine.system() != 'none',
    install: installs,
  )
  runtime_dependency = declare_dependency(
    link_with: runtime_library,
    include_directories: runtime_includes,
  )
  meson.override_dependency('etho', runtime_dependency)
endif
