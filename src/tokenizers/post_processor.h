// The last stage of encoding, which adds special tokens, such as BERT's [CLS] and [SEP].
#pragma once

#include <cstdint>
#include <vector>

namespace everygrad::io::tokenizers {

class PostProcessor {
 public:
  virtual ~PostProcessor() = default;

  /// Adds the special tokens to the ids of one text.
  virtual void process(std::vector<int32_t>& ids) const = 0;
};

}  // namespace everygrad::io::tokenizers
