surefoot_test(route SOURCES planner_test.cpp solve_command_test.cpp survey_test.cpp
  LIBRARIES surefoot::route surefoot::puzzles)
surefoot_test_command(route)
