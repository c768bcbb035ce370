hariko_test(shadow SOURCES matrix_test.cpp picture_test.cpp shape_test.cpp)
