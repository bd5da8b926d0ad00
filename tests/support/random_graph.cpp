#include "support/random_graph.h"

#include <algorithm>
#include <numeric>

#include "support/graph_builder.h"

namespace everygrad::testing {
namespace {

int64_t product(const Sizes& sizes) { return std::reduce(sizes.begin(), sizes.end(), int64_t{1}, std::multiplies()); }

class Generator : public GraphBuilder {
 public:
  // One graph in sixteen is large enough to use several threads and two-pass reductions.
  explicit Generator(uint32_t seed) : GraphBuilder(seed), budget_(seed % 16 == 15 ? 60000 : 1500) {}

  void step() {
    const auto pattern = one_of(
        {&Generator::unary,       &Generator::unary,  &Generator::binary,   &Generator::binary,   &Generator::binary,
         &Generator::with_scalar, &Generator::choice, &Generator::view,     &Generator::view,     &Generator::view,
         &Generator::slice,       &Generator::reduce, &Generator::reduce,   &Generator::rows,     &Generator::norm,
         &Generator::product_of,  &Generator::join,   &Generator::index,    &Generator::in_place, &Generator::order,
         &Generator::convert,     &Generator::window, &Generator::attention});
    const std::optional<Node> earlier = chance(0.95) ? find([](Node) { return true; }) : std::nullopt;
    const Node result = (this->*pattern)(earlier ? *earlier : input(random_shape(), false));
    if (magnitude(result) > kMaxMagnitude) {
      is_exact(result) && chance(0.5) ? call("clamp", {result, -5, 5})
                                      : call("mul", {result, 2.01 / magnitude(result)});
    }
    if (chance(0.04)) read_now();
  }

 private:
  // Shapes

  /// Returns a random dimension size, mostly prime, such that `others` times it is within the element budget.
  int64_t size(int64_t others = 1) {
    for (;;) {
      const int64_t n = chance(0.015) ? 0 : one_of({1, 2, 2, 3, 3, 4, 5, 5, 7, 13, 17, 37, 67, 131, 521});
      if (n <= 1 || n * others <= budget_) return n;
    }
  }

  Sizes random_shape() {
    Sizes sizes;
    for (int rank = one_of({0, 1, 2, 2, 2, 3, 3, 4, 5}); rank > 0; --rank) sizes.push_back(size(product(sizes)));
    return sizes;
  }

  int64_t rank(Node x) const { return std::ssize(shape(x)); }
  bool has_room(Node x, int64_t factor) const { return numel(x) * factor <= budget_; }

  Sizes permutation(int64_t count) {
    Sizes order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int64_t i = 1; i < count; ++i) std::swap(order[i], order[between(0, i)]);
    return order;
  }

  Sizes some_dims(Node x) {
    Sizes dims = permutation(rank(x));
    dims.resize(chance(0.6) ? 1 : between(1, rank(x)));
    return dims;
  }

  /// Returns `x` with at least `least` dimensions.
  Node with_min_rank(Node x, int64_t least) {
    while (rank(x) < least) x = call("unsqueeze", {x, between(0, rank(x))});
    return x;
  }

  /// Returns `x` with exactly `wanted` dimensions.
  Node with_rank(Node x, int64_t wanted) {
    return rank(x) > wanted ? call("flatten", {x, 0, rank(x) - wanted}) : with_min_rank(x, wanted);
  }

  /// Returns a non-empty tensor with at least one dimension, based on `x` if possible.
  Node non_empty(Node x) { return numel(x) > 0 ? with_min_rank(x, 1) : input({3, 5}, is_exact(x)); }

  /// Like `non_empty`, for a tensor of whole numbers.
  Node exact(Node x) {
    if (is_exact(x)) return non_empty(x);
    const std::optional<Node> other = find([&](Node node) { return is_exact(node); });
    return non_empty(other ? *other : input(random_shape(), true));
  }

  // Operands

  /// Adds an input with a random memory layout.
  Node input(const Sizes& sizes, bool exact) {
    if (sizes.size() < 2 || chance(0.7)) return floats(sizes, exact);
    const Sizes order = permutation(std::ssize(sizes));
    Sizes stored(sizes.size());
    for (size_t i = 0; i < sizes.size(); ++i) stored[order[i]] = sizes[i];
    return call("permute", {floats(stored, exact), order});
  }

  /// Returns a tensor of this shape, often sliced from an earlier one.
  Node shaped(const Sizes& sizes, bool exact = false) {
    const int64_t count = product(sizes);
    const auto suits = [&](Node node) { return !exact || is_exact(node); };
    if (const auto same = find([&](Node node) { return suits(node) && shape(node) == sizes; }); same && chance(0.7)) {
      return *same;
    }
    const auto larger = find([&](Node node) { return suits(node) && numel(node) >= count; });
    if (!larger || chance(0.6)) return input(sizes, exact);
    const Node piece = numel(*larger) == count ? *larger : narrow(call("flatten", {*larger}), 0, count);
    return call("reshape", {piece, sizes});
  }

  /// Returns a tensor that broadcasts to the shape of `x`. It is often a view or a reduction of `x`.
  Node second_operand(Node x, bool exact = false) {
    Sizes sizes = shape(x);
    if (!sizes.empty() && chance(0.3)) {
      const Sizes dims = some_dims(x);
      const int64_t dim = dims[0], other = between(0, rank(x) - 1);
      if (dim != other && sizes[dim] == sizes[other]) return call("transpose", {x, dim, other});
      if (sizes[dim] > 0 && chance(0.3)) return narrow(x, dim, 1);
      if (chance(0.5)) return call("flip", {x, dims});
      const Node total = call("sum", {x, dims, true});
      if (magnitude(total) <= kMaxMagnitude) return total;
    }
    if (chance(0.5)) {
      for (int64_t& n : sizes) n = chance(0.4) ? 1 : n;
      sizes.erase(sizes.begin(), sizes.begin() + between(0, std::ssize(sizes)));
    }
    return shaped(sizes, exact);
  }

  /// Returns an offset in [0, last]. Only interior offsets vary between variants, since offset 0 gets its own plan.
  Json offset(int64_t last) {
    const int64_t first = between(0, last);
    return first == 0 || first == last ? Json(first) : varying(first, between(1, last - 1));
  }

  Node narrow(Node x, int64_t dim, int64_t length) {
    return call("narrow", {x, dim, offset(shape(x)[dim] - length), length});
  }

  Json scalar() { return chance(0.5) ? varying(2, -3) : varying(-2, 2); }

  // Patterns. Each builds on `x` and returns its result.

  Node unary(Node x) {
    if (is_exact(x) && chance(0.7)) return call(one_of({"relu", "relu", "abs", "sign", "neg", "square"}), {x});
    if (chance(0.2)) return call("exp", {call("tanh", {x})});
    if (chance(0.2)) return call(one_of({"log", "rsqrt"}), {call("add", {call("square", {x}), varying(2, 3)})});
    return call(one_of({"tanh", "sigmoid", "sin", "cos", "erf", "gelu", "neg", "square"}), {x});
  }

  Node binary(Node x) {
    const bool is_non_smooth = is_exact(x) && chance(0.2);
    Node y = second_operand(x, is_non_smooth);
    if (chance(0.3)) std::swap(x, y);
    if (is_non_smooth) return call(one_of({"maximum", "minimum"}), {x, y});
    if (chance(0.1)) return call("div", {x, call("add", {call("square", {y}), 2})});
    return call(one_of({"add", "add", "sub", "mul", "mul"}), {x, y});
  }

  Node with_scalar(Node x) {
    if (chance(0.2)) return call("add", {x, second_operand(x)}, {{"alpha", scalar()}});
    if (chance(0.2)) return call("add", {x, call("full", {shape(x), scalar()})});
    if (chance(0.2)) return call("sub", {x, call("reshape", {call("arange", {numel(x)}), shape(x)})});
    return call(one_of({"add", "sub", "mul", "div"}), {x, scalar()});
  }

  Node choice(Node x) {
    if (rank(x) >= 2 && chance(0.2)) return call(one_of({"tril", "triu"}), {x, between(-2, 2)});
    const Node mask =
        is_exact(x) ? call(one_of({"gt", "le", "eq"}), {x, second_operand(x, true)}) : integers(shape(x), 2, "bool");
    if (chance(0.4)) return call("masked_fill", {x, chance(0.5) ? mask : call("logical_not", {mask}), scalar()});
    return chance(0.3) ? call("mul", {x, mask}) : call("where", {mask, x, second_operand(x)});
  }

  Node convert(Node x) {
    if (!is_exact(x) || chance(0.5)) return call(one_of({"clone", "contiguous", "contiguous", "detach"}), {x});
    Node whole = call("to", {x, one_of({"int32", "bool"})});
    whole = call("add", {whole, integers(shape(x), 4, one_of({"int32", "uint8"}))});
    if (rank(x) > 0 && chance(0.5)) whole = call("sum", {whole, some_dims(x), true});
    return call("add", {x, whole});
  }

  Node view(Node x) {
    x = with_min_rank(x, 1);
    const int64_t dim = between(0, rank(x) - 1);
    Sizes sizes = shape(x);
    switch (between(0, 6)) {
      case 0: return call("flip", {x, some_dims(x)});
      case 1: return call("flatten", {x, dim, between(dim, rank(x) - 1)});
      case 2: std::swap(sizes[dim], sizes.back()); return call("reshape", {x, sizes});
      case 3:
        if (rank(x) >= 5) return call("squeeze", {x});
        sizes.insert(sizes.begin() + dim, size(numel(x)));
        return call("expand", {call("unsqueeze", {x, dim}), sizes});
      case 4:
        for (int64_t factor : {2, 3, 5, 7}) {
          if (rank(x) >= 5 || sizes[dim] % factor != 0) continue;
          return call("unflatten", {x, dim, Sizes{sizes[dim] / factor, factor}});
        }
        [[fallthrough]];
      default: return call("permute", {x, permutation(rank(x))});
    }
  }

  Node slice(Node x) {
    x = non_empty(x);
    const int64_t dim = between(0, rank(x) - 1), n = shape(x)[dim];
    if (chance(0.25)) return call("select", {x, dim, offset(n - 1)});
    if (chance(0.3)) return n <= 4 ? call("unbind", {x, dim}) : call("chunk", {x, 3, dim});
    return narrow(x, dim, chance(0.05) ? 0 : between((n + 1) / 2, n));
  }

  Node reduce(Node x) {
    if (numel(x) == 0) return call("sum", {x, some_dims(x), chance(0.5)});
    x = with_min_rank(x, 1);
    const Sizes dims = some_dims(x);
    const bool keepdim = chance(0.6);
    if (is_exact(x) && chance(0.4)) {
      if (chance(0.5)) return call(one_of({"amax", "amin"}), {x, dims, keepdim});
      return call(one_of({"max", "min"}), {x, dims[0], keepdim});
    }
    if (chance(0.1)) return call("var", {x, dims, 0, keepdim});
    if (shape(x)[dims[0]] <= 3 && chance(0.2)) return call("prod", {x, dims[0], keepdim});
    return call(one_of({"sum", "sum", "sum", "mean", "logsumexp"}), {x, dims, keepdim});
  }

  /// Chains reductions whose results are broadcast back. They may reduce different dimensions.
  Node rows(Node x) {
    x = non_empty(x);
    Sizes dims = chance(0.6) ? Sizes{rank(x) - 1} : some_dims(x);
    for (int64_t count = between(1, 3); count > 0; --count) {
      const Node before = chance(0.5) ? x : call("mul", {x, call("sin", {second_operand(x)})});
      Node statistic = call("mean", {before, dims, true});
      if (chance(0.5)) statistic = call("cos", {statistic});
      if (chance(0.2)) statistic = call(one_of({"add", "sub"}), {statistic, second_operand(statistic)});
      x = chance(0.5) ? call("sub", {x, statistic}) : call("mul", {x, call("tanh", {statistic})});
      if (chance(0.2)) dims = some_dims(x);
    }
    return x;
  }

  Node norm(Node x) {
    x = with_min_rank(non_empty(x), 2);
    const Sizes sizes = shape(x);
    const Json eps = {{"eps", varying(0.5, 0.75)}};
    switch (between(0, 4)) {
      case 0: return call("layer_norm", {x, Sizes{sizes.back()}, shaped({sizes.back()}), shaped({sizes.back()})}, eps);
      case 1:
        if (numel(x) == sizes[1]) return call("neg", {x});
        return call("batch_norm", {x, nullptr, nullptr, shaped({sizes[1]}), shaped({sizes[1]}), true}, eps);
      case 2: {
        Sizes targets = sizes;
        targets.erase(targets.begin() + 1);
        return call("cross_entropy", {x, integers(targets, sizes[1])}, {{"reduction", one_of({"mean", "none"})}});
      }
      default: return call(one_of({"softmax", "log_softmax"}), {x, chance(0.6) ? -1 : between(0, rank(x) - 1)});
    }
  }

  /// Adds a matrix product, often followed by an epilogue.
  Node product_of(Node x) {
    x = with_min_rank(x, between(1, 2));
    Sizes sizes = shape(x);
    const int64_t k = sizes.back(), m = numel(x) / std::max<int64_t>(k, 1);
    const int64_t n = size(std::max({m, k, numel(x) / 10}));
    Node y = x;
    if (rank(x) >= 2 && has_room(x, sizes[rank(x) - 2]) && k > 0 && chance(0.3)) {
      y = call("matmul", {x, call("transpose", {x, -1, -2})});
    } else if (rank(x) >= 3 && has_room(x, n) && chance(0.5)) {
      sizes.end()[-2] = k;
      sizes.back() = n;
      y = call("matmul", {x, shaped(sizes)});
    } else {
      y = chance(0.5) ? call("matmul", {x, shaped({k, n})}) : call("linear", {x, shaped({n, k}), shaped({n})});
    }
    return epilogue(y);
  }

  Node epilogue(Node y) {
    if (chance(0.2)) y = call("permute", {y, permutation(rank(y))});
    if (chance(0.5)) y = call("add", {y, second_operand(y)});
    return is_exact(y) && chance(0.5) ? call("relu", {y}) : y;
  }

  Node window(Node x) {
    const bool pool = chance(0.4);
    x = with_rank(pool ? exact(x) : non_empty(x), 4);
    const Sizes sizes = shape(x), padding = {between(0, 1), between(0, 1)};
    const Sizes kernel = {std::min(between(2, 3), sizes[2] + 2 * padding[0]),
                          std::min(between(2, 3), sizes[3] + 2 * padding[1])};
    const Json options = {{"stride", Sizes{between(1, 2), between(1, 2)}}, {"padding", padding}};
    if (pool) return call(one_of({"max_pool2d", "avg_pool2d"}), {x, kernel}, options);
    if (!has_room(x, 4)) return call("neg", {x});
    const int64_t groups = chance(0.3) ? sizes[1] : 1;
    const int64_t filters = groups > 1 ? groups : std::max<int64_t>(1, size(numel(x) * 2 + sizes[1] * 9));
    Json grouped = options;
    grouped["groups"] = groups;
    return epilogue(call("conv2d", {x, shaped({filters, sizes[1] / groups, kernel[0], kernel[1]})}, grouped));
  }

  Node attention(Node x) {
    x = call("tanh", {with_min_rank(non_empty(x), 2)});
    Sizes sizes = shape(x);
    sizes.end()[-2] = std::max<int64_t>(1, size(numel(x) / std::min(sizes.back(), sizes.end()[-2])));
    const Node key = call("sin", {shaped(sizes)});
    return call("scaled_dot_product_attention", {x, key, shaped(sizes)}, {{"is_causal", chance(0.6)}});
  }

  Node join(Node x) {
    x = with_min_rank(x, 1);
    Sizes sizes = shape(x);
    if (!has_room(x, 2) || chance(0.4)) {
      Sizes amounts = {between(sizes.back() > 1 ? -1 : 0, 2), between(0, 1)};
      if (rank(x) > 1 && has_room(x, 2)) amounts.insert(amounts.end(), {between(0, 1), between(0, 2)});
      return call("pad", {x, amounts, "constant", chance(0.5) ? Json(0) : scalar()});
    }
    const int64_t dim = between(0, rank(x) - 1);
    if (rank(x) < 5 && chance(0.2)) return call("stack", {std::vector{shaped(sizes), x}, dim});
    sizes[dim] = between(0, sizes[dim]);
    std::vector parts = {x, shaped(sizes)};
    if (chance(0.3)) parts.push_back(x);
    return call("cat", {parts, dim});
  }

  Node index(Node x) {
    x = non_empty(x);
    Sizes sizes = shape(x);
    const int64_t dim = between(0, rank(x) - 1), n = sizes[dim];
    sizes[dim] = size(numel(x) / n);
    switch (between(0, 4)) {
      case 0: return call("gather", {x, dim, integers(sizes, n)});
      case 1: return call("index_select", {x, dim, integers({sizes[dim]}, n)});
      case 2: return call("scatter_add", {x, dim, integers(sizes, n), shaped(sizes)});
      case 3: return call("index_add", {x, dim, integers({sizes[dim]}, n), shaped(sizes)});
      default: return call("gather", {x, dim, call("argmax", {shaped(shape(x), true), dim, true})});
    }
  }

  Node order(Node x) {
    const bool sort = chance(0.4);
    x = sort ? exact(x) : with_min_rank(x, 1);
    const int64_t dim = between(0, rank(x) - 1);
    return sort ? call("sort", {x, dim, chance(0.5)}) : call("cumsum", {x, dim});
  }

  /// Overwrites a tensor that earlier pending calls may still need to read.
  Node in_place(Node x) {
    const std::optional<Node> writable = find([&](Node node) { return is_writable(node); });
    x = writable ? *writable : call("clone", {x});
    const char* op = one_of({"add_", "mul_", "sub_", "copy_"});
    const Node other = second_operand(x);
    return call(op, {without_views(x), other});
  }

  int64_t budget_;
};

}  // namespace

std::array<Json, 2> random_graph(uint32_t seed, int steps) {
  const Oracle oracle;
  Generator generator(seed);
  for (int step = 0; step < steps; ++step) generator.step();
  return generator.finish();
}

}  // namespace everygrad::testing
