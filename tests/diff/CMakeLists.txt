surefoot_test(diff SOURCES command_test.cpp library_test.cpp LIBRARIES surefoot::diff)
surefoot_test_command(diff)
target_compile_definitions(diff_tests PRIVATE DOCS="${PROJECT_SOURCE_DIR}/docs")

surefoot_example_test(diff docs/diff.md surefoot::diff "^x is 2.5\n$")
