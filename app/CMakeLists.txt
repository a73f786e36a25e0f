find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sodalab ${sources})
compile_by_folder(sodalab)
target_compile_options(sodalab PRIVATE ${light_optimisation})
set_target_properties(sodalab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_compile_definitions(sodalab PRIVATE SODALAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(sodalab PRIVATE sodalab_panels CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(sodalab PRIVATE ${common_headers} <QImage>)
# The parser's templates are slow to optimise, and run once.
set_source_files_properties(main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    set(man_page ${CMAKE_CURRENT_BINARY_DIR}/sodalab.1.gz)
    set(man_page ${man_page} PARENT_SCOPE)
    set_target_properties(sodalab PROPERTIES LINK_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/man-page)
    add_custom_command(TARGET sodalab POST_BUILD BYPRODUCTS ${man_page} VERBATIM
        COMMAND ${PROJECT_SOURCE_DIR}/scripts/man-page $<TARGET_FILE:sodalab> ${man_page})
endif()
