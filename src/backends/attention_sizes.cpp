#include "backends/attention_sizes.h"

#include <algorithm>

namespace everygrad::backend {

using Pass = Attention::Pass;

AttentionLayout layout_of_store(const Attention& attention, size_t store) {
  const int64_t heads = attention.heads;
  const bool is_forward = attention.pass == Pass::forward;
  const bool is_for_keys = attention.pass == Pass::key_value_gradient && store < 2;
  const int64_t length = is_for_keys ? attention.keys : attention.queries;
  if (is_forward && store == 1) return {{attention.batch, heads, length, 1}, {heads * length, length, 1, 1}};
  const int64_t size = is_forward || store == 1 ? attention.value_size : attention.key_size;
  return {{attention.batch, heads, length, size}, {length * heads * size, size, heads * size, 1}};
}

double attention_multiply_adds(const Kernel& kernel) {
  const Attention& attention = *kernel.attention;
  int64_t pairs = 0;
  for (int64_t query = 0; query < attention.queries; ++query) {
    const int64_t first = std::max<int64_t>(query - attention.before, 0);
    const int64_t end = std::min<int64_t>(query + attention.after + 1, attention.keys);
    pairs += std::max<int64_t>(end - first, 0);
  }
  // Every pass has one product as deep as a key, and one as deep as a value. Each gradient takes one more.
  int64_t per_pair = attention.key_size + attention.value_size;
  for (size_t store = 0; attention.pass != Pass::forward && store < kernel.stores.size(); ++store) {
    per_pair += layout_of_store(attention, store).shape.back();
  }
  return static_cast<double>(pairs) * static_cast<double>(per_pair) * attention.batch * attention.heads;
}

}  // namespace everygrad::backend
