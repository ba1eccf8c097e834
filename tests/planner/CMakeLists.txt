surefoot_test(planner surefoot::route surefoot::puzzles)
surefoot_test_command(planner)
