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
  return {{"config.json", bytes_from(record.at("config").dump())},
          {"model.safetensors", io::save_safetensors(weights_of(record)).get()}};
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

/// Runs a model on a record's inputs. The outputs at padded positions are set to zero.
inline Tensor output_for(pretrained::Model& model, const Json& record) {
  const Json& given = record.at("inputs");
  const auto input = [&](const char* name) { return given.contains(name) ? make_input(given.at(name)) : Tensor(); };
  const Tensor mask = input("attention_mask");
  const Tensor output = model.forward(input("input"), {mask, input("token_type_ids"), input("decoder_input_ids")});
  return mask.defined() && output.dim() == 3 ? output.mul(mask.unsqueeze(2)) : output;
}

}  // namespace everygrad::testing
