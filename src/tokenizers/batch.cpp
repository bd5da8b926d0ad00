// Encodes several texts, or pairs of texts, as tensors of one length.
#include <algorithm>

#include "base/check.h"
#include "base/integers.h"
#include "tokenizers/encoder.h"

namespace everygrad::io {
namespace {

using tokenizers::PostProcessor;
using Ids = std::vector<int32_t>;

struct Row {
  Ids ids, type_ids;
};

/// Shortens two texts to `room` tokens in all. The longer one loses tokens first.
void truncate(Ids& first, Ids& second, int64_t room, bool from_left) {
  if (std::ssize(first) + std::ssize(second) <= room) return;
  const bool first_is_shorter = first.size() <= second.size();
  const int64_t for_shorter = std::min<int64_t>(std::ssize(first_is_shorter ? first : second), room / 2);
  const auto keep = [&](Ids& ids, int64_t count) {
    if (from_left) ids.erase(ids.begin(), ids.end() - static_cast<ptrdiff_t>(count));
    ids.resize(count);
  };
  keep(first_is_shorter ? first : second, for_shorter);
  keep(first_is_shorter ? second : first, room - for_shorter);
}

Row encode_row(const Tokenizer::Stages& stages, const std::string& text, const std::string* text_pair,
               const BatchOptions& options, std::optional<int64_t> max_length) {
  Ids first = tokenizers::encode_piece(stages, {text, true}).ids, second;
  if (text_pair != nullptr) second = tokenizers::encode_piece(stages, {*text_pair, true}).ids;
  std::vector<PostProcessor::Slot> slots =
      text_pair != nullptr ? stages.post_processor->pair : stages.post_processor->single;
  const auto is_special = [](const PostProcessor::Slot& slot) { return slot.id >= 0; };
  if (!options.add_special_tokens) std::erase_if(slots, is_special);
  if (options.truncation && max_length) {
    const int64_t special_count = std::ranges::count_if(slots, is_special);
    check(*max_length >= special_count, "max_length is ", *max_length, ", and the special tokens alone are ",
          special_count);
    truncate(first, second, *max_length - special_count, stages.settings.truncates_left);
  }
  Row row;
  for (const PostProcessor::Slot& slot : slots) {
    const Ids special{slot.id};
    const Ids& part = is_special(slot) ? special : slot.id == PostProcessor::kFirstText ? first : second;
    row.ids.insert(row.ids.end(), part.begin(), part.end());
    row.type_ids.resize(row.ids.size(), slot.type_id);
  }
  return row;
}

void check_options(const BatchOptions& options, size_t count, std::optional<int64_t> max_length) {
  check(count > 0, "there are no texts");
  check(options.text_pair.empty() || options.text_pair.size() == count, "there are ", count,
        " texts, but text_pair has ", options.text_pair.size());
  check(options.padding == "longest" || options.padding == "max_length",
        R"(padding must be "longest" or "max_length", not ")", options.padding, "\"");
  const std::string side = options.padding_side.value_or("left");
  check(side == "left" || side == "right", R"(padding_side must be "left" or "right", not ")", side, "\"");
  check(max_length || (!options.truncation && options.padding == "longest"),
        "give max_length, since the tokenizer has none");
  check(!options.max_length || options.truncation || options.padding == "max_length",
        R"(max_length has no effect without truncation, or padding "max_length")");
  for (const int64_t size : {max_length.value_or(1), options.pad_to_multiple_of}) {
    check(size >= 1 && size <= INT32_MAX, "max_length and pad_to_multiple_of must be from 1 to ", INT32_MAX, ", not ",
          size);
  }
}

}  // namespace

EncodedBatch Tokenizer::encode_batch(const std::vector<std::string>& texts, const BatchOptions& options) const {
  const Call call("encode_batch");
  const std::optional<int64_t> max_length = options.max_length ? options.max_length : model_max_length();
  check_options(options, texts.size(), max_length);
  std::vector<Row> rows;
  int64_t length = options.padding == "max_length" ? max_length.value_or(1) : 1;
  for (size_t i = 0; i < texts.size(); ++i) {
    rows.push_back(encode_row(*stages_, texts[i], options.text_pair.empty() ? nullptr : &options.text_pair[i], options,
                              max_length));
    check(options.padding == "longest" || std::ssize(rows[i].ids) <= length, "text ", i, " has ", rows[i].ids.size(),
          " tokens, which is more than max_length; ask for truncation");
    length = std::max<int64_t>(length, std::ssize(rows[i].ids));
  }
  length = round_up(length, options.pad_to_multiple_of);
  const Shape shape{std::ssize(rows), length};
  check(shape.product() <= INT32_MAX, "a batch of the shape ", shape, " is too large");

  // A tokenizer with no padding token can use any, since the mask hides it.
  Ids ids(shape.product(), static_cast<int32_t>(pad_token_id().value_or(eos_token_id().value_or(0))));
  Ids mask(ids.size()), type_ids(ids.size());
  const bool pads_left = options.padding_side ? options.padding_side == "left" : stages_->settings.pads_left;
  for (size_t i = 0; i < rows.size(); ++i) {
    const auto start = static_cast<ptrdiff_t>(i * length + (pads_left ? length - rows[i].ids.size() : 0));
    std::ranges::copy(rows[i].ids, ids.begin() + start);
    std::ranges::copy(rows[i].type_ids, type_ids.begin() + start);
    std::fill_n(mask.begin() + start, rows[i].ids.size(), 1);
  }
  const TensorOptions place{.device = options.device};
  return {tensor(ids, shape, place), tensor(mask, shape, place), tensor(type_ids, shape, place)};
}

}  // namespace everygrad::io
