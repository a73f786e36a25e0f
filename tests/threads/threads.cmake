# The threads preset includes this. It routes the calls that hand work between threads through qt_handovers.cpp.
function(show_qt_handovers)
    target_sources(sodalab_session PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/qt_handovers.cpp)
    foreach(symbol IN ITEMS
            _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv
            _ZN11QThreadPool5startESt8functionIFvvEEi
            _ZN11QThreadPool11waitForDoneEi
            _ZN11QThreadPoolD1Ev)
        target_link_options(sodalab_session INTERFACE LINKER:--wrap=${symbol})
    endforeach()
endfunction()

cmake_language(DEFER CALL show_qt_handovers)

# Linked into every program as an object, since the linker would not take it from a library.
add_library(sanitizer_settings OBJECT ${CMAKE_CURRENT_LIST_DIR}/sanitizer_settings.cpp)
link_libraries($<TARGET_OBJECTS:sanitizer_settings>)
