# Language level, warnings and code generation for everything in the tree.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20 CACHE STRING "Sources in one unity batch")

# Designated initialisers leave out the members that keep their defaults.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
add_compile_options(-fno-math-errno -fno-semantic-interposition)

# Highway picks wider instructions at run time. Its one-lane fallback has no AES round.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-mssse3)
endif()
add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_SCALAR|HWY_EMU128|HWY_AVX3|HWY_AVX3_DL)")

if(COINSIM_WERROR)
  add_compile_options(-Werror)
endif()

if(COINSIM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -Og -g1)
  add_link_options(-fsanitize=address,undefined)
endif()
