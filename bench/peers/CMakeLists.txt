# Each peer has a target of its own, so that its compiler flags reach none of our code.

find_package(Jolt CONFIG REQUIRED PATHS ${SUREFOOT_PEERS} NO_DEFAULT_PATH)

# The package holds only Jolt's Distribution build, but picks its definitions by our build type. Those for profiling and
# debug drawing change the layout of its classes, so all that depend on the build type are dropped.
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(GENEX_STRIP "${jolt_definitions}" jolt_definitions)
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};NDEBUG")

find_package(embree 4 CONFIG REQUIRED PATHS ${SUREFOOT_PEERS} NO_DEFAULT_PATH)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

surefoot_library(jolt_peer jolt_library.cpp jolt_runners.cpp)
target_link_libraries(surefoot_jolt_peer PRIVATE surefoot::measures Jolt::Jolt)
surefoot_library(embree_peer embree_library.cpp)
target_link_libraries(surefoot_embree_peer PRIVATE surefoot::measures embree)
surefoot_library(bullet_peer bullet_library.cpp)
target_link_libraries(surefoot_bullet_peer PRIVATE surefoot::measures PkgConfig::bullet)

target_compile_definitions(surefoot_bench PRIVATE SUREFOOT_HAVE_PEERS)
target_link_libraries(surefoot_bench PRIVATE surefoot::jolt_peer surefoot::embree_peer surefoot::bullet_peer)

# Embree needs the C++ library that was installed with it, which may be newer than the compiler's.
find_library(SUREFOOT_PEERS_STDCXX stdc++ PATHS ${SUREFOOT_PEERS}/lib NO_DEFAULT_PATH)
if(SUREFOOT_PEERS_STDCXX)
  target_link_libraries(surefoot_bench PRIVATE ${SUREFOOT_PEERS_STDCXX})
endif()
