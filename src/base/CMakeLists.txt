surefoot_core_part(base *.cpp)
