if(SUREFOOT_BUILD_FILES)
  surefoot_test(bench surefoot::measures)
endif()
