surefoot_public_library(files diff cells.cpp chart.cpp columns.cpp compare.cpp plot.cpp read_log.cpp report.cpp tables.cpp words.cpp)
target_link_libraries(surefoot_diff PUBLIC surefoot::core PRIVATE surefoot::trace surefoot::io)
