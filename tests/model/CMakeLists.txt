hariko_test(model SOURCES gltf_test.cpp model_file_test.cpp pose_test.cpp three_test.cpp)
