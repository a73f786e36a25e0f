# A project of its own, because it needs clang and no Qt. scripts/fuzz builds and runs it.
cmake_minimum_required(VERSION 3.25)
project(sodalab_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(sanitizers address,undefined,float-cast-overflow)
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,${sanitizers} -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=fuzzer,${sanitizers})

find_package(fmt REQUIRED)
find_package(FastFloat REQUIRED)
find_package(ZLIB REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n data)
find_path(EIGEN_INCLUDE_DIR Eigen/Core PATH_SUFFIXES eigen3 REQUIRED)
get_filename_component(root ../.. ABSOLUTE)
include_directories(${root} ${EIGEN_INCLUDE_DIR})

# Only what the readers need. toml++ is compiled in from its headers, so that the sanitizers see into it.
function(add_sources name)
    list(TRANSFORM ARGN PREPEND ${root}/core/)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(${name} PUBLIC fmt::fmt FastFloat::fast_float)
endfunction()
add_sources(support support/*.cpp)
add_sources(data data/*.cpp)
add_sources(formula formula/*.cpp tape/tape.cpp tape/window_mean.cpp tape/array_mean.cpp)
add_sources(scenario scenario/*.cpp toml/*.cpp game/set.cpp
    training/idx_dataset.cpp training/labelled_table.cpp training/table_*.cpp training/toy_datasets.cpp)
target_link_libraries(support PUBLIC ICU::i18n ICU::uc ICU::data)
target_link_libraries(data PUBLIC support ZLIB::ZLIB)
target_link_libraries(formula PUBLIC support)
target_link_libraries(scenario PUBLIC data formula)
target_compile_definitions(scenario PRIVATE NDEBUG)  # as in the packaged toml++, which asserts on some bad input

function(add_fuzzer name library)
    add_executable(${name}_fuzz ${name}_fuzz.cpp entry.cpp)
    target_link_libraries(${name}_fuzz PRIVATE ${library})
endfunction()
add_fuzzer(formula formula)
add_fuzzer(scenario scenario)
add_fuzzer(table data)
add_fuzzer(idx data)
