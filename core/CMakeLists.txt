find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET GLOBAL libzip)

coinsim_layer(core)
target_link_libraries(coinsim_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::Highway PkgConfig::Zip TBB::tbb ${CMAKE_DL_LIBS})
