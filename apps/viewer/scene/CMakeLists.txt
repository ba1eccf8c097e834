find_package(PNG REQUIRED)

surefoot_library(scene *.cpp)
target_link_libraries(surefoot_scene PUBLIC surefoot::play PRIVATE surefoot::io surefoot::model PNG::PNG)

# Without a decoder, a texture of its kind is left out with a warning.
function(surefoot_optional_decoder name header library kind)
  find_path(SUREFOOT_${name}_HEADERS ${header} PATH_SUFFIXES ${library})
  find_library(SUREFOOT_${name}_LIBRARY ${library})
  if(NOT SUREFOOT_${name}_HEADERS OR NOT SUREFOOT_${name}_LIBRARY)
    message(WARNING "lib${library} was not found, so ${kind} textures will not be shown")
    return()
  endif()
  target_include_directories(surefoot_scene SYSTEM PRIVATE ${SUREFOOT_${name}_HEADERS})
  target_link_libraries(surefoot_scene PRIVATE ${SUREFOOT_${name}_LIBRARY})
  target_compile_definitions(surefoot_scene PUBLIC SUREFOOT_HAS_${name})
endfunction()

surefoot_optional_decoder(STB stb_image.h stb JPEG)
surefoot_optional_decoder(WEBP webp/decode.h webp WebP)
