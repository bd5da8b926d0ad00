#include "everygrad/profiler.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/check.h"
#include "base/clock.h"
#include "graph/engine.h"

namespace everygrad {
namespace {

/// Formats `value` with `decimals` decimal places, right-aligned in `width` characters.
std::string format_number(double value, int width, int decimals) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%*.*f", width, decimals, value);
  return text.data();
}

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') json += '\\';
    json += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return json + '"';
}

std::string trace_event(int track, std::string_view name, double start_ms, double ms, const std::string& arguments) {
  return concat(",\n", R"({"ph":"X","pid":1,"tid":)", track, R"(,"name":)", json_string(name), R"(,"ts":)",
                format_number(1e3 * start_ms, 0, 3), R"(,"dur":)", format_number(1e3 * ms, 0, 3), R"(,"args":{)",
                arguments, "}}");
}

std::string track_name(int track, std::string_view name) {
  return concat(R"({"ph":"M","pid":1,"tid":)", track, R"(,"name":"thread_name","args":{"name":)", json_string(name),
                "}}");
}

/// The sum of the events that share a name and kernel.
struct Total {
  const KernelEvent* first;
  double calls = 0, ms = 0, flops = 0, bytes = 0;

  void add(const KernelEvent& event) {
    calls += 1;
    ms += event.ms.value_or(0);
    flops += event.flops;
    bytes += event.bytes;
  }

  std::string line(double all_ms) const {
    const auto timed = [&](double value, int width, int decimals) {
      return ms > 0 ? format_number(value, width, decimals) : std::string(width - 1, ' ') + '-';
    };
    return timed(ms, 10, 3) + timed(100 * ms / all_ms, 7, 1) + format_number(calls, 7, 0) +
           format_number(flops / 1e6, 11, 1) + timed(flops / ms / 1e6, 9, 1) + format_number(bytes / 1e6, 9, 1) +
           timed(bytes / ms / 1e6, 8, 1) + "  ";
  }
};

Future<> finish(Device device, std::shared_ptr<graph::Recording> recording) {
  co_await device.engine().idle();
  if (recording->ended == 0) recording->ended = now();
}

}  // namespace

Profiler::Profiler(const std::optional<Device>& device)
    : device_(device ? *device : default_device()), recording_(std::make_shared<graph::Recording>()) {
  const Call call("Profiler");
  graph::Engine& engine = device_.engine();
  check(engine.recording.expired(), "another profiler is recording this device: stop it first");
  engine.flush();
  recording_->began = now();
  engine.recording = recording_;
}

Future<> Profiler::stop() {
  graph::Engine& engine = device_.engine();
  if (engine.recording.lock() == recording_) {
    engine.flush();
    engine.recording.reset();
  }
  return finish(device_, recording_);
}

std::vector<KernelEvent> Profiler::kernels() const {
  const Call call("Profiler");
  check(recording_->ended > 0, "the results are known only once stop() has finished");
  std::vector<KernelEvent> events;
  double clock = recording_->began;
  for (const graph::RecordedRun& run : recording_->runs) {
    const auto& [started, seconds] = *run.timings;
    clock = std::max({clock, run.planned, started});
    for (size_t k = 0; k < run.works.size(); ++k) {
      const plan::Work& work = run.works[k];
      events.push_back({run.names[k], work.label, 1e3 * (clock - recording_->began), {}, work.flops, work.bytes});
      if (k >= seconds.size()) continue;
      events.back().ms = 1e3 * seconds[k];
      clock += seconds[k];
    }
  }
  return events;
}

std::string Profiler::table(int64_t row_limit) const {
  const Call call("Profiler");
  check(row_limit >= 0, "row_limit cannot be negative: ", row_limit);
  const std::vector<KernelEvent> events = kernels();
  std::vector<Total> totals;
  Total all{nullptr};
  for (const KernelEvent& event : events) {
    auto total = std::ranges::find_if(totals, [&](const Total& other) {
      return other.first->name == event.name && other.first->kernel == event.kernel;
    });
    if (total == totals.end()) total = totals.insert(total, {&event});
    total->add(event);
    all.add(event);
  }
  std::string text = "        ms      %  calls      MFLOP  GFLOP/s       MB    GB/s  kernel: ops\n";
  for (; row_limit > 0 && !totals.empty(); --row_limit) {
    const auto slowest = std::ranges::max_element(totals, {}, [](const Total& t) { return std::pair(t.ms, t.flops); });
    text += concat(slowest->line(all.ms), slowest->first->kernel, ": ", slowest->first->name, "\n");
    totals.erase(slowest);
  }
  return concat(text, all.line(all.ms), "all", totals.empty() ? "" : concat(", with ", totals.size(), " more lines"),
                ", in ", format_number(1e3 * (recording_->ended - recording_->began), 0, 3), " ms on ", device_.name(),
                "\n");
}

std::string Profiler::chrome_trace() const {
  enum : uint8_t { kHost = 1, kDevice };
  std::string json = concat(R"({"traceEvents":[)", track_name(kHost, "host"), ",", track_name(kDevice, device_.name()));
  for (const KernelEvent& event : kernels()) {
    json += trace_event(kDevice, event.name, event.start_ms, event.ms.value_or(0),
                        concat(R"("kernel":)", json_string(event.kernel), R"(,"flops":)",
                               format_number(event.flops, 0, 0), R"(,"bytes":)", format_number(event.bytes, 0, 0)));
  }
  for (const graph::RecordedRun& run : recording_->runs) {
    json += trace_event(kHost, run.was_cached ? "find plan" : "build plan", 1e3 * (run.asked - recording_->began),
                        1e3 * (run.planned - run.asked), concat(R"("kernels":)", run.works.size()));
  }
  return json + "]}\n";
}

}  // namespace everygrad
