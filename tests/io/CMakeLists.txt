surefoot_test(io SOURCES file_test.cpp json_test.cpp text_test.cpp xml_test.cpp LIBRARIES surefoot::io)
