cmake_minimum_required(VERSION 3.25)
project(rock_paper_scissors LANGUAGES CXX)

find_package(hangar REQUIRED)

add_executable(rock-paper-scissors main.cpp)
target_link_libraries(rock-paper-scissors PRIVATE hangar::engine)
