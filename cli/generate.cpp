// The commands that write text with a language model.
#include <nlohmann/json.hpp>

#include "commands.h"
#include "inputs.h"
#include "io/json_fields.h"
#include "io/text/chats.h"
#include "platform/terminal.h"

namespace everygrad::cli {
namespace {

struct Chat {
  std::vector<io::ChatMessage> messages;
  io::JsonObject variables;
};

/// Reads a list of messages, or an object that has one as "messages". Its other fields are for the chat template.
Chat read_chat(const std::string& path) {
  const std::string text = read_text(path);
  return io::read_json(path, text, [&](const io::Json& /*checked*/) {
    // A template may print a message's further fields, so they keep their order.
    Json file = Json::parse(text);
    if (file.is_array()) file = {{"messages", file}};
    Chat chat{io::named(path, [&] { return io::read_messages(file.at("messages")); })};
    file.erase("messages");
    chat.variables.json = file.dump();
    return chat;
  });
}

Chat chat_of(const GenerateFlags& flags) {
  Chat chat = flags.chat_file.empty() ? Chat() : read_chat(flags.chat_file);
  if (flags.system) chat.messages.insert(chat.messages.begin(), {"system", *flags.system});
  if (flags.message) chat.messages.push_back({"user", *flags.message});
  return chat;
}

std::string print_reply(const tasks::Pipeline& model, const Chat& chat, tasks::GenerateOptions options) {
  options.on_text = [](const std::string& piece) {
    if (!wants_json) print({}, piece);
    return true;
  };
  std::string text = model.chat(chat.messages, options, chat.variables).get();
  print({{"role", "assistant"}, {"content", text}}, "\n");
  return text;
}

}  // namespace

void generate(const tasks::Pipeline& model, const std::string& prompt, tasks::GenerateOptions options) {
  // The prompt is printed with the first piece, so that nothing is printed if generation fails at once.
  std::string unprinted = prompt;
  options.on_text = [&](const std::string& piece) {
    if (!wants_json) print({}, std::exchange(unprinted, "") + piece);
    return true;
  };
  const std::string text = model.generate(prompt, options).get();
  print({{"prompt", prompt}, {"text", text}}, unprinted + "\n");
}

void generate(const tasks::Pipeline& model, const GenerateFlags& flags) {
  if (!flags.system && !flags.message && flags.chat_file.empty()) return generate(model, flags.prompt, flags.options);
  print_reply(model, chat_of(flags), flags.options);
}

void chat(const tasks::Pipeline& model, const GenerateFlags& flags) {
  Chat so_far = chat_of(flags);
  // A model that cannot chat is refused before anything is typed.
  model.chat({{"user", "a"}}, {.max_new_tokens = 0}).get();
  const bool is_interactive = platform::stdin_is_terminal();
  if (is_interactive) note("Type a message, and press Enter. Ctrl-D ends the chat.");
  for (;;) {
    if (is_interactive) std::fputs("> ", stderr);
    std::optional<std::string> typed = platform::read_line();
    if (!typed) return;
    std::string& line = *typed;
    if (line.ends_with('\r')) line.pop_back();
    if (line.find_first_not_of(" \t") == line.npos) continue;
    line = io::named("the message", [&] { return io::read_text(io::bytes_of(line)).text; });
    so_far.messages.push_back({"user", line});
    const std::string reply = print_reply(model, so_far, flags.options);
    so_far.messages.push_back({"assistant", reply});
  }
}

}  // namespace everygrad::cli
