find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# The commands are a library apart from main.cpp, so that an edit to one of them does not compile CLI11 again.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
surefoot_library(commands ${sources})
# They instantiate much the same templates, which a single batch does only once.
set_target_properties(surefoot_commands PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(surefoot_commands PUBLIC surefoot::io PRIVATE
  surefoot::check_report surefoot::diff surefoot::replay surefoot::route Threads::Threads
  surefoot::games surefoot::gameplay $<TARGET_NAME_IF_EXISTS:surefoot::render> $<TARGET_NAME_IF_EXISTS:surefoot::window>
  $<TARGET_NAME_IF_EXISTS:surefoot::editor_screen>)
target_compile_definitions(surefoot_commands PRIVATE
  SUREFOOT_HAS_RENDERER=$<TARGET_EXISTS:surefoot_render> SUREFOOT_HAS_WINDOW=$<TARGET_EXISTS:surefoot_window>
  SUREFOOT_HAS_EDITOR=$<TARGET_EXISTS:surefoot_editor_screen>)

add_executable(surefoot_cli main.cpp)
surefoot_configure(surefoot_cli)
target_compile_definitions(surefoot_cli PRIVATE SUREFOOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(surefoot_cli PRIVATE surefoot::commands CLI11::CLI11)
set_target_properties(surefoot_cli PROPERTIES OUTPUT_NAME surefoot RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
