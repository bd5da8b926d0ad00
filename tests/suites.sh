# The suites that `./dev test NAME` runs apart from the rest. ./dev sources this, and each installs what it needs.

# Downloads a small pretrained encoder of text, and names its folder in EVERYGRAD_TEST_ENCODER.
need_encoder() {
  export EVERYGRAD_TEST_ENCODER=$cache/all-MiniLM-L6-v2
  [[ ! -e $EVERYGRAD_TEST_ENCODER/.complete ]] || return 0
  need_program curl curl ca-certificates
  local name source=${HF_ENDPOINT:-https://huggingface.co}/sentence-transformers/all-MiniLM-L6-v2/resolve/main
  for name in model.safetensors {config,tokenizer,tokenizer_config,modules,sentence_bert_config,1_Pooling/config}.json; do
    curl --fail --silent --show-error --location --retry 3 --create-dirs --output "$EVERYGRAD_TEST_ENCODER/$name" "$source/$name"
  done
  touch "$EVERYGRAD_TEST_ENCODER/.complete"
}

test_hub() {
  build_web
  build_native everygrad everygrad-fine-tune
  need_chromium
  EVERYGRAD_TEST_PYTHON=$(environment tools/env/hub.yml)/bin/python \
    EVERYGRAD_TEST_TRANSFORMERS=$(environment tools/env/transformers.yml) \
    EVERYGRAD_TEST_LLAMA_CPP=$(environment tools/env/llamacpp.yml) npm_run test --dir tests/integration/hub "$@"
}

test_distributed() {
  build_distributed
  need_chromium
  need_program ip iproute2
  local network nginx flower
  nginx=$(environment tools/env/nginx.yml)
  network=$(environment tools/env/network.yml)
  PATH=$PATH:$network/bin:$nginx/sbin:$nginx/bin npm_run test --dir tests/distributed "$@"
  [[ $# == 0 ]] || return 0
  test_native '--gtest_filter=Distributed*:Protocol.*:Encodings.*'
  flower=$(environment tools/env/flower.yml)
  PATH=$native/bin:$PATH "$flower/bin/python" -m pytest -q -p no:cacheprovider "$root/bindings/flower"
}

test_install() {
  package >&2
  need_chromium
  need_program git git
  need_encoder
  [[ -x /usr/bin/g++ && -d /usr/include/hwy && -d /usr/include/nlohmann ]] ||
    install_packages g++ libhwy-dev nlohmann-json3-dev
  # The archive reaches a GPU through the system's Vulkan loader.
  [[ $(/sbin/ldconfig -p) == *libvulkan.so.1* ]] || install_packages libvulkan1
  build_native
  ninja -C "$root/build/web" everygrad >&2
  choose_test_gpu
  EVERYGRAD_TEST_NODE20=$(environment tools/env/node20.yml)/bin/node EVERYGRAD_TEST_PREFIXES=$(native_prefixes) \
    npm_run test --dir tests/integration/install "$@"
}

test_browsers() {
  build_web
  build_native everygrad everygrad-print-graphs
  need_encoder
  need_program firefox-esr firefox-esr libvulkan1
  need_program WebKitWebDriver webkit2gtk-driver
  need_program xvfb-run xvfb xauth libgl1-mesa-dri libegl1 libgles2
  choose_test_gpu
  if [[ ${EVERYGRAD_TEST_GPU:-software} == software ]]; then
    # The toolchain's driver needs newer X libraries than those that Firefox has loaded.
    VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json
    [[ -e $VK_ICD_FILENAMES ]] || install_packages mesa-vulkan-drivers
  fi
  # Neither browser has WebGL without a display.
  xvfb-run --auto-servernum "$root/dev" run npm run --silent test -- --dir tests/integration/browsers "$@"
}

test_arm64() {
  [[ $conda ]] || die "the arm64 suite needs $no_conda"
  need_program aarch64-linux-gnu-g++ g++-aarch64-linux-gnu
  need_program qemu-aarch64 qemu-user
  [[ -d /usr/src/googletest ]] || install_packages googletest
  need_encoder
  local build=$root/build/arm64 scratch libraries
  libraries=$(CONDA_SUBDIR=linux-aarch64 environment tools/env/arm64.yml)
  cmake -S "$root" -B "$build" -G Ninja --log-level=NOTICE -Wno-deprecated --toolchain "$root/cmake/aarch64-linux.cmake" \
    -DCMAKE_FIND_ROOT_PATH="$libraries" >&2
  ninja -C "$build" -j "$CMAKE_BUILD_PARALLEL_LEVEL" everygrad-tests train_anywhere text_classifier >&2
  export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
  run_shards qemu-aarch64 "$build/bin/everygrad-tests" "$@"
  [[ $# == 0 ]] || return 0
  qemu-aarch64 "$build/bin/train_anywhere" cpu | tee /dev/stderr | tr -d '\n' | grep -qE 'NEON.*accuracy: (9[5-9]|100)\.'
  qemu-aarch64 "$build/bin/text_classifier" "$EVERYGRAD_TEST_ENCODER" "$root/examples/requests.csv" "Is it going to snow" |
    tee /dev/stderr | tr -d '\n' | grep -qx 'steps: 2intent: weather'
  scratch=$(mktemp -d "$build/checkpoints-XXXXXX")
  qemu-aarch64 "$build/bin/everygrad-c-calls" "$scratch"
  rm -r "$scratch"
}

test_windows() {
  need_program wine wine wine64
  build_windows everygrad-tests
  export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
  wine wineboot 2>/dev/null
  local libraries scratch=$windows/scratch
  libraries=$(<"$windows/.toolchain")
  libraries=Z:${libraries/;//bin;Z:}/bin
  WINEPATH=$libraries run_shards wine "$windows/bin/everygrad-tests.exe" "$@"
  [[ $# == 0 ]] || return 0
  rm -rf "$scratch" && mkdir "$scratch"
  WINEPATH=$libraries wine "$windows/bin/everygrad-c-calls.exe" "$scratch"
  # The archive runs with no library but its own.
  package_windows >&2
  (cd "$scratch" && cmake -E tar xf "$root"/build/packages/*-windows-*.zip)
  build_native everygrad
  EVERYGRAD_TEST_ARCHIVE=$(echo "$scratch"/everygrad-*) npm_run test --dir tests/integration/windows
}

# Prints a sample of the docs, given its page, its language and its position among that language's.
sample() {
  awk -v fence="\`\`\`$2" -v wanted="$3" '/^```/ { is_inside = $0 == fence && ++seen == wanted; next } is_inside' \
    "$root/docs/$1.md"
}

# Prints a template, with that language's sample from docs/mobile.md in place of its line SAMPLE.
with_sample() { sample mobile "$1" 1 | sed -e '/^SAMPLE$/{r /dev/stdin' -e 'd}' "$2"; }

test_jvm() {
  [[ $conda ]] || die "the jvm suite needs $no_conda"
  build_native everygrad
  need_encoder
  choose_test_gpu
  local jvm build=$root/build/jvm android=$root/bindings/android
  jvm=$(environment tools/env/jvm.yml)
  export JAVA_HOME=$jvm/lib/jvm PATH=$PATH:$jvm/bin JAVA_OPTS=-Xmx2g
  configure "$android/everygrad/src/main/cpp" "$build" -DJAVA_HOME="$JAVA_HOME"
  ninja -C "$build" -j "$CMAKE_BUILD_PARALLEL_LEVEL" everygrad_jni >&2
  if [[ $(uname) == Linux ]]; then
    [[ $(readelf -lW "$build/libeverygrad_jni.so" | awk '$1 == "LOAD" { print $NF }' | sort -u) == 0x4000 ]] ||
      die "libeverygrad_jni.so is not aligned to pages of 16 KiB"
  fi

  # conda's JDK has certificates of its own, and would not trust a mirror that the system trusts.
  local certificates=/etc/ssl/certs/java/cacerts
  [[ ! -e $certificates ]] || export MAVEN_OPTS="-Djavax.net.ssl.trustStore=$certificates ${MAVEN_OPTS:-}"
  [[ $build/jars -nt $root/tests/integration/jvm/pom.xml ]] ||
    { "$jvm/bin/mvn" -q -f "$root/tests/integration/jvm/pom.xml" dependency:copy-dependencies -DoutputDirectory="$build/jars" &&
      touch "$build/jars"; }
  local jars=$build/jars/okhttp-jvm.jar:$build/jars/okio-jvm.jar:$build/jars/junit.jar:$build/jars/hamcrest-core.jar
  # conda's Kotlin looks for itself there.
  CONDA_PREFIX=$jvm
  with_sample kotlin "$root/tests/integration/jvm/DocsTest.kt.in" >"$build/DocsTest.kt"
  # The app and the tests are a module apart, so they see only what is public.
  kotlinc -Werror -cp "$jars:$build/jars/android-all.jar" -d "$build/everygrad.jar" "$android/everygrad/src/main/kotlin"
  kotlinc -Werror -cp "$jars:$build/jars/android-all.jar:$build/everygrad.jar" -include-runtime -d "$build/tests.jar" \
    "$android/sample/src/main/kotlin" "$root/tests/integration/jvm" "$build/DocsTest.kt"
  "$JAVA_HOME/bin/java" -Xcheck:jni -cp "$jars:$build/everygrad.jar:$build/tests.jar:$build/jars/android-all.jar" \
    -Djava.library.path="$build" -Deverygrad.command="$native/bin/everygrad" \
    -Deverygrad.requests="$root/examples/requests.csv" \
    org.junit.runner.JUnitCore everygrad.tests.{Tensor,Training,Pretrained,Docs}Test
}

# Follows docs/install.md in a new Debian 12, which holds nothing else, and then tests what that built.
test_debian() {
  [[ $EUID == 0 && $(uname) == Linux ]] || die "the debian suite needs root on Linux, for a chroot"
  need_program debootstrap debootstrap
  need_encoder
  local debian=$root/build/debian
  rm -rf "$debian"
  debootstrap --variant=minbase bookworm "$debian" >&2
  echo 'APT::Get::Assume-Yes "true";' >"$debian/etc/apt/apt.conf.d/yes"
  mkdir "$debian/everygrad"
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --create --null --files-from - --ignore-failed-read | tar -C "$debian/everygrad" --extract
  cp -r "$EVERYGRAD_TEST_ENCODER" "$debian/encoder"
  # The mounts are private, and end with the command.
  inside() {
    unshare --mount --mount-proc="$debian/proc" chroot "$debian" env -i -C /everygrad HOME=/root LC_ALL=C.UTF-8 \
      PATH=/root/.local/bin:/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
      CMAKE_BUILD_PARALLEL_LEVEL="$CMAKE_BUILD_PARALLEL_LEVEL" "$@"
  }
  inside bash -ec "$(sample install sh 3)" >&2
  inside everygrad train --table examples/requests.csv --target intent --from /encoder --out /tuned
  echo "Is it going to snow" >"$debian/new.txt"
  inside everygrad predict /tuned /new.txt | tee /dev/stderr | grep -q ,weather,
  inside build/bin/everygrad-tests --gtest_brief=1 "$@"
}

# Debian 13 is the first with Swift 6, so this keeps one in the cache, and runs the tests inside it.
test_swift() {
  [[ $EUID == 0 && $(uname) == Linux ]] || die "the swift suite needs root on Linux, for a chroot"
  build_native everygrad-c-calls
  need_encoder
  local debian=$cache/trixie apple=$root/bindings/apple
  if [[ ! -e $debian/.complete ]]; then
    need_program debootstrap debootstrap
    [[ -e $debian/etc/debian_version ]] || debootstrap --variant=minbase trixie "$debian" >&2
    DEBIAN_FRONTEND=noninteractive chroot "$debian" apt-get install -qq -y --no-install-recommends \
      swiftlang{,-dev} libc6-dev libstdc++-14-dev >&2
    touch "$debian/.complete"
  fi
  # The mounts are private, and end with the command. The build finds its libraries in the toolchain's folders.
  inside() {
    unshare --mount bash -ec 'debian=$1 && shift
      for folder in /proc /dev "$1" "$2"/toolchain-* "$EVERYGRAD_TEST_ENCODER"; do mkdir -p "$debian$folder" && mount --rbind "$folder" "$debian$folder"; done
      exec chroot "$debian" env -i -C "$1" HOME=/root PATH=/usr/bin EVERYGRAD_TEST_ENCODER="$EVERYGRAD_TEST_ENCODER" \
        "${@:3}"' - "$debian" "$root" "$cache" "$@"
  }
  local generated=$apple/Tests/EverygradTests/DocsTests.swift
  rm -f "$generated"
  inside swift format lint --strict --recursive "$apple"
  # SwiftUI is Apple's alone, so the app's screen can only be parsed.
  inside swiftc -parse -parse-as-library "$apple/Sample/App.swift"
  with_sample swift "$apple/Tests/DocsTests.swift.in" >"$generated"
  # Foundation needs Debian's libcurl, so that must be found before the toolchain's, which has the same name.
  inside swift test --package-path "$apple" --scratch-path "$root/build/swift" -Xlinker -l:libcurl.so.4 \
    -Xswiftc -warnings-as-errors -Xlinker -L"$native/src" -Xlinker -rpath="$native/src" "$@"
}

# Builds programs in build/NAME with these sanitizers.
build_sanitized() {
  [[ $conda ]] || die "the sanitizers need $no_conda"
  configure "$root" "$root/build/$1" -DEVERYGRAD_SANITIZE="$2" -DCMAKE_CXX_FLAGS_RELEASE=-O1 -DEVERYGRAD_WITH_MPI=OFF
  ninja -C "$root/build/$1" -j "$CMAKE_BUILD_PARALLEL_LEVEL" "${@:3}" >&2
  # The tests ask for more memory than there is, and expect an error.
  export ASAN_OPTIONS=allocator_may_return_null=1
  export TSAN_OPTIONS=allocator_may_return_null=1:halt_on_error=1:suppressions=$root/tests/races.supp
  export UBSAN_OPTIONS=print_stacktrace=1 LSAN_OPTIONS=suppressions=$root/tests/leaks.supp:print_suppressions=0
}

test_sanitizers() {
  choose_test_gpu
  # The sanitizers stand between a library and dlopen, so that wgpu-native cannot find the Vulkan loader beside it.
  LD_LIBRARY_PATH=$(environment tools/env/webgpu.yml)/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  export LD_LIBRARY_PATH
  # What a driver's globals hold counts as leaked once it is unloaded. So Vulkan's stays loaded, and OpenGL's is hidden.
  export VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1 __EGL_VENDOR_LIBRARY_FILENAMES=
  if [[ ${1:-} != thread ]]; then
    build_sanitized asan address,undefined everygrad-tests
    run_shards "$root/build/asan/bin/everygrad-tests" "${@:2}"
  fi
  if [[ ${1:-} != address ]]; then
    build_sanitized tsan thread everygrad-tests
    # The suites whose kernels are large enough to be shared out. The random graphs also use WebGPU's threads.
    run_shards "$root/build/tsan/bin/everygrad-tests" \
      '--gtest_filter=Threads.*:*Winograd*:*Models*:*Training*:*RandomGraph*:*Profiling*-*webgpu*' "${@:2}"
  fi
}

test_fuzz() {
  build_sanitized asan address,undefined everygrad-fuzz
  local fuzzer=$root/build/asan/bin/everygrad-fuzz seconds=${1:-600}
  mkdir -p "$root/build/fuzz" && cd "$root/build/fuzz"
  { if (($# > 1)); then printf '%s\n' "${@:2}"; else "$fuzzer"; fi; } | xargs -n 1 -P "$cores" bash -c '
    mkdir -p "$2"
    EVERYGRAD_FUZZ=$2 "$0" -max_total_time="$1" -timeout=20 -artifact_prefix="$2-" "$2" 2>"$2.log" ||
      { tail -n 60 "$2.log" && exit 1; }
    echo "$2: $(tail -n 1 "$2.log")"' "$fuzzer" "$seconds"
}
