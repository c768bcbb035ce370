hariko_test(core SOURCES buffer_test.cpp sort_test.cpp trigonometry_test.cpp)
