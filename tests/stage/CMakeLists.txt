find_package(PNG REQUIRED)

surefoot_test(stage SOURCES figure_test.cpp scatter_test.cpp stage_test.cpp LIBRARIES surefoot::stage PNG::PNG)
foreach(decoder STB WEBP)
  if(SUREFOOT_${decoder}_HEADERS AND SUREFOOT_${decoder}_LIBRARY)
    target_include_directories(stage_tests SYSTEM PRIVATE ${SUREFOOT_${decoder}_HEADERS})
    target_link_libraries(stage_tests PRIVATE ${SUREFOOT_${decoder}_LIBRARY})
  endif()
endforeach()
