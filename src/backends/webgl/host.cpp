// The WebGL2 `Host`. Each call goes straight to bindings/js/hosts/webgl.js. A native build has no such host.
#include "backends/webgl/host.h"

#include "backends/js_call.h"
#include "everygrad/error.h"

namespace everygrad::webgl {

#ifdef __EMSCRIPTEN__

using namespace js;

extern "C" {
Id eg_webgl_open(bool low_power, Limits* limits, Given* renderer, Settle settle);
void eg_webgl_destroy(Id id);
bool eg_webgl_is_lost(Id host);
Id eg_webgl_create_texture(Id host, uint32_t width, uint32_t height, uint32_t layers);
Id eg_webgl_create_program(Id host, const char* source);
void eg_webgl_link(Id host, Id program, Promise<>* promise);
void eg_webgl_write(Id host, const Area* area, const std::byte* elements, size_t bytes, size_t element_size);
void eg_webgl_read(Id host, const Area* area, std::byte* elements, size_t bytes, size_t element_size,
                   Promise<>* promise);
void eg_webgl_draw(Id host, const Draw* draws, size_t count, const uint32_t* uniforms, size_t words,
                   Promise<>* promise);
}

namespace {

class BrowserHost : public Host {
 public:
  explicit BrowserHost(PowerPreference preference) {
    Given name = 0;
    id_ = eg_webgl_open(preference == PowerPreference::low_power, &limits, &name, settle);
    if (id_ == 0) throw Error(ErrorKind::device, "there is no WebGL2 context here");
    renderer = take(name);
  }
  ~BrowserHost() override { eg_webgl_destroy(id_); }

  bool is_lost() override { return eg_webgl_is_lost(id_); }
  Id create_texture(uint32_t width, uint32_t height) override { return eg_webgl_create_texture(id_, width, height, 0); }
  Id create_layers(uint32_t width, uint32_t height, uint32_t layers) override {
    return eg_webgl_create_texture(id_, width, height, layers);
  }
  Id create_program(const std::string& source) override { return eg_webgl_create_program(id_, source.c_str()); }
  Future<> link(Id program) override { return start(eg_webgl_link, id_, program); }
  void destroy(Id id) override { eg_webgl_destroy(id); }

  void write(const Area& area, std::span<const std::byte> elements, size_t element_size) override {
    eg_webgl_write(id_, &area, elements.data(), elements.size(), element_size);
  }
  Future<> read(const Area& area, std::span<std::byte> elements, size_t element_size) override {
    return start(eg_webgl_read, id_, &area, elements.data(), elements.size(), element_size);
  }
  Future<> draw(std::span<const Draw> draws, std::span<const uint32_t> uniforms) override {
    return start(eg_webgl_draw, id_, draws.data(), draws.size(), uniforms.data(), uniforms.size());
  }

 private:
  Id id_ = 0;
};

}  // namespace

std::shared_ptr<Host> open_host(PowerPreference preference) { return std::make_shared<BrowserHost>(preference); }

#else

std::shared_ptr<Host> open_host(PowerPreference /*preference*/) {
  throw Error(ErrorKind::device, "WebGL2 exists only in browsers");
}

#endif

}  // namespace everygrad::webgl
