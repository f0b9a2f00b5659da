#!/usr/bin/env bash
# usage: [PREFIX=DIR] ./install.sh [CMAKE_OPTION...]
# Installs missing system packages, then builds Rekindle and installs it into PREFIX (./install).
set -euo pipefail

root=$(dirname "$(realpath "$0")")
prefix=$(realpath -m "${PREFIX:-$root/install}")
build=$root/build

"$root/scripts/need-packages" ninja-build pkgconf libopenblas-openmp-dev libhwy-dev libsleef-dev \
  libfmt-dev libdlpack-dev libedit-dev luajit libluajit-5.1-dev lua-penlight luarocks make fortunes

mkdir -p "$build"
exec 9>"$build/lock"
flock 9 # scripts/th may be started twice at once

if (($#)) || [[ ! -f $build/build.ninja ]] || ! grep -qxF "CMAKE_INSTALL_PREFIX:PATH=$prefix" "$build/CMakeCache.txt"; then
  cmake -S "$root" -B "$build" -G Ninja -DCMAKE_INSTALL_PREFIX="$prefix" --log-level=WARNING "$@"
fi
cmake --build "$build"
cmake --install "$build" >/dev/null
echo "Rekindle is installed. To put th on your PATH:  . $prefix/bin/torch-activate"
