// Devices and tensors.
import Foundation

/// Where tensors live and work runs.
public struct Device: Argument {
  public enum Kind: String { case cpu, webgpu }

  public let value: Value
  /// What it is, such as "CPU (NEON, 6 threads)".
  public let name: String

  /// Opens a device, and makes it the default for new tensors. A named kind opens or throws; with none it is a real
  /// GPU, or else the CPU. `memoryBudget` is in bytes, and `cache` is a folder that remembers the tuning of a GPU.
  @discardableResult
  public static func open(_ kind: Kind? = nil, threads: Int? = nil, memoryBudget: Int? = nil, cache: URL? = nil) throws
    -> Device
  {
    let device = try call(
      "host.open_device",
      named: ["device": kind?.rawValue, "threads": threads, "memory_budget": memoryBudget, "cache": cache?.path])
    try call("set_default_device", device)
    return Device(value: device, name: try needed(call("Device.name", device).string))
  }
}

/// A tensor. Its memory is freed with the last reference to it.
public final class Tensor: Handle {
  public var shape: [Int] { get throws { try needed(call("Tensor.shape", self).list).compactMap(\.int) } }

  /// Applies the op of that name, with this as its first argument: `x("softmax", 1)`.
  public func callAsFunction(_ name: String, _ arguments: Argument..., named: [String: Argument?] = [:]) throws
    -> Tensor
  {
    try needed(call(name, [self] + arguments, named).tensor)
  }

  public func backward() throws { try call("Tensor.backward", self) }

  /// Waits for the elements, and gives them as floats, in row-major order.
  public func floats() throws -> [Float] {
    try needed(call("Tensor.read_bytes", self("to", "float32")).bytes).withUnsafeBytes {
      Array($0.bindMemory(to: Float.self))
    }
  }

  public static func + (left: Tensor, right: Argument) throws -> Tensor { try left("add", right) }
  public static func - (left: Tensor, right: Argument) throws -> Tensor { try left("sub", right) }
  public static func * (left: Tensor, right: Argument) throws -> Tensor { try left("mul", right) }
  public static func / (left: Tensor, right: Argument) throws -> Tensor { try left("div", right) }
}

/// Calls a function that gives one tensor: `op("randn", [2, 3])`.
public func op(_ name: String, _ arguments: Argument..., named: [String: Argument?] = [:]) throws -> Tensor {
  try needed(call(name, arguments, named).tensor)
}

/// Copies elements, in row-major order, to the default device.
public func tensor(_ elements: [Float], shape: [Int]? = nil) throws -> Tensor {
  try op("host.tensor", elements.withUnsafeBytes { Data($0) }, "float32", shape ?? [elements.count])
}

/// The same for labels and indices.
public func tensor(int32 elements: [Int32], shape: [Int]? = nil) throws -> Tensor {
  try op("host.tensor", elements.withUnsafeBytes { Data($0) }, "int32", shape ?? [elements.count])
}
