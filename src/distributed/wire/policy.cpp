#include "distributed/wire/policy.h"

#include <cmath>

#include "io/text/table_cells.h"
#include "tasks/task.h"

namespace everygrad::distributed {
namespace {

std::string listed(const std::vector<std::string>& items) {
  constexpr size_t kMostListed = 200;
  std::string text;
  for (size_t i = 0; i < std::min(items.size(), kMostListed); ++i) text += concat(i > 0 ? ", " : "", items[i]);
  return items.size() > kMostListed ? concat(text, " and ", items.size() - kMostListed, " more") : text;
}

std::string data_to_bring(std::string_view input, const tasks::Task& task) {
  if (input == "text") return "Bring a text file.";
  if (input == "chat") return "Bring a JSON Lines file of chats, or of chosen and rejected answers.";
  std::vector<std::string> classes, columns;
  classes.reserve(task.classes.size());
  for (const std::string& name : task.classes) classes.push_back(io::in_quotes(name));
  if (input == "images" || input == "audio") {
    return concat("Bring a folder that has a folder of ", input == "images" ? "pictures" : "recordings",
                  " for any of these classes: ", listed(classes), ".");
  }
  const io::Metadata kinds = task.column_kinds();
  for (const std::string& name : task.columns())
    columns.push_back(concat(io::in_quotes(name), " (", kinds.at(name), ")"));
  return concat("Bring a table with the columns ", listed(columns), " and ", io::in_quotes(task.target()),
                ", which is ", classes.empty() ? "a number" : "one of " + listed(classes), ".");
}

}  // namespace

Policy Policy::of(const CoordinatorOptions& options) {
  return {options.secure,          options.epsilon,
          options.delta,           options.noise_multiplier.value_or(0),
          options.max_update_norm, options.validation_split.value_or(0)};
}

Policy Policy::read(const Packet& welcome) {
  const auto optional = [&](const char* key) {
    const double value = welcome.number(key, 1);
    check_format(value > 0 && std::isfinite(value), "the run's ", key, " must be positive");
    return welcome.numbers.contains(key) ? std::optional(value) : std::nullopt;
  };
  const Policy policy{welcome.number("secure") != 0, optional("epsilon"),
                      optional("delta").value_or(1), optional("noise_multiplier").value_or(0),
                      optional("max_update_norm"),   optional("validation_split").value_or(0)};
  check_format(policy.validation_split < 1, "the run would hold out all samples");
  check_format(!policy.epsilon || (policy.delta < 1 && policy.noise_multiplier > 0 && policy.max_update_norm &&
                                   policy.validation_split == 0),
               "the run's differential privacy lacks its delta, its noise or its clipping, or would measure samples");
  return policy;
}

void Policy::write(Numbers& welcome) const {
  if (secure) welcome["secure"] = 1;
  if (epsilon) welcome.insert({{"epsilon", *epsilon}, {"delta", delta}, {"noise_multiplier", noise_multiplier}});
  if (max_update_norm && is_private()) welcome["max_update_norm"] = *max_update_norm;
  if (validation_split > 0) welcome["validation_split"] = validation_split;
}

const char* Policy::guarantee() const {
  return secure ? "against the coordinator and whoever sees the model"
                : "against whoever sees the model, but not against the coordinator";
}

Terms Policy::terms(std::string_view input, const tasks::Task* task, bool has_frozen) const {
  Terms terms{.input = std::string(input), .secure = secure, .epsilon = epsilon};
  if (epsilon) terms.delta = delta;
  terms.data = task != nullptr ? data_to_bring(input, *task) : "Bring the run's model, and samples for it.";
  terms.sent = concat(
      "Your data stays on this device. It sends its name, its kind of processor, and the changes that "
      "your data makes to ",
      has_frozen ? "a small part of the model." : "the model.");
  if (!epsilon) {
    terms.sent +=
        concat(" It also sends its number of samples, and how well the model does on them",
               secure ? "; the coordinator sees only the totals, and your number within a factor of two." : ".");
  }
  terms.privacy = secure ? "The changes are masked, so that the coordinator learns only the sum over several devices."
                         : "The coordinator sees this device's changes, which can reveal some of your data.";
  terms.privacy += epsilon ? concat(" Noise gives all of your data differential privacy, with epsilon ", *epsilon,
                                    " and delta ", delta, ", ", guarantee(), ".")
                           : " No noise is added, so the model can reveal some of your data to whoever sees it.";
  return terms;
}

}  // namespace everygrad::distributed
