// An open WebGPU device, and the objects that live on it. Each of them keeps it open.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "backends/backend.h"
#include "backends/pace.h"
#include "backends/webgpu/host.h"
#include "backends/webgpu/tuner.h"
#include "base/async_status.h"

namespace everygrad::webgpu {

/// Owns something that a host has made.
class Object {
 public:
  Object(std::shared_ptr<Host> host, Id id) : host_(std::move(host)), id_(id) {}
  ~Object() { host_->destroy(id_); }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  Id id() const { return id_; }

 private:
  std::shared_ptr<Host> host_;
  Id id_;
};

/// An object that may yet turn out not to have been made.
struct PendingObject : Object {
  PendingObject(std::shared_ptr<Host> host, Created created)
      : Object(std::move(host), created.id), status(AsyncStatus::of(std::move(created.outcome))) {}

  std::shared_ptr<AsyncStatus> status;
};

using Pipeline = PendingObject;

struct GpuBuffer : backend::Buffer, PendingObject {
  using PendingObject::PendingObject;
  bool is_usable() const override { return !status->failed(); }
};

struct Gpu {
  Gpu(std::shared_ptr<Host> opened, bool tunes, const backend::Pace& first_pace);
  ~Gpu() { save_tuning(); }
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;

  /// The pipeline for `source`, over the buffers of `kernel`. It may still be compiling.
  std::shared_ptr<Pipeline> pipeline(const std::string& source, const backend::Kernel& kernel);
  void save_tuning();

  std::shared_ptr<Host> host;
  bool autotune;
  std::shared_ptr<TuningCache> tuning_cache;
  std::shared_ptr<backend::Pace> pace;
  /// The classes of Gemm that some step is timing.
  std::map<std::string, std::weak_ptr<TuningSession>> sessions;
  /// Trials compile one at a time, so that they never hold up a pipeline that training needs.
  std::shared_ptr<AsyncStatus> trial_compile;

 private:
  std::map<std::string, std::shared_ptr<Pipeline>> pipelines_;
};

std::unique_ptr<backend::Executable> compile(std::shared_ptr<Gpu> gpu, std::vector<backend::Step> steps);

}  // namespace everygrad::webgpu
