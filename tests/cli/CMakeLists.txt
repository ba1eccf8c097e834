surefoot_test(cli surefoot::io)
surefoot_test_command(cli)
target_compile_definitions(cli_tests PRIVATE HAS_RENDERER=$<TARGET_EXISTS:surefoot_render>)
