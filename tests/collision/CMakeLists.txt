find_package(hwy CONFIG REQUIRED)

surefoot_test(collision surefoot_test_support hwy::hwy)
