plugins {
    id("com.android.library")
    id("org.jetbrains.kotlin.android")
}

// Optional: a folder with wgpu-native's headers in include/webgpu, and its library in lib/ABI. Without it there is no GPU.
val wgpu: String? = providers.gradleProperty("everygrad.wgpu").orNull

// Optional: a folder with an installation of PCRE2, utf8proc and OpenSSL for each ABI, in a subfolder of that name.
val libraries: String? = providers.gradleProperty("everygrad.libraries").orNull

android {
    namespace = "everygrad.android"
    compileSdk = 36
    ndkVersion = "28.2.13676358"

    defaultConfig {
        minSdk = 26
        consumerProguardFiles("consumer-rules.pro")
        ndk.abiFilters += listOf("arm64-v8a", "x86_64")
        externalNativeBuild.cmake {
            targets += "everygrad_jni"
            arguments += listOf("-DANDROID_STL=c++_static", "-DANDROID_SUPPORT_FLEXIBLE_PAGE_SIZES=ON")
            if (wgpu != null) arguments += "-DEVERYGRAD_WGPU_HEADERS=$wgpu/include/webgpu"
            if (libraries != null) arguments += "-DEVERYGRAD_LIBRARIES=$libraries"
        }
    }
    externalNativeBuild.cmake.path = file("src/main/cpp/CMakeLists.txt")
    if (wgpu != null) sourceSets["main"].jniLibs.srcDir("$wgpu/lib")
}

kotlin.jvmToolchain(17)

dependencies {
    implementation("com.squareup.okhttp3:okhttp:5.3.2")
}
