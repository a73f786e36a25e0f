find_package(Qt6 REQUIRED COMPONENTS Test)

set(CMAKE_AUTOMOC ON)
if(NOT MSVC)
    set(CMAKE_CXX_FLAGS_RELEASE "-O0")  # tests only call the product, and build several times faster so
endif()

set(test_environment QT_QPA_PLATFORM=offscreen SODALAB_PROGRAM=$<TARGET_FILE:sodalab>)
if(WIN32)  # there the offscreen plugin knows only the fonts of one folder
    file(TO_CMAKE_PATH "$ENV{CONDA_PREFIX}/fonts" fonts)
    list(APPEND test_environment QT_QPA_FONTDIR=${fonts})
    set(left_out files_test outputs_test window_files_test)  # they use POSIX's limits, signals and shell
endif()
if(NOT LINUX)
    list(APPEND left_out user_text_test)  # it watches files with inotify
endif()

add_library(test_support STATIC support/support.cpp support/random_formula.cpp support/training_support.cpp)
target_link_libraries(test_support PUBLIC sodalab_core Qt6::Test Qt6::Widgets)
set_source_files_properties(support/support.cpp PROPERTIES COMPILE_DEFINITIONS SODALAB_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_precompile_headers(test_support PRIVATE ${common_headers} <QTest> <random>)

add_library(window_driver STATIC support/window_driver.cpp)
target_link_libraries(window_driver PUBLIC test_support sodalab_panels)
target_precompile_headers(window_driver REUSE_FROM test_support)

# Each FOLDER/NAME_test.cpp is one program and one test.
function(add_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(source IN LISTS sources)
        get_filename_component(name ${source} NAME_WE)
        if(name IN_LIST left_out)
            continue()
        endif()
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE test_support ${ARGN})
        target_precompile_headers(${name} REUSE_FROM test_support)
        add_test(NAME ${folder}/${name} COMMAND ${name})
        set_tests_properties(${folder}/${name} PROPERTIES ENVIRONMENT "${test_environment}")
    endforeach()
endfunction()

add_tests(core)
add_tests(ui window_driver Qt6::Svg)
add_tests(app)

# What processors without AVX2, and systems that allow no generated code, run.
foreach(set IN ITEMS portable avx2)
    foreach(name IN ITEMS reference_test rule_test)
        add_test(NAME core/${name}_${set} COMMAND ${name})
        set_tests_properties(core/${name}_${set} PROPERTIES ENVIRONMENT SODALAB_INSTRUCTIONS=${set})
    endforeach()
endforeach()
