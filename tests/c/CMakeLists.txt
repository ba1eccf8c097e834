find_package(Threads REQUIRED)

surefoot_test(c surefoot::c_static surefoot::replay surefoot_test_support Threads::Threads)
target_include_directories(c_tests PRIVATE ${PROJECT_SOURCE_DIR}/bindings/c/src)
target_compile_definitions(c_tests PRIVATE SOURCE="${PROJECT_SOURCE_DIR}")

add_test(NAME CApi.ExportsTheListedSymbolsAndNoOthers
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.sh $<TARGET_FILE:surefoot_c> ${PROJECT_SOURCE_DIR}/bindings/c)
