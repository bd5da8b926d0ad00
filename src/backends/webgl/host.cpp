#include "backends/webgl/host.h"

#include <cstdlib>

#include "everygrad/error.h"

namespace everygrad::webgl {

#ifdef __EMSCRIPTEN__

/// Ends a wait, and takes the promise and the message. With no message, all went well.
using Settle = void (*)(Promise<>* promise, char* message, bool out_of_memory);

// bindings/js/wasm/webgl.js. It knows a context by the address of its host, and its strings come from malloc.
extern "C" {
char* eg_webgl_open(Host* host, bool low_power, Limits* limits, Settle settle);
void eg_webgl_close(Host* host);
bool eg_webgl_is_lost(Host* host);
Id eg_webgl_create_texture(Host* host, uint32_t width, uint32_t height);
Id eg_webgl_create_program(Host* host, const char* source);
void eg_webgl_link(Host* host, Id program, Promise<>* promise);
void eg_webgl_destroy(Host* host, Id id);
void eg_webgl_write(Host* host, const Area* area, const std::byte* elements, size_t bytes, size_t element_size);
void eg_webgl_read(Host* host, const Area* area, std::byte* elements, size_t bytes, size_t element_size,
                   Promise<>* promise);
void eg_webgl_draw(Host* host, const Draw* draws, size_t count, const uint32_t* uniforms, size_t words,
                   Promise<>* promise);
}

namespace {

std::string take(char* text) { return std::unique_ptr<char, decltype(&std::free)>(text, std::free).get(); }

void settle(Promise<>* promise, char* message, bool out_of_memory) {
  const std::unique_ptr<Promise<>> owned(promise);
  if (message == nullptr) return promise->resolve();
  promise->reject(
      std::make_exception_ptr(Error(out_of_memory ? ErrorKind::out_of_memory : ErrorKind::device, take(message))));
}

/// Calls a function that settles its last argument, in a later task.
template <class Function, class... Arguments>
Future<> start(Function function, Arguments... arguments) {
  auto* promise = new Promise<>;
  function(arguments..., promise);
  return promise->future();
}

class BrowserHost : public Host {
 public:
  explicit BrowserHost(PowerPreference preference) {
    char* name = eg_webgl_open(this, preference == PowerPreference::low_power, &limits, settle);
    if (name == nullptr) throw Error(ErrorKind::device, "there is no WebGL2 context here");
    renderer = take(name);
  }
  ~BrowserHost() override { eg_webgl_close(this); }

  bool is_lost() override { return eg_webgl_is_lost(this); }
  Id create_texture(uint32_t width, uint32_t height) override { return eg_webgl_create_texture(this, width, height); }
  Id create_program(const std::string& source) override { return eg_webgl_create_program(this, source.c_str()); }
  Future<> link(Id program) override { return start(eg_webgl_link, this, program); }
  void destroy(Id id) override { eg_webgl_destroy(this, id); }

  void write(const Area& area, std::span<const std::byte> elements, size_t element_size) override {
    eg_webgl_write(this, &area, elements.data(), elements.size(), element_size);
  }
  Future<> read(const Area& area, std::span<std::byte> elements, size_t element_size) override {
    return start(eg_webgl_read, this, &area, elements.data(), elements.size(), element_size);
  }
  Future<> draw(std::span<const Draw> draws, std::span<const uint32_t> uniforms) override {
    return start(eg_webgl_draw, this, draws.data(), draws.size(), uniforms.data(), uniforms.size());
  }
};

}  // namespace

std::shared_ptr<Host> open_host(PowerPreference preference) { return std::make_shared<BrowserHost>(preference); }

#else

std::shared_ptr<Host> open_host(PowerPreference /*preference*/) {
  throw Error(ErrorKind::device, "WebGL2 exists only in browsers");
}

#endif

}  // namespace everygrad::webgl
