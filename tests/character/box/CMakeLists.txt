surefoot_test(box surefoot::trace surefoot_test_support)
surefoot_test_command(box)
