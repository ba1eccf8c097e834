surefoot_test(check SOURCES command_test.cpp measuring_test.cpp playing_test.cpp LIBRARIES surefoot::check)
surefoot_test_command(check)
