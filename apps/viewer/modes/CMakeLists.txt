find_package(Threads REQUIRED)

surefoot_library(modes *.cpp)
file(RELATIVE_PATH installed_examples ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/surefoot/examples)
target_compile_definitions(surefoot_modes PRIVATE
  SUREFOOT_EXAMPLES="${PROJECT_SOURCE_DIR}/examples" SUREFOOT_INSTALLED_EXAMPLES="${installed_examples}")
target_link_libraries(surefoot_modes
  PUBLIC surefoot::stage surefoot::replay surefoot::route Threads::Threads
  PRIVATE surefoot::io surefoot::games)
