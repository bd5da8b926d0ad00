#include "report.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "base/check.h"

namespace everygrad::cli {
namespace {

bool is_terminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 && (kind == nullptr || std::strcmp(kind, "dumb") != 0);
}

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

/// "1:05".
std::string minutes_and_seconds(double seconds) {
  const int64_t whole = std::llround(seconds);
  return concat(whole / 60, whole % 60 < 10 ? ":0" : ":", whole % 60);
}

/// Why a file cannot be written there, or nothing.
std::string obstacle(const std::filesystem::path& path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (is_directory(status)) return "it is a folder";
  const auto needed = is_other(status) ? path : path.parent_path() / ".";
  return access(needed.c_str(), W_OK) == 0 ? "" : std::strerror(errno);
}

}  // namespace

void note(const std::string& line) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", line.c_str());
}

void announce(const char* name, const nn::Module& model, const std::string& data) {
  int64_t count = 0;
  for (const Tensor& parameter : model.parameters()) count += parameter.numel();
  note(concat("training a ", name, " of ", count, " parameters on ", data));
  note(concat("device: ", default_device().name()));
  if (const std::string reason = default_device().reason(); !reason.empty()) note("passed over: " + reason);
}

Progress::Progress(int64_t steps, const char* unit) : steps_(steps), unit_(unit), terminal_(is_terminal()) {}

Progress::~Progress() {
  if (terminal_ && shown_at_ > 0) note("");
}

void Progress::step(const Tensor& loss, int64_t samples) {
  const auto value = loss.item<double>();
  ++done_;
  check(std::isfinite(value), "the loss is ", value, " at step ", done_, "; try a lower --lr");
  // A running mean, over about the last twenty steps.
  loss_ += (value - loss_) / static_cast<double>(std::min<int64_t>(done_, 20));
  samples_ += samples;

  const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
  const bool new_tenth = done_ * 10 / steps_ != (done_ - 1) * 10 / steps_;
  if (new_tenth || seconds - shown_at_ >= (terminal_ ? 0.1 : 30)) show(seconds);
}

void Progress::show(double seconds) {
  shown_at_ = seconds;
  const double part = static_cast<double>(done_) / static_cast<double>(steps_);
  const std::string time = done_ == steps_ ? "took " + minutes_and_seconds(seconds)
                                           : minutes_and_seconds(seconds / part - seconds) + " left";
  char figures[128];
  std::snprintf(figures, sizeof figures, "%3d%%  loss %.3f  %.0f %s/s  %s", static_cast<int>(done_ * 100 / steps_),
                loss_, static_cast<double>(samples_) / seconds, unit_, time.c_str());
  if (!terminal_) return note(figures);

  // The line must not wrap, or the next one could not replace it.
  constexpr int kFiguresWidth = 56;
  const int columns = terminal_columns();
  const int cells = std::clamp(columns - kFiguresWidth, 0, 40);
  std::string bar;
  for (int cell = 0; cell < cells; ++cell) bar += cell + 1 <= part * cells ? "█" : "░";
  std::fprintf(stderr, "\r%s %.*s\033[K", bar.c_str(), std::max(columns - cells - 2, 0), figures);
}

WeightsFile::WeightsFile(const std::string& requested, const std::string& fallback)
    : path_(requested.empty() ? fallback : requested) {
  const std::string why = obstacle(path_);
  if (why.empty()) return;
  if (!requested.empty()) fail(ErrorKind::io, "cannot write ", path_, ": ", why);
  note(concat("the weights will not be saved, unless --out names another place: cannot write ", path_, ": ", why));
  path_.clear();
}

void WeightsFile::save(const nn::Module& model, const io::Metadata& metadata) const {
  if (path_.empty()) return;
  io::save_safetensors_file(model.state_dict(), path_, metadata);
  note(concat("saved the weights to ", path_));
}

}  // namespace everygrad::cli
