surefoot_test(cli SOURCES command_test.cpp LIBRARIES surefoot::io)
surefoot_test_command(cli)
