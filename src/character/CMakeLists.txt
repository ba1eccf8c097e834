surefoot_core_part(character *.cpp common/*.cpp capsule/*.cpp box/*.cpp locomotion/*.cpp controller/*.cpp
                   modes/*.cpp crowd/*.cpp)

# A step is many small functions in several files. They are compiled as one, so that they can be inlined.
if(is_release)
  set_target_properties(surefoot_character PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # A step among moving solids turns many vectors, so those functions move here from base.
  target_sources(surefoot_character PRIVATE ../base/transform.cpp)
  set_source_files_properties(../base/transform.cpp TARGET_DIRECTORY surefoot_base PROPERTIES HEADER_FILE_ONLY ON)
endif()
