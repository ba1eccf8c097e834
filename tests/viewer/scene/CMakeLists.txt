find_package(PNG REQUIRED)

surefoot_test(scene surefoot::scene PNG::PNG)
foreach(decoder STB WEBP)
  if(SUREFOOT_${decoder}_HEADERS AND SUREFOOT_${decoder}_LIBRARY)
    target_include_directories(scene_tests SYSTEM PRIVATE ${SUREFOOT_${decoder}_HEADERS})
    target_link_libraries(scene_tests PRIVATE ${SUREFOOT_${decoder}_LIBRARY})
  endif()
endforeach()
