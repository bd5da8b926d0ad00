// A batch and its random numbers depend only on the seed, the epoch and the batch index. Those three numbers are
// therefore the loader's whole position, and prefetching does not change them.
#include <algorithm>
#include <deque>
#include <numeric>

#include "base/integers.h"
#include "base/random_guard.h"
#include "data/samples.h"
#include "graph/engine.h"
#include "nn/numbers.h"
#include "ops/factories.h"

namespace everygrad::data {
namespace {

Future<> catch_up(graph::Engine& engine) {
  try {
    co_await engine.catch_up(1);
  } catch (const Error&) {
    co_return;  // The failed plan's results carry the error, and report it when they are read.
  }
}

/// Rearranges a shuffled `order`, so that each batch holds samples of similar length. Each run of 50 batches is sorted,
/// and then the full batches are shuffled.
std::vector<int32_t> group_by_length(std::vector<int32_t> order, const DataLoaderOptions& options, uint64_t seed) {
  const int64_t size = options.batch_size, batches = std::ssize(order) / size, run = 50 * size;
  for (int64_t first = 0; first < batches * size; first += run) {
    std::ranges::stable_sort(std::span(order).subspan(first, std::min(run, batches * size - first)), {},
                             [&](int32_t sample) { return options.lengths[sample]; });
  }
  std::vector<int32_t> grouped = order;
  auto next = grouped.begin();
  for (const int32_t batch : ops::shuffled(batches, {.seed = seed}))
    next = std::copy_n(order.begin() + batch * size, size, next);
  return grouped;
}

/// Makes readers of a stream run one at a time. The destructor lets the next reader start, even after an error.
struct Turn {
  explicit Turn(std::optional<Future<>>& latest) : previous(std::exchange(latest, over.future())) {}
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { over.resolve(); }

  Promise<> over;
  std::optional<Future<>> previous;
};

}  // namespace

struct DataLoader::State : std::enable_shared_from_this<State> {
  explicit State(const DataLoaderOptions& given) : options(given) {
    check(options.batch_size > 0, "batch_size must be positive: ", options.batch_size);
    check(options.prefetch >= 0 && options.prefetch <= 1024, "prefetch must be from 0 to 1024: ", options.prefetch);
    check(!options.sampler || !options.shuffle, "a sampler takes the place of shuffle");
    check(!options.batch_sampler ||
              (options.batch_size == 1 && !options.shuffle && !options.sampler && !options.drop_last),
          "a batch_sampler takes the place of batch_size, shuffle, sampler and drop_last");
    sampler =
        options.sampler ? BatchSampler(options.sampler, options.batch_size, options.drop_last) : options.batch_sampler;
    if (options.seed || options.shuffle || options.transform || sampler) seed = seed_or_draw(options.seed);
  }

  const std::vector<std::vector<int64_t>>& sampled_batches() {
    if (sampled) return *sampled;
    Generator random{.seed = epoch_key()};
    const RandomGuard own(random);
    std::vector<std::vector<int64_t>> drawn = sampler();
    for (const std::vector<int64_t>& indices : drawn) {
      check(!indices.empty() && std::ranges::min(indices) >= 0 && std::ranges::max(indices) < dataset->size(),
            "DataLoader: the sampler gave an empty batch, or an index that is not below ", dataset->size());
    }
    return sampled.emplace(std::move(drawn));
  }

  int64_t batches() {
    if (sampler) return std::ssize(sampled_batches());
    return options.drop_last ? dataset->size() / options.batch_size : ceil_div(dataset->size(), options.batch_size);
  }

  void move_to(int64_t new_epoch, int64_t new_batch) {
    epoch = new_epoch;
    batch = new_batch;
    order.clear();
    sampled.reset();
    prefetched.clear();
    ++generation;
  }

  uint64_t epoch_key() const {
    return Generator{.seed = static_cast<uint64_t>(seed), .counter = static_cast<uint64_t>(epoch)}.next();
  }

  std::vector<int64_t> indices_of(int64_t number) {
    if (sampler) return sampled_batches()[number];
    if (order.empty() && options.shuffle) {
      const int64_t lengths = std::ssize(options.lengths);
      check(lengths == 0 || lengths == dataset->size(), "DataLoader: there are ", lengths, " lengths for ",
            dataset->size(), " samples");
      order = ops::shuffled(dataset->size(), {.seed = epoch_key()});
      if (lengths > 0) order = group_by_length(std::move(order), options, epoch_key() + 1);
    }
    const int64_t first = number * options.batch_size, size = options.shuffle ? std::ssize(order) : dataset->size();
    std::vector<int64_t> indices(std::clamp<int64_t>(size - first, 0, options.batch_size));
    std::iota(indices.begin(), indices.end(), first);
    if (options.shuffle) std::copy_n(order.begin() + std::min(first, size), indices.size(), indices.begin());
    return indices;
  }

  Future<Batch> from_dataset(int64_t number) {
    const std::vector<int64_t> indices = indices_of(number);
    return options.collate_fn ? collate_samples(*dataset, indices, options.collate_fn) : dataset->get_batch(indices);
  }

  Future<Batch> from_stream(int64_t number) {
    const std::shared_ptr<State> keep_alive = shared_from_this();
    const uint64_t request_generation = generation;
    Turn turn(latest_turn);
    if (turn.previous) co_await *turn.previous;
    std::vector<Batch> samples;
    int64_t skipped = 0;
    if (generation == request_generation && std::exchange(restarted_at, generation) != generation) {
      stream->restart(epoch);
      exhausted = false;
      skipped = number * options.batch_size;
    }
    while (generation == request_generation && !exhausted && std::ssize(samples) < options.batch_size) {
      Batch sample = co_await stream->next();
      exhausted = sample.empty();
      if (!exhausted && skipped-- <= 0) samples.push_back(std::move(sample));
    }
    if (generation != request_generation || std::ssize(samples) < (options.drop_last ? options.batch_size : 1))
      co_return Batch();
    co_return options.collate_fn ? options.collate_fn(samples) : default_collate(samples);
  }

  Future<Batch> request(int64_t number) {
    if (dataset != nullptr && number >= batches()) co_return Batch();
    const std::shared_ptr<State> keep_alive = shared_from_this();
    Generator random{.seed = Generator{.seed = ~epoch_key(), .counter = static_cast<uint64_t>(number)}.next()};
    std::optional<Future<Batch>> pending;
    {
      const RandomGuard own(random);
      pending = dataset != nullptr ? from_dataset(number) : from_stream(number);
    }
    Batch tensors = co_await *pending;
    co_return finish(std::move(tensors), random);
  }

  Batch finish(Batch tensors, Generator random) const {
    if (options.device) {
      for (Tensor& tensor : tensors) tensor = tensor.to(*options.device);
    }
    if (tensors.empty() || !options.transform) return tensors;
    const RandomGuard own(random);
    tensors = options.transform(tensors);
    check(!tensors.empty(), "DataLoader: the transform gave no tensors");
    return tensors;
  }

  DataLoaderOptions options;
  std::unique_ptr<Dataset> own_dataset;
  Dataset* dataset = nullptr;
  IterableDataset* stream = nullptr;

  int64_t seed = 0, epoch = 0, batch = 0;
  bool resuming = false;
  /// This epoch's shuffled sample indices. Empty until its first batch is requested.
  std::vector<int32_t> order;
  /// The options' sampler of either kind, if there is one, and what it has drawn for this epoch.
  std::function<std::vector<std::vector<int64_t>>()> sampler;
  std::optional<std::vector<std::vector<int64_t>>> sampled;
  /// The requested batches, starting with index `batch`.
  std::deque<Future<Batch>> prefetched;
  bool has_waited = false;
  /// Incremented whenever the position jumps. Requests made before a jump are abandoned.
  uint64_t generation = 1;

  std::optional<Future<>> latest_turn;
  uint64_t restarted_at = 0;
  bool exhausted = false;
};

DataLoader::DataLoader(const std::vector<Tensor>& dataset, const DataLoaderOptions& options) {
  const Call call("DataLoader");
  state_ = std::make_shared<State>(options);
  state_->own_dataset = std::make_unique<TensorDataset>(dataset);
  state_->dataset = state_->own_dataset.get();
}

DataLoader::DataLoader(Dataset& dataset, const DataLoaderOptions& options) {
  const Call call("DataLoader");
  state_ = std::make_shared<State>(options);
  state_->dataset = &dataset;
}

DataLoader::DataLoader(IterableDataset& dataset, const DataLoaderOptions& options) {
  const Call call("DataLoader");
  check(!options.shuffle && !options.sampler && !options.batch_sampler,
        "an iterable data set cannot be shuffled or sampled, as its samples come in its own order");
  state_ = std::make_shared<State>(options);
  state_->stream = &dataset;
}

DataLoader::~DataLoader() { state_->move_to(0, 0); }

const DataLoaderOptions& DataLoader::options() const { return state_->options; }
const Dataset* DataLoader::dataset() const { return state_->dataset; }
bool DataLoader::has_size() const { return state_->dataset != nullptr; }

int64_t DataLoader::size() const {
  check(has_size(), "DataLoader: an iterable data set has no size");
  return state_->batches();
}

void DataLoader::begin_epoch() {
  if (!std::exchange(state_->resuming, false) && state_->batch > 0) state_->move_to(state_->epoch + 1, 0);
}

DataLoader::Iterator DataLoader::begin() {
  begin_epoch();
  return Iterator(*this);
}

Future<Batch> DataLoader::next() {
  const std::shared_ptr<State> state = state_;
  state->resuming = false;
  while (std::ssize(state->prefetched) <= (state->has_waited ? state->options.prefetch : 0)) {
    state->prefetched.push_back(state->request(state->batch + std::ssize(state->prefetched)));
    state->has_waited = state->has_waited || !state->prefetched.back().ready();
  }
  Future<Batch> pending = state->prefetched.front();
  state->prefetched.pop_front();
  ++state->batch;
  const uint64_t request_generation = state->generation;
  Batch batch = co_await pending;
  if (batch.empty() && state->generation == request_generation) state->move_to(state->epoch + 1, 0);
  co_return batch;
}

Numbers DataLoader::state_dict() const {
  return {{"seed", static_cast<double>(state_->seed)},
          {"epoch", static_cast<double>(state_->epoch)},
          {"batch", static_cast<double>(state_->batch)}};
}

void DataLoader::load_state_dict(const Numbers& state_dict) {
  const Call call("load_state_dict");
  const int64_t seed = nn::count_at(state_dict, "seed");
  const int64_t epoch = nn::count_at(state_dict, "epoch");
  const int64_t batch = nn::count_at(state_dict, "batch");
  // A batch sampler's epochs may differ in length.
  if (has_size() && !state_->options.batch_sampler)
    check(batch <= size(), "the state is at batch ", batch, ", but an epoch has ", size());
  state_->seed = seed;
  state_->move_to(epoch, batch);
  state_->resuming = true;
}

Future<> pace() {
  for (const std::shared_ptr<graph::Engine>& engine : graph::Engine::all()) co_await catch_up(*engine);
}

}  // namespace everygrad::data
