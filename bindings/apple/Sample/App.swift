// Trains or fine-tunes on this device, or joins a distributed run. Training runs on its own thread, and stops when the
// app is hidden.
import Everygrad
import SwiftUI
import os

private let epochs = 500

@MainActor @Observable
final class Work {
  var status = ""
  private(set) var thread: Thread?

  typealias Show = @Sendable (String) -> Void

  func start(_ body: @escaping @Sendable (Device, Show) throws -> String) {
    let show: Show = { text in DispatchQueue.main.async { self.status = text } }
    // Request time to save a checkpoint after the app moves to the background.
    let grace = UIApplication.shared.beginBackgroundTask()
    UIApplication.shared.isIdleTimerDisabled = true
    thread = Thread {
      do {
        // iOS kills an app that uses too much memory, without an error to catch.
        let budget = Int(os_proc_available_memory()) / 2
        show(try body(Device.open(memoryBudget: budget, cache: .cachesDirectory.appending(path: "everygrad")), show))
      } catch {
        show(error.localizedDescription)
      }
      DispatchQueue.main.async {
        self.thread = nil
        UIApplication.shared.isIdleTimerDisabled = false
        UIApplication.shared.endBackgroundTask(grace)
      }
    }
    thread?.stackSize = 8 << 20
    thread?.start()
  }
}

private func train(on device: Device, show: Work.Show) throws -> String {
  let summary = try trainSpirals(storage: .applicationSupportDirectory.appending(path: "spirals"), epochs: epochs) {
    guard $0["type"].string == "evaluation" else { return }
    show("\(device.name)\nEpoch \($0["epoch"].int ?? 0) of \(epochs): loss \($0["metrics"]["loss"].real ?? .nan)")
  }
  return "\(summary["status"].string ?? "") at step \(summary["step"].int ?? 0)"
}

private func fineTune(for request: String, show: Work.Show) throws -> String {
  let folder = URL.cachesDirectory.appending(path: "encoder")
  show("Downloading")
  try downloadEncoder(from: encoderOnHub, to: folder)
  return try intent(of: request, encoder: folder) { show("Step \($0["step"].int ?? 0)") } ?? "Stopped"
}

private func lend(to link: String, show: Work.Show) throws -> String {
  show("Connecting")
  let summary = try join(link, named: ["name": "iOS"], onEvent: { show("Round \($0["round"].int ?? 0)") })
  return "\(summary["status"].string ?? ""), after \(summary["samples"].int ?? 0) samples"
}

@main
struct SampleApp: App {
  @Environment(\.scenePhase) private var phase
  @State private var work = Work()
  @State private var link = ""
  @State private var request = "Is it going to snow"

  var body: some Scene {
    WindowGroup {
      Form {
        Group {
          Button("Train here") { work.start { try train(on: $0, show: $1) } }
          TextField("A request about alarms, music or the weather", text: $request)
          Button("Fine-tune, and tell its intent") { [request] in work.start { try fineTune(for: request, show: $1) } }
          TextField("The link that everygrad serve prints", text: $link).textInputAutocapitalization(.never)
          Button("Join that run") { [link] in work.start { try lend(to: link, show: $1) } }
        }
        .disabled(work.thread != nil)
        Button("Stop") { work.thread?.cancel() }
        Text(verbatim: work.status)
      }
    }
    // Metal rejects work from background apps, so stop as soon as the app is not active.
    .onChange(of: phase) { if phase != .active { work.thread?.cancel() } }
  }
}
