surefoot_test(diff surefoot::diff)
surefoot_test_command(diff)
