# Each case label of a script is a test.
foreach(name checks layers libraries setup)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  file(STRINGS ${script} labels REGEX "^  [A-Z][A-Za-z]+\\)$")
  foreach(label IN LISTS labels)
    string(REGEX MATCH "[A-Za-z]+" claim "${label}")
    add_test(NAME Scripts.${claim} COMMAND bash ${script} ${claim})
    set_tests_properties(Scripts.${claim} PROPERTIES
      SKIP_RETURN_CODE 77 ENVIRONMENT "CMAKE_PROGRAM=${CMAKE_COMMAND};COMPILER=${CMAKE_CXX_COMPILER}")
  endforeach()
endforeach()
