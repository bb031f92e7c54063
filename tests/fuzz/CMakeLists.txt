# scripts/fuzz links and runs these with libFuzzer. The normal build only keeps them compiling.

file(GLOB fuzz_sources CONFIGURE_DEPENDS *_fuzz.cpp)
add_library(fuzz_targets OBJECT ${fuzz_sources})
set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD OFF)
target_compile_options(fuzz_targets PRIVATE -O0)
target_link_libraries(fuzz_targets PRIVATE coinsim::sim)
