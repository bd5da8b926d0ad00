#include "backends/webgl/webgl.h"

#include "everygrad/error.h"

namespace everygrad::webgl {

Future<std::unique_ptr<backend::Backend>> open(DeviceOptions /*options*/, bool /*allow_software*/) {
  const Promise<std::unique_ptr<backend::Backend>> refusal;
  refusal.reject(std::make_exception_ptr(Error(ErrorKind::device, "WebGL2 exists only in browsers")));
  return refusal.future();
}

}  // namespace everygrad::webgl
