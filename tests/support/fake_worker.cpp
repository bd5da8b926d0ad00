#include "support/fake_worker.h"

#include <algorithm>

namespace everygrad::testing {

using namespace distributed;

FakeWorker::FakeWorker(Layout layout, const Options& options)
    : layout_(std::move(layout)), reads_weights_(options.reads_weights) {
  io::Bytes hello = message(Type::hello);
  io::append(hello, io::bytes_of(kMagic));
  io::append_number(hello, options.version, 4);
  append_text(hello, options.token);
  io::append_number(hello, options.identity, 8);
  append_text(hello, options.name);
  append_text(hello, "no device");
  outbox.send(hello);
}

void FakeWorker::receive(std::span<const std::byte> bytes) {
  io::Cursor cursor{bytes};
  const Type type = heard.emplace_back(static_cast<Type>(cursor.number(1)));
  if (type == Type::ping) outbox.send(message(Type::pong));
  if (type == Type::begin && incoming_.emplace(cursor).kind == Kind::weights && !reads_weights_) incoming_->discard();
  if (type == Type::credit || type == Type::cancel || type == Type::goodbye) {
    const uint64_t number = cursor.number(8);
    if (type == Type::credit) outbox.set_credit(number, cursor.number(8));
    if (type == Type::goodbye) goodbye = {static_cast<CloseReason>(number), take_text(cursor)};
    if (type != Type::cancel) return;
    task = 0;
    outbox.cancel(number);
    outbox.send(message(Type::abandon, number, ""));
  }
  if (type != Type::chunk || !incoming_->add(cursor) || !incoming_->is_wanted) return;
  if (incoming_->kind == Kind::welcome) outbox.send(Kind::ready, 0, layout_.describe({{"samples", 10}}));
  if (incoming_->kind == Kind::weights) weights = incoming_->take();
  if (incoming_->kind != Kind::task) return;
  task = incoming_->task;
  if (on_task) on_task(incoming_->take());
}

Body filled(const Layout& layout, float value, const Numbers& numbers) {
  PacketWriter writer("", numbers);
  for (const TensorInfo& info : layout.tensors) {
    const std::vector<float> values(info.count(), value);
    writer.add({info.name, DType::float32, info.shape}, std::as_bytes(std::span(values)));
  }
  return writer.finish();
}

}  // namespace everygrad::testing
