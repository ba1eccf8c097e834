surefoot_core_part(debug *.cpp)
