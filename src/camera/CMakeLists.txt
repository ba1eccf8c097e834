surefoot_core_part(camera *.cpp)
