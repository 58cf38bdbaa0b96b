#!/usr/bin/env bash
# Another project fetches Turnto from a git URL, and builds the example host against it. The
# repository lacks the compiler and its grammars, to show that the library needs neither.
# Usage: fetch_library.sh PROJECT BOOK.ffb SCRATCH
set -euo pipefail
project=$1 book=$2 scratch=$3

rm -rf "$scratch"
mkdir -p "$scratch/turnto"
cd "$scratch"
cp -r "$project"/{CMakeLists.txt,cmake,runtime,vm} turnto
git -C turnto init --quiet --initial-branch=main
git -C turnto add .
git -C turnto -c user.name=test -c user.email=test@example.org commit --quiet --no-gpg-sign -m Library

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(Host LANGUAGES C)
include(FetchContent)
FetchContent_Declare(Turnto GIT_REPOSITORY "file://$PWD/turnto" GIT_TAG main)
FetchContent_MakeAvailable(Turnto)
add_executable(host "$project/examples/host/host.c")
target_link_libraries(host PRIVATE Turnto::turnto)
END
cmake -S . -B build -G Ninja
cmake --build build --parallel 1

build/host "$book" </dev/null | grep --line-regexp 'Short Weight'
grep --line-regexp 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt
