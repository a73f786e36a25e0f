find_package(Eigen3 REQUIRED NO_MODULE)  # 3.4 or later; asking for 3.4 would refuse 5
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n data)
find_package(OpenMP REQUIRED COMPONENTS CXX)  # only to keep oneDNN on the calling thread
find_path(DNNL_INCLUDE_DIR dnnl.h REQUIRED)  # its CMake package would ask for OpenCL's headers too
find_library(DNNL_LIBRARY dnnl REQUIRED)
find_package(FastFloat REQUIRED)
find_path(GLPK_INCLUDE_DIR glpk.h REQUIRED)
find_library(GLPK_LIBRARY glpk REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_(avx2|x64)\\.cpp$")
add_library(sodalab_core STATIC ${sources})
compile_by_folder(sodalab_core)
target_include_directories(sodalab_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(sodalab_core SYSTEM PRIVATE ${DNNL_INCLUDE_DIR} ${GLPK_INCLUDE_DIR} ${OpenMP_CXX_INCLUDE_DIRS})
target_link_libraries(sodalab_core
    PUBLIC Eigen3::Eigen fmt::fmt Threads::Threads
    PRIVATE tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json ZLIB::ZLIB ${DNNL_LIBRARY} ${OpenMP_CXX_LIBRARIES}
    ICU::i18n ICU::uc ICU::data FastFloat::fast_float ${GLPK_LIBRARY})
target_precompile_headers(sodalab_core PRIVATE ${common_headers})
include(shipped_methods.cmake)
embed_methods(sodalab_core)

if(WIN32)  # every program then takes its arguments and its files' names as UTF-8
    target_sources(sodalab_core INTERFACE ${PROJECT_SOURCE_DIR}/resources/install/utf8.manifest)
endif()

# These let the loops vectorise without changing a value: nothing reads errno or the floating-point flags.
if(NOT MSVC)
    set(vectorise -O3 -fno-math-errno -fno-trapping-math)
endif()
set_source_files_properties(tape/kernels.cpp tape/batch_runner.cpp tape/point_runner.cpp
    training/network_pass.cpp training/patches.cpp training/training_oracle.cpp
    PROPERTIES COMPILE_OPTIONS "${vectorise}" SKIP_PRECOMPILE_HEADERS ON)

# Among other files, the compiler would inline less of the learners' loops.
set_source_files_properties(problem/planar_player.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MSVC)
    find_path(SLEEF_INCLUDE_DIR sleef.h REQUIRED)
    find_library(SLEEF_LIBRARY sleef REQUIRED)
    target_sources(sodalab_core PRIVATE tape/kernels_avx2.cpp)
    set_source_files_properties(tape/kernels_avx2.cpp
        PROPERTIES COMPILE_OPTIONS "${vectorise};-mavx2;-mfma" SKIP_PRECOMPILE_HEADERS ON)
    target_compile_definitions(sodalab_core PRIVATE SODALAB_AVX2)
    target_include_directories(sodalab_core SYSTEM PRIVATE ${SLEEF_INCLUDE_DIR})
    target_link_libraries(sodalab_core PRIVATE ${SLEEF_LIBRARY})
    if(NOT WIN32)  # the generated code follows the System V calling convention
        find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h REQUIRED)
        target_sources(sodalab_core PRIVATE tape/emitter_x64.cpp rule/rule_code_x64.cpp)
        target_compile_definitions(sodalab_core PRIVATE SODALAB_NATIVE)
        target_include_directories(sodalab_core SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
    endif()
endif()
