hariko_test(sprite SOURCES sprite_test.cpp)
