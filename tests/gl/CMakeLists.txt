hariko_test(gl SOURCES picture_test.cpp)
