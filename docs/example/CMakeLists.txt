cmake_minimum_required(VERSION 3.25)
project(moving_target LANGUAGES CXX)

find_package(sodalab 0.1 REQUIRED)

add_executable(moving_target moving_target.cpp)
target_link_libraries(moving_target PRIVATE sodalab::core)
