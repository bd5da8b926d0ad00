#include "support/parsers.h"

#include "io/image/picture_files.h"
#include "io/onnx/import/import.h"
#include "io/tensors/stored.h"
#include "support/backends.h"
#include "support/fixtures.h"
#include "support/hub_fixtures.h"
#include "support/private_run.h"
#include "support/released.h"
#include "support/transcript.h"
#include "support/user_files.h"
#include "tokenizers/tokenizer.h"

namespace everygrad::testing {
namespace {

using namespace std::string_view_literals;
using Input = std::span<const std::byte>;
using Seeds = std::vector<io::Bytes>;

constexpr const char* kFuzzedArchitectures[] = {"bert", "dinov2", "gemma3", "llama", "modernbert", "resnet", "whisper"};

/// Returns true if `work` throws no Error. Memory is capped, because a file can describe a model of any size.
bool succeeds(const std::function<void()>& work) {
  static const Device small = Device::open({.kind = DeviceKind::cpu, .threads = 1, .memory_budget = 16 << 20});
  const DefaultDevice use(small);
  try {
    work();
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Parses the bytes with the format's own loader, `inspect` and `io::load`. Returns true if `io::load` accepts them.
template <auto load>
bool read_tensors(Input bytes) {
  succeeds([&] { static_cast<void>(load(bytes, {})); });
  succeeds([&] { io::inspect(bytes).get(); });
  return succeeds([&] { io::save_safetensors(io::load(bytes).get().tensors).get(); });
}

bool read_safetensors(Input bytes) {
  succeeds([&] { tasks::load_pipeline(bytes); });
  succeeds([&] { ReleasedRun().trainer->load_checkpoint(bytes); });
  return read_tensors<io::load_safetensors>(bytes);
}

bool read_pytorch(Input bytes) {
  return succeeds([&] { io::load(bytes).get(); });
}

/// Imports a model, runs it on inputs of small sizes, and takes the gradient.
bool read_onnx(Input bytes) {
  succeeds([&] { io::inspect(bytes).get(); });
  return succeeds([&] {
    const std::shared_ptr<io::OnnxModule> model = io::import_onnx(bytes).get();
    std::vector<Tensor> inputs;
    for (const io::onnx::ValueInfo& info : model->impl().program.inputs) {
      Shape shape = info.shape.value_or(Shape());
      std::ranges::replace_if(shape, [](int64_t size) { return size < 0; }, 2);
      inputs.push_back(ones(shape, {io::onnx::dtype_for(info.type)}));
    }
    for (const Tensor& output : model->run(inputs).get()) {
      if (output.requires_grad()) output.sum().backward();
      output.to_vector<double>();
    }
  });
}

bool read_table(Input bytes) {
  return succeeds([&] {
    const io::Table table = io::open_table(bytes, {.header = bytes.size() % 8 != 0}).get();
    for (const std::string& column : table.columns()) {
      if (table.is_numeric(column)) succeeds([&] { table.numbers(column); });
    }
    if (table.size() * std::ssize(table.columns()) < 1000)
      succeeds([&] { tasks::table_job(table, table.columns().back()); });
  });
}

bool read_chats(Input bytes) {
  return succeeds([&] { io::read_chats(bytes); });
}

bool read_sound(Input bytes) {
  return succeeds([&] { io::decode_audio(bytes).get(); });
}

bool read_picture(Input bytes) {
  return succeeds([&] { io::decode_picture(bytes).get(); });
}

bool read_tokenizer(Input bytes) {
  const auto use = [](const io::Tokenizer& tokenizer) { tokenizer.decode(tokenizer.encode("ab a<|endoftext|>abab")); };
  const std::string_view text = io::as_text(bytes);
  // A zero byte separates the two files vocab.json and merges.txt.
  const size_t zero = text.find('\0');
  return succeeds([&] {
    use(zero == text.npos
            ? io::load_tokenizer(bytes)
            : io::read_tokenizer(io::tokenizer_file_from_parts(text.substr(0, zero), text.substr(zero + 1)), {}));
  });
}

bool read_chat_template(Input bytes) {
  static const io::Tokenizer tokenizer =
      pretrained::tokenizer(folder_of(tokenizer_files_of(tokenizer_records().at(3)))).get();
  const std::vector<io::ChatMessage> chat{
      {"system", "a"}, {"user", "é b"}, {"assistant", "<think>c</think>d", {R"({"tool_calls": [{"function": {}}]})"}}};
  return succeeds([&] {
    tokenizer.encode_chat(chat, {true, {R"({"depth": 3, "options": {"b": 1}})"}, std::string(io::as_text(bytes))});
  });
}

/// The bytes are a config.json, and the weights are those of the fixture that has its `model_type`.
bool read_hub_config(Input bytes) {
  static const std::vector<Json> records = [] {
    std::vector<Json> all;
    for (const char* name : kFuzzedArchitectures) all.push_back(architecture_records(name)[0]);
    return all;
  }();
  const auto record = std::ranges::find_if(records, [&](const Json& own) {
    return io::as_text(bytes).find(own.at("config").at("model_type").dump()) != std::string::npos;
  });
  return record != records.end() && succeeds([&] {
           io::Files files = files_of(*record);
           files["config.json"].assign(bytes.begin(), bytes.end());
           output_for(*pretrained::load(folder_of(files)).get(), *record).to_vector<float>();
         });
}

/// The first byte selects the training mode.
const char* mode_of(Input bytes) { return bytes[0] == std::byte{'s'} ? "sync" : "local"; }

/// A coordinator must never throw, whatever a worker sends.
bool read_as_coordinator(Input bytes) {
  if (bytes.empty()) return false;
  ReleasedPair pair(mode_of(bytes), {}, true);
  answers_to(load_transcript(bytes.subspan(1)), *pair.coordinator);
  return pair.coordinator->done();
}

bool read_as_worker(Input bytes) {
  return !bytes.empty() && succeeds([&] {
    ReleasedPair pair(mode_of(bytes));
    answers_to(load_transcript(bytes.subspan(1)), *pair.worker);
  });
}

bool read_description(Input bytes) {
  return succeeds([&] { tasks::described_job({std::string(io::as_text(bytes))}); });
}

/// The first byte selects the run, and the rest is a transcript of edits.
bool read_private_run(Input bytes) {
  bool has_finished = false;
  return !bytes.empty() && succeeds([&] {
    has_finished = run_privately(static_cast<int>(bytes[0]), load_transcript(bytes.subspan(1))).first;
  }) && has_finished;
}

Seeds private_runs() {
  Seeds seeds;
  for (int kind = 0; kind < kPrivateRuns; ++kind) {
    Transcript unchanged = run_privately(kind, {}).second;
    for (Said& said : unchanged) said = {false, io::Bytes(said.message.size())};
    io::append(seeds.emplace_back(1, static_cast<std::byte>(kind)), save_transcript(unchanged));
  }
  return seeds;
}

Seeds texts(std::initializer_list<std::string_view> list) {
  Seeds seeds;
  for (const std::string_view text : list) io::append(seeds.emplace_back(), io::bytes_of(text));
  return seeds;
}

Seeds files_in(const char* folder, std::initializer_list<const char*> names) {
  Seeds seeds;
  for (const char* name : names)
    seeds.push_back(io::read_file((source_path("tests/fixtures") / folder / name).string()));
  return seeds;
}

io::Bytes released(const std::string& name) { return io::read_file((source_path("tests/released/1") / name).string()); }

StateDict few_tensors() { return {{"a", seeded(1, {2, 3})}, {"b", tensor({true, false})}, {"c", arange(0)}}; }

template <bool of_worker>
Seeds transcripts() {
  Seeds seeds;
  for (const std::string mode : {"sync", "local"}) {
    Transcript transcript = load_transcript(released(mode + "/transcript.bin"));
    std::erase_if(transcript, [](const Said& said) { return said.is_from_worker != of_worker; });
    io::append(seeds.emplace_back(1, static_cast<std::byte>(mode[0])), save_transcript(transcript));
  }
  return seeds;
}

}  // namespace

const std::vector<Parser>& parsers() {
  static const std::vector<Parser> list = {
      {"safetensors", read_safetensors,
       [] {
         return Seeds{io::save_safetensors(few_tensors(), {{"key", "value"}}).get(), released("trainer.safetensors"),
                      released("text.safetensors"), released("table.safetensors")};
       }},
      {"numpy", read_tensors<io::load_npy>,
       [] { return Seeds{io::save_npy(seeded(1, {2, 3})).get(), io::save_npz(few_tensors()).get()}; }},
      {"idx", read_tensors<io::load_idx>,
       [] { return texts({"\0\0\x08\x02\0\0\0\x01\0\0\0\x03\x00\x07\xff"sv, "\0\0\x0d\0\x3f\xc0\0\0"sv}); }},
      {"distml", read_tensors<io::load_distml>, [] { return Seeds{io::save_distml(few_tensors()).get()}; }},
      {"pytorch", read_pytorch, [] { return files_in("torch_files", {"checkpoint.pt", "old.pt", "protocol4.pt"}); }},
      {"onnx", read_onnx, [] { return files_in("onnx_files", {"layers.onnx", "control.onnx", "transformer.onnx"}); }},
      {"table", read_table,
       [] {
         return texts(
             {"a,b\n1.5,\"x,\"\"y\"\"\"\n-2e3,z\n", "sep=;\nTitle\n\na;b\r\n1.234,5;(7%)\r\nNA;€ 3\r\n",
              "a,b\n2021-03-04T05:06Z,x y\n13/4/21 5:06 pm,y z\n", R"({"a":1,"b":{"c":"x"}} {"a":null})",
              workbook(R"(<row><c t="s"><v>0</v></c></row><row><c s="1"><v>4</v></c></row>)", "<si><t>a</t></si>"),
              "\xff\xfe"
              "a\0\t\0b\0\n\0"
              "1\0\t\0"
              "2\0"sv});
       }},
      {"chats", read_chats,
       [] {
         return texts({R"({"messages":[{"role":"user","content":"a"},{"role":"assistant","content":"b"}],"tools":[]})",
                       R"([{"prompt":"a","chosen":[{"from":"gpt","value":"b"}],"rejected":"c"}])"});
       }},
      {"sound", read_sound, [] { return texts({tone(440, 0.005, 8000)}); }},
      {"picture", read_picture,
       [] {
         return files_in("pictures",
                         {"turned.png", "turned.webp", "turned6.jpg", "wide_alpha.png", "wide_interlaced.png"});
       }},
      {"tokenizer", read_tokenizer,
       [] {
         const std::string_view vocabulary = R"({"a":0,"b":1,"ab":2,"Ġ":3,"<|endoftext|>":4})",
                                merges = "#version\na b\n";
         Seeds seeds = texts({concat(vocabulary, "\0"sv, merges), io::tokenizer_file_from_parts(vocabulary, merges),
                              io::character_tokenizer("ab <|endoftext|>").to_json()});
         for (const Json& record : tokenizer_records())
           seeds.push_back(tokenizer_files_of(record).at("tokenizer.json"));
         return seeds;
       }},
      {"template", read_chat_template,
       [] {
         Seeds seeds;
         for (const Json& record : read_records(source_path("tests/fixtures/hub/chat_templates.jsonl"))) {
           // With this block, the assistant's tokens can be marked whatever the template does.
           if (record.contains("template"))
             seeds.push_back(
                 bytes_from(record.at("template").get<std::string>() + "{% generation %}a{% endgeneration %}"));
         }
         return seeds;
       }},
      {"config", read_hub_config,
       [] {
         Seeds seeds;
         for (const char* name : kFuzzedArchitectures)
           seeds.push_back(bytes_from(architecture_records(name)[0].at("config").dump()));
         return seeds;
       }},
      {"coordinator", read_as_coordinator, transcripts<true>},
      {"worker", read_as_worker, transcripts<false>},
      {"private", read_private_run, private_runs},
      {"description", read_description,
       [] {
         return texts({R"({"data":"table","target":"a","columns":{"a":{"min":0,"max":1},"b":{"categories":["x",2]},)"
                       R"("c":{"min":"2020-01-02","max":"2021-03-04","order":"day-first"}}})",
                       R"({"data":"images","classes":["a","b"],"size":8,"channels":1,"architecture":"cnn"})",
                       R"({"data":"audio","classes":["a","b"],"seconds":0.5})",
                       R"({"data":"text","characters":"ab"})"});
       }},
  };
  return list;
}

}  // namespace everygrad::testing
