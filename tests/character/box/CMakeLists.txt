surefoot_test(box surefoot::trace surefoot_test_support)
surefoot_test_command(box)

# It holds the box's oracle, so it is built as tests/support is.
set_source_files_properties(runner.cpp PROPERTIES COMPILE_OPTIONS "-O1;-fno-sanitize=all" SKIP_PRECOMPILE_HEADERS ON)
