plugins {
    id("com.android.application")
    id("org.jetbrains.kotlin.android")
}

android {
    namespace = "everygrad.sample"
    compileSdk = 36

    defaultConfig {
        minSdk = 26
        targetSdk = 36
    }
}

kotlin.jvmToolchain(17)

dependencies {
    implementation(project(":everygrad"))
}
