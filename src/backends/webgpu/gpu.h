// The state that all plans on one WebGPU device share, and owners for the objects on that device. Each owner keeps the
// device open.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "backends/backend.h"
#include "backends/pace.h"
#include "backends/webgpu/features.h"
#include "backends/webgpu/host.h"
#include "backends/webgpu/tuner.h"
#include "base/async_status.h"

namespace everygrad::webgpu {

/// Owns a buffer, a pipeline or a bind group.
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

/// An object that is created asynchronously. `status` tells whether that succeeded.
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
  Gpu(std::shared_ptr<Host> opened, const Features& chosen, bool tunes, const backend::Pace& first_pace);
  ~Gpu() { save_tuning(); }
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;

  /// The cached pipeline for `source`, with a binding for each buffer of `kernel`. It may still be compiling.
  std::shared_ptr<Pipeline> pipeline(const std::string& source, const backend::Kernel& kernel);
  /// Stores the tuning cache, if it has changed.
  void save_tuning();

  std::shared_ptr<Host> host;
  Features features;
  bool autotune;
  std::shared_ptr<TuningCache> tuning_cache;
  std::shared_ptr<backend::Pace> pace;
  /// The tuning in progress, by `shape_class`.
  std::map<std::string, std::weak_ptr<TuningSession>> sessions;
  /// The latest compilation for the tuner. The tuner compiles one pipeline at a time, so that it never delays a
  /// pipeline that training needs.
  std::shared_ptr<AsyncStatus> trial_compile;

 private:
  std::map<std::string, std::shared_ptr<Pipeline>> pipelines_;
};

std::unique_ptr<backend::Executable> compile(std::shared_ptr<Gpu> gpu, std::vector<backend::Step> steps);

}  // namespace everygrad::webgpu
