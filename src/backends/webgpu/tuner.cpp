#include "backends/webgpu/tuner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/check.h"

namespace everygrad::webgpu {
namespace {

constexpr int kTrials = 3;
/// Another tiling replaces the default only if its slowest trial takes less than this fraction of the default's
/// fastest. Timestamps are noisy, and browsers round them to about 0.1 ms, so without a margin a worse tiling could win
/// by luck.
constexpr double kMargin = 0.97;

std::string to_text(const Tiling& tiling) {
  return concat(tiling.rows, "x", tiling.columns, "/", tiling.share_rows, "x", tiling.share_columns,
                tiling.is_unrolled ? " unrolled" : "");
}

}  // namespace

TuningSession::TuningSession(const std::vector<Tiling>& tilings) {
  for (const Tiling& tiling : tilings) candidates_.push_back({tiling, 0, INFINITY, 0});
}

std::optional<Tiling> TuningSession::next() const {
  const auto found =
      std::ranges::find_if(candidates_, [](const Candidate& candidate) { return candidate.trials < kTrials; });
  return found == candidates_.end() ? std::nullopt : std::optional(found->tiling);
}

void TuningSession::record(const Tiling& tiling, double seconds) {
  Candidate& candidate = *std::ranges::find(candidates_, tiling, &Candidate::tiling);
  ++candidate.trials;
  candidate.best = std::min(candidate.best, seconds);
  candidate.worst = std::max(candidate.worst, seconds);
}

Tiling TuningSession::winner() const {
  const Candidate& fastest = *std::ranges::min_element(candidates_, {}, &Candidate::worst);
  const bool is_clear = std::isfinite(candidates_[0].best) && fastest.worst < kMargin * candidates_[0].best;
  return (is_clear ? fastest : candidates_[0]).tiling;
}

TuningCache::TuningCache(std::string adapter, const std::string& saved) : adapter_(std::move(adapter)) {
  size_t start = 0;
  for (size_t end = saved.find('\n'); end != std::string::npos; end = saved.find('\n', start)) {
    const std::string line = saved.substr(start, end - start);
    start = end + 1;
    const bool is_text = std::ranges::all_of(line, [](char c) { return c == '\t' || (c >= ' ' && c <= '~'); });
    const size_t tab = line.rfind('\t');
    if (is_text && std::ranges::count(line, '\t') == 2) tilings_[line.substr(0, tab)] = line.substr(tab + 1);
  }
  std::ranges::replace_if(adapter_, [](char c) { return c < ' ' || c > '~'; }, '?');
}

std::optional<Tiling> TuningCache::find(const std::string& shape_class, const std::vector<Tiling>& tilings) const {
  const auto saved = tilings_.find(concat(adapter_, "\t", shape_class));
  if (saved == tilings_.end()) return std::nullopt;
  const auto found = std::ranges::find(tilings, saved->second, to_text);
  return found == tilings.end() ? std::nullopt : std::optional(*found);
}

void TuningCache::add(const std::string& shape_class, const Tiling& tiling) {
  tilings_[concat(adapter_, "\t", shape_class)] = to_text(tiling);
  unsaved_ = true;
}

std::optional<std::string> TuningCache::take_unsaved() {
  if (!std::exchange(unsaved_, false)) return std::nullopt;
  std::string text;
  for (const auto& [key, tiling] : tilings_) text += concat(key, "\t", tiling, "\n");
  return text;
}

}  // namespace everygrad::webgpu
