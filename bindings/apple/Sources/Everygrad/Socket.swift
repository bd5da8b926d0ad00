// A worker's WebSocket. URLSession's threads only queue socket events. This compiles on Linux, but Foundation there
// splits long messages, so it works only on Apple platforms.
import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif
#if canImport(Security)
  import CryptoKit
  import Security
#endif

final class Socket: NSObject, Connection, URLSessionWebSocketDelegate, @unchecked Sendable {
  private let changed = NSCondition()
  private var news: [News] = []
  private var task: URLSessionWebSocketTask!
  private let fingerprint: String?

  init(_ link: Link) {
    fingerprint = link.fingerprint
    super.init()
    let session = URLSession(configuration: .ephemeral, delegate: self, delegateQueue: nil)
    task = session.webSocketTask(with: link.address)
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

  /// A redirect would take the token, and the data of the run, to a server that the link does not name.
  func urlSession(
    _: URLSession, task _: URLSessionTask, willPerformHTTPRedirection _: HTTPURLResponse, newRequest _: URLRequest,
    completionHandler: @escaping @Sendable (URLRequest?) -> Void
  ) { completionHandler(nil) }

  #if canImport(Security)
    /// With a fingerprint, trusts the one certificate that has it, whatever host it names.
    func urlSession(
      _: URLSession, didReceive challenge: URLAuthenticationChallenge,
      completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
      guard let fingerprint, let trust = challenge.protectionSpace.serverTrust else {
        return completionHandler(.performDefaultHandling, nil)
      }
      let leaf = (SecTrustCopyCertificateChain(trust) as? [SecCertificate])?.first
      let digest = leaf.map { SHA256.hash(data: SecCertificateCopyData($0) as Data) }
      guard digest?.map({ String(format: "%02x", $0) }).joined() == fingerprint else {
        post(.closed("the server's certificate does not have the link's fingerprint"))
        return completionHandler(.cancelAuthenticationChallenge, nil)
      }
      completionHandler(.useCredential, URLCredential(trust: trust))
    }
  #endif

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
