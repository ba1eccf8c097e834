surefoot_core_part(character *.cpp common/*.cpp capsule/*.cpp box/*.cpp locomotion/*.cpp controller/*.cpp crowd/*.cpp)

# A step is many small functions in several files. They are compiled as one, so that they can be inlined.
if(is_release)
  set_target_properties(surefoot_character PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
