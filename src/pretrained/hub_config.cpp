#include "pretrained/hub_config.h"

#include "io/json.h"

namespace everygrad::pretrained {

using io::check_format;
using io::Json;

template <class T>
T HubConfig::get(const char* name, T fallback) const {
  if (!has(name)) return fallback;
  try {
    return object_->at(name).get<T>();
  } catch (const Json::exception&) {
    fail(ErrorKind::format, "its ", name, " cannot be ", io::dump(object_->at(name)).substr(0, 100));
  }
}

bool HubConfig::mentions(const char* name) const { return object_->contains(name); }
bool HubConfig::has(const char* name) const { return mentions(name) && !object_->at(name).is_null(); }

int64_t HubConfig::size(const char* name, int64_t fallback) const {
  const int64_t value = get(name, fallback);
  check_format(value >= 1 && value <= INT32_MAX, "its ", name, " cannot be ", value);
  return value;
}

int64_t HubConfig::layer_count(const char* name, int64_t fallback) const {
  constexpr int64_t kMaxLayers = 256;
  check_format(size(name, fallback) <= kMaxLayers, "its ", name, " is above the limit of ", kMaxLayers);
  return size(name, fallback);
}

int64_t HubConfig::head_count(const char* name, int64_t fallback, int64_t width) const {
  check_format(width % size(name, fallback) == 0, "its ", name, " does not divide ", width);
  return size(name, fallback);
}

std::optional<int64_t> HubConfig::optional_integer(const char* name, std::optional<int64_t> if_absent) const {
  return has(name) ? integer(name, 0) : mentions(name) ? std::nullopt : if_absent;
}

double HubConfig::rate(const char* name, double fallback) const {
  const double value = number(name, fallback);
  check_format(value >= 0 && value <= 1, "its ", name, " cannot be ", value);
  return value;
}

std::vector<double> HubConfig::numbers(const char* name, std::vector<double> fallback) const {
  if (has(name) && object_->at(name).is_number()) return {number(name, 0)};
  return get(name, std::move(fallback));
}

int64_t HubConfig::integer(const char* name, int64_t fallback) const { return get(name, fallback); }
double HubConfig::number(const char* name, double fallback) const { return get(name, fallback); }
bool HubConfig::flag(const char* name, bool fallback) const { return get(name, fallback); }

std::string HubConfig::text(const char* name, std::string_view fallback) const {
  return get(name, std::string(fallback));
}

std::vector<std::string> HubConfig::texts(const char* name) const { return get(name, std::vector<std::string>()); }

std::vector<int64_t> HubConfig::integers(const char* name) const {
  if (has(name) && object_->at(name).is_number()) return {integer(name, 0)};
  return get(name, std::vector<int64_t>());
}

std::vector<int64_t> HubConfig::integer_fields() const {
  std::vector<int64_t> values;
  for (auto field = object_->begin(); field != object_->end(); ++field)
    values.push_back(integer(field.key().c_str(), 0));
  return values;
}

HubConfig HubConfig::object(const char* name) const {
  static const auto* const empty = new Json(Json::object());
  if (!has(name)) return HubConfig(*empty);
  check_format(object_->at(name).is_object(), "its ", name, " must be an object");
  return HubConfig(object_->at(name));
}

std::string HubConfig::class_name() const {
  const std::vector<std::string> names = texts("architectures");
  return names.empty() ? "" : names[0];
}

void HubConfig::require(bool is_implemented, const char* name) const {
  if (is_implemented) return;
  fail(ErrorKind::format, "its ", name, " is ", mentions(name) ? io::dump(object_->at(name)).substr(0, 100) : "absent",
       ", which is not implemented");
}

}  // namespace everygrad::pretrained
