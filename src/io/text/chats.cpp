// Brings the forms in which chats are shared into one: a list of messages that ends with an answer.
#include "io/text/chats.h"

#include <algorithm>

#include "base/text.h"
#include "io/json.h"
#include "io/text/table_cells.h"

namespace everygrad::io {
namespace {

using Messages = std::vector<ChatMessage>;

/// The first of these fields that the object has, or null.
const JsonRecord* first_of(const JsonRecord& object, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (object.contains(name) && !object.at(name).is_null()) return &object.at(name);
  }
  return nullptr;
}

/// Content is a text, or a list of parts. A message with tool calls may have none.
std::string text_of(const JsonRecord* content) {
  if (content == nullptr) return "";
  if (!content->is_array()) return content->is_number() ? content->dump() : content->get<std::string>();
  std::string text;
  for (const JsonRecord& part : *content) {
    check_format(part.contains("text"), "a message has a part that is not text");
    text += part.at("text").get<std::string>();
  }
  return text;
}

/// ShareGPT and some APIs have other names for the roles.
std::string role_named(const std::string& name) {
  constexpr std::pair<std::string_view, const char*> kRoles[] = {
      {"user", "user"},     {"human", "user"},      {"assistant", "assistant"}, {"gpt", "assistant"},
      {"bot", "assistant"}, {"model", "assistant"}, {"system", "system"}};
  const auto* found = std::ranges::find_if(kRoles, [&](const auto& own) { return same_but_for_case(own.first, name); });
  return found != std::end(kRoles) ? found->second : name;
}

/// Appends a field that is either one message's text, or a list of messages.
void append(Messages& messages, const JsonRecord& field, const char* role) {
  const Messages more = field.is_array()    ? read_messages(field)
                        : field.is_object() ? read_messages(JsonRecord::array({field}))
                                            : Messages{{role, text_of(&field)}};
  // Some files give the whole chat again with each answer.
  const auto are_same = [](const ChatMessage& a, const ChatMessage& b) {
    return a.role == b.role && a.content == b.content;
  };
  const auto differing = std::ranges::mismatch(messages, more, are_same);
  messages.insert(messages.end(), field.is_array() && differing.in1 == messages.end() ? differing.in2 : more.begin(),
                  more.end());
}

/// The messages before the answer, in the forms that keep the two apart.
Messages read_prompt(const JsonRecord& record) {
  if (const JsonRecord* whole = first_of(record, {"messages", "conversations"})) return read_messages(*whole);
  Messages messages;
  if (const JsonRecord* history = first_of(record, {"history"})) {
    for (const JsonRecord& turn : history->get_ref<const JsonRecord::array_t&>())
      messages.insert(messages.end(), {{"user", text_of(&turn.at(0))}, {"assistant", text_of(&turn.at(1))}});
  }
  const JsonRecord* prompt = first_of(record, {"instruction", "prompt", "question", "input"});
  if (prompt == nullptr) return messages;
  append(messages, *prompt, "user");
  for (const char* name : {"input", "context"}) {
    const JsonRecord* further = first_of(record, {name});
    if (further != prompt && !messages.empty() && !text_of(further).empty())
      messages.back().content += "\n\n" + text_of(further);
  }
  return messages;
}

Chats::Chat read_chat(const JsonRecord& record, uint32_t number) {
  Chats::Chat chat{number, read_prompt(record)};
  const JsonRecord *chosen = first_of(record, {"chosen"}), *rejected = first_of(record, {"rejected"});
  check_format((chosen == nullptr) == (rejected == nullptr), R"(it has only one of "chosen" and "rejected")");
  if (chosen != nullptr) {
    // Whole chats may stand in for the prompt, and `messages` may already hold the chosen answer.
    if (chosen->is_array() && !chosen->empty() && read_messages(*chosen)[0].role != "assistant") chat.messages.clear();
    chat.rejected = chat.messages;
    append(chat.messages, *chosen, "assistant");
    append(chat.rejected, *rejected, "assistant");
  } else if (const JsonRecord* answer = first_of(record, {"completion", "output", "response", "answer"});
             answer != nullptr && (chat.messages.empty() || chat.messages.back().role != "assistant")) {
    append(chat.messages, *answer, "assistant");
  }
  check_format(!chat.messages.empty() && (chat.messages.size() > 1 || chat.messages[0].role != "assistant"),
               R"(it needs "messages", or "prompt" and "completion", or "instruction" and "output", or "prompt", )",
               R"("chosen" and "rejected")",
               record.empty() ? "" : concat("; it has ", in_quotes(record.begin().key())));
  check_format(std::ranges::count(chat.messages, "assistant", &ChatMessage::role) > 0,
               "it has no answer of the assistant to learn");
  const std::string system = text_of(first_of(record, {"system", "system_prompt"}));
  for (Messages* messages : {&chat.messages, &chat.rejected}) {
    if (!system.empty() && !messages->empty() && messages->front().role != "system")
      messages->insert(messages->begin(), {"system", system});
  }
  // Some files hold the list of tools as a text.
  if (const JsonRecord* tools = first_of(record, {"tools"}); tools != nullptr && *tools != JsonRecord("")) {
    if (tools->is_string()) check_nesting("its tools", tools->get<std::string>());
    chat.variables.json =
        JsonRecord{{"tools", tools->is_string() ? JsonRecord::parse(tools->get<std::string>()) : *tools}}.dump();
  }
  return chat;
}

}  // namespace

Messages read_messages(const JsonRecord& list) {
  Messages messages;
  for (JsonRecord entry : list.get_ref<const JsonRecord::array_t&>()) {
    const JsonRecord* role = first_of(entry, {"role", "from"});
    check_format(role != nullptr, "a message has no role");
    ChatMessage message{role_named(role->get<std::string>()), text_of(first_of(entry, {"content", "value"}))};
    for (const char* known : {"role", "from", "content", "value"}) entry.erase(known);
    if (!entry.empty()) message.fields.json = entry.dump();
    messages.push_back(std::move(message));
  }
  return messages;
}

bool is_chats(std::string_view text) {
  bool has_read_one = false;
  try {
    if (!is_json_records(text)) return false;
    for_each_record(text, [&](const JsonRecord& record, uint32_t number) {
      read_chat(record, number);
      has_read_one = true;
    });
  } catch (const Error&) {
    return has_read_one;
  }
  return true;
}

Chats read_chats(std::span<const std::byte> bytes, const TextOptions& options) {
  const std::string text = read_text(bytes, options).text;
  check_format(is_json_records(text), "it is not a file of chats, which has a JSON object on each line",
               likely_content(text));
  auto list = std::make_shared<std::vector<Chats::Chat>>();
  for_each_record(text, [&](const JsonRecord& record, uint32_t number) {
    list->push_back(read_chat(record, number));
    check_format(list->back().rejected.empty() == list->front().rejected.empty(),
                 "some chats have a rejected answer and some have none; put each kind in a file of its own");
  });
  return Chats(std::move(list));
}

int64_t Chats::size() const { return std::ssize(*list_); }
bool Chats::has_pairs() const { return !list_->front().rejected.empty(); }

}  // namespace everygrad::io
