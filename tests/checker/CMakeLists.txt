surefoot_test(checker surefoot::check)
surefoot_test_command(checker)
