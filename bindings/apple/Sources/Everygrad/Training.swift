// Modules, optimizers, loaders and the trainer. Their named options are C++'s, in snake_case.
import Foundation

/// A module of the library, or a container for those of a model.
public struct Module: Argument {
  public let value: Value

  /// A module by its name: `Module("nn.Linear", 2, 64)`.
  public init(_ name: String, _ arguments: Argument..., named: [String: Argument?] = [:]) throws {
    value = try call(name, arguments, named)
  }

  /// A container, whose children's names begin the keys of its state dict.
  public init(children: KeyValuePairs<String, Module>) throws {
    value = try call("host.new_module")
    for (name, child) in children { try call("host.add_module", value, name, child) }
  }

  /// The `forward` of a layer that takes one tensor and gives one.
  public func callAsFunction(_ input: Tensor) throws -> Tensor { try op("nn.Layer.forward", self, input) }

  public func parameters() throws -> [Tensor] {
    try needed(call("nn.Module.parameters", self).list).compactMap(\.tensor)
  }
}

public struct Optimizer: Argument {
  public let value: Value

  /// An optimizer by its name: `Optimizer("optim.Adam", model.parameters(), named: ["lr": 0.01])`.
  public init(_ name: String, _ parameters: [Tensor], named: [String: Argument?] = [:]) throws {
    value = try call(name, parameters, named: named)
  }

  public func zeroGrad() throws { try call("optim.Optimizer.zero_grad", self) }
  public func step() throws { try call("optim.Optimizer.step", self) }
}

/// Cuts tensors into batches, along their first dimension.
public struct DataLoader: Argument {
  public let value: Value

  public init(_ tensors: [Tensor], named: [String: Argument?] = [:]) throws {
    value = try call("data.DataLoader", tensors, named: named)
  }
}

/// The loss of a batch.
public typealias Step = ([Tensor]) throws -> Tensor

func stepFunction(_ step: @escaping Step) -> Handle {
  callback { ["loss": try step(needed($0.first?.list).compactMap(\.tensor))] }
}

/// Trains, from the last checkpoint in `storage` if it has one, and gives the trainer's summary. It blocks. Cancelling
/// the task or the thread saves, and stops.
@discardableResult
public func fit(
  _ model: Module, _ optimizer: Optimizer, _ loader: DataLoader, storage: URL? = nil, named: [String: Argument?] = [:],
  step: @escaping Step, onEvent: (Value) -> Void = { _ in }
) throws -> Value {
  var options = named
  if let storage { options["storage"] = try call("io.open_storage", storage.path) }
  let trainer = try call("train.Trainer", model, optimizer, loader, stepFunction(step), named: options)
  repeat {
    if isCancelled { try call("train.Trainer.cancel", trainer) }
    try needed(call("train.Trainer.advance", trainer).list).forEach(onEvent)
  } while try call("train.Trainer.done", trainer).bool == false
  return try call("train.Trainer.summary", trainer)
}

var isCancelled: Bool { Task.isCancelled || Thread.current.isCancelled }
