cmake_minimum_required(VERSION 3.25)
project(Host LANGUAGES C)

find_package(Turnto 0.1 REQUIRED)

add_executable(host host.c)
target_link_libraries(host PRIVATE Turnto::turnto)
