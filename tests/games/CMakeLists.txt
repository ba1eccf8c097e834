surefoot_test(games surefoot::games surefoot::check)
surefoot_test_command(games)
