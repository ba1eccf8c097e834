surefoot_test(cli SOURCES command_test.cpp safety_test.cpp LIBRARIES surefoot::io)
surefoot_test_command(cli)
target_compile_definitions(cli_tests PRIVATE HAS_RENDERER=$<TARGET_EXISTS:surefoot_render>)
