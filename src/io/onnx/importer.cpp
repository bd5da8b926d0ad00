// The ways into the importer. In a page its code is a download of its own, which these start.
#include "io/named.h"
#include "io/onnx/import/import.h"
#include "platform/lazy_code.h"

namespace everygrad::io {
namespace onnx {
namespace {

void check_loaded() {
  Future<> loading = load_importer();
  if (!loading.ready()) fail(ErrorKind::io, "the code of the ONNX importer is still being downloaded");
  loading.get();
}

}  // namespace

Future<> load_importer() { return platform::load_code("onnx"); }

Future<std::shared_ptr<OnnxModule>> import_model(std::span<const std::byte> bytes, std::optional<Folder> folder) {
  check_loaded();
  return build_from_file(bytes, std::move(folder));
}

std::shared_ptr<OnnxModule> rebuild(Bytes file, bool as_features) {
  check_loaded();
  return build(std::move(file), nullptr, as_features);
}

}  // namespace onnx

Future<std::shared_ptr<OnnxModule>> import_onnx(std::span<const std::byte> bytes, const std::optional<Folder>& folder) {
  return named_later("import_onnx", onnx::import_model(bytes, folder));
}

}  // namespace everygrad::io
