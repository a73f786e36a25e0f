cmake_minimum_required(VERSION 3.25)
project(sodalab VERSION 0.1.0 DESCRIPTION "See min-max optimisation" LANGUAGES CXX)

option(SODALAB_WERROR "Treat compiler warnings as errors" OFF)
option(SODALAB_TESTS "Build the tests and benchmarks" ON)
option(SODALAB_UNITY "Compile each folder as one file: a quicker first build, and slower small ones" ON)
option(SODALAB_LIBRARY_ONLY "Install only the CMake package, which needs nothing but Eigen" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # there are none, and newer CMake would read every file twice

# No fused multiply-add and no fast maths: arithmetic must round the same everywhere, and the engine must see a NaN.
if(MSVC)
    add_compile_options(/W3 /utf-8 /bigobj /fp:precise $<$<BOOL:${SODALAB_WERROR}>:/WX>)
    add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
else()
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -ffp-contract=off
                        $<$<BOOL:${SODALAB_WERROR}>:-Werror>)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)  # g++ 12 reports it falsely for "text" + std::string
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wno-dangling-reference)  # it fires on any look-up that is given a temporary key
endif()

if(APPLE)
    add_compile_options(-fexperimental-library)  # before version 20, libc++ has std::stop_token only with this
endif()

include(GNUInstallDirs)
include(resources/install/library.cmake)
if(SODALAB_LIBRARY_ONLY)
    return()
endif()

find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
    add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)  # or <fmt/core.h> would lack fmt::format
endif()

# Nearly every file reads these, so each target compiles them once.
set(common_headers <algorithm> <atomic> <cmath> <filesystem> <functional> <map> <memory> <mutex> <optional> <set> <span>
    <stop_token> <string> <variant> <vector> <fmt/core.h>)

# Most of a build goes on compiling the same templates again for each file, so a folder's files are compiled as one.
function(compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SODALAB_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
    endforeach()
endfunction()

# For code that runs once for each edit, and not for each point or pixel.
set(light_optimisation $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-Og>)

add_subdirectory(core)

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
add_subdirectory(ui)
add_subdirectory(app)

include(resources/install/program.cmake)
if(EXISTS /etc/debian_version)
    include(resources/install/debian.cmake)
endif()

if(SODALAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
    # For clang-tidy. scripts/check-install builds it against the installed package.
    add_executable(moving_target EXCLUDE_FROM_ALL docs/example/moving_target.cpp)
    target_link_libraries(moving_target PRIVATE sodalab::core)
endif()
