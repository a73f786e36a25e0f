set(benchmarks responsiveness sweeps)
if(UNIX)
    list(APPEND benchmarks large_run)  # it asks getrusage for its memory
endif()
foreach(name IN LISTS benchmarks)
    add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
    target_link_libraries(${name} PRIVATE sodalab_panels)
endforeach()

# The peers get every advantage that the portable product does without.
find_package(Eigen3 REQUIRED NO_MODULE)
foreach(name IN ITEMS by_hand quadratic_by_hand)
    add_executable(${name} EXCLUDE_FROM_ALL peers/${name}.cpp)
    target_link_libraries(${name} PRIVATE Eigen3::Eigen)
    if(MSVC)
        target_compile_options(${name} PRIVATE /O2 /fp:fast)
    else()
        target_compile_options(${name} PRIVATE -O3 -march=native -ffast-math -ffp-contract=fast)
        # g++ 12 warns of the vectors that its own AVX-512 header leaves undefined on purpose.
        target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
        target_link_options(${name} PRIVATE -ffast-math)
    endif()
endforeach()
