# Each peer has a target of its own, so that its compiler flags reach none of our code.

find_package(Jolt CONFIG REQUIRED PATHS ${SUREFOOT_PEERS} NO_DEFAULT_PATH)

# The package holds only Jolt's Distribution build, but picks its definitions by our build type. Those for profiling and
# debug drawing change the layout of its classes, so all that depend on the build type are dropped.
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(GENEX_STRIP "${jolt_definitions}" jolt_definitions)
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};NDEBUG")

surefoot_library(jolt_peer STATIC jolt_library.cpp)
target_link_libraries(surefoot_jolt_peer PRIVATE surefoot::scenes Jolt::Jolt)
target_compile_definitions(surefoot_jolt_peer INTERFACE SUREFOOT_HAVE_JOLT)
target_link_libraries(surefoot_bench PRIVATE surefoot::jolt_peer)
