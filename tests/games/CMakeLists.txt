surefoot_test(games SOURCES burrow_test.cpp levels_test.cpp LIBRARIES surefoot::games surefoot::check)
surefoot_test_command(games)
