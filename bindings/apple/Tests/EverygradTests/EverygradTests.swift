import XCTest

@testable import Everygrad
@testable import Sample

final class EverygradTests: XCTestCase {
  let folder = FileManager.default.temporaryDirectory.appendingPathComponent("everygrad-\(UUID())")

  override func setUpWithError() throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    try Device.open(.cpu, threads: 2)
  }

  override func tearDownWithError() throws { try FileManager.default.removeItem(at: folder) }

  func assertFails(_ kind: EverygradError.Kind, _ part: String, line: UInt = #line, _ body: () throws -> Any) {
    XCTAssertThrowsError(try body(), line: line) {
      XCTAssertEqual(($0 as? EverygradError)?.kind, kind, line: line)
      XCTAssert($0.localizedDescription.contains(part), $0.localizedDescription, line: line)
    }
  }

  func cancelThisTask() { withUnsafeCurrentTask { $0?.cancel() } }

  func testGradients() throws {
    let x = try tensor([1, 2, 3, 4], shape: [2, 2])
    try call("Tensor.requires_grad_", x)
    try (x * x + 1)("sum").backward()
    XCTAssertEqual(try x("Tensor.grad").floats(), [2, 4, 6, 8])
    XCTAssertEqual(try x("sum", named: ["dim": 1, "keepdim": true]).shape, [2, 1])
    XCTAssertEqual(try call("max", x, 1)["indices"].tensor?.floats(), [1, 1])
    XCTAssertEqual(try tensor(int32: []).floats(), [])
  }

  func testALoopOfItsOwnLearnsAndLeaksNothing() throws {
    let device = try Device.open(.cpu, threads: 1)
    func train() throws {
      let (layer, x) = try (Module("nn.Linear", 4, 4), op("randn", [64, 4]))
      let adam = try Optimizer("optim.Adam", layer.parameters(), named: ["lr": 0.1])
      let losses = try (0..<50).map { _ in
        try adam.zeroGrad()
        let loss = try layer(x)("F.cross_entropy", x("argmax", 1))
        try loss.backward()
        try adam.step()
        return try loss.floats()[0]
      }
      XCTAssertLessThan(losses[49], losses[0] / 3)
      _ = try trainSpirals(storage: folder, epochs: 1) { _ in }
    }
    try train()
    try call("Device.synchronize", device)
    XCTAssertEqual(try call("Device.memory", device)["bytes"].int, 0)
  }

  func testErrors() throws {
    assertFails(.invalidArgument, "no function abacus") { try call("abacus") }
    assertFails(.invalidArgument, "matmul: ") { try op("ones", [2, 3])("matmul", op("ones", [2, 3])) }
    assertFails(.invalidArgument, "a link begins") { try join("phone") }
    let layer = try Module("nn.Linear", 1, 1)
    let (sgd, loader) = try (Optimizer("optim.SGD", layer.parameters()), DataLoader([op("ones", [2, 1])]))
    assertFails(.invalidArgument, "CancellationError") {
      try fit(layer, sgd, loader, step: { _ in throw CancellationError() })
    }
    try Device.open(.cpu, memoryBudget: 1 << 20)
    assertFails(.outOfMemory, "iB") { try op("randn", [1 << 20]).floats() }
  }

  func testTheSampleResumesExactlyAfterItIsCancelled() async throws {
    let (first, second) = (folder.appendingPathComponent("a"), folder.appendingPathComponent("b"))
    let straight = try trainSpirals(storage: first, epochs: 20) { _ in }["metrics"]["loss"].real
    XCTAssertLessThan(try XCTUnwrap(straight), 0.1)
    let stopped = try await Task {
      try trainSpirals(storage: second, epochs: 20) { if $0["step"].int == 100 { cancelThisTask() } }["status"].string
    }.value
    XCTAssertEqual(stopped, "cancelled")
    let resumed = try trainSpirals(storage: second, epochs: 20) { XCTAssertGreaterThan($0["step"].int ?? 0, 100) }
    XCTAssertEqual(resumed["metrics"]["loss"].real, straight)
  }

  func testLinks() throws {
    let link = try Link(" https://example.org:8443/run/?x=1&fingerprint=0A1b#token=a+b%2Fc\n")
    XCTAssertEqual(
      [link.address.absoluteString, link.token, link.fingerprint],
      ["wss://example.org:8443/run/socket", "a+b/c", "0a1b"])
    let plain = try Link("http://127.0.0.1:8000")
    XCTAssertEqual([plain.token, plain.fingerprint], [nil, nil])
    assertFails(.invalidArgument, "with a fingerprint") { try Link("http://127.0.0.1:8000/?fingerprint=0a1b") }
  }

  func testHalfPrecision() throws {
    let (layer, x) = try (Module("nn.Linear", 4, 4), op("randn", [2, 4]))
    let outputs = try autocast(.bfloat16) { try [layer(x), autocast(nil) { try layer(x) }, layer(x)] }
    XCTAssertEqual(try outputs.map { try $0.dtype }, [.bfloat16, .float32, .bfloat16])
    XCTAssertThrowsError(try autocast(.float16) { throw CancellationError() })
    XCTAssertEqual(try layer(x).dtype, .float32)
    try layer.to(.float16)
    XCTAssertEqual(try layer.parameters()[0].dtype, .float16)
    XCTAssertEqual(try tensor([2049, 0.5])("to", DType.float16).floats(), [2048, 0.5])
  }

  func testTheSampleFineTunesAPretrainedEncoder() throws {
    let source = try XCTUnwrap(ProcessInfo.processInfo.environment["EVERYGRAD_TEST_ENCODER"])
    try downloadEncoder(from: URL(fileURLWithPath: source), to: folder)
    var steps = 0
    let found = try intent(of: "Is it going to snow, or \"hail\"", encoder: folder) { steps = $0["step"].int ?? 0 }
    XCTAssertEqual(found, "weather")
    XCTAssertGreaterThan(steps, 0)
    XCTAssertEqual(try Pipeline(pretrained: Folder(folder), bits: 8).embed(["One", "Two"]).shape, [2, 384])
  }

  func testAJobResumesAndItsModelIsSaved() throws {
    func job() throws -> Job {
      let options: [String: Argument?] = ["context": 4, "layers": 1, "width": 16, "steps": 150, "lr": 0.02]
      return try Job("tasks.text_job", String(repeating: "abcd", count: 100), storage: folder, named: options)
    }
    try job().fit()
    let resumed = try job()
    try resumed.fit { XCTAssertNotEqual($0["type"].string, "step") }
    let loaded = try Pipeline(resumed.pipeline().save())
    XCTAssertEqual(try loaded.generate("ab", named: ["max_new_tokens": 4, "temperature": 0]), "cdab")
  }

  func testTwoSitesTrainWithSecureAggregation() throws {
    let columns = ["x": ["min": -1, "max": 1].value, "side": ["categories": ["l", "r"]].value]
    let description = ["data": "table".value, "target": "side".value, "columns": columns.value]
    let job = try Job("tasks.described_job", description, named: ["lr": 0.01])
    let coordinator = try call(
      "distributed.Coordinator",
      named: ["job": job, "mode": "federated", "secure": true, "rounds": 4, "local_steps": 10, "min_workers": 2])
    @Sendable func points(_ first: Int) throws -> Table {
      let rows = (first..<first + 200).map { sin(Double($0) * 12.9898) }.map { "\($0),\($0 < 0 ? "l" : "r")\n" }
      return try Table(Data(("x,side\n" + rows.joined()).utf8))
    }
    @Sendable func site(_ named: [String: Argument?]) throws -> Value {
      try work(call("distributed.Worker", named: named), connect: { try Wire(to: coordinator) }, onEvent: { _ in })
    }
    assertFails(.invalidArgument, "epsilon") { try site(["table": points(0), "epsilon": 1]) }
    let ended = [0, 1000].map { first in
      let end = expectation(description: "a site has finished")
      Thread {
        XCTAssertEqual(try? site(["table": points(first), "secure": true])["status"].string, "finished")
        end.fulfill()
      }.start()
      return end
    }
    wait(for: ended, timeout: 120)
    let found = try job.pipeline().predict(Table(Data("x\n-0.8\n0.8\n".utf8)))
    XCTAssertEqual(found.map(\.label), ["l", "r"])
  }

  func testAWorkerReturnsAfterItsConnectionBreaks() throws {
    let (served, own, x) = try (Module("nn.Linear", 4, 4), Module("nn.Linear", 4, 4), op("randn", [256, 4]))
    let coordinator = try call(
      "distributed.Coordinator",
      named: [
        "model": served, "optimizer": Optimizer("optim.Adam", served.parameters(), named: ["lr": 0.1]),
        "loader": DataLoader([x, x("argmax", 1)], named: ["batch_size": 64]), "epochs": 10,
      ])
    let step = stepFunction { try own($0[0])("F.cross_entropy", $0[1]) }
    var (lives, losses) = ([20, Int.max], [Double]())
    let summary = try work(
      call("distributed.Worker", named: ["model": own, "step": step, "give_up_after": 10]),
      connect: { try Wire(to: coordinator, breaksAfter: lives.removeFirst()) },
      onEvent: { if let loss = $0["metrics"]["loss"].real { losses.append(loss) } })
    XCTAssertEqual(summary["status"].string, "finished")
    XCTAssertEqual(lives, [])
    XCTAssertLessThan(try XCTUnwrap(losses.last), losses[0] / 2)
  }
}

/// A connection to a coordinator in this process.
private final class Wire: Connection {
  let coordinator, number: Value
  var news = [News.opened]
  var messagesLeft: Int

  init(to coordinator: Value, breaksAfter messages: Int = .max) throws {
    (self.coordinator, messagesLeft) = (coordinator, messages)
    number = try call("distributed.Coordinator.connect", coordinator)
  }

  func take(waiting _: Double) -> [News] {
    try! call("distributed.Coordinator.advance", coordinator)
    while let message = try! call("distributed.Coordinator.next_message", coordinator, number).bytes {
      messagesLeft -= 1
      news.append(messagesLeft < 0 ? .closed("") : .message(message))
    }
    defer { news = [] }
    return news
  }

  func send(_ message: Data) { try! call("distributed.Coordinator.receive", coordinator, number, message) }
  func close() { try! call("distributed.Coordinator.disconnect", coordinator, number) }
}
