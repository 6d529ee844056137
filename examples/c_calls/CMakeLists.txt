cmake_minimum_required(VERSION 3.25)
project(c_calls LANGUAGES C)

find_package(hangar REQUIRED)

add_executable(c-calls main.c)
target_link_libraries(c-calls PRIVATE hangar::c)
