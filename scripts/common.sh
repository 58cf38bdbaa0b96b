# shellcheck shell=bash
# What the scripts beside this file share. Progress goes to standard error, and nothing here reads
# standard input, which may hold a player's answers.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

build_packages=(
  g++ cmake ninja-build ccache pkg-config antlr4 libantlr4-runtime-dev libcli11-dev libfmt-dev
  libflatbuffers-dev flatbuffers-compiler libxxhash-dev nlohmann-json3-dev libutf8proc-dev
  libedit-dev libabsl-dev python3 libdeflate-dev libcpp-httplib-dev xdg-utils graphviz
  libminizip-dev zlib1g-dev libpugixml-dev libmd4c-dev libgumbo-dev
  gettext unicode-cldr-core
  clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32
  binaryen
)
# Node.js from elsewhere brings its own npm, which Debian's would conflict with.
command -v npm >/dev/null || build_packages+=(npm)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev llvm-14-tools python3-psutil tmux chromium)
packaging_packages=(dpkg-dev file)
test_packages+=("${packaging_packages[@]}" git procps neovim groff-base zsh fish)
# These read the paper editions back.
test_packages+=(poppler-utils epubcheck libreoffice-writer fonts-dejavu-core)
# The main tests of the pages run in three browsers.
test_packages+=(chromium-driver firefox-esr libdbus-glib-1-2 webkit2gtk-driver xvfb xauth)
# The WebAssembly Typst is held to the pages that this one sets, and takes its fonts.
typst_package=typst=0.15.1

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# Asks for no password unless one of the given Debian packages is missing.
install_missing() {
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  if ((${#missing[@]} > 0)); then
    echo "Installing ${missing[*]}"
    as_root apt-get update
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install --yes --no-install-recommends "${missing[@]}"
  fi
} </dev/null >&2

# Takes a command, a folder and packages. Fails if there is no program to install them with.
run_conda() {
  local installer
  installer=$(command -v micromamba || command -v mamba || command -v conda) || return
  echo "Installing ${*:3}"
  "$installer" "$1" --yes --quiet --prefix "$2" --channel conda-forge "${@:3}"
} </dev/null >&2

install_from_conda() { run_conda create "$@"; }

# Debian has no Typst, so it comes from conda-forge, and is linked beside `ffc`, which looks there.
install_typst() {
  local prefix=$root/build/typst
  [[ -x $build/bin/typst ]] || command -v typst >/dev/null && return
  if [[ ! -x $prefix/bin/typst ]] && ! install_from_conda "$prefix" "$typst_package"; then
    echo "For PDFs, install Typst: https://typst.app/open-source"
    return
  fi
  ln --symbolic --force "$prefix/bin/typst" "$build/bin/typst"
} </dev/null >&2

# Takes CMake's options. A build folder that was made by hand keeps its generator.
configure_and_build() {
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build" --log-level=WARNING "$@"
  cmake --build "$build" --parallel "$(nproc)"
  install_typst
} </dev/null >&2

# Debian has none of these either. The tests look for them beside `ffc`.
install_test_programs() {
  local prefix=$root/build/test-programs
  if [[ ! -x $prefix/bin/firefox ]] && ! install_from_conda "$prefix" actionlint geckodriver firefox=100.0; then
    echo "The tests need programs from conda-forge; install micromamba, mamba or conda first." >&2
    return 1
  fi
  ln --symbolic --force "$prefix"/bin/{actionlint,geckodriver} "$build/bin"
  ln --symbolic --force "$prefix/bin/firefox" "$build/bin/firefox-100"
}

build_programs() {
  install_missing "${build_packages[@]}"
  configure_and_build -DFF_BUILD_TESTS=OFF
}

build_everything_strictly() {
  install_missing "${build_packages[@]}" "${test_packages[@]}"
  configure_and_build -DFF_BUILD_TESTS=ON -DFF_WARNINGS_AS_ERRORS=ON
  install_test_programs
}

# Takes a folder's name and CMake's options. Makes that folder `build`, and sets up this shell to run
# what is built there.
build_with_sanitizers() {
  install_missing "${build_packages[@]}" "${test_packages[@]}" clang-19 libclang-rt-19-dev llvm-14
  build=$root/$1
  configure_and_build -DCMAKE_CXX_COMPILER=clang++-19 -DFF_SANITIZE=ON "${@:2}"
  install_test_programs
  export ASAN_SYMBOLIZER_PATH=/usr/lib/llvm-14/bin/llvm-symbolizer
  # ASan's frames are several times as large, and the limits on nesting are set for plain ones.
  ulimit -S -s 65536
}
