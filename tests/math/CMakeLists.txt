surefoot_test(math SOURCES math_test.cpp LIBRARIES surefoot_test_support)
