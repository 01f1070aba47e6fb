edit_driver = executable('edit', 'edit.c', dependencies: generator_dependency)
