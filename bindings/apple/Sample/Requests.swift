// Fine-tunes a pretrained encoder to tell what a request asks for. Nothing here depends on iOS.
import Everygrad
import Foundation

let encoderOnHub = URL(string: "https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2/resolve/main/")!

private let files = [
  "config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json", "modules.json",
  "sentence_bert_config.json", "1_Pooling/config.json",
]

private let examples = """
  request,intent
  Wake me up at seven tomorrow,alarm
  Set an alarm for half past six,alarm
  I need to be up by five,alarm
  Ring in twenty minutes,alarm
  Play some jazz,music
  Put on my running playlist,music
  Skip this song,music
  I want to hear a piano sonata,music
  Will it rain today,weather
  How cold is it outside,weather
  Do I need an umbrella,weather
  What is the forecast for Sunday,weather
  """

/// Fetches the encoder's files that `folder` lacks. They take 91 MB.
func downloadEncoder(from source: URL, to folder: URL) throws {
  for name in files {
    let file = folder.appendingPathComponent(name)
    if FileManager.default.fileExists(atPath: file.path) { continue }
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(contentsOf: source.appendingPathComponent(name)).write(to: file, options: .atomic)
  }
}

/// Fine-tunes the encoder in `folder` on the examples. Returns the intent of `request`, or nil if it is cancelled.
func intent(of request: String, encoder folder: URL, onEvent: (Value) -> Void) throws -> String? {
  let job = try Job(
    "tasks.table_job", Table(Data(examples.utf8)), "intent",
    named: ["base": Pipeline(pretrained: Folder(folder)), "lora_rank": 8, "precision": DType.float16])
  guard try job.fit(onEvent: onEvent)["status"].string == "finished" else { return nil }
  let row = "request\n\"\(request.replacingOccurrences(of: "\"", with: "\"\""))\""
  return try job.pipeline().predict(Table(Data(row.utf8))).first?.label
}
