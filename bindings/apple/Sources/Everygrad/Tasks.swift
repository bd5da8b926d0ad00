// Jobs, and the pipelines that they train or start from. Named options use the C++ names, in snake_case.
import Foundation

/// A folder of files to read, such as a pretrained model's.
public struct Folder: Argument {
  public let value: Value

  public init(_ url: URL) throws { value = try call("io.open_folder", url.path) }
}

/// The rows of a CSV file or a workbook.
public struct Table: Argument {
  public let value: Value

  public init(_ bytes: Data, named: [String: Argument?] = [:]) throws {
    value = try call("io.read_table", bytes, named: named)
  }
}

public struct Prediction {
  /// The class, or a transcript.
  public let label: String
  /// The probability of that class, or the number that is predicted.
  public let value: Double
  public let probabilities: [Double]
}

/// A model, together with its preprocessing.
public struct Pipeline: Argument {
  public let value: Value

  init(value: Value) { self.value = value }

  /// Reads a pretrained model. Its weights get `dtype`, and with `bits` are quantized.
  public init(pretrained folder: Folder, dtype: DType = .float32, bits: Int? = nil) throws {
    value = try call("tasks.from_pretrained", folder, dtype, named: ["bits": bits])
  }

  /// Reads a model file.
  public init(_ bytes: Data, dtype: DType = .float32) throws { value = try call("tasks.load_pipeline", bytes, dtype) }

  /// Returns a prediction for each row of a `Table`, or for each picture or recording of a `Tensor`.
  public func predict(_ data: Argument) throws -> [Prediction] {
    try needed(call("tasks.Pipeline.predict", self, data).list).map {
      try Prediction(
        label: needed($0["label"].string), value: needed($0["value"].real),
        probabilities: needed($0["probabilities"].list).compactMap(\.real))
    }
  }

  /// Returns a vector for each of some texts, or for each picture or recording of a `Tensor`.
  public func embed(_ data: Argument) throws -> Tensor { try op("tasks.Pipeline.embed", self, data) }

  /// Returns the text that a language model generates after `prompt`.
  public func generate(_ prompt: String, named: [String: Argument?] = [:]) throws -> String {
    try needed(call("tasks.Pipeline.generate", self, prompt, named: named).string)
  }

  /// Returns the bytes of a model file.
  public func save() throws -> Data { try needed(call("tasks.Pipeline.save", self).bytes) }
}

/// A model with its data and its trainer.
public struct Job: Argument {
  public let value: Value

  /// Creates a job by name: `Job("tasks.table_job", table, "price")`. It resumes from the last checkpoint in `storage`.
  public init(_ name: String, _ arguments: Argument..., storage: URL? = nil, named: [String: Argument?] = [:]) throws {
    value = try call(name, arguments, adding(storage, to: named))
  }

  /// Trains, and returns the trainer's summary. Blocks. Cancel the task or the thread to save and stop.
  @discardableResult
  public func fit(onEvent: (Value) -> Void = { _ in }) throws -> Value {
    try run(call("tasks.Job.trainer", self), onEvent: onEvent)
  }

  /// Returns the model, as far as it has been trained.
  public func pipeline() throws -> Pipeline { try Pipeline(value: call("tasks.Job.pipeline", self)) }
}
