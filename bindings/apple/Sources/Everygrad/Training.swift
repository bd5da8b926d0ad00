// Modules, optimizers, loaders and the trainer. Named options use the C++ names, in snake_case.
import Foundation

/// A built-in module, or a container for a model's modules.
public struct Module: Argument {
  public let value: Value

  /// Creates a module by name: `Module("nn.Linear", 2, 64)`.
  public init(_ name: String, _ arguments: Argument..., named: [String: Argument?] = [:]) throws {
    value = try call(name, arguments, named)
  }

  /// Creates a container. The children's names are the prefixes of its state-dict keys.
  public init(children: KeyValuePairs<String, Module>) throws {
    value = try call("host.new_module")
    for (name, child) in children { try call("host.add_module", value, name, child) }
  }

  /// Calls `forward` on a layer that maps one tensor to one tensor.
  public func callAsFunction(_ input: Tensor) throws -> Tensor { try op("nn.Layer.forward", self, input) }

  /// Converts the floating parameters and buffers.
  public func to(_ dtype: DType) throws { try call("nn.Module.to", self, dtype) }

  public func parameters() throws -> [Tensor] {
    try needed(call("nn.Module.parameters", self).list).compactMap(\.tensor)
  }
}

public struct Optimizer: Argument {
  public let value: Value

  /// Creates an optimizer by name: `Optimizer("optim.Adam", model.parameters(), named: ["lr": 0.01])`.
  public init(_ name: String, _ parameters: [Tensor], named: [String: Argument?] = [:]) throws {
    value = try call(name, parameters, named: named)
  }

  public func zeroGrad() throws { try call("optim.Optimizer.zero_grad", self) }
  public func step() throws { try call("optim.Optimizer.step", self) }
}

/// Splits tensors into batches along their first dimension.
public struct DataLoader: Argument {
  public let value: Value

  public init(_ tensors: [Tensor], named: [String: Argument?] = [:]) throws {
    value = try call("data.DataLoader", tensors, named: named)
  }
}

/// Computes the loss of a batch.
public typealias Step = ([Tensor]) throws -> Tensor

func stepFunction(_ step: @escaping Step) -> Handle {
  callback { ["loss": try step(needed($0.first?.list).compactMap(\.tensor))] }
}

/// Trains the model, and returns the trainer's summary. Blocks. Resumes from the last checkpoint in `storage`, if there
/// is one. Cancel the task or the thread to save and stop.
@discardableResult
public func fit(
  _ model: Module, _ optimizer: Optimizer, _ loader: DataLoader, storage: URL? = nil, named: [String: Argument?] = [:],
  step: @escaping Step, onEvent: (Value) -> Void = { _ in }
) throws -> Value {
  let options = try adding(storage, to: named)
  return try run(call("train.Trainer", model, optimizer, loader, stepFunction(step), named: options), onEvent: onEvent)
}

func adding(_ storage: URL?, to named: [String: Argument?]) throws -> [String: Argument?] {
  guard let storage else { return named }
  return try named.merging(["storage": call("io.open_storage", storage.path)]) { $1 }
}

func run(_ trainer: Value, onEvent: (Value) -> Void) throws -> Value {
  repeat {
    if isCancelled { try call("train.Trainer.cancel", trainer) }
    try needed(call("train.Trainer.advance", trainer).list).forEach(onEvent)
  } while try call("train.Trainer.done", trainer).bool == false
  return try call("train.Trainer.summary", trainer)
}

var isCancelled: Bool { Task.isCancelled || Thread.current.isCancelled }
