# One library for each layer, so that the linker holds each to what it may see.
function(add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
    add_library(sodalab_${name} STATIC ${sources})
    compile_by_folder(sodalab_${name})
    target_link_libraries(sodalab_${name} ${ARGN})
    set_target_properties(sodalab_${name} PROPERTIES AUTOGEN_TARGET_DEPENDS "${sources}")  # moc then sees new headers
endfunction()

find_package(GIF 5.1 REQUIRED)
find_package(PNG 1.6 REQUIRED)
find_path(IMAGEQUANT_INCLUDE_DIR libimagequant.h REQUIRED)
find_library(IMAGEQUANT_LIBRARY imagequant REQUIRED)

add_layer(figures PUBLIC sodalab_core)
add_layer(render PUBLIC sodalab_figures Qt6::Gui PRIVATE Qt6::Charts)
add_layer(session PUBLIC sodalab_figures Qt6::Gui PRIVATE PNG::PNG)
add_layer(export PUBLIC sodalab_session sodalab_render PRIVATE Qt6::Svg GIF::GIF ${IMAGEQUANT_LIBRARY})
add_layer(panels PUBLIC sodalab_export Qt6::Widgets PRIVATE Qt6::Svg)
set_target_properties(sodalab_render sodalab_session sodalab_panels PROPERTIES AUTOMOC ON)
target_compile_options(sodalab_session PRIVATE ${light_optimisation})
target_compile_options(sodalab_panels PRIVATE ${light_optimisation})
target_include_directories(sodalab_export SYSTEM PRIVATE ${IMAGEQUANT_INCLUDE_DIR})

target_precompile_headers(sodalab_figures PRIVATE ${common_headers})
target_precompile_headers(sodalab_render PRIVATE ${common_headers} <QPainter>)
target_precompile_headers(sodalab_session PRIVATE ${common_headers} <QObject> <QImage>)
target_precompile_headers(sodalab_export PRIVATE ${common_headers} <QPainter>)
target_precompile_headers(sodalab_panels PRIVATE ${common_headers} <QWidget> <QPainter> <QBoxLayout> <QtEvents>)

set(resource_root ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${resource_root}/*.toml ${resource_root}/gallery/*.toml
    ${resource_root}/lessons/*.toml ${resource_root}/data/*.csv ${resource_root}/icons/*.svg ${resource_root}/*.qss
    ${resource_root}/*.html)
qt_add_resources(sodalab_session resources PREFIX / BASE ${resource_root} FILES ${resources})
# The window's help is these pages of the manual.
qt_add_resources(sodalab_panels help PREFIX / BASE ${PROJECT_SOURCE_DIR}
    FILES ${PROJECT_SOURCE_DIR}/docs/formulas.md ${PROJECT_SOURCE_DIR}/docs/keys.md
    ${PROJECT_SOURCE_DIR}/docs/symbols.md)
