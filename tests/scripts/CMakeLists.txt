# Each case label of the script is a test.
set(script ${CMAKE_CURRENT_SOURCE_DIR}/setup_test.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
file(STRINGS ${script} labels REGEX "^  [A-Z][A-Za-z]+\\)$")
foreach(label IN LISTS labels)
  string(REGEX MATCH "[A-Za-z]+" claim "${label}")
  add_test(NAME Scripts.${claim} COMMAND bash ${script} ${claim})
endforeach()
