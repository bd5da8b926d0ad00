// The last stage of encoding, which joins a pair of texts, and adds special tokens such as BERT's [CLS] and [SEP].
#pragma once

#include <cstdint>
#include <vector>

namespace everygrad::io::tokenizers {

/// Every post-processor is a template for one text, and another for two. The default adds no tokens.
struct PostProcessor {
  /// In place of a token's id, these stand for the texts.
  static constexpr int32_t kFirstText = -1, kSecondText = -2;

  struct Slot {
    int32_t id;
    int32_t type_id = 0;
  };

  std::vector<Slot> single = {{kFirstText}};
  std::vector<Slot> pair = {{kFirstText}, {kSecondText, 1}};
};

}  // namespace everygrad::io::tokenizers
