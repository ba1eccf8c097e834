surefoot_test(play SOURCES game_test.cpp LIBRARIES surefoot::play)
