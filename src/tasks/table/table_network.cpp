#include "tasks/table/table_network.h"

#include <algorithm>
#include <cmath>

#include "everygrad/operators.h"
#include "everygrad/ops.h"

namespace everygrad::tasks {
namespace {

/// A scaled number is passed on as it is up to this magnitude. Beyond it, the feature grows only logarithmically.
constexpr double kLinearRange = 4;
/// A text's weights have a length of 1, so its terms need large effects. This lets them share the others' learning
/// rate.
constexpr double kTermScale = 100;

/// The length of a column's vector. A wide table has shorter ones.
int64_t embedding_size(const Schema& schema) {
  return std::clamp<int64_t>(512 / std::max<int64_t>(std::ssize(schema.columns), 1), 1, 8);
}

template <class T>
Tensor list_of(const std::vector<T>& values) {
  return tensor(values, values.size());
}

}  // namespace

int64_t embedded_width(const Schema& schema) { return std::ssize(schema.columns) * embedding_size(schema); }

TableNetwork::TableNetwork(const Schema& schema, const pretrained::ModelConfig& config)
    : columns_(std::ssize(schema.columns)), text_penalty_(schema.text_penalty) {
  std::vector<int32_t> number_places, category_places, category_starts, category_counts;
  int64_t bins = 1, categories = 0;
  for (int32_t place = 0; place < columns_; ++place) {
    const Column& column = schema.columns[place];
    (column.categories.empty() ? number_places : category_places).push_back(place);
    bins = std::max<int64_t>(bins, std::ssize(column.knots) - 1);
    if (column.categories.empty()) continue;
    category_starts.push_back(static_cast<int32_t>(categories));
    category_counts.push_back(static_cast<int32_t>(column.categories.size()));
    categories += category_counts.back();
  }
  const int64_t size = embedding_size(schema), count = std::ssize(number_places);
  const auto constant = [&](const char* name, Tensor& member, const Tensor& value) {
    member = value;
    register_buffer(name, member, false);
  };
  const auto parameter = [&](const char* name, Tensor& member, const Tensor& value) {
    member = value;
    register_parameter(name, member);
  };

  if (count > 0) {
    std::vector<float> starts(count * bins), factors(count * bins), gaps(count);
    for (int64_t i = 0; i < count; ++i) {
      const Column& column = schema.columns[number_places[i]];
      gaps[i] = column.has_gaps ? 1 : 0;
      for (int64_t bin = 0; bin + 1 < std::ssize(column.knots); ++bin) {
        starts[i * bins + bin] = static_cast<float>(column.knots[bin]);
        factors[i * bins + bin] = static_cast<float>(1 / (column.knots[bin + 1] - column.knots[bin]));
      }
    }
    constant("number_places", number_places_, list_of(number_places));
    constant("bin_starts", bin_starts_, tensor(starts, {count, 1, bins}));
    constant("bin_factors", bin_factors_, tensor(factors, {count, 1, bins}));
    constant("has_gaps", has_gaps_, tensor(gaps, {count, 1, 1}));
    // The bins start with no effect, so a number begins as a straight line.
    parameter("numbers", numbers_, pad(randn({count, 2, size}) / std::sqrt(size), {0, 0, 0, bins}));
  }
  if (categories > 0) {
    constant("category_places", category_places_, list_of(category_places));
    constant("category_starts", category_starts_, list_of(category_starts));
    constant("category_counts", category_counts_, list_of(category_counts));
    parameter("categories", categories_, randn({categories, size}) * 0.1);
  }
  if (!schema.texts.empty()) {
    std::vector<double> weights;
    for (const TextColumn& column : schema.texts)
      weights.insert(weights.end(), column.weights.begin(), column.weights.end());
    constant("term_weights", term_weights_, list_of(weights));
    parameter("terms", terms_, zeros({std::ssize(weights), config.num_outputs()}));
    parameter("bias", bias_, zeros({1, 1, config.num_outputs()}));
  }
  if (columns_ > 0) register_module("ensemble", *ensemble_.emplace(config.build()).module);
}

// This is the piecewise-linear encoding of Gorishniy et al. (2022). Each bin says how much of it lies below the number,
// and the bins hold equally many training rows, so a skewed column is resolved where its rows are.
Tensor TableNetwork::embed_numbers(const Tensor& cells) const {
  const Tensor given = cells.index_select(1, number_places_).t().unsqueeze(2);  // [columns, N, 1]
  const Tensor is_missing = given.isnan(), x = where(is_missing, 0, given);
  const Tensor linear = x.clamp(-kLinearRange, kLinearRange);
  const Tensor encoded =
      cat({linear + x.sign() * (x - linear).abs().log1p(), is_missing * has_gaps_,
           ((x - bin_starts_) * bin_factors_).clamp(0, 1) - (bin_starts_.neg() * bin_factors_).clamp(0, 1)},
          2);
  return bmm(encoded.to(numbers_.dtype()), numbers_).transpose(0, 1).flatten(1);
}

// A category that the schema lacks gives zeros.
Tensor TableNetwork::embed_categories(const Tensor& cells) const {
  const Tensor given = cells.index_select(1, category_places_);
  const Tensor is_known = given.ge(0).logical_and(given.lt(category_counts_));
  const Tensor rows = where(is_known, given, 0).to(DType::int32) + category_starts_;
  return where(is_known.unsqueeze(2), embedding(rows, categories_), 0).flatten(1);
}

Tensor TableNetwork::add_terms(const Tensor& terms) const {
  const Tensor rows = terms.clamp(0).to(DType::int32);  // [N, terms]
  const Tensor weights =
      where(terms.ge(0).unsqueeze(2), embedding(rows, term_weights_.unsqueeze(1)), 0).to(DType::float32);
  const Tensor length = weights.square().sum(1).sqrt().clamp(1e-6);
  return (embedding(rows, terms_) * weights).sum(1) * kTermScale / length + bias_;
}

Tensor TableNetwork::forward(const Tensor& cells) const {
  Tensor outputs;
  if (ensemble_) {
    std::vector<Tensor> vectors;
    if (numbers_.defined()) vectors.push_back(embed_numbers(cells));
    if (categories_.defined()) vectors.push_back(embed_categories(cells));
    outputs = ensemble_->forward(cat(vectors, 1)).to(DType::float32);
  }
  if (!terms_.defined()) return outputs;
  const Tensor of_text = add_terms(cells.narrow(1, columns_, cells.size(1) - columns_));
  return outputs.defined() ? outputs + of_text : of_text;
}

Tensor TableNetwork::penalty() const {
  return terms_.defined() ? terms_.square().sum() * (text_penalty_ / 2 * kTermScale * kTermScale) : Tensor();
}

Tensor combine_members(const Tensor& outputs, bool are_classes) {
  return are_classes ? outputs.log_softmax(2).logsumexp(0) - std::log(outputs.size(0)) : outputs.mean(0);
}

}  // namespace everygrad::tasks
