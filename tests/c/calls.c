// The C ABI, from C: the calls that the Swift package makes, in the order in which its sample makes them.
//
//   everygrad-c-calls FOLDER [DEVICE]     FOLDER takes the checkpoints
#include <everygrad/c_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kPoints = 256, kMostArguments = 16 };

#define EXPECT(condition) ((condition) ? (void)0 : fail("expected", #condition))
/// The values, and how many there are.
#define VALUES(...) (const eg_value[]){__VA_ARGS__}, sizeof((const eg_value[]){__VA_ARGS__}) / sizeof(eg_value)
#define CALL(name, ...) call(name, VALUES(__VA_ARGS__))
#define LIST(...) items(EG_LIST, VALUES(__VA_ARGS__))
#define MAP(...) items(EG_MAP, VALUES(__VA_ARGS__))

static void fail(const char* what, const char* detail) {
  fprintf(stderr, "%s: %s\n", what, detail);
  exit(1);
}

static eg_value integer(int64_t value) { return (eg_value){EG_INT, 0, {.integer = value}}; }
static eg_value flag(int value) { return (eg_value){EG_BOOL, 0, {.integer = value}}; }
static eg_value real(double value) { return (eg_value){EG_REAL, 0, {.real = value}}; }
static eg_value text(const char* value) { return (eg_value){EG_STRING, (uint32_t)strlen(value), {.text = value}}; }
static eg_value bytes(const void* data, size_t size) { return (eg_value){EG_BYTES, (uint32_t)size, {.bytes = data}}; }
static eg_value items(eg_tag tag, const eg_value* values, size_t count) {
  return (eg_value){tag, (uint32_t)count, {.items = values}};
}
static eg_value callback(eg_callback function, void* context) {
  return (eg_value){EG_CALLBACK, 0, {.object = eg_make_callback(function, NULL, context)}};
}

static int is(eg_value value, const char* wanted) {
  return value.tag == EG_STRING && value.size == strlen(wanted) && memcmp(value.as.text, wanted, value.size) == 0;
}

static int begins(eg_value value, const char* start) {
  value.size = value.size < strlen(start) ? value.size : (uint32_t)strlen(start);
  return is(value, start);
}

static eg_value field(eg_value map, const char* name) {
  for (uint32_t i = 0; i < map.size; i += 2) {
    if (is(map.as.items[i], name)) return map.as.items[i + 1];
  }
  fail("no such field", name);
  return map;
}

/// Releases every handle in a value. A list or a map must still be valid.
static void release(eg_value value) {
  if (value.tag >= EG_TENSOR) eg_release(value.as.object);
  for (uint32_t i = 0; value.tag >= EG_LIST && value.tag <= EG_TUPLE && i < value.size; ++i) release(value.as.items[i]);
}

static eg_status attempt(const char* name, const eg_value* arguments, size_t count, eg_value* result) {
  const eg_status status = eg_call(eg_find(name), arguments, count, result);
  return status == EG_OK && result->tag == EG_FUTURE ? eg_wait(result->as.object, result) : status;
}

static eg_value call(const char* name, const eg_value* arguments, size_t count) {
  eg_value result;
  if (attempt(name, arguments, count, &result) == EG_OK) return result;
  fprintf(stderr, "%s: %.*s\n", name, (int)result.size, result.as.text);
  exit(1);
}

/// Copies a list into `room`, so that it outlasts the next call.
static eg_value kept(eg_value list, eg_value room[kMostArguments]) {
  EXPECT(list.size <= kMostArguments);
  for (uint32_t i = 0; i < list.size; ++i) room[i] = list.as.items[i];
  return items(EG_LIST, room, list.size);
}

/// Reads a float32 scalar, and releases it.
static float take_item(eg_value tensor) {
  const eg_value read = CALL("Tensor.read_bytes", tensor);
  EXPECT(read.size == sizeof(float));
  const float item = *(const float*)read.as.bytes;
  release(tensor);
  return item;
}

typedef struct Net {
  eg_value module, fc1, fc2;
} Net;

static Net make_net(void) {
  const Net net = {call("host.new_module", NULL, 0), CALL("nn.Linear", integer(2), integer(32)),
                   CALL("nn.Linear", integer(32), integer(2))};
  CALL("host.add_module", net.module, text("fc1"), net.fc1);
  CALL("host.add_module", net.module, text("fc2"), net.fc2);
  return net;
}

static void release_net(const Net* net) { release(LIST(net->module, net->fc1, net->fc2)); }

static eg_value forward(const Net* net, eg_value input) {
  const eg_value hidden = CALL("nn.Layer.forward", net->fc1, input);
  const eg_value active = CALL("relu", hidden);
  const eg_value output = CALL("nn.Layer.forward", net->fc2, active);
  release(LIST(hidden, active));
  return output;
}

static eg_value loss_of(const Net* net, eg_value input, eg_value target) {
  const eg_value output = forward(net, input);
  const eg_value loss = CALL("F.cross_entropy", output, target);
  release(output);
  return loss;
}

static eg_value make_adam(const Net* net) {
  eg_value room[kMostArguments];
  const eg_value parameters = kept(CALL("nn.Module.parameters", net->module), room);
  const eg_value adam = CALL("optim.Adam", parameters, MAP(text("lr"), real(0.02)));
  release(parameters);
  return adam;
}

/// What a callback returns is borrowed, and must outlast it.
static eg_value answer[2];

static eg_status step(void* net, const eg_value* arguments, size_t count, eg_value* result) {
  EXPECT(count == 1 && arguments[0].size == 2);
  eg_value room[kMostArguments];
  const eg_value batch = kept(arguments[0], room);
  release(answer[1]);
  answer[0] = text("loss");
  answer[1] = loss_of(net, room[0], room[1]);
  release(batch);
  *result = items(EG_MAP, answer, 2);
  return EG_OK;
}

static eg_status refuse(void* context, const eg_value* arguments, size_t count, eg_value* result) {
  release(items(EG_LIST, arguments, count));
  *result = text(context);
  return EG_IO_ERROR;
}

/// Points in a square, and whether each lies in one of two opposite quarters.
static void make_data(eg_value data[2]) {
  float points[kPoints][2];
  int32_t labels[kPoints];
  for (int i = 0; i < kPoints; ++i) {
    const int row = i / 16, column = i % 16;
    points[i][0] = ((float)column - 7.5F) / 4;
    points[i][1] = ((float)row - 7.5F) / 4;
    labels[i] = points[i][0] * points[i][1] > 0;
  }
  data[0] = CALL("host.tensor", bytes(points, sizeof points), text("float32"), LIST(integer(kPoints), integer(2)));
  data[1] = CALL("host.tensor", bytes(labels, sizeof labels), text("int32"), LIST(integer(kPoints)));
  const eg_value shape = CALL("Tensor.shape", data[0]);
  EXPECT(shape.size == 2 && shape.as.items[0].as.integer == kPoints);
}

static eg_value make_loader(const eg_value data[2]) {
  return CALL("data.DataLoader", LIST(data[0], data[1]),
              MAP(text("batch_size"), integer(64), text("shuffle"), flag(1), text("seed"), integer(1)));
}

static void train_by_hand(const eg_value data[2]) {
  const Net net = make_net();
  const eg_value adam = make_adam(&net);
  float first = 0, last = 0;
  for (int i = 0; i < 60; ++i) {
    CALL("optim.Optimizer.zero_grad", adam);
    const eg_value loss = loss_of(&net, data[0], data[1]);
    CALL("Tensor.backward", loss);
    CALL("optim.Optimizer.step", adam);
    last = take_item(loss);
    if (i == 0) first = last;
  }
  printf("by hand: loss %.3f, then %.3f\n", first, last);
  EXPECT(last < first / 4);
  release(adam);
  release_net(&net);
}

/// Trains from the seed, or from the checkpoint in `folder`, and is cancelled after `advances`. Gives the loss.
static float run_trainer(const eg_value data[2], const char* folder, int advances, const char* status) {
  CALL("manual_seed", integer(0));
  Net net = make_net();
  const eg_value adam = make_adam(&net), loader = make_loader(data), function = callback(step, &net);
  const eg_value storage = folder != NULL ? CALL("io.open_storage", text(folder)) : (eg_value){EG_NONE};
  const eg_value trainer = CALL("train.Trainer", net.module, adam, loader, function,
                                MAP(text("epochs"), integer(15), text("storage"), storage));
  // The trainer keeps what it was given.
  release(LIST(adam, loader, function, storage));
  for (int i = 0; !CALL("train.Trainer.done", trainer).as.integer; ++i) {
    if (i == advances) CALL("train.Trainer.cancel", trainer);
    EXPECT(CALL("train.Trainer.advance", trainer).tag == EG_LIST);
  }
  EXPECT(is(field(CALL("train.Trainer.summary", trainer), "status"), status));
  const float loss = take_item(loss_of(&net, data[0], data[1]));
  release(trainer);
  release_net(&net);
  return loss;
}

static void stop_and_resume(const eg_value data[2], const char* folder) {
  const float straight = run_trainer(data, NULL, -1, "finished");
  const float stopped = run_trainer(data, folder, 10, "cancelled");
  // One step from the seed would be far worse.
  EXPECT(run_trainer(data, folder, 2, "cancelled") < stopped);
  const float resumed = run_trainer(data, folder, -1, "finished");
  printf("trainer: loss %.3f when stopped, %.3f when resumed\n", stopped, resumed);
  EXPECT(resumed == straight && resumed < 0.2F);
}

/// Passes on a message, if there is one. A result does not outlast the next call, so it is copied.
static int deliver(eg_value message, const char* name, eg_value receiver, const eg_value* connection) {
  if (message.tag != EG_BYTES) return 0;
  unsigned char* copy = malloc(message.size);
  EXPECT(copy != NULL);
  for (uint32_t i = 0; i < message.size; ++i) copy[i] = ((const unsigned char*)message.as.bytes)[i];
  if (connection != NULL) {
    CALL(name, receiver, *connection, bytes(copy, message.size));
  } else {
    CALL(name, receiver, bytes(copy, message.size));
  }
  free(copy);
  return 1;
}

/// A worker, with a coordinator in the place of its socket.
static void work(const eg_value data[2], eg_value device) {
  Net net = make_net();
  const eg_value loader = make_loader(data), function = callback(step, &net);
  // A coordinator's model is on the CPU, though its loader need not be.
  const eg_value cpu = CALL("host.open_device", MAP(text("device"), text("cpu")));
  CALL("set_default_device", cpu);
  const Net served = make_net();
  const eg_value adam = make_adam(&served);
  CALL("set_default_device", device);
  const eg_value coordinator = CALL(
      "distributed.Coordinator",
      MAP(text("model"), served.module, text("optimizer"), adam, text("loader"), loader, text("epochs"), integer(5)));
  const eg_value worker =
      CALL("distributed.Worker", MAP(text("name"), text("C"), text("model"), net.module, text("step"), function));
  const float before = take_item(loss_of(&net, data[0], data[1]));
  const eg_value connection = CALL("distributed.Coordinator.connect", coordinator);
  CALL("distributed.Worker.connect", worker);
  for (int turn = 0; turn < 10000 && !CALL("distributed.Worker.done", worker).as.integer; ++turn) {
    while (deliver(CALL("distributed.Worker.next_message", worker), "distributed.Coordinator.receive", coordinator,
                   &connection)) {
    }
    CALL("distributed.Coordinator.advance", coordinator);
    while (deliver(CALL("distributed.Coordinator.next_message", coordinator, connection), "distributed.Worker.receive",
                   worker, NULL)) {
    }
    if (CALL("distributed.Worker.has_work", worker).as.integer) CALL("distributed.Worker.advance", worker);
  }
  EXPECT(!CALL("distributed.Worker.is_open", worker).as.integer);
  EXPECT(CALL("distributed.Worker.disconnect", worker, text("")).tag == EG_REAL);
  CALL("distributed.Worker.cancel", worker);
  const eg_value summary = CALL("distributed.Worker.summary", worker);
  EXPECT(is(field(summary, "status"), "finished") && field(summary, "updates").as.integer == 20);
  const float after = take_item(loss_of(&net, data[0], data[1]));
  printf("worker: loss %.3f, then %.3f\n", before, after);
  EXPECT(after < before);
  release(LIST(worker, coordinator, adam, loader, function, cpu));
  release_net(&served);
  release_net(&net);
}

/// What C++ throws arrives as a status and a message, and the next call works.
static void fail_cleanly(const eg_value data[2]) {
  eg_value message;
  EXPECT(attempt("no.such.function", NULL, 0, &message) == EG_INVALID_ARGUMENT);
  EXPECT(attempt("matmul", VALUES(data[0], data[0]), &message) == EG_INVALID_ARGUMENT && begins(message, "matmul: "));
  EXPECT(attempt("relu", VALUES(text("x")), &message) == EG_INVALID_ARGUMENT && begins(message, "relu: input must"));
  EXPECT(attempt("io.read_file", VALUES(text("")), &message) == EG_IO_ERROR);
  EXPECT(attempt("io.load", VALUES(bytes("nonsense", 8)), &message) == EG_FORMAT_ERROR);
  EXPECT(attempt("host.open_device", VALUES(text("abacus")), &message) == EG_DEVICE_ERROR);

  const Net net = make_net();
  const eg_value adam = make_adam(&net), loader = make_loader(data), function = callback(refuse, "no, thanks");
  const eg_value trainer = CALL("train.Trainer", net.module, adam, loader, function);
  EXPECT(attempt("train.Trainer.fit", VALUES(trainer), &message) == EG_INVALID_ARGUMENT);
  EXPECT(message.size >= 10 && memcmp(message.as.text + message.size - 10, "no, thanks", 10) == 0);
  release(LIST(trainer, adam, loader, function));
  release_net(&net);
}

int main(int argc, char** argv) {
  if (argc < 2) fail("usage", "everygrad-c-calls FOLDER [DEVICE]");
  const eg_value device = CALL("host.open_device", MAP(text("device"), text(argc > 2 ? argv[2] : "cpu")));
  CALL("set_default_device", device);
  const eg_value name = CALL("Device.name", device);
  printf("everygrad %s on %.*s\n", eg_version(), (int)name.size, name.as.text);

  eg_value data[2];
  make_data(data);
  train_by_hand(data);
  stop_and_resume(data, argv[1]);
  work(data, device);
  fail_cleanly(data);

  release(LIST(data[0], data[1], answer[1]));
  CALL("Device.synchronize", device);
  EXPECT(field(CALL("Device.memory", device), "bytes").as.integer == 0);
  release(device);
  puts("all passed");
  return 0;
}
