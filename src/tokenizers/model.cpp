#include "tokenizers/model.h"

#include "tokenizers/bpe.h"
#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {
namespace {

constexpr StageType<Model> kModels[] = {
    {"BPE", read_bpe},
};

}  // namespace

std::unique_ptr<const Model> read_model(const Json& json, ReadContext& context) {
  // Old files name no type.
  const auto type = value_or<std::string>(json, "type", "BPE");
  return find_type<Model>(kModels, "model", type).read(json, context);
}

}  // namespace everygrad::io::tokenizers
