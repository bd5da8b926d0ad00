#include "plan/trace.h"

#include <algorithm>
#include <cstring>

namespace everygrad::plan {
namespace {

using namespace backend;

void write_text(const std::string& text, std::vector<uint32_t>& key) {
  key.push_back(static_cast<uint32_t>(text.size()));
  const size_t start = key.size();
  key.resize(start + text.size() / 4 + 1);
  std::memcpy(&key[start], text.data(), text.size());
}

}  // namespace

void Trace::add(Entry entry) {
  entry.first_param = static_cast<int>(params.size());
  if (entry.starts_operation()) {
    const Operation& operation = *entry.operation;
    for (const Operand& operand : operation.operands) params.push_back(operand.word);
    for (const OperandBound& bound : operation.bounds) params.push_back(bound.position.word);
    if (operation.launch) params.insert(params.end(), operation.launch->words.begin(), operation.launch->words.end());
  }
  entries.push_back(std::move(entry));
}

int Trace::output_count(int entry) const {
  int count = 1;
  while (entry + count < std::ssize(entries) && entries[entry + count].output_index == count) ++count;
  return count;
}

// The length of each list is written too, which keeps the key unambiguous.
void Trace::write_key(std::vector<uint32_t>& key) const {
  const auto put = [&](auto... words) { (key.push_back(static_cast<uint32_t>(words)), ...); };
  const auto put_list = [&](const IntList& list) { std::ranges::for_each(list, put); };
  const auto pack_bytes = [](auto... fields) {
    uint32_t word = 0;
    ((word = word << 8 | static_cast<uint32_t>(fields)), ...);
    return word;
  };
  key.clear();
  for (const Entry& entry : entries) {
    const Operation* operation = entry.operation;
    // The last byte tells apart an input of the trace (0), a further output (1) and a first output (2).
    const int role = (operation != nullptr ? 1 : 0) + (entry.starts_operation() ? 1 : 0);
    put(entry.size, pack_bytes(entry.dtype, entry.quantization, (entry.live ? 2 : 0) + (entry.state ? 1 : 0), role));
    if (!entry.starts_operation()) continue;
    put(pack_bytes(operation->primitive, operation->op, operation->triangle, operation->dims.size()), operation->roles,
        operation->roles >> 32, operation->lookup.stride, operation->lookup.limit, operation->bounds.size(),
        operation->arity(), entry.inputs.size());
    put_list(operation->dims);
    for (int i = 0; i < operation->arity(); ++i) {
      const bool has_offset = entry.inputs[i] != kNone && operation->has_offset(i);
      const IntList& strides = operation->operands[i].strides;
      put(entry.inputs[i], pack_bytes(has_offset, strides.size()));
      put_list(strides);
    }
    for (size_t i = operation->operands.size(); i < entry.inputs.size(); ++i) put(entry.inputs[i]);
    for (const OperandBound& bound : operation->bounds) {
      put(bound.operand, bound.limit);
      put_list(bound.position.strides);
    }
    if (const ShaderLaunch* launch = operation->launch.get()) {
      put(launch->words.size());
      write_text(launch->shader.name, key);
      write_text(launch->shader.wgsl, key);
    }
    if (const Attention* sizes = operation->attention.get()) {
      put(pack_bytes(sizes->pass, sizes->has_mask, sizes->has_dropout), sizes->batch, sizes->heads, sizes->key_heads,
          sizes->queries, sizes->keys, sizes->key_size, sizes->value_size, sizes->before, sizes->after);
    }
  }
}

}  // namespace everygrad::plan
