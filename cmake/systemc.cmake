# Defines the target coinsim::systemc.
#
# SystemC's headers refuse to link against a library built for another C++ level unless
# SC_CPLUSPLUS names that level, so find the value that links.

find_package(PkgConfig REQUIRED)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET GLOBAL systemc)

include(CheckCXXSourceCompiles)
foreach(level 201703L 202002L 201402L 201103L)
  set(CMAKE_REQUIRED_DEFINITIONS -DSC_CPLUSPLUS=${level})
  set(CMAKE_REQUIRED_LIBRARIES PkgConfig::SystemC)
  check_cxx_source_compiles("#include <systemc>
    int sc_main(int, char**) { return 0; }
    int main() { return 0; }" COINSIM_SYSTEMC_LINKS_${level})
  unset(CMAKE_REQUIRED_DEFINITIONS)
  unset(CMAKE_REQUIRED_LIBRARIES)
  if(COINSIM_SYSTEMC_LINKS_${level})
    add_library(coinsim::systemc INTERFACE IMPORTED GLOBAL)
    target_link_libraries(coinsim::systemc INTERFACE PkgConfig::SystemC)
    target_compile_definitions(coinsim::systemc
      INTERFACE SC_CPLUSPLUS=${level} SC_INCLUDE_DYNAMIC_PROCESSES)
    return()
  endif()
endforeach()
message(FATAL_ERROR "SystemC was found, but a program does not link against it.")
