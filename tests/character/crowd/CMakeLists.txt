find_package(Threads REQUIRED)

surefoot_test(crowd surefoot_test_support Threads::Threads)
