find_package(CLI11 REQUIRED)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

coinsim_layer(sim)
target_link_libraries(coinsim_sim PUBLIC coinsim::workloads PRIVATE PkgConfig::xxHash)
target_compile_definitions(coinsim_sim PRIVATE COINSIM_RELEASE="${PROJECT_VERSION}")
include(report/report.cmake)

# The libraries' build ids are part of the version that stored points carry.
foreach(layer core devices models workloads sim)
  target_link_options(coinsim_${layer} PRIVATE LINKER:--build-id)
endforeach()

# cli/ is the program, and the rest is the library.
get_target_property(library_sources coinsim_sim SOURCES)
set(program_sources ${library_sources})
list(FILTER library_sources EXCLUDE REGEX "/cli/[^/]*$")
list(FILTER program_sources INCLUDE REGEX "/cli/[^/]*$")
set_target_properties(coinsim_sim PROPERTIES SOURCES "${library_sources}")

add_executable(coinsim cli/main.cpp ${program_sources})
set_target_properties(coinsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(coinsim PRIVATE coinsim::sim CLI11::CLI11)

# This layer only moves JSON about, so it gains nothing from the time that -O3 takes to compile.
target_compile_options(coinsim_sim PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_options(coinsim PRIVATE $<$<CONFIG:Release>:-O1>)
