// Turns a chat into text and tokens, with the model's own template.
#include <algorithm>

#include "base/check.h"
#include "io/named.h"
#include "tokenizers/encoder.h"
#include "tokenizers/jinja/builtins.h"
#include "tokenizers/jinja/template.h"

namespace everygrad::io {
namespace {

using jinja::Dict;
using jinja::Value;
using Messages = std::vector<ChatMessage>;
/// A range of bytes of the chat's text.
using Span = std::pair<size_t, size_t>;

Dict read_object(const char* what, const JsonObject& object) {
  if (object.json.empty()) return {};
  const Value value = jinja::from_json(what, object.json);
  check(value.is(Value::Kind::dict), what, " must be an object");
  return value.dict();
}

jinja::Rendering render_chat(const Tokenizer& tokenizer, const Messages& messages, const ChatOptions& options) {
  const tokenizers::Settings& settings = tokenizer.stages().settings;
  check(!messages.empty(), "a chat needs at least one message");
  jinja::List list;
  for (const ChatMessage& message : messages) {
    Dict fields{{"role", message.role}, {"content", message.content}};
    for (auto& [name, value] : read_object("a message's fields", message.fields))
      assign(fields, name, std::move(value));
    list.emplace_back(std::move(fields));
  }
  Dict variables{{"tools", nullptr}, {"documents", nullptr}};
  for (const auto& [name, token] : settings.special_tokens) assign(variables, name, token);
  for (auto& [name, value] : read_object("the variables", options.variables)) assign(variables, name, std::move(value));
  assign(variables, "messages", std::move(list));
  assign(variables, "add_generation_prompt", options.add_generation_prompt);

  const bool uses_tools = find(variables, "tools")->is_true() && settings.chat_templates.contains("tool_use");
  const auto own = settings.chat_templates.find(uses_tools ? "tool_use" : "default");
  check(options.chat_template || own != settings.chat_templates.end(),
        "the tokenizer has no chat template, so its model was probably not trained on chats");
  const std::string& source = options.chat_template ? *options.chat_template : own->second;
  return named("the chat template", [&] { return jinja::render(source, std::move(variables)); });
}

Dict with_field(Dict fields, const std::string& name, Value value) {
  assign(fields, name, std::move(value));
  return fields;
}

size_t common_prefix_size(std::string_view a, std::string_view b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

/// Finds the assistant's messages, for a template that does not mark them. The chat is rendered again with a
/// placeholder for each, and the text around the placeholders is matched with the real text.
class ReplyFinder {
 public:
  ReplyFinder(const Tokenizer& tokenizer, Messages messages, const ChatOptions& options, std::string_view text)
      : tokenizer_(tokenizer), text_(text) {
    if (messages.size() > 1 && messages.back().role == "assistant") {
      const std::string prompt = render_chat(tokenizer, {messages.begin(), messages.end() - 1},
                                             {true, options.variables, options.chat_template})
                                     .text;
      if (text.starts_with(prompt)) last_prompt_end_ = prompt.size();
    }
    std::string placeholder = "\ue000";
    while (text.find(placeholder) != text.npos) placeholder += placeholder + "\ue001";
    for (ChatMessage& message : messages) {
      if (message.role != "assistant") continue;
      const Dict fields = read_object("a message's fields", message.fields);
      require(find(fields, "content") == nullptr &&
              (find(fields, "tool_calls") == nullptr || !find(fields, "tool_calls")->is_true()));
      const Value* reasoning = find(fields, "reasoning_content");
      // Only the last reply's reasoning can be found, as what follows its prompt.
      if (reasoning != nullptr && reasoning->is_true() &&
          (&message != &messages.back() || last_prompt_end_ == text.npos)) {
        message.fields.json = jinja::to_json(with_field(fields, "reasoning_content", placeholder), {});
      }
      replies_.push_back(std::exchange(message.content, placeholder));
    }
    const std::string outline = render_chat(tokenizer, messages, options).text;
    for (size_t start = 0; start <= outline.size();) {
      const size_t end = std::min(outline.find(placeholder, start), outline.size());
      frames_.push_back(outline.substr(start, end - start));
      start = end + placeholder.size();
    }
    require(frames_.size() == replies_.size() + 1);
  }

  std::vector<Span> spans() const {
    std::vector<Span> spans;
    size_t end = 0;
    for (size_t i = 0; i < replies_.size(); ++i) {
      // A template may move the last reply's reasoning into the end of the frame before it.
      const size_t matched = common_prefix_size(text_.substr(end), frames_[i]);
      require(frames_[i].size() - matched <= (i + 1 == replies_.size() ? kReasoningFrameBytes : 0));
      const size_t start = end + matched;
      end = reply_end(i, start);
      // The model writes all that follows its prompt, such as a block of reasoning.
      spans.emplace_back(i + 1 == replies_.size() ? std::min(start, last_prompt_end_) : start,
                         end + terminator_size(frames_[i + 1]));
    }
    return spans;
  }

 private:
  static constexpr size_t kReasoningFrameBytes = 32;

  static void require(bool is_found) {
    check(is_found,
          "cannot tell which part of this chat the assistant wrote; give a chat_template that marks it with {% "
          "generation %}");
  }

  size_t reply_end(size_t i, size_t start) const {
    const std::string_view next = frames_[i + 1];
    if (i + 1 == replies_.size()) {
      require(text_.substr(start).ends_with(next));
      return text_.size() - next.size();
    }
    // Most templates write a reply as it is, or trimmed. The search then begins after it, whatever it holds.
    jinja::Budget budget;
    const std::string trimmed = jinja::call_method("strip", replies_[i], {}, budget).text();
    const std::string_view rest = text_.substr(start);
    const size_t known = rest.starts_with(replies_[i]) ? replies_[i].size()
                         : rest.starts_with(trimmed)   ? trimmed.size()
                                                       : 0;
    const size_t end =
        text_.find(next.substr(0, next.size() - std::min(next.size() / 2, kReasoningFrameBytes)), start + known);
    require(end != text_.npos);
    return end;
  }

  /// The size of the special token that ends a turn, with the white space before it. A model must learn to write it.
  size_t terminator_size(std::string_view frame) const {
    const size_t spaces = std::min(frame.find_first_not_of(" \n"), frame.size());
    const auto match = tokenizer_.stages().raw_added_tokens.front().next(frame, {});
    return match && match->begin <= spaces ? match->content_end : 0;
  }

  const Tokenizer& tokenizer_;
  std::string_view text_;
  std::vector<std::string> replies_;
  /// The text before each reply, and the text after the last.
  std::vector<std::string> frames_;
  /// Where the prompt for the last message ends, if that is a reply and the text begins with its prompt.
  size_t last_prompt_end_ = std::string_view::npos;
};

/// Returns the range of the tokens that overlap a span of the text. A token lies before a position if encoding only the
/// text before that position gives it too.
Span tokens_in(Span span, const Tokenizer& tokenizer, std::string_view text, const tokenizers::Encoding& whole) {
  using Cut = tokenizers::Encoding::Cut;
  const auto tokens_before = [&](size_t position, bool counts_overlap) {
    const auto after = std::ranges::upper_bound(whole.cuts, position, {}, &Cut::byte);
    const Cut cut = after == whole.cuts.begin() ? Cut{0, 0} : after[-1];
    const std::vector<int32_t> ids =
        tokenizers::encode_piece(tokenizer.stages(), {text.substr(cut.byte, position - cut.byte), cut.byte == 0}).ids;
    const size_t shared = std::ranges::mismatch(ids, std::span(whole.ids).subspan(cut.token)).in1 - ids.begin();
    // What follows may change how the last few letters are divided, as it does for two line breaks.
    constexpr size_t kMostDiffering = 64;
    const std::string rest = tokenizer.decode({ids.begin() + static_cast<ptrdiff_t>(shared), ids.end()});
    std::vector<int64_t> within;
    size_t count = cut.token + shared;
    for (; count < whole.ids.size() && within.size() < kMostDiffering && tokenizer.decode(within) != rest; ++count) {
      within.push_back(whole.ids[count]);
      if (!rest.starts_with(tokenizer.decode(within))) return count + (counts_overlap ? 1 : 0);
    }
    return count;
  };
  return {tokens_before(span.first, false), tokens_before(span.second, true)};
}

}  // namespace

std::string Tokenizer::apply_chat_template(const Messages& messages, const ChatOptions& options) const {
  return render_chat(*this, messages, options).text;
}

EncodedChat Tokenizer::encode_chat(const Messages& messages, const ChatOptions& options) const {
  auto [text, spans] = render_chat(*this, messages, options);
  if (spans.empty()) spans = ReplyFinder(*this, messages, options, text).spans();
  const tokenizers::Encoding whole = tokenizers::encode_piece(*stages_, {text, true});
  EncodedChat chat{{whole.ids.begin(), whole.ids.end()}, std::vector<int64_t>(whole.ids.size())};
  for (const Span& span : spans) {
    const auto [first, end] = tokens_in(span, *this, text, whole);
    for (size_t i = first; i < end; ++i) chat.assistant_mask[i] = 1;
  }
  return chat;
}

}  // namespace everygrad::io
