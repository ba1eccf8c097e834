surefoot_test(diff surefoot::diff)
surefoot_test_command(diff)

add_test(NAME Examples.porting
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/porting_test.sh $<TARGET_FILE:surefoot_cli> ${PROJECT_SOURCE_DIR})
