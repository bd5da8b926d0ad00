// Runs a worker, and keeps it connected to its coordinator.
import Foundation

enum News {
  case opened
  case message(Data)
  case closed(String)
}

protocol Connection {
  /// Returns the socket events since the last call. If there are none, waits up to `seconds`.
  func take(waiting seconds: Double) -> [News]
  func send(_ message: Data)
  func close()
}

private let longestSleep = 0.1

/// The parts of a run's link.
struct Link {
  /// The address of the WebSocket.
  let address: URL
  let token: String?
  /// The SHA-256 of the only certificate to trust, in hexadecimal.
  let fingerprint: String?

  init(_ link: String) throws {
    let schemes = ["http": "ws", "https": "wss", "ws": "ws", "wss": "wss"]
    var parts = URLComponents(string: link.trimmingCharacters(in: .whitespacesAndNewlines)) ?? URLComponents()
    token = parts.fragment.flatMap { $0.hasPrefix("token=") ? String($0.dropFirst("token=".count)) : nil }
    fingerprint = parts.queryItems?.first { $0.name == "fingerprint" }.map { $0.value?.lowercased() ?? "" }
    (parts.scheme, parts.query, parts.fragment) = (schemes[parts.scheme ?? ""], nil, nil)
    guard parts.scheme != nil, parts.host?.isEmpty == false, let page = parts.url else {
      throw EverygradError(kind: .invalidArgument, message: "join: a link begins with http(s):// or ws(s)://")
    }
    guard fingerprint == nil || parts.scheme == "wss" else {
      throw EverygradError(kind: .invalidArgument, message: "join: a link with a fingerprint begins with https://")
    }
    address = page.appendingPathComponent("socket")
  }
}

/// Joins the run at `link` as a worker. Blocks until the run finishes, and returns the worker's summary. Reconnects
/// whenever the connection is lost. Cancel the task or the thread to leave the run. `model` defaults to the model of
/// the coordinator's job. `named` holds the other options of `distributed.Worker`, such as a federated run's `table` and
/// the conditions `secure` and `epsilon`.
@discardableResult
public func join(
  _ link: String, model: Module? = nil, step: Step? = nil, named: [String: Argument?] = [:],
  onEvent: (Value) -> Void = { _ in }
) throws -> Value {
  let link = try Link(link)
  let own: [String: Argument?] = ["token": link.token, "model": model, "step": step.map(stepFunction)]
  let worker = try call("distributed.Worker", named: named.merging(own) { $1 ?? $0 })
  return try work(worker, connect: { Socket(link) }, onEvent: onEvent)
}

func work(_ worker: Value, connect: () throws -> Connection, onEvent: (Value) -> Void) throws -> Value {
  @discardableResult
  func ask(_ method: String, _ arguments: Argument...) throws -> Value {
    try call("distributed.Worker.\(method)", [worker] + arguments, [:])
  }

  var (socket, isOpen, dueAt) = (Connection?.none, false, DispatchTime.now())
  defer { socket?.close() }
  func drop(_ reason: String) throws {
    socket?.close()
    (socket, isOpen) = (nil, false)
    dueAt = try .now() + needed(ask("disconnect", reason).real)
  }
  func flush() throws {
    while isOpen, let message = try ask("next_message").bytes { socket?.send(message) }
    if isOpen, try ask("is_open").bool == false { try drop("") }
  }

  while try ask("done").bool == false {
    if isCancelled { try ask("cancel") }
    let isIdle = try ask("has_work").bool == false
    if isIdle && socket == nil {
      if .now() >= dueAt { socket = try connect() } else { Thread.sleep(forTimeInterval: longestSleep) }
    }
    for news in socket?.take(waiting: isIdle ? longestSleep : 0) ?? [] where socket != nil {
      switch news {
      case .opened:
        isOpen = true
        try ask("connect")
      case .message(let data): try ask("receive", data)
      case .closed(let reason): try drop(reason)
      }
    }
    try flush()
    if try ask("has_work").bool == true { try needed(ask("advance").list).forEach(onEvent) }
    try flush()
  }
  return try ask("summary")
}
