hariko_test(scene SOURCES geometry_test.cpp render_test.cpp)
