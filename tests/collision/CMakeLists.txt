find_package(hwy CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(qhull REQUIRED IMPORTED_TARGET qhull_r)

surefoot_test(collision surefoot_test_support hwy::hwy PkgConfig::qhull)
# Qhull's header defines macros with common names.
set_source_files_properties(qhull_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
