cmake_minimum_required(VERSION 3.25)
project(sodalab VERSION 0.1.0 DESCRIPTION "See min-max optimisation" LANGUAGES CXX)

option(SODALAB_WERROR "Treat compiler warnings as errors" OFF)
option(SODALAB_TESTS "Build the tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# No fused multiply-add and no fast maths: arithmetic must round the same everywhere, and the engine must see a NaN.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -ffp-contract=off
                    $<$<BOOL:${SODALAB_WERROR}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)  # g++ 12 reports it falsely for "text" + std::string
endif()

add_subdirectory(core)

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
add_subdirectory(ui)
add_subdirectory(app)

if(SODALAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
