if(NOT SUREFOOT_TEST_PRODUCT_ONLY)
  add_test(NAME Build.WithoutGraphicsUsesNoGraphicsPackage
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/no_graphics_test.sh ${CMAKE_COMMAND} ${CMAKE_CXX_COMPILER})
endif()

if(NOT TARGET surefoot_window)
  return()
endif()
find_package(PNG REQUIRED)
surefoot_test(window surefoot::window PNG::PNG surefoot_imgui)
target_include_directories(window_tests SYSTEM PRIVATE ${SUREFOOT_IMGUI_HEADERS})
surefoot_test_command(window)
