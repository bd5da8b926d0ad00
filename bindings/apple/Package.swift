// swift-tools-version:5.9
// A preview: it has been compiled and run on Linux only. docs/mobile.md says how to build it for Apple's systems.
import PackageDescription

#if os(Linux)
  let core = Target.systemLibrary(name: "CEverygrad")
#else
  // Built by make-xcframework.
  let core = Target.binaryTarget(name: "CEverygrad", path: "CEverygrad.xcframework")
#endif
let apple = BuildSettingCondition.when(platforms: [.iOS, .macOS])
let links: [LinkerSetting] =
  ["c++", "z", "iconv"].map { .linkedLibrary($0, apple) } + ["Metal", "QuartzCore"].map { .linkedFramework($0, apple) }

let package = Package(
  name: "Everygrad",
  platforms: [.iOS(.v17), .macOS(.v14)],
  products: [.library(name: "Everygrad", targets: ["Everygrad"])],
  targets: [
    core,
    .target(name: "Everygrad", dependencies: ["CEverygrad"], linkerSettings: links),
    .target(name: "Sample", dependencies: ["Everygrad"], path: "Sample", exclude: ["App.swift"]),
    .testTarget(name: "EverygradTests", dependencies: ["Everygrad", "Sample"]),
  ]
)
