// A worker's WebSocket. URLSession's threads only queue socket events. This compiles on Linux, but Foundation there
// splits long messages, so it works only on Apple platforms.
import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

final class Socket: NSObject, Connection, URLSessionWebSocketDelegate, @unchecked Sendable {
  private let changed = NSCondition()
  private var news: [News] = []
  private var task: URLSessionWebSocketTask!

  init(_ address: URL) {
    super.init()
    let session = URLSession(configuration: .ephemeral, delegate: self, delegateQueue: nil)
    task = session.webSocketTask(with: address)
    task.maximumMessageSize = 1 << 24
    task.resume()
    session.finishTasksAndInvalidate()
  }

  func urlSession(_: URLSession, webSocketTask task: URLSessionWebSocketTask, didOpenWithProtocol _: String?) {
    post(.opened)
    Task {
      while case .data(let data)? = try? await task.receive() { post(.message(data)) }
      post(.closed(""))
    }
  }

  func urlSession(
    _: URLSession, webSocketTask _: URLSessionWebSocketTask, didCloseWith _: URLSessionWebSocketTask.CloseCode,
    reason _: Data?
  ) {}

  func urlSession(_: URLSession, task: URLSessionTask, didCompleteWithError error: Error?) {
    // If the socket opened, the receive loop above reports the close, after the last message.
    guard (task.response as? HTTPURLResponse)?.statusCode != 101 else { return }
    post(.closed("cannot connect to \(task.originalRequest?.url?.host ?? ""): \(error?.localizedDescription ?? "")"))
  }

  private func post(_ item: News) {
    changed.withLock { news.append(item) }
    changed.signal()
  }

  func take(waiting seconds: Double) -> [News] {
    changed.withLock {
      if news.isEmpty { _ = changed.wait(until: Date(timeIntervalSinceNow: seconds)) }
      defer { news = [] }
      return news
    }
  }

  /// Blocks until the message is sent, to keep messages in order. A failure is reported as a closed connection.
  func send(_ message: Data) {
    let sent = DispatchSemaphore(value: 0)
    Task {
      try? await task.send(.data(message))
      sent.signal()
    }
    if sent.wait(timeout: .now() + 30) == .timedOut { post(.closed("")) }
  }

  func close() { task.cancel(with: .normalClosure, reason: nil) }
}
