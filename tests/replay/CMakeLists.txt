find_package(hwy CONFIG REQUIRED)

surefoot_test(replay surefoot::replay)
surefoot_test_command(replay)
target_compile_definitions(replay_tests PRIVATE TESTS="${PROJECT_SOURCE_DIR}/tests")

add_test(NAME Goldens.ChangeOnlyWithTheSimulationVersion COMMAND bash ${PROJECT_SOURCE_DIR}/scripts/goldens --check)

# This build's part of scripts/matrix. The other builds are made by the project in that folder.
add_executable(matrix_cells matrix/cells.cpp)
surefoot_configure(matrix_cells)
# It reports whether it was optimised on behalf of the libraries, which a quick build does optimise.
target_compile_options(matrix_cells PRIVATE $<$<BOOL:${SUREFOOT_QUICK_BUILD}>:-O1>)
target_link_libraries(matrix_cells PRIVATE surefoot::replay hwy::hwy)
set_target_properties(matrix_cells PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
