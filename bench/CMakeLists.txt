# The devices library with the example plug-in's model built in, as the plug-in's baseline.
add_library(devices_with_trap SHARED EXCLUDE_FROM_ALL
  $<TARGET_OBJECTS:coinsim_devices> ${PROJECT_SOURCE_DIR}/examples/plugin/trap.cpp)
target_link_libraries(devices_with_trap PRIVATE $<TARGET_PROPERTY:coinsim_devices,LINK_LIBRARIES>)
target_link_options(devices_with_trap PRIVATE LINKER:--build-id)
set_target_properties(devices_with_trap PROPERTIES
  OUTPUT_NAME coinsim_devices LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/with_trap)
