surefoot_test(io surefoot::io)
