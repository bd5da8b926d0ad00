// Conversions between Swift values and C ABI values.
import CEverygrad
import Foundation

/// An argument of `call`: a number, a `Bool`, a `String`, `Data`, a `Handle`, or an array or dictionary of those.
public protocol Argument {
  var value: Value { get }
}

/// The result of `call`.
public enum Value: Argument {
  case none
  case bool(Bool)
  case int(Int)
  case real(Double)
  case string(String)
  case bytes(Data)
  case list([Value])
  /// A map or a named tuple.
  case map([String: Value])
  case handle(Handle)

  public var value: Value { self }

  public var bool: Bool? { if case .bool(let held) = self { held } else { nil } }
  public var int: Int? { if case .int(let held) = self { held } else { nil } }
  public var real: Double? { if case .real(let held) = self { held } else { int.map(Double.init) } }
  public var string: String? { if case .string(let held) = self { held } else { nil } }
  public var bytes: Data? { if case .bytes(let held) = self { held } else { nil } }
  public var list: [Value]? { if case .list(let held) = self { held } else { nil } }
  public var map: [String: Value]? { if case .map(let held) = self { held } else { nil } }
  public var handle: Handle? { if case .handle(let held) = self { held } else { nil } }
  public var tensor: Tensor? { handle as? Tensor }

  /// Returns a field of a map, or `none` if it is missing.
  public subscript(name: String) -> Value { map?[name] ?? .none }

  /// Takes ownership of the handles in `raw`, and copies everything else.
  init(_ raw: eg_value) {
    let data = { raw.size == 0 ? Data() : Data(bytes: raw.as.bytes, count: Int(raw.size)) }
    let items = { UnsafeBufferPointer(start: raw.as.items, count: Int(raw.size)).map(Value.init) }
    switch eg_tag(raw.tag) {
    case EG_ABSENT, EG_NONE: self = .none
    case EG_BOOL: self = .bool(raw.as.integer != 0)
    case EG_INT: self = .int(Int(raw.as.integer))
    case EG_REAL: self = .real(raw.as.real)
    case EG_STRING: self = .string(String(decoding: data(), as: UTF8.self))
    case EG_BYTES: self = .bytes(data())
    case EG_LIST: self = .list(items())
    case EG_MAP, EG_TUPLE:
      let flat = items()
      let pairs = stride(from: 0, to: flat.count, by: 2).map { (flat[$0].string ?? "", flat[$0 + 1]) }
      self = .map(Dictionary(pairs) { $1 })
    case EG_TENSOR: self = .handle(Tensor(raw: raw))
    default: self = .handle(Handle(raw: raw))
    }
  }
}

extension Bool: Argument { public var value: Value { .bool(self) } }
extension Int: Argument { public var value: Value { .int(self) } }
extension Double: Argument { public var value: Value { .real(self) } }
extension String: Argument { public var value: Value { .string(self) } }
extension Data: Argument { public var value: Value { .bytes(self) } }
extension Array: Argument where Element: Argument { public var value: Value { .list(map(\.value)) } }
extension Dictionary: Argument where Key == String, Value: Argument {
  public var value: Everygrad.Value { .map(mapValues(\.value)) }
}

/// A handle to a C++ object, which is released when the handle is deallocated.
public class Handle: Argument {
  let raw: eg_value

  public var value: Value { .handle(self) }

  init(raw: eg_value) { self.raw = raw }

  deinit { exclusively { eg_release(raw.as.object) } }
}

/// A value encoded for the C ABI. `raw` is valid for the lifetime of this object.
final class Encoded {
  private let value: Value
  private var blocks: [UnsafeMutableRawBufferPointer] = []
  private(set) var raw = eg_value()

  init(_ value: Value) {
    self.value = value
    raw = encode(value)
  }

  deinit { for block in blocks { block.deallocate() } }

  private func encode(_ value: Value) -> eg_value {
    switch value {
    case .none: eg_value(tag: EG_NONE.rawValue, size: 0, as: .init())
    case .bool(let flag): eg_value(tag: EG_BOOL.rawValue, size: 0, as: .init(integer: flag ? 1 : 0))
    case .int(let number): eg_value(tag: EG_INT.rawValue, size: 0, as: .init(integer: Int64(number)))
    case .real(let number): eg_value(tag: EG_REAL.rawValue, size: 0, as: .init(real: number))
    case .string(let text): copy(EG_STRING, Array(text.utf8))
    case .bytes(let data): copy(EG_BYTES, data)
    case .list(let items): copy(EG_LIST, items.map(encode))
    case .map(let fields): copy(EG_MAP, fields.flatMap { [encode(.string($0)), encode($1)] })
    case .handle(let handle): handle.raw
    }
  }

  private func copy<Items: Collection>(_ tag: eg_tag, _ items: Items) -> eg_value {
    let size = items.count * MemoryLayout<Items.Element>.stride
    let block = UnsafeMutableRawBufferPointer.allocate(byteCount: size, alignment: 16)
    _ = block.initializeMemory(as: Items.Element.self, from: items)
    blocks.append(block)
    return eg_value(tag: tag.rawValue, size: UInt32(items.count), as: .init(bytes: block.baseAddress))
  }
}
