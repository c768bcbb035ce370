hariko_test(io SOURCES files_test.cpp limits_test.cpp program_test.cpp)
