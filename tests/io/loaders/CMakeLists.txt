surefoot_test(loaders surefoot::replay surefoot::model surefoot::diff surefoot::io)
