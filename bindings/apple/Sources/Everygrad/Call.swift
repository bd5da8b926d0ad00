// Calls into the C ABI, and callbacks from it. The library is not thread-safe, so every call holds one global lock.
import CEverygrad
import Foundation

/// An error from the library, which remains usable afterwards.
public struct EverygradError: LocalizedError {
  /// The category of an error, in the order of `eg_status`.
  public enum Kind: UInt32, Sendable {
    case invalidArgument = 1
    case outOfRange, outOfMemory, device, format, io
  }

  public let kind: Kind
  public let message: String

  public var errorDescription: String? { message }
}

private let lock = NSRecursiveLock()

func exclusively<Result>(_ body: () throws -> Result) rethrows -> Result { try lock.withLock(body) }

/// Calls a library function by its C ABI name. If it returns a future, waits for the result. A named argument that is
/// nil keeps its default.
@discardableResult
public func call(_ name: String, _ arguments: Argument..., named: [String: Argument?] = [:]) throws -> Value {
  try call(name, arguments, named)
}

@discardableResult
func call(_ name: String, _ arguments: [Argument], _ named: [String: Argument?]) throws -> Value {
  let given = named.compactMapValues { $0?.value }
  let encoded = Encoded(.list(arguments.map(\.value) + (given.isEmpty ? [] : [.map(given)])))
  defer { withExtendedLifetime(encoded) {} }
  return try exclusively {
    let function = eg_find(name)
    guard function >= 0 else { throw EverygradError(kind: .invalidArgument, message: "there is no function \(name)") }
    var result = eg_value()
    var status = eg_call(function, encoded.raw.as.items, Int(encoded.raw.size), &result)
    if status == EG_OK && result.tag == EG_FUTURE.rawValue { status = eg_wait(result.as.object, &result) }
    guard let kind = EverygradError.Kind(rawValue: status.rawValue) else { return Value(result) }
    throw EverygradError(kind: kind, message: Value(result).string ?? "")
  }
}

/// Unwraps part of a result. Throws if the function did not return it.
func needed<Part>(_ part: Part?) throws -> Part {
  guard let part else { throw EverygradError(kind: .invalidArgument, message: "the result is no \(Part.self)") }
  return part
}

private final class Closure {
  let body: ([Value]) throws -> Argument
  /// Owns the latest result, which C++ reads after the callback returns.
  var answer = Encoded(.none)

  init(_ body: @escaping ([Value]) throws -> Argument) { self.body = body }
}

/// Wraps a closure for the library to call. If the closure throws, the library call that invoked it fails.
public func callback(_ body: @escaping ([Value]) throws -> Argument) -> Handle {
  let object = eg_make_callback(
    { context, arguments, count, result in
      let closure = Unmanaged<Closure>.fromOpaque(context!).takeUnretainedValue()
      defer { result!.pointee = closure.answer.raw }
      do {
        closure.answer = Encoded(
          try closure.body(UnsafeBufferPointer(start: arguments, count: count).map(Value.init)).value)
        return EG_OK
      } catch {
        closure.answer = Encoded(.string((error as? LocalizedError)?.errorDescription ?? "\(error)"))
        return EG_INVALID_ARGUMENT
      }
    }, { Unmanaged<Closure>.fromOpaque($0!).release() }, Unmanaged.passRetained(Closure(body)).toOpaque())
  return Handle(raw: eg_value(tag: EG_CALLBACK.rawValue, size: 0, as: .init(object: object)))
}
