# The CMake package: sodalab::core is the learners, as headers that need only Eigen.
include(CMakePackageConfigHelpers)
find_package(Eigen3 REQUIRED NO_MODULE)

# A header that is installed once must work for ever, so they are named one by one.
set(public_headers description.h extragradient.h learner.h method.h online_gda.h online_gdmax.h optimistic_gda.h
                   options.h oracle.h soda.h soda_sfo.h)

# They are installed as <sodalab/NAME.h>, since a folder named core would clash with a user's own.
set(include_folder ${PROJECT_BINARY_DIR}/include)
foreach(header IN LISTS public_headers)
    set(source ${PROJECT_SOURCE_DIR}/core/learner/${header})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(READ ${source} text)
    string(REPLACE "#include \"core/learner/" "#include \"sodalab/" text "${text}")
    file(CONFIGURE OUTPUT ${include_folder}/sodalab/${header} CONTENT "@text@" @ONLY)
    install(FILES ${include_folder}/sodalab/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sodalab)
endforeach()

add_library(sodalab_learners INTERFACE)
add_library(sodalab::core ALIAS sodalab_learners)
set_target_properties(sodalab_learners PROPERTIES EXPORT_NAME core)
target_compile_features(sodalab_learners INTERFACE cxx_std_20)
target_include_directories(sodalab_learners INTERFACE $<BUILD_INTERFACE:${include_folder}>)
target_link_libraries(sodalab_learners INTERFACE Eigen3::Eigen)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/sodalab)
write_basic_package_version_file(sodalab-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(TARGETS sodalab_learners EXPORT sodalab-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT sodalab-targets NAMESPACE sodalab:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/sodalab-config.cmake ${PROJECT_BINARY_DIR}/sodalab-config-version.cmake
    DESTINATION ${package_folder})
