// The tiny models of tests/fixtures/hub/architectures, as folders that `pretrained::load` reads.
#pragma once

#include <memory>
#include <string>

#include "everygrad/io/tensors.h"
#include "everygrad/pretrained.h"
#include "support/fixtures.h"

namespace everygrad::testing {

/// Returns the records of one file, such as "llama".
inline std::vector<Json> architecture_records(const std::string& name) {
  return read_records(source_path("tests/fixtures/hub/architectures/" + name + ".jsonl"));
}

inline io::Bytes bytes_from(const std::string& text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

inline StateDict weights_of(const Json& record) {
  StateDict weights;
  for (const auto& weight : record.at("weights").items()) weights.set(weight.key(), make_input(weight.value()));
  return weights;
}

inline io::Files files_of(const Json& record) {
  io::Files files{{"config.json", bytes_from(record.at("config").dump())},
                  {"model.safetensors", io::save_safetensors(weights_of(record)).get()}};
  if (record.contains("processor")) files["preprocessor_config.json"] = bytes_from(record.at("processor").dump());
  return files;
}

inline std::vector<Json> tokenizer_records() {
  return read_records(source_path("tests/fixtures/hub/tokenizers_of_each_kind.jsonl"));
}

inline io::Files tokenizer_files_of(const Json& record) {
  io::Files files;
  for (const auto& file : record.at("files").items()) files[file.key()] = bytes_from(file.value().dump());
  return files;
}

/// A tiny Llama, with a token for each letter and a chat template.
inline io::Files language_model_files() {
  Json record = architecture_records("llama")[0];
  record["config"].update({{"max_position_embeddings", 160}, {"eos_token_id", nullptr}});
  io::Files files = files_of(record);
  files["tokenizer.json"] = bytes_from(io::character_tokenizer("abcdefghijklmnopqrstuvwxyz0123456 :?\n").to_json());
  files["chat_template.jinja"] =
      bytes_from("{% for m in messages %}{{ m.role }}: {{ m.content }}\n{% endfor %}assistant:");
  return files;
}

/// `files` are replaced when the writer finishes.
inline io::FolderWriter writer_to(io::Files& files) {
  const auto done = [] {
    const Promise<> promise;
    promise.resolve();
    return promise.future();
  };
  const auto written = std::make_shared<io::Files>();
  return {[=](const std::string& name, const io::Bytes& bytes) {
            (*written)[name].insert((*written)[name].end(), bytes.begin(), bytes.end());
            return done();
          },
          [=, &files](bool keeps) {
            if (keeps) files = *written;
            return done();
          }};
}

inline io::Folder folder_of(io::Files files) {
  io::Folder folder{"tiny"};
  for (const auto& file : files) folder.files.push_back(file.first);
  folder.read = [kept = std::make_shared<io::Files>(std::move(files))](const std::string& name) {
    const Promise<std::optional<io::Bytes>> content;
    const auto found = kept->find(name);
    content.resolve(found != kept->end() ? std::optional(found->second) : std::nullopt);
    return content.future();
  };
  return folder;
}

inline std::shared_ptr<pretrained::Model> load_record(const Json& record,
                                                      const pretrained::LoadModelOptions& options = {}) {
  return pretrained::load(folder_of(files_of(record)), options).get();
}

inline Tensor input_of(const Json& record, const char* name) {
  return record.at("inputs").contains(name) ? make_input(record.at("inputs").at(name)) : Tensor();
}

/// Runs a model on a record's inputs. The outputs at padded positions are set to zero.
inline Tensor output_for(pretrained::Model& model, const Json& record) {
  const Tensor mask = input_of(record, "attention_mask");
  const Tensor output = model.forward(
      input_of(record, "input"), {mask, input_of(record, "token_type_ids"), input_of(record, "decoder_input_ids")});
  return mask.defined() && output.dim() == 3 ? output.mul(mask.unsqueeze(2)) : output;
}

}  // namespace everygrad::testing
