# The example plug-in, and one library for each way in which a plug-in can be at fault.

function(test_plugin name source)
  add_library(${name} MODULE ${source})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE coinsim::devices)
  add_dependencies(test_devices ${name})
endfunction()

test_plugin(trap ${PROJECT_SOURCE_DIR}/examples/plugin/trap.cpp)
foreach(name bad_values duplicate_name empty missing_function unmarked wrong_abi)
  test_plugin(${name} ${name}.cpp)
endforeach()
target_compile_definitions(test_devices PRIVATE TEST_PLUGINS="${CMAKE_CURRENT_BINARY_DIR}")
