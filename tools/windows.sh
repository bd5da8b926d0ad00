# Cross-building for Windows, for `./dev test windows` and `./dev package windows`. ./dev sources this file.

windows=$root/build/windows
windows_toolchain=(-G Ninja --log-level=NOTICE -Wno-deprecated --toolchain "$root/cmake/x86_64-windows.cmake")

need_mingw() { need_program x86_64-w64-mingw32-g++-posix g++-mingw-w64-x86-64-posix; }

# Unpacks the sources of Debian's packages into a folder, each under its package's name and with Debian's patches. apt
# checks them against its signed index. The system may list no sources, so this keeps an index of its own.
unpack_debian_sources() {
  local folder=$1 name part
  local apt=(apt-get -qq -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder" -o APT::Sandbox::User="$(id -un)"
    -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=-)
  mkdir -p "$folder/lists/partial"
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' \
    "Release: $(. /etc/os-release && echo "$VERSION_CODENAME")" | sort -u >"$folder/sources.list"
  "${apt[@]}" update
  for part in tar diff; do (cd "$folder" && "${apt[@]}" source --download-only "--$part-only" "${@:2}"); done
  for name in "${@:2}"; do
    mkdir "$folder/$name"
    tar -xf "$folder/$name"_*.orig.tar.* --strip-components=1 -C "$folder/$name"
    tar -xf "$folder/$name"_*.debian.tar.* -C "$folder/$name"
    (cd "$folder/$name" && dpkg-source --format='3.0 (quilt)' --before-build .)
  done
}

# These two build one of those sources as a static library, and install it in the folder `built`.
build_with_cmake() {
  cmake -S "$built/sources/$1" -B "$built/sources/$1/build-windows" "${windows_toolchain[@]}" \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF \
    -DCMAKE_INSTALL_PREFIX="$built" -DCMAKE_FIND_ROOT_PATH="$built" "${@:2}"
  cmake --build "$built/sources/$1/build-windows" --target install
}
build_with_configure() (
  cd "$built/sources/$1"
  # Debian's patches make some inputs newer than the scripts that were made from them.
  find . -type f -exec touch -r configure {} +
  ./configure --host=x86_64-w64-mingw32 --prefix="$built" --disable-shared --enable-static CFLAGS=-O2 "${@:2}"
  make -j "$CMAKE_BUILD_PARALLEL_LEVEL" install
)

# libsndfile is a DLL, as its licence asks, with the codecs inside it.
build_libraries_for_windows() {
  unpack_debian_sources "$built/sources" highway utf8proc libogg libvorbis flac opus mpg123 lame libsndfile
  build_with_cmake highway -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
  cp -r "$built/sources/highway/hwy/contrib" "$built/include/hwy"
  build_with_cmake utf8proc
  build_with_cmake libogg
  build_with_cmake libvorbis
  build_with_cmake flac -DBUILD_{CXXLIBS,PROGRAMS,EXAMPLES,DOCS}=OFF -DINSTALL_MANPAGES=OFF
  build_with_configure opus --disable-{doc,extra-programs}
  build_with_configure mpg123 --with-audio=dummy --with-cpu=generic_fpu --disable-{largefile,network}
  build_with_configure lame --disable-{frontend,decoder}
  build_with_cmake libsndfile -DBUILD_SHARED_LIBS=ON -DBUILD_{PROGRAMS,EXAMPLES}=OFF -DENABLE_CPACK=OFF \
    -DCMAKE_C_FLAGS="--sysroot=/usr -DFLAC__NO_DLL" -DCMAKE_C_STANDARD_LIBRARIES="-lshlwapi -lssp"
}

# Prints the folders of the libraries for Windows as a CMake list, and makes them the first time.
windows_prefixes() {
  local packaged built name
  packaged=$(CONDA_SUBDIR=win-64 CONDA_OVERRIDE_WIN=10 environment tools/env/windows.yml)/Library
  built=$cache/windows-$(cat "$root/tools/windows.sh" "$root/environment.yml" | cksum | cut -d' ' -f1)
  if [[ ! -e $built/.complete ]]; then
    say "building the libraries that conda-forge lacks for Windows in $built; this happens once"
    rm -rf "$built"
    need_program make make
    need_program dpkg-source dpkg-dev
    mkdir -p "$built"
    say "the log is $built/log"
    build_libraries_for_windows &>"$built/log"
    # These are only headers, and so serve any system.
    for name in include/{nlohmann,CLI} share/cmake/{nlohmann_json,CLI11}; do
      mkdir -p "$built/$(dirname "$name")" && cp -r "$CONDA_PREFIX/$name" "$built/$name"
    done
    ln -s "$(environment tools/env/network.yml)/include/boost" "$built/include/boost"
    rm -r "$built/sources" && touch "$built/.complete"
  fi
  echo "$built;$packaged"
}

# Builds the targets named in build/windows.
build_windows() {
  [[ $conda ]] || die "a Windows build needs $no_conda"
  need_mingw
  [[ -d /usr/src/googletest ]] || install_packages googletest
  local prefixes
  prefixes=$(set -e; windows_prefixes)
  [[ -e $windows/.toolchain && $(<"$windows/.toolchain") == "$prefixes" ]] || rm -rf "$windows"
  cmake -S "$root" -B "$windows" "${windows_toolchain[@]}" -DCMAKE_FIND_ROOT_PATH="$prefixes" \
    -DEVERYGRAD_WGPU_HEADERS="$(environment tools/env/webgpu.yml)/include" \
    -DEVERYGRAD_DLL_FOLDERS="${prefixes/;//bin;}/bin" >&2
  echo "$prefixes" >"$windows/.toolchain"
  ninja -C "$windows" -j "$CMAKE_BUILD_PARALLEL_LEVEL" "$@" >&2
}

# Prints the path of the archive.
package_windows() {
  build_web >&2
  build_windows everygrad-cli everygrad-c
  rm -f "$root"/build/packages/*-windows-*.zip
  cpack --config "$windows/CPackConfig.cmake" -B "$root/build/packages" >&2
  rm -r "$root/build/packages/_CPack_Packages"
  ls "$root"/build/packages/*-windows-*.zip
}
