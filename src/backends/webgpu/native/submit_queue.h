// Submits command buffers, reads their results back, and checks that the GPU really ran them.
//
// On Metal, wgpu reports a failed command buffer as finished (https://github.com/gfx-rs/wgpu/issues/9545). So the last
// dispatch of every compute pass increments a counter on the GPU, and every submit reads the counter back. A copy
// command could not replace that dispatch, because wgpu gives each pass a command buffer of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "backends/webgpu/native/device.h"
#include "backends/webgpu/native/readback.h"
#include "everygrad/future.h"

namespace everygrad::webgpu {

class SubmitQueue {
 public:
  using Bytes = std::vector<std::byte>;
  /// Encodes commands, and returns the buffer to read back. It sets the error if it meets an object that could not be
  /// created, and then nothing is submitted.
  using Record = std::function<WGPUBuffer(WGPUCommandEncoder, MaybeError&)>;

  /// `may_spin` allows a short busy wait for the GPU before sleeping.
  SubmitQueue(NativeDevice& device, bool may_spin);

  /// Copies `bytes` to the start of `buffer`. The copy goes to the GPU with the next submit.
  void write(WGPUBuffer buffer, std::span<const std::byte> bytes);
  /// How many bytes have been written since the last submit.
  uint64_t unsubmitted_bytes() const { return unsubmitted_bytes_; }

  /// Submits what `record` encodes, and reads back the first `bytes` of the buffer that it returns.
  Future<Bytes> submit(uint64_t bytes, const Record& record);
  /// Increments the counter and ends `pass`. A `Record` must end every compute pass with this.
  void end_pass(WGPUComputePassEncoder pass);

  bool empty() const { return submissions_.empty(); }
  /// Waits for the oldest submit, and makes its future ready. That may destroy this object.
  void finish_oldest();
  /// Waits until the GPU has run every submit, but makes no future ready.
  void wait_until_idle();
  /// Whether a wait for the GPU has timed out.
  bool has_hung() const { return has_hung_; }

 private:
  struct Submission {
    Readback result, counter;
    /// The counter's value if this submit and all before it have run to their ends.
    uint32_t expected_count = 0;
    Promise<Bytes> promise;
  };

  void wait_for(const Submission& submission);
  MaybeError check_completed(Submission& submission);

  NativeDevice& device_;
  bool may_spin_;
  bool has_hung_ = false;
  uint64_t unsubmitted_bytes_ = 0;

  Owned<WGPUBindGroupLayout> counter_layout_;
  Owned<WGPUBuffer> counter_buffer_;
  Owned<WGPUBindGroup> counter_bind_group_;
  Owned<WGPUComputePipeline> counter_pipeline_;
  /// The passes that have been submitted, and those of the submit that is being encoded.
  uint32_t submitted_passes_ = 0, encoded_passes_ = 0;

  StagingPool result_pool_{device_, 4096};
  /// The counter has its own pool. Those buffers have held only earlier counts, so stale bytes can never equal the
  /// expected count.
  StagingPool counter_pool_{device_, sizeof(uint32_t)};
  std::deque<Submission> submissions_;
};

}  // namespace everygrad::webgpu
