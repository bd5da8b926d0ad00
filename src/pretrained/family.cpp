#include "pretrained/family.h"

#include <algorithm>

#include "io/json.h"

namespace everygrad::pretrained {

#define EVERYGRAD_FAMILY(function) Family function();
#include "pretrained/families/list.inc"
#undef EVERYGRAD_FAMILY

std::list<Family>& families() {
  // The library is static, so the linker would drop a family that only registered itself from its own file.
  static std::list<Family> registry = {
#define EVERYGRAD_FAMILY(function) function(),
#include "pretrained/families/list.inc"
#undef EVERYGRAD_FAMILY
  };
  return registry;
}

const Family* find_family(std::string_view name) {
  const auto found = std::ranges::find(families(), name, &Family::name);
  return found != families().end() ? &*found : nullptr;
}

const Family& default_family(NetworkKind kind) {
  const auto found = std::ranges::find(families(), kind, &Family::kind);
  check(found != families().end(), "no model family of that kind is registered");
  return *found;
}

std::vector<std::string> family_names(NetworkKind kind) {
  std::vector<std::string> names;
  for (const Family& family : families()) {
    if (family.kind == kind && !family.is_pretrained_only) names.emplace_back(family.name);
  }
  return names;
}

std::shared_ptr<ModelConfig> ModelConfig::create(const Family& family) {
  std::shared_ptr<ModelConfig> config = family.make_config();
  config->family_ = &family;
  return config;
}

std::shared_ptr<ModelConfig> ModelConfig::clone() {
  io::Json fields;
  visit_fields(FieldVisitor::writer(fields));
  std::shared_ptr<ModelConfig> copy = create(family());
  copy->visit_fields(FieldVisitor::reader(fields));
  return copy;
}

std::shared_ptr<ModelConfig> ModelConfig::with_new_head(int64_t count) {
  std::shared_ptr<ModelConfig> copy = clone();
  copy->set_num_outputs(count);
  return copy;
}

void ModelConfig::check_tensor_count(int64_t num_tensors) const {
  io::check_format(num_layers() <= num_tensors, "it has too few tensors for ", num_layers(), " layers");
}

void ModelConfig::set_sizes(const ModelSizes& /*sizes*/) {
  fail(ErrorKind::invalid_argument, family().title, " cannot be trained from scratch; start from a pretrained one");
}

HubDetails ModelConfig::read_hub_config(const io::Json& /*file*/) {
  fail(ErrorKind::format, "the family \"", family().name, "\" has a model_type, but no read_hub_config");
}

std::string ModelConfig::transformers_config() const {
  fail(ErrorKind::invalid_argument, family().title,
       " cannot be saved for transformers or llama.cpp; only language models can");
}

Future<StateDict> ModelConfig::convert_hub_weights(StateDict weights) const { co_return weights; }

}  // namespace everygrad::pretrained
