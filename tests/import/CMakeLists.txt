find_package(draco CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)

surefoot_test(import surefoot::model surefoot::io surefoot_test_support draco::draco meshoptimizer::meshoptimizer PNG::PNG)
