// The model and data that the app trains. Nothing here depends on iOS.
import Everygrad
import Foundation

private let (classes, points) = (3, 2048)

struct Net {
  let fc1, fc2, fc3, module: Module

  init() throws {
    (fc1, fc2, fc3) = try (Module("nn.Linear", 2, 64), Module("nn.Linear", 64, 64), Module("nn.Linear", 64, classes))
    module = try Module(children: ["fc1": fc1, "fc2": fc2, "fc3": fc3])
  }

  func forward(_ x: Tensor) throws -> Tensor { try fc3(fc2(fc1(x)("relu"))("relu")) }
}

/// Returns points on three interleaved spirals, and each point's label.
private func spirals() throws -> [Tensor] {
  let labels = try op("randint", classes, [points])
  let radius = try op("rand", [points]) * 1.7 + 0.3
  let angle = try radius * 2 + labels * (2 * Double.pi / Double(classes))
  return try [op("stack", [radius * angle("cos"), radius * angle("sin")], 1), labels]
}

/// Trains a classifier of the spirals. Resumes from the last checkpoint in `storage`, if there is one.
func trainSpirals(storage: URL, epochs: Int, onEvent: (Value) -> Void) throws -> Value {
  try call("manual_seed", 0)
  let net = try Net()
  return try fit(
    net.module, Optimizer("optim.Adam", net.module.parameters()),
    DataLoader(spirals(), named: ["batch_size": 64, "shuffle": true]), storage: storage, named: ["epochs": epochs],
    step: { try net.forward($0[0])("F.cross_entropy", $0[1]) }, onEvent: onEvent)
}
