// The tests play an application that has a WebGPU device of its own, shares buffers on it, and loses it.
#include "backends/webgpu/native/library.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/scratch.h"
#include "support/simulation.h"
#include "support/trainer.h"

namespace everygrad::testing {
namespace {

using enum ErrorKind;
using webgpu::own;
using webgpu::Owned;
using webgpu::wgpu;
using Floats = std::vector<float>;

/// An application with its own device. The test fails if everygrad leaves an error on that device uncaptured.
class Application {
 public:
  Application() {
    const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                    .backends = WGPUInstanceBackend_Primary};
    const WGPUInstanceDescriptor settings{.nextInChain = &extras.chain};
    const auto instance = own(wgpu().CreateInstance(&settings));
    std::vector<WGPUAdapter> adapters(wgpu().InstanceEnumerateAdapters(instance.get(), nullptr, nullptr));
    wgpu().InstanceEnumerateAdapters(instance.get(), nullptr, adapters.data());
    WGPUDeviceDescriptor descriptor{};
    descriptor.uncapturedErrorCallbackInfo.callback = [](const WGPUDevice*, WGPUErrorType, WGPUStringView message,
                                                         void*, void*) { ADD_FAILURE() << webgpu::text_of(message); };
    const auto opened = [](WGPURequestDeviceStatus, WGPUDevice made, WGPUStringView, void* self, void*) {
      static_cast<Application*>(self)->device_.reset(made);
    };
    wgpu().AdapterRequestDevice(adapters.at(0), &descriptor, {.callback = opened, .userdata1 = this});
    for (WGPUAdapter adapter : adapters) own(adapter);
    queue_.reset(wgpu().DeviceGetQueue(device_.get()));
  }

  WGPUDevice handle() const { return device_.get(); }

  Owned<WGPUBuffer> make(const Floats& values,
                         WGPUBufferUsage usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc) const {
    const WGPUBufferDescriptor descriptor{.usage = usage | WGPUBufferUsage_CopyDst, .size = 4 * values.size()};
    auto buffer = own(wgpu().DeviceCreateBuffer(handle(), &descriptor));
    write(buffer.get(), values);
    return buffer;
  }

  void write(WGPUBuffer buffer, const Floats& values) const {
    wgpu().QueueWriteBuffer(queue_.get(), buffer, 0, values.data(), 4 * values.size());
  }

  Floats read(WGPUBuffer buffer, size_t count) const {
    const auto staging = make(Floats(count), WGPUBufferUsage_MapRead);
    const auto encoder = own(wgpu().DeviceCreateCommandEncoder(handle(), nullptr));
    wgpu().CommandEncoderCopyBufferToBuffer(encoder.get(), buffer, 0, staging.get(), 0, 4 * count);
    WGPUCommandBuffer commands = wgpu().CommandEncoderFinish(encoder.get(), nullptr);
    wgpu().QueueSubmitForIndex(queue_.get(), 1, &commands);
    own(commands);
    wgpu().BufferMapAsync(staging.get(), WGPUMapMode_Read, 0, 4 * count,
                          {.callback = [](WGPUMapAsyncStatus, WGPUStringView, void*, void*) {}});
    wgpu().DevicePoll(handle(), 1, nullptr);
    const auto* values = static_cast<const float*>(wgpu().BufferGetConstMappedRange(staging.get(), 0, 4 * count));
    return {values, values + count};
  }

 private:
  Owned<WGPUDevice> device_;
  Owned<WGPUQueue> queue_;
};

class Interop : public ::testing::Test {
 protected:
  Application app_;
  Device device_ = adopt_device(app_.handle()).get();
  DefaultDevice use_{device_};
};

TEST_F(Interop, AnAdoptedDeviceIsSharedAndOutlivesItsAdoption) {
  EXPECT_EQ(device_.kind(), DeviceKind::webgpu);
  EXPECT_EQ(webgpu_device(device_), app_.handle());
  EXPECT_TRUE(adopt_device(app_.handle()).get() == device_);
  const Application other;
  EXPECT_EQ(arange(4, {.device = adopt_device(other.handle()).get()}).sum().item<int32_t>(), 6);
  EXPECT_EQ(other.read(other.make({1, 2}).get(), 2), (Floats{1, 2}));
}

TEST_F(Interop, ASharedBufferIsNeitherUpdatedNorReused) {
  const Tensor weight = tensor({1.0F, 2.0F, 3.0F}, {.requires_grad = true});
  optim::SGD sgd({weight}, {.lr = 1});
  const auto step = [&] {
    sgd.zero_grad();
    (weight * tensor({1.0F, 1.0F, 1.0F})).sum().backward();
    sgd.step();
  };
  step();
  SharedBuffer shared = share_buffer(weight).get();
  EXPECT_EQ(shared.bytes, 12U);
  EXPECT_EQ(share_buffer(weight).get().buffer, shared.buffer);
  for (int i = 0; i < 4; ++i) step();
  EXPECT_EQ(weight.to_vector<float>(), (Floats{-4, -3, -2}));
  EXPECT_EQ(app_.read(shared.buffer, 3), (Floats{0, 1, 2}));
  const uint64_t held = device_.memory().bytes;
  shared = {};
  EXPECT_LT(device_.memory().bytes, held);
}

TEST_F(Interop, AViewIsSharedInRowMajorOrder) {
  const SharedBuffer shared = share_buffer(tensor(Floats{1, 2, 3, 4, 5, 6}, {2, 3}).t().narrow(0, 1, 2)).get();
  EXPECT_EQ(app_.read(shared.buffer, 4), (Floats{2, 5, 3, 6}));
}

TEST_F(Interop, AnApplicationsBufferIsReadInPlaceAndNeverWritten) {
  const auto buffer = app_.make({1, 2, 3, 4, 5});
  {
    const Tensor x = from_buffer(buffer.get(), {2, 2});
    EXPECT_EQ(device_.memory().allocations, 0U);
    EXPECT_EQ(share_buffer(x).get().buffer, buffer.get());
    EXPECT_EQ(x.add_(10).to_vector<float>(), (Floats{11, 12, 13, 14}));
    EXPECT_EQ((tensor({7.0F, 7.0F, 7.0F, 7.0F}) * 2).sum().item<float>(), 56);
  }
  EXPECT_EQ(app_.read(buffer.get(), 5), (Floats{1, 2, 3, 4, 5}));

  const Tensor kept = from_buffer(buffer.get(), {2}).clone();
  device_.synchronize().get();
  app_.write(buffer.get(), {8, 9});
  const Tensor leaf = from_buffer(buffer.get(), {2}, {.requires_grad = true});
  (leaf * leaf * kept).sum().backward();
  EXPECT_EQ(leaf.grad().to_vector<float>(), (Floats{16, 36}));
}

TEST_F(Interop, ABufferThatEndsInPartOfAVectorIsReadToItsEnd) {
  const auto buffer = app_.make({1, 2, 3, 4, 5, 6});
  EXPECT_EQ((from_buffer(buffer.get(), {6}).narrow(0, 2, 4) * 2).to_vector<float>(), (Floats{6, 8, 10, 12}));
}

TEST_F(Interop, TheSampleInTheDocs) {
  namespace eg = everygrad;
  const auto pixels = app_.make({-1, 2, -3, 4});
  WGPUDevice my_device = app_.handle();
  WGPUBuffer my_buffer = pixels.get();
  const int height = 1, width = 1, pass = 0;
  nn::ReLU model;
  Floats drawn;
  const auto wgpuRenderPassEncoderSetVertexBuffer = [&](int, int, WGPUBuffer buffer, int, uint64_t bytes) {
    drawn = app_.read(buffer, bytes / 4);
  };
  const auto render = [&]() -> Future<> {
#include "samples/devices_2.inc"
  };
  render().get();
  EXPECT_EQ(drawn, (Floats{0, 2, 0, 4}));
}

TEST_F(Interop, WhatCannotBeSharedIsNamed) {
  const auto buffer = app_.make({1, 2}), vertices = app_.make({1, 2}, WGPUBufferUsage_Vertex);
  const Device cpu = shared_device("cpu");
  EXPECT_TRUE(
      throws(invalid_argument, {"from_buffer: ", "12 bytes", "has 8"}, [&] { from_buffer(buffer.get(), {3}); }));
  EXPECT_TRUE(throws(invalid_argument, {"STORAGE"}, [&] { from_buffer(vertices.get(), {2}); }));
  EXPECT_TRUE(throws(invalid_argument, {"webgpu, not cpu"}, [&] { from_buffer(buffer.get(), {2}, {.device = cpu}); }));
  EXPECT_TRUE(throws(invalid_argument, {"share_buffer: ", "cpu"}, [&] { share_buffer(ones({2}).to(cpu)).get(); }));
  EXPECT_TRUE(throws(invalid_argument, {"empty"}, [] { share_buffer(ones({0})).get(); }));
  EXPECT_TRUE(throws(out_of_range, {"embedding"}, [] { share_buffer(embedding(arange(3) * 2, ones({2, 2}))).get(); }));
  EXPECT_TRUE(throws(invalid_argument, {"adopt_device: "}, [] { adopt_device(nullptr).get(); }));
  EXPECT_TRUE(throws(invalid_argument, {"adapter"}, [&] { adopt_device(app_.handle(), {.adapter = "x"}).get(); }));
}

TEST_F(Interop, ADestroyedBufferOrABrokenShaderFailsOnlyItsRead) {
  const auto buffer = app_.make({1, 2});
  const Tensor x = from_buffer(buffer.get(), {2});
  EXPECT_EQ(x.sum().item<float>(), 3);
  wgpu().BufferDestroy(buffer.get());
  EXPECT_TRUE(throws(device, {"destroyed"}, [&] { x.sum().item<float>(); }));
  EXPECT_TRUE(throws(device, {"destroyed"}, [&] { x.read_bytes().get(); }));
  const CustomKernel broken{"mine", "fn main( {", [](const KernelContext& c) { return c.inputs; }};
  EXPECT_TRUE(throws(device, {"kernel mine"},
                     [&] { run_kernel(broken, {ones({1})}, {.outputs = {{{1}}}, .workgroups = 1})[0].item<float>(); }));
  EXPECT_EQ(arange(4).sum().item<int32_t>(), 6);
}

TEST_F(Interop, ADeviceLostAtStepFiftySparesTheCheckpointAndANewOneResumes) {
  const Scratch scratch;
  const std::string checkpoint = scratch.path("model");
  Trainer trainer("MLP");
  for (int step = 0; step < 50; ++step) {
    trainer.step(2);
    if (step == 40) io::save_file(trainer.model().state_dict(), checkpoint);
  }
  const std::string saved = scratch.read("model");
  Future<Floats> under_way = trainer.step(2).read<float>();
  EXPECT_FALSE(device_.is_lost());
  wgpu().DeviceDestroy(app_.handle());

  EXPECT_TRUE(throws(device, {"lost"}, [&] { trainer.step(2).item<float>(); }));
  EXPECT_TRUE(throws(device, {"lost"}, [&] { under_way.get(); }));
  EXPECT_TRUE(throws(device, {"lost"}, [&] { trainer.step(5).item<float>(); }));
  EXPECT_TRUE(throws(device, {"lost"}, [&] { io::save_file(trainer.model().state_dict(), checkpoint); }));
  EXPECT_TRUE(device_.is_lost());
  EXPECT_TRUE(throws(device, {"lost"}, [&] { adopt_device(app_.handle()).get(); }));
  EXPECT_TRUE(scratch.read("model") == saved);

  const DefaultDevice use(open_webgpu());
  Trainer resumed("MLP");
  resumed.model().load_state_dict(io::load_file(checkpoint).tensors);
  io::save_file(resumed.model().state_dict(), scratch.path("again"));
  EXPECT_TRUE(scratch.read("again") == saved);
  EXPECT_GT(resumed.step(2).item<float>(), 0);
}

TEST_F(Interop, AWorkerWhoseDeviceIsLostAtStepFiftySendsNoUpdateForIt) {
  nn::Linear model(2, 1);
  data::TensorDataset samples(data::Batch{ones({8, 2})});
  int steps = 0;
  const auto step = [&](const data::Batch& batch) {
    if (++steps == 50) wgpu().DeviceDestroy(app_.handle());
    return train::StepOutput{model.forward(batch[0]).square().mean()};
  };
  const auto make = [](const std::vector<Tensor>& parameters) {
    return std::make_shared<optim::SGD>(parameters, optim::SGDOptions{0.01});
  };
  const DefaultDevice cpu(shared_device("cpu"));
  Simulation net;
  net.start({.make_optimizer = make, .batch_size = 4, .max_steps = 60});
  Simulation::Node& node = net.add({.model = model, .step = step, .dataset = &samples});
  ASSERT_TRUE(net.run_until([&] { return node.is_gone; }));
  EXPECT_NE(node.failure.find("lost"), std::string::npos) << node.failure;
  EXPECT_FALSE(node.worker->next_message());
  EXPECT_EQ(net.coordinator().summary().round, 49);
}

TEST(LostDevice, IsNeverHandedOutAgain) {
  const DeviceOptions options{.kind = DeviceKind::webgpu};
  const Device lost = Device::open(options);
  const Tensor x = tensor({1.0F, 2.0F}, {.device = lost});
  Future<Floats> under_way = x.read<float>();
  wgpu().DeviceDestroy(webgpu_device(lost));
  EXPECT_TRUE(throws(device, {"lost"}, [&] { under_way.get(); }));
  const Device fresh = Device::open(options);
  EXPECT_FALSE(fresh == lost);
  EXPECT_TRUE(throws(device, {"lost"}, [&] { x.to(fresh).read_bytes().get(); }));
  EXPECT_EQ(arange(4, {.device = fresh}).sum().item<int32_t>(), 6);
}

}  // namespace
}  // namespace everygrad::testing
