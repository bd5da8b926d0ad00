// A tokenizer is a pipeline of the same stages as in Hugging Face's tokenizers. tokenizer_file.cpp builds them from a
// tokenizer.json, and encoder.cpp runs them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "everygrad/io/text.h"
#include "tokenizers/added_tokens.h"
#include "tokenizers/decoder.h"
#include "tokenizers/model.h"
#include "tokenizers/normalizer.h"
#include "tokenizers/post_processor.h"
#include "tokenizers/pre_tokenizer.h"
#include "tokenizers/settings.h"
#include "tokenizers/vocabulary.h"

namespace everygrad::io {

/// The stages are in the order in which they run. None is null.
struct Tokenizer::Stages {
  explicit Stages(size_t file_size) : vocabulary(file_size) {}

  /// Added tokens that are matched in the raw text. Each set is searched only between the matches of earlier sets.
  std::vector<tokenizers::AddedTokens> raw_added_tokens;
  std::unique_ptr<const tokenizers::Normalizer> normalizer;
  /// Added tokens that are matched in the normalized text.
  tokenizers::AddedTokens normalized_added_tokens;
  std::unique_ptr<const tokenizers::PreTokenizer> pre_tokenizer;
  std::unique_ptr<const tokenizers::Model> model;
  std::unique_ptr<const tokenizers::PostProcessor> post_processor;
  std::unique_ptr<const tokenizers::Decoder> decoder;

  tokenizers::Vocabulary vocabulary;
  std::map<std::string, int32_t, std::less<>> added_token_ids;
  std::vector<int64_t> eos_token_ids;
  tokenizers::Settings settings;
  /// The tokenizer.json that `to_json` returns.
  std::string source;
};

}  // namespace everygrad::io
