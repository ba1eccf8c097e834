# Its objects go into surefoot::route. See src/planner.
surefoot_add_library(navigation OBJECT *.cpp)
