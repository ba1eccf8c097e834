surefoot_test(games SOURCES burrow_test.cpp LIBRARIES surefoot::games)
