cmake_minimum_required(VERSION 3.16)
project(seven C)

find_package(deskhand 0.1 REQUIRED)
add_executable(seven seven.c)
target_link_libraries(seven PRIVATE deskhand::deskhand)
