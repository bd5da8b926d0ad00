#include "pretrained/sentence_pooling.h"

#include <algorithm>
#include <cmath>

#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "pretrained/hub_config.h"
#include "pretrained/optional_files.h"

namespace everygrad::pretrained {
namespace {

using io::check_format;
using io::Json;

constexpr const char* kList = "modules.json";
/// Each mode, and the flag that older files have for it.
constexpr std::pair<const char*, const char*> kModes[] = {{"cls", "pooling_mode_cls_token"},
                                                          {"max", "pooling_mode_max_tokens"},
                                                          {"mean", "pooling_mode_mean_tokens"},
                                                          {"mean_sqrt_len_tokens", "pooling_mode_mean_sqrt_len_tokens"},
                                                          {"weightedmean", "pooling_mode_weightedmean_tokens"},
                                                          {"lasttoken", "pooling_mode_lasttoken"}};

struct Stage {
  /// Such as "Pooling".
  std::string kind;
  std::string folder;

  bool has_config() const { return kind == "Pooling" || kind == "Dense"; }
  std::string config_file() const { return folder + "/config.json"; }
};

std::vector<Stage> read_stages(const Json& list) {
  constexpr size_t kMaxStages = 16;
  check_format(list.size() <= kMaxStages, "it has more than ", kMaxStages, " stages");
  std::vector<Stage> stages;
  for (const Json& entry : list) {
    const auto type = entry.at("type").get<std::string>();
    const Stage& stage = stages.emplace_back(type.substr(type.rfind('.') + 1), entry.at("path").get<std::string>());
    check_format(
        !stage.has_config() || (!stage.folder.empty() && stage.folder.find_first_of("./\\") == std::string::npos),
        "its path \"", stage.folder, "\" is not the name of a folder");
  }
  return stages;
}

std::vector<std::string> read_modes(const HubConfig& config) {
  std::vector<std::string> modes;
  if (config.has("pooling_mode")) {
    modes = config.json().at("pooling_mode").is_array() ? config.texts("pooling_mode")
                                                        : std::vector{config.text("pooling_mode", "")};
    for (const std::string& mode : modes)
      config.require(std::ranges::count(kModes, mode, &std::pair<const char*, const char*>::first) > 0, "pooling_mode");
  } else {
    for (const auto& [mode, flag] : kModes) {
      if (config.flag(flag, false)) modes.emplace_back(mode);
    }
  }
  check_format(!modes.empty(), "it has no pooling mode");
  return modes;
}

std::function<Tensor(const Tensor&)> add_dense(const HubConfig& config, const std::string& folder, Block& model) {
  const std::string activation = config.text("activation_function", "torch.nn.Tanh");
  const bool has_tanh = activation.ends_with(".Tanh");
  config.require(has_tanh || activation.ends_with(".Identity"), "activation_function");
  config.require(!config.flag("use_residual", false), "use_residual");
  nn::Linear& layer = model.linear(folder + ".linear", config.size("in_features", 0), config.size("out_features", 0),
                                   config.flag("bias", true));
  return [&layer, has_tanh](const Tensor& x) { return has_tanh ? layer.forward(x).tanh() : layer.forward(x); };
}

/// Returns the sum of the tokens times their `weights` [N, T, 1], over the sum of those to the `power`.
Tensor weighted_mean(const Tensor& tokens, const Tensor& weights, double power = 1) {
  const Tensor total = where(weights.gt(0), tokens.to(DType::float32) * weights, 0).sum(1);
  return (total / weights.sum(1).clamp(1e-9).pow(power)).to(tokens.dtype());
}

/// Returns a float32 [N, T, 1] that is 1 for each real token.
Tensor weights_of(const Tensor& tokens, const Tensor& mask) {
  if (mask.defined()) return mask.ne(0).to(DType::float32).unsqueeze(2);
  return ones({tokens.size(0), tokens.size(1), 1}, {.device = tokens.device()});
}

Tensor pool(std::string_view mode, const Tensor& tokens, const Tensor& is_real) {
  if (mode == "mean") return weighted_mean(tokens, is_real);
  if (mode == "mean_sqrt_len_tokens") return weighted_mean(tokens, is_real, 0.5);
  if (mode == "max") return where(is_real.gt(0), tokens, -INFINITY).amax(1);
  const Tensor ranks = is_real.cumsum(1) * is_real;
  if (mode == "weightedmean") return weighted_mean(tokens, ranks);
  return weighted_mean(tokens, (mode == "cls" ? ranks.eq(1) : ranks.eq(ranks.amax(1, true))).to(DType::float32));
}

}  // namespace

Tensor mean_of_tokens(const Tensor& tokens, const Tensor& mask) {
  return weighted_mean(tokens, weights_of(tokens, mask));
}

Future<io::Files> read_pooling_files(const io::Folder& folder) {
  const std::optional<io::Bytes> list = co_await read_if_present(folder, kList);
  io::Files files;
  if (!list) co_return files;
  const std::vector<Stage> stages =
      io::named(io::label_of(folder, kList), [&] { return io::read_json("it", io::as_text(*list), read_stages); });
  if (std::ranges::count(stages, "Pooling", &Stage::kind) == 0) co_return files;
  files[kList] = *list;
  for (const Stage& stage : stages) {
    if (stage.has_config()) files[stage.config_file()] = co_await io::read_needed(folder, stage.config_file());
  }
  co_return files;
}

SentencePooling::SentencePooling(const io::Files& files, Block& model) {
  if (!files.contains(kList)) return;
  const std::vector<Stage> stages = io::read_json(kList, io::as_text(files.at(kList)), read_stages);
  for (size_t i = 0; i < stages.size(); ++i) {
    const Stage& stage = stages[i];
    const bool is_in_place = i == 0   ? stage.kind == "Transformer"
                             : i == 1 ? stage.kind == "Pooling"
                                      : stage.kind == "Dense" || stage.kind == "Normalize";
    check_format(is_in_place, kList, " has the stage ", stage.kind, " at place ", i, ", which is not supported");
    if (stage.kind == "Normalize")
      later_stages_.emplace_back([](const Tensor& x) { return normalize(x.to(DType::float32)).to(x.dtype()); });
    if (!stage.has_config()) continue;
    const Json file =
        io::read_json(stage.config_file(), io::as_text(files.at(stage.config_file())), [](Json json) { return json; });
    io::named(stage.config_file(), [&] {
      if (stage.kind == "Pooling") {
        modes_ = read_modes(HubConfig(file));
        return;
      }
      later_stages_.push_back(add_dense(HubConfig(file), stage.folder, model));
      dense_folders.push_back(stage.folder);
    });
  }
}

Tensor SentencePooling::apply(const Tensor& tokens, const Tensor& mask) const {
  const Tensor is_real = weights_of(tokens, mask);
  std::vector<Tensor> pooled;
  pooled.reserve(modes_.size());
  for (const std::string& mode : modes_) pooled.push_back(pool(mode, tokens, is_real));
  Tensor result = cat(pooled, 1);
  for (const auto& stage : later_stages_) result = stage(result);
  return result;
}

}  // namespace everygrad::pretrained
