#include "backends/webgpu/native/readback.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <thread>

namespace everygrad::webgpu {
namespace {

using std::chrono::microseconds;
using std::chrono::steady_clock;

/// How long to spin before sleeping. Waking from a sleep takes about 0.1 ms, which would dominate a short wait.
constexpr microseconds kSpinTime{5000};
constexpr microseconds kShortestSleep{20}, kLongestSleep{1000};
/// Each sleep lasts the time slept so far divided by this, so that a long wait overshoots by only a small fraction.
constexpr int kSleepDivisor = 128;

/// A pool keeps at most this many buffers, and none larger than this.
constexpr size_t kMaxPooledBuffers = 16;
constexpr uint64_t kMaxPooledBytes = 16 << 20;

}  // namespace

void Readback::copy_from(WGPUCommandEncoder encoder, WGPUBuffer source) const {
  wgpu().CommandEncoderCopyBufferToBuffer(encoder, source, 0, staging_.get(), 0, bytes_);
}

// The callback holds its own reference to the status, because it may run after the wait has timed out.
void Readback::map() {
  status_ = std::make_shared<std::atomic<int>>(0);
  const auto mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void* share, void*) {
    const std::unique_ptr<Status> owned(static_cast<Status*>(share));
    (*owned)->store(status);
  };
  wgpu().BufferMapAsync(
      staging_.get(), WGPUMapMode_Read, 0, bytes_,
      {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = mapped, .userdata1 = new Status(status_)});
}

// The timeout counts the time slept and not the clock, because the clock also runs while the process is suspended.
bool Readback::wait(WGPUDevice device, bool may_spin) const {
  const steady_clock::time_point spin_until = steady_clock::now() + (may_spin ? kSpinTime : microseconds(0));
  microseconds slept{0};
  while (status_ && *status_ == 0) {
    if (slept > longest_wait) return false;
    wgpu().DevicePoll(device, 0, nullptr);
    if (*status_ != 0) break;
    if (steady_clock::now() < spin_until) {
      std::this_thread::yield();
    } else {
      const microseconds sleep = std::clamp(slept / kSleepDivisor, kShortestSleep, kLongestSleep);
      std::this_thread::sleep_for(sleep);
      slept += sleep;
    }
  }
  return true;
}

std::span<const std::byte> Readback::bytes() const {
  const auto size = static_cast<size_t>(bytes_);
  return {static_cast<const std::byte*>(wgpu().BufferGetConstMappedRange(staging_.get(), 0, size)), size};
}

Owned<WGPUBuffer> Readback::unmap() {
  wgpu().BufferUnmap(staging_.get());
  status_.reset();
  return std::move(staging_);
}

Readback StagingPool::take(uint64_t bytes) {
  const uint64_t size = bytes > kMaxPooledBytes ? bytes : std::bit_ceil(std::max(bytes, min_bytes_));
  if (auto kept = by_size_.extract(size)) return {std::move(kept.mapped()), bytes};
  return {device_.new_buffer(size, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst), bytes};
}

std::vector<std::byte> StagingPool::read_and_recycle(Readback& readback) {
  const std::span<const std::byte> mapped = readback.bytes();
  std::vector<std::byte> bytes(mapped.begin(), mapped.end());
  Owned<WGPUBuffer> staging;
  const MaybeError error = device_.attempt([&] { staging = readback.unmap(); });
  if (error || bytes.size() > kMaxPooledBytes) return bytes;
  if (by_size_.size() == kMaxPooledBuffers) by_size_.erase(std::prev(by_size_.end()));  // Drop the largest.
  const uint64_t size = wgpu().BufferGetSize(staging.get());
  by_size_.emplace(size, std::move(staging));
  return bytes;
}

}  // namespace everygrad::webgpu
