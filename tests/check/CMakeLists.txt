surefoot_test(check SOURCES command_test.cpp measuring_test.cpp playing_test.cpp LIBRARIES surefoot::check)
surefoot_test_command(check)
surefoot_example_test(checking docs/checking.md surefoot::check "^It is 1.8 tall and runs at 36, so it covers 20 body lengths")
