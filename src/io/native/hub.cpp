// The native host of the hub's client: libcurl, and a cache of files.
#include "io/hub/hub.h"

#include <filesystem>
#include <memory>

#include "everygrad/error.h"
#include "io/native/hash.h"
#include "io/tensors/stored.h"
#include "platform/environment.h"
#include "platform/http.h"

namespace everygrad::io {
namespace {

namespace fs = std::filesystem;

template <class T>
Future<T> ready(T value) {
  co_return value;
}

std::optional<Bytes> read_if_possible(const std::string& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return std::nullopt;
  try {
    return read_file(path);
  } catch (const Error& failure) {
    if (failure.kind() != ErrorKind::io) throw;
    return std::nullopt;
  }
}

bool write_if_possible(const std::string& path, const Bytes& bytes) {
  std::error_code error;
  create_directories(fs::path(path).parent_path(), error);
  try {
    write_file(path, bytes);
    return true;
  } catch (const Error&) {
    return false;
  }
}

Future<> write_small(const std::string& path, const Bytes& bytes) {
  write_if_possible(path, bytes);
  co_return;
}

/// Returns a host that holds its file in `held`. Its functions block, so every future that they return is ready.
HubHost native_host(Bytes& held) {
  HubHost host;
  host.send = [&held](const std::string& method, const std::string& url, const std::string& token,
                      std::optional<int64_t> offset, double delay, double timeout) {
    Bytes text;
    if (offset == 0) held.clear();
    Bytes& body = offset ? held : text;
    const platform::HttpResponse response =
        platform::send_request({url, method == "HEAD", token, offset.value_or(0), delay, timeout}, body);
    return ready(HttpResponse{.status = response.status,
                              .headers = response.headers,
                              .location = response.location,
                              .text = std::string(as_text(text)),
                              .held_size = std::ssize(body),
                              .failure = response.failure});
  };
  host.hash = [&held](const std::string& algorithm, const std::string& prefix) {
    return ready(HeldFile{std::ssize(held), algorithm.empty() ? "" : hash_of(algorithm, prefix, held)});
  };
  host.hold = [&held](const std::string& path) {
    std::optional<Bytes> bytes = read_if_possible(path);
    if (!bytes) return ready(HeldFile{});
    held = std::move(*bytes);
    return ready(HeldFile{std::ssize(held)});
  };
  host.keep = [&held](const std::string& path) {
    return ready(write_if_possible(path, held) ? HeldFile{std::ssize(held)} : HeldFile{});
  };
  host.link = [&held](const std::string& path, const std::string& target) {
    std::error_code error;
    create_directories(fs::path(path).parent_path(), error);
    if (!fs::exists(path, error)) fs::remove(path, error);
    fs::create_symlink(target, path, error);
    // Some file systems have no links.
    if (error && error != std::errc::file_exists) write_if_possible(path, held);
    return ready(HeldFile{std::ssize(held)});
  };
  host.read_small = [](const std::string& path) { return ready(read_if_possible(path)); };
  host.write_small = write_small;
  return host;
}

Future<std::optional<Bytes>> read_from_hub(std::shared_ptr<HubPlace> place, std::string file) {
  Bytes held;
  const HubFile fetched = hub_fetch(*place, file, native_host(held)).get();
  place->commit = fetched.commit;
  if (!fetched.exists) co_return std::nullopt;
  co_return std::move(held);
}

}  // namespace

Folder open_hub(const std::string& path, const HubOptions& options) {
  Metadata variables;
  for (const char* name : kHubVariables) variables[name] = platform::environment(name);
  Bytes unused;
  const auto place = std::make_shared<HubPlace>(hub_place(path, variables, native_host(unused), options).get());
  return {path, {}, [place](const std::string& file) { return read_from_hub(place, file); }};
}

}  // namespace everygrad::io
