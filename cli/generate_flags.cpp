#include "generate_flags.h"

#include "flags.h"

namespace everygrad::cli {

void add_generate_flags(CLI::App& command, GenerateFlags& flags, int64_t& seed, bool is_chat) {
  const Flags input{command};
  CLI::Option* system = input.add("--system", flags.system, "TEXT", "The system's message, which begins a chat");
  CLI::Option* file =
      input.path("--chat", flags.chat_file, false, "The chat so far: a JSON list of roles and contents");
  if (!is_chat) {
    CLI::Option* message =
        input.add("--message", flags.message, "TEXT", "The user's message, which the model replies to");
    input.add("--prompt", flags.prompt, "TEXT", "What to continue, in place of a chat")
        ->excludes(system, file, message);
  }
  input.add("--bits", flags.bits, "N", "Hold the model's weights in 8 or 4 bits")->check(CLI::IsMember({8, 4}));

  const Flags sampling{command};
  tasks::GenerateOptions& options = flags.options;
  sampling.count("--max-new-tokens", options.max_new_tokens, "The most tokens to write", 0);
  sampling.add("--stop", options.stop, "TEXT", "End before this text; may be given several times")
      ->allow_extra_args(false);
  sampling.add("--temperature", options.temperature, "X", "0 always takes the likeliest")
      ->check(between(0, 1e9))
      ->capture_default_str();
  sampling.count("--top-k", options.top_k, "Choose among only this many of the likeliest");
  sampling.add("--top-p", options.top_p, "P", "Choose among the likeliest that add up to this")
      ->check(between(1e-9, 1));
  sampling
      .add("--repetition-penalty", options.repetition_penalty, "X", "Above 1, avoids the tokens of the text so far")
      ->check(between(1e-9, 1e9));
  sampling.add("--seed", seed, "N", "Fixes the choices");
}

}  // namespace everygrad::cli
