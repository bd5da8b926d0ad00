// Devices and tensors.
import Foundation

/// A device that stores tensors and runs ops.
public struct Device: Argument {
  public enum Kind: String { case cpu, webgpu }

  public let value: Value
  /// A description, such as "CPU (NEON, 6 threads)".
  public let name: String

  /// Opens a device, and makes it the default for new tensors. Throws if `kind` is set and not available. The default
  /// is a hardware GPU, or else the CPU. `memoryBudget` is in bytes. `cache` is a folder for the GPU's autotuning
  /// results.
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

public enum DType: String, Argument {
  case float32, float16, bfloat16, int32, uint8, bool

  public var value: Value { .string(rawValue) }
}

/// Runs `body` in mixed precision, with float16 or bfloat16. A `dtype` of nil turns an enclosing autocast off. Other
/// threads' calls wait until it ends.
public func autocast<Result>(_ dtype: DType?, _ body: () throws -> Result) throws -> Result {
  try exclusively {
    let before = try call("get_autocast_dtype")
    try call("set_autocast_dtype", dtype?.value ?? .none)
    defer { _ = try? call("set_autocast_dtype", before) }
    return try body()
  }
}

/// A tensor. Its memory is freed when the last reference to it is released.
public final class Tensor: Handle {
  public var shape: [Int] { get throws { try needed(call("Tensor.shape", self).list).compactMap(\.int) } }
  public var dtype: DType { get throws { try needed(call("Tensor.dtype", self).string.flatMap(DType.init)) } }

  /// Applies the named op with this tensor as its first argument: `x("softmax", 1)`.
  public func callAsFunction(_ name: String, _ arguments: Argument..., named: [String: Argument?] = [:]) throws
    -> Tensor
  {
    try needed(call(name, [self] + arguments, named).tensor)
  }

  public func backward() throws { try call("Tensor.backward", self) }

  /// Waits for the elements, and returns them as floats in row-major order.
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

/// Calls a function that returns one tensor: `op("randn", [2, 3])`.
public func op(_ name: String, _ arguments: Argument..., named: [String: Argument?] = [:]) throws -> Tensor {
  try needed(call(name, arguments, named).tensor)
}

/// Creates a float32 tensor on the default device from row-major elements.
public func tensor(_ elements: [Float], shape: [Int]? = nil) throws -> Tensor {
  try op("host.tensor", elements.withUnsafeBytes { Data($0) }, "float32", shape ?? [elements.count])
}

/// Creates an int32 tensor, for labels and indices, on the default device from row-major elements.
public func tensor(int32 elements: [Int32], shape: [Int]? = nil) throws -> Tensor {
  try op("host.tensor", elements.withUnsafeBytes { Data($0) }, "int32", shape ?? [elements.count])
}
