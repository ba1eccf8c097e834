surefoot_core_part(sensors *.cpp)
