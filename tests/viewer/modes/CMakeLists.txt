surefoot_test(modes surefoot::modes surefoot::io)
