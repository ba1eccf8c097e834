# The kernels keep vectors in structs, which the instruction sets without a fixed width do not allow. SSSE3 and
# AVX3_DL would add only build time. The scalar target is built too, as the reference that the others must match.
set(SUREFOOT_KERNELS_LEFT_OUT "" CACHE STRING "More of Highway's targets to do without, such as HWY_SSE4;HWY_AVX3")
set(left_out HWY_SVE HWY_SVE2 HWY_SVE_256 HWY_SVE2_128 HWY_RVV HWY_SSSE3 HWY_AVX3_DL ${SUREFOOT_KERNELS_LEFT_OUT})
if(highway_version VERSION_GREATER_EQUAL 1.0.4)
  # So would SSE2, and the later extensions of AVX3, which have all the bits below its own.
  list(APPEND left_out HWY_SSE2 "(HWY_AVX3-1)")
endif()
list(JOIN left_out | left_out)

surefoot_public_library(core core)
target_link_libraries(surefoot_core PRIVATE ${highway})

# surefoot_core_part(NAME PATTERN...) compiles one layer of the core, whose objects go into that library.
function(surefoot_core_part name)
  surefoot_add_library(${name} OBJECT ${ARGN})
  target_sources(surefoot_core PRIVATE $<TARGET_OBJECTS:surefoot_${name}>)
  target_link_libraries(surefoot_${name} PRIVATE ${highway})
  target_compile_definitions(surefoot_${name} PRIVATE "HWY_DISABLED_TARGETS=(${left_out})" HWY_COMPILE_ALL_ATTAINABLE)
  target_compile_options(surefoot_${name} PRIVATE -fno-exceptions)
  # A new kind of shape must not compile until every switch on the kind has a case for it.
  target_compile_options(surefoot_${name} PRIVATE -Werror=switch)
  # Packing two parts of a Vec3 into one register stalls the loads that follow separate stores.
  target_compile_options(surefoot_${name} PRIVATE -fno-tree-slp-vectorize)
  if(is_release AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC otherwise stops inlining long before it stops paying.
    target_compile_options(surefoot_${name} PRIVATE --param=large-function-growth=1000 --param=inline-unit-growth=400
      --param=large-stack-frame-growth=10000 --param=max-inline-insns-auto=150)
    # The string instructions are slow to start, and the structs that a step clears and copies are small.
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
      target_compile_options(surefoot_${name} PRIVATE -mstringop-strategy=libcall)
    endif()
  endif()
endfunction()

string(REGEX MATCH "Rel|Distribution" is_release "${CMAKE_BUILD_TYPE}")
foreach(part base collision character sensors debug camera clock)
  add_subdirectory(${part})
endforeach()

if(SUREFOOT_BUILD_FILES)
  foreach(part io import level game)
    add_subdirectory(${part})
  endforeach()
  foreach(part navigation planner checker diff)
    add_subdirectory(${part} ${on_demand})
  endforeach()
endif()
