surefoot_core_part(clock *.cpp)
