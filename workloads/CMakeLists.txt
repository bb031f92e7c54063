find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(Stb REQUIRED IMPORTED_TARGET stb)

coinsim_layer(workloads)
target_link_libraries(coinsim_workloads PUBLIC coinsim::models PRIVATE PkgConfig::Highway)
target_link_libraries(coinsim_workloads PRIVATE onnx_proto PkgConfig::Stb ZLIB::ZLIB)
