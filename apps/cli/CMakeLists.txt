find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(surefoot_cli ${sources})
surefoot_configure(surefoot_cli)
target_compile_definitions(surefoot_cli PRIVATE SUREFOOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(surefoot_cli PRIVATE
  surefoot::check_report surefoot::diff surefoot::replay surefoot::route surefoot::io CLI11::CLI11 Threads::Threads)
target_link_libraries(surefoot_cli PRIVATE
  surefoot::games surefoot::gameplay $<TARGET_NAME_IF_EXISTS:surefoot::render> $<TARGET_NAME_IF_EXISTS:surefoot::window>
  $<TARGET_NAME_IF_EXISTS:surefoot::editor_screen>)
target_compile_definitions(surefoot_cli PRIVATE
  SUREFOOT_HAS_RENDERER=$<TARGET_EXISTS:surefoot_render> SUREFOOT_HAS_WINDOW=$<TARGET_EXISTS:surefoot_window>
  SUREFOOT_HAS_EDITOR=$<TARGET_EXISTS:surefoot_editor_screen>)
set_target_properties(surefoot_cli PROPERTIES OUTPUT_NAME surefoot RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
