#include "distributed/native/http_routes.h"

#include <algorithm>
#include <filesystem>

#include "base/clock.h"
#include "io/json.h"
#include "platform/paths.h"

namespace everygrad::distributed {
namespace {

using io::Json;

constexpr size_t kMostLogged = 30;
constexpr const char* kContentSecurityPolicy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws: wss:; img-src 'self' data:; "
    "frame-ancestors 'none'";

std::string content_type_of(std::string_view path) {
  constexpr std::pair<std::string_view, const char*> kTypes[] = {
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript"},
      {".mjs", "text/javascript"},
      {".css", "text/css"},
      {".wasm", "application/wasm"},
      {".json", "application/json"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".jpg", "image/jpeg"},
  };
  for (const auto& [end, type] : kTypes) {
    if (path.ends_with(end)) return type;
  }
  return "application/octet-stream";
}

Response respond(int status, const std::string& type, std::shared_ptr<const io::Bytes> body) {
  // The last two headers enable SharedArrayBuffer, which a page needs for threads.
  return {status,
          {{"Content-Type", type},
           {"Cache-Control", "no-store"},
           {"X-Content-Type-Options", "nosniff"},
           {"Cross-Origin-Opener-Policy", "same-origin"},
           {"Cross-Origin-Embedder-Policy", "require-corp"}},
          std::move(body)};
}

Response text(int status, std::string_view content, const std::string& type = "text/plain; charset=utf-8") {
  const std::span<const std::byte> bytes = io::bytes_of(content);
  return respond(status, type, std::make_shared<const io::Bytes>(bytes.begin(), bytes.end()));
}

/// Opens a folder, leaving out the files that are reached through a symbolic link.
io::Folder own_files(const std::string& path) {
  namespace fs = std::filesystem;
  if (path.empty()) return {};
  io::Folder folder = io::open_folder(path);
  const fs::path root = platform::real_path(path);
  std::erase_if(folder.files, [&](const std::string& file) {
    std::error_code error;
    return platform::real_path(root / file, error) != root / file;
  });
  return folder;
}

}  // namespace

HttpRoutes::HttpRoutes(const Coordinator& coordinator, const ServerOptions& options)
    : coordinator_(coordinator),
      package_(own_files(options.package)),
      page_(own_files(options.page)),
      started_at_(now()) {
  for (const std::string& origin : options.origins) origins_.push_back(Url(origin).origin());
  if (!options.public_url.empty()) origins_.push_back(Url(options.public_url).origin());
  for (const std::string& path : package_.files) {
    files_.insert({"/everygrad/" + path, {&package_, path}});
    if (path == "pages/dashboard.html") files_.insert({"/dashboard", {&package_, path}});
    if (path == "pages/join.html" && options.page.empty()) files_.insert({"/", {&package_, path}});
  }
  for (const std::string& path : page_.files) files_.insert({path == "index.html" ? "/" : "/" + path, {&page_, path}});
  for (const std::string& path : page_.files) {
    check(!platform::is_same_file(std::filesystem::path(options.page) / path, options.key), "the folder ", options.page,
          " is served to anyone, so it must not hold the key");
  }
  if (!options.page.empty() && !files_.contains("/")) fail(ErrorKind::io, options.page, " has no index.html");
}

bool HttpRoutes::is_from_own_site(const Request& request) const {
  // Without a token, only the Host header reveals DNS rebinding, in which another site's name is pointed at this
  // machine.
  const Url own("http://" + request.host);
  if (coordinator_.accepts("") && !is_loopback(own.host)) return false;
  return request.origin.empty() || request.origin == "http://" + request.host ||
         request.origin == "https://" + request.host || std::ranges::count(origins_, request.origin) > 0;
}

std::optional<Response> HttpRoutes::answer(const Request& request) try {
  if (request.method != "GET" && request.method != "HEAD") return text(405, "Only GET is allowed.\n");
  const std::string path = request.target.substr(0, request.target.find('?'));
  if (path != "/socket" && path != "/status" && path != "/terms") return file(path);
  if (!is_from_own_site(request)) return text(403, "Pages of that site may not connect.\n");
  if (path == "/socket") {
    return request.wants_socket ? std::nullopt : std::optional(text(400, "This is a WebSocket.\n"));
  }
  constexpr std::string_view kScheme = "Bearer ";
  const std::string& given = request.authorization;
  if (!coordinator_.accepts(given.starts_with(kScheme) ? percent_decode(given.substr(kScheme.size())) : "")) {
    return text(401, "The token is wrong or missing.\n");
  }
  if (path == "/terms") return text(200, terms(), "application/json");
  watched_at_ = coordinator_.done() ? -1e9 : now();
  return text(200, status(), "application/json");
} catch (const Error&) {
  return text(400, "The request cannot be answered.\n");
}

Response HttpRoutes::file(const std::string& path) {
  const auto found = files_.find(path);
  if (found == files_.end()) {
    const bool is_page = path == "/" || path == "/dashboard";
    return text(404, is_page ? "This server was not given the npm package, which has its pages.\n" : "Not found.\n");
  }
  auto& [folder, name, bytes] = found->second;
  if (!bytes) bytes = std::make_shared<const io::Bytes>(folder->read(name).get().value_or(io::Bytes()));
  Response response = respond(200, content_type_of(name), bytes);
  if (folder == &package_) response.headers.emplace_back("Content-Security-Policy", kContentSecurityPolicy);
  return response;
}

void HttpRoutes::record(const Event& event) {
  for (const char* type : {"joined", "left", "refused", "abandoned"}) {
    if (event.type == type) log_.push_back(event);
  }
  if (log_.size() > kMostLogged) log_.erase(log_.begin());
}

bool HttpRoutes::is_watched() const { return now() - watched_at_ < 2; }

std::string HttpRoutes::terms() const {
  const std::optional<Terms> terms = coordinator_.terms();
  if (!terms) return "null";
  return io::dump(Json{{"input", terms->input},
                       {"data", terms->data},
                       {"sent", terms->sent},
                       {"privacy", terms->privacy},
                       {"secure", terms->secure},
                       {"epsilon", terms->epsilon ? Json(*terms->epsilon) : Json()},
                       {"delta", terms->delta}});
}

std::string HttpRoutes::status() const {
  const Summary summary = coordinator_.summary();
  Json json{{"url", url},
            {"status", summary.status},
            {"mode", summary.mode},
            {"round", summary.round},
            {"step", summary.step},
            {"total_steps", summary.total_steps ? Json(*summary.total_steps) : Json()},
            {"seconds", now() - started_at_},
            {"samples", summary.samples},
            {"needed_workers", summary.needed_workers},
            {"epsilon", summary.epsilon ? Json(*summary.epsilon) : Json()},
            {"guarantee", summary.guarantee},
            {"bytes_sent", summary.bytes_sent},
            {"bytes_received", summary.bytes_received}};
  for (const char* list : {"workers", "losses", "evaluations", "log"}) json[list] = Json::array();
  for (const WorkerInfo& worker : summary.workers) {
    json["workers"].push_back({{"worker", worker.worker},
                               {"name", worker.name},
                               {"device", worker.device},
                               {"is_busy", worker.is_busy},
                               {"busy_seconds", worker.busy_seconds},
                               {"silent_seconds", worker.silent_seconds},
                               {"updates", worker.updates},
                               {"samples", worker.samples},
                               {"samples_per_second", worker.samples_per_second}});
  }
  for (Numbers& entry : coordinator_.history()) {
    const auto step = static_cast<int64_t>(entry.extract("step").mapped());
    if (entry.contains("loss")) {
      json["losses"].push_back({{"step", step}, {"loss", entry["loss"]}});
    } else {
      json["evaluations"].push_back({{"step", step}, {"metrics", entry}});
    }
  }
  for (const Event& event : log_) {
    json["log"].push_back({{"type", event.type},
                           {"step", event.step},
                           {"worker", event.worker},
                           {"name", event.name},
                           {"reason", event.reason}});
  }
  return io::dump(json);
}

}  // namespace everygrad::distributed
