find_package(Threads REQUIRED)

surefoot_library(gameplay *.cpp)
file(RELATIVE_PATH installed_examples ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/surefoot/examples)
target_compile_definitions(surefoot_gameplay PRIVATE
  SUREFOOT_EXAMPLES="${PROJECT_SOURCE_DIR}/examples" SUREFOOT_INSTALLED_EXAMPLES="${installed_examples}")
target_link_libraries(surefoot_gameplay
  PUBLIC surefoot::scene surefoot::replay surefoot::route Threads::Threads
  PRIVATE surefoot::io)
