surefoot_test(gameplay surefoot::gameplay surefoot::io)
