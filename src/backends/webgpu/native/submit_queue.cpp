#include "backends/webgpu/native/submit_queue.h"

#include <cstring>
#include <exception>
#include <utility>

namespace everygrad::webgpu {
namespace {

constexpr const char* kIncrementCounter = R"(
@group(0) @binding(0) var<storage, read_write> serial: u32;
@compute @workgroup_size(1) fn main() { serial += 1u; }
)";

}  // namespace

SubmitQueue::SubmitQueue(NativeDevice& device, bool may_spin) : device_(device), may_spin_(may_spin) {
  const MaybeError error = device.attempt([&] {
    counter_layout_ = device.new_layout({WGPUBufferBindingType_Storage});
    counter_buffer_ = device.new_buffer(sizeof(uint32_t), WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    counter_bind_group_ =
        device.new_bind_group(counter_layout_.get(), {{.buffer = counter_buffer_.get(), .size = sizeof(uint32_t)}});
    counter_pipeline_ = device.new_pipeline(kIncrementCounter, counter_layout_.get());
  });
  if (error) device.mark_lost(*error);
}

void SubmitQueue::write(WGPUBuffer buffer, std::span<const std::byte> bytes) {
  const MaybeError error =
      device_.attempt([&] { wgpu().QueueWriteBuffer(device_.queue(), buffer, 0, bytes.data(), bytes.size()); });
  // Nobody waits for a write, so after a failed one no later result could be trusted.
  if (error) device_.mark_lost(*error);
  unsubmitted_bytes_ += bytes.size();
}

Future<SubmitQueue::Bytes> SubmitQueue::submit(uint64_t bytes, const Record& record) {
  Submission submission;
  Owned<WGPUCommandBuffer> commands;
  MaybeError object_error;
  encoded_passes_ = 0;
  const MaybeError call_error = device_.attempt([&] {
    const auto encoder = own(wgpu().DeviceCreateCommandEncoder(device_.handle(), nullptr));
    WGPUBuffer source = record(encoder.get(), object_error);
    if (object_error) return;
    if (bytes > 0) {
      submission.result = result_pool_.take(bytes);
      submission.result.copy_from(encoder.get(), source);
    }
    submission.counter = counter_pool_.take(sizeof(uint32_t));
    submission.counter.copy_from(encoder.get(), counter_buffer_.get());
    commands.reset(wgpu().CommandEncoderFinish(encoder.get(), nullptr));
  });
  Future<Bytes> future = submission.promise.future();
  const MaybeError& error = object_error && !device_.loss() ? object_error : call_error;
  if (error) {
    submission.promise.reject(std::make_exception_ptr(*error));
    return future;
  }

  WGPUCommandBuffer list = commands.get();
  wgpu().QueueSubmitForIndex(device_.queue(), 1, &list);
  unsubmitted_bytes_ = 0;
  submitted_passes_ += encoded_passes_;
  submission.expected_count = submitted_passes_;
  // An error here needs no handling, because a failed mapping also reports to its callback.
  device_.attempt([&] {
    if (submission.result) submission.result.map();
    submission.counter.map();
  });
  submissions_.push_back(std::move(submission));
  return future;
}

void SubmitQueue::end_pass(WGPUComputePassEncoder pass) {
  const Library& api = wgpu();
  api.ComputePassEncoderSetPipeline(pass, counter_pipeline_.get());
  api.ComputePassEncoderSetBindGroup(pass, 0, counter_bind_group_.get(), 0, nullptr);
  api.ComputePassEncoderDispatchWorkgroups(pass, 1, 1, 1);
  api.ComputePassEncoderEnd(pass);
  ++encoded_passes_;
}

void SubmitQueue::finish_oldest() {
  Submission submission = std::move(submissions_.front());
  submissions_.pop_front();
  wait_for(submission);
  if (const MaybeError error = check_completed(submission)) {
    submission.promise.reject(std::make_exception_ptr(*error));
  } else {
    submission.promise.resolve(submission.result ? result_pool_.read_and_recycle(submission.result) : Bytes());
  }
}

void SubmitQueue::wait_until_idle() {
  if (!submissions_.empty()) wait_for(submissions_.back());
}

/// Waits until the submission's buffers are mapped. If the wait times out, the device counts as lost.
void SubmitQueue::wait_for(const Submission& submission) {
  if (!has_hung_) has_hung_ = !submission.counter.wait(device_.handle(), may_spin_);
  if (!has_hung_) has_hung_ = !submission.result.wait(device_.handle(), may_spin_);
  if (has_hung_ && !device_.loss()) {
    device_.mark_lost(Error(ErrorKind::device, "the GPU has stopped answering, so the device is lost"));
  }
}

/// The reason why a submission that has been waited for has no valid result, if there is one.
MaybeError SubmitQueue::check_completed(Submission& submission) {
  // Losing a device destroys its buffers, including the mapped ones.
  if (device_.check_lost()) return device_.loss();
  if (!submission.counter.is_mapped() || (submission.result && !submission.result.is_mapped())) {
    return Error(ErrorKind::device, "the GPU could not map a buffer to read it");
  }
  uint32_t count = 0;
  std::memcpy(&count, counter_pool_.read_and_recycle(submission.counter).data(), sizeof count);
  if (count == submission.expected_count) return std::nullopt;
  device_.mark_lost(Error(ErrorKind::device, "the GPU did not finish its work, so the device is lost"));
  return device_.loss();
}

}  // namespace everygrad::webgpu
