# The module coinsim._native. pip builds it, through pyproject.toml.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native NB_SUPPRESS_WARNINGS native/module.cpp native/noise_model.cpp)
target_link_libraries(_native PRIVATE coinsim::sim)
target_compile_definitions(_native PRIVATE COINSIM_RELEASE="${PROJECT_VERSION}")
set_target_properties(_native PROPERTIES INSTALL_RPATH $ORIGIN/lib)

install(TARGETS _native LIBRARY DESTINATION .)
install(FILES _coinsim_command.py DESTINATION ${SKBUILD_PLATLIB_DIR})
