#include "backends/webgpu/wgsl.h"

#include <algorithm>

#include "backends/shader/scalar_forms.h"
#include "backends/webgpu/subgroup_matrix.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;
using Kind = Instruction::Kind;

constexpr const char* kLaneNames[] = {".x", ".y", ".z", ".w"};

/// Helpers for every shader; shader/scalar_forms.h explains the first five. The first uniform is zero, which the
/// compiler cannot know.
constexpr const char* kPrelude = R"(
fn bits(a: R) -> I { return bitcast<I>(a); }
fn real(a: I) -> R { return bitcast<R>(a); }
fn opaque(a: I) -> I { return a | I(u[0].x); }
fn both(a: B, b: B) -> B { return a & b; }
fn either(a: B, b: B) -> B { return a | b; }
fn divide(a: i32, b: i32) -> i32 { return i32(u32(a) / u32(b)); }
fn within(a: i32, limit: i32) -> bool { return u32(a) < u32(limit); }
)";

const char* scalar_type(Type type) { return type == Type::real ? "f32" : "i32"; }

}  // namespace

std::string value_name(int instruction) { return instruction == kNone ? "" : concat("v", instruction); }

std::string identity(Type type, ScalarOp op) {
  return concat(type == Type::real ? "real" : "", "(opaque(I(bitcast<i32>(", identity_bits(op), "u))))");
}

Module::Module(const Step& step)
    : kernel_(step.kernel), uniforms_(kFirstParam + step.params.size()), usages_(step.kernel.buffers.size()) {}

std::string Module::word(size_t index) { return concat("u[", index / 4, "]", kLaneNames[index % 4]); }

std::string Module::uniform(int64_t value) {
  uniforms_.push_back(static_cast<uint32_t>(value));
  return word(uniforms_.size() - 1);
}

std::string Module::position(const Affine& affine) {
  auto known = std::ranges::find(stride_sums_, affine.strides, &std::pair<IntList, std::string>::first);
  if (known == stride_sums_.end()) {
    std::string sum;
    for (size_t d = 0; d < affine.strides.size(); ++d) {
      const int64_t stride = affine.strides[d];
      if (stride != 0) sum += concat(sum.empty() ? "i" : " + i", d, stride == 1 ? "" : " * " + uniform(stride));
    }
    known = stride_sums_.emplace(stride_sums_.end(), affine.strides, sum.empty() ? "0" : sum);
  }
  return affine.offset == kNone ? known->second : concat(known->second, " + ", param(affine.offset));
}

std::string Module::load(int buffer, const std::string& address) const {
  return concat("get", buffer, "(", address, ")");
}

std::string Module::load_four(int buffer, const std::string& address, bool aligned) {
  usages_[buffer].vectors = true;
  usages_[buffer].misaligned |= !aligned;
  return concat("get_four", buffer, "(", address, ")");
}

std::string Module::load_eight(int buffer, const std::string& address, bool aligned) {
  usages_[buffer].eights = true;
  usages_[buffer].misaligned |= !aligned;
  return concat("get_eight", buffer, "(", address, ")");
}

std::string Module::store(int buffer, const std::string& address, const std::string& value) {
  usages_[buffer].scalar_stores = true;
  return concat("put", buffer, "(", address, ", ", value, ");\n");
}

std::string Module::store_four(int buffer, const std::string& address, const std::string& value) {
  usages_[buffer].vectors = true;
  return concat("put_four", buffer, "(", address, ", ", value, ");\n");
}

std::string Module::apply(ScalarOp op, std::string_view a, std::string_view b, std::string_view c) {
  further_ops_.push_back(op);
  return shader::apply(op, a, b, c);
}

void Module::use_subgroups() {
  if (directives_.empty()) directives_ = "enable subgroups;\ndiagnostic(off, subgroup_uniformity);\n";
}

void Module::use_subgroup_matrices() {
  directives_ = concat(SubgroupMatrices::kDirectives, "diagnostic(off, subgroup_uniformity);\n");
  builtins_ = ", @builtin(subgroup_id) subgroup: u32";
}

Shader Module::finish(int width, const std::string& functions, int threads, const std::string& body,
                      int64_t workgroups) {
  std::string buffers;
  for (size_t i = 0; i < usages_.size(); ++i) {
    const Binding& binding = kernel_.buffers[i];
    const std::string scales = binding.is_quantized() ? uniform(first_scale(binding.quantization, binding.size)) : "";
    buffers += declare_buffer(i, binding, usages_[i], scales);
  }
  const bool has_nf4 = std::ranges::count(kernel_.buffers, Quantization::nf4, &Binding::quantization) > 0;
  uniforms_.resize(round_up(static_cast<int64_t>(uniforms_.size()), 4));
  std::string source = directives_;
  for (const auto& [alias, scalar] : {std::pair("R", "f32"), {"I", "i32"}, {"U", "u32"}, {"B", "bool"}}) {
    source += concat("alias ", alias, " = ", width == 1 ? scalar : concat("vec4<", scalar, ">"), ";\n");
  }
  source += concat("@group(0) @binding(0) var<uniform> u: array<vec4<i32>, ", uniforms_.size() / 4, ">;\n");
  source += concat(buffers, has_nf4 ? kNf4Table : "", kPrelude);
  source += concat(shader::scalar_functions(shader::Language::wgsl, kernel_, further_ops_), functions);
  source += concat("@compute @workgroup_size(", threads, R"()
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(num_workgroups) grid: vec3<u32>,
        @builtin(local_invocation_index) local: u32)",
                   builtins_, ") {\nlet thread = i32(local);\n");
  source += concat("let group = i32(id.y * grid.x + id.x) + ", word(kFirstWorkgroup), ";\n");
  source += concat(has_nf4 ? fill_nf4_levels() : "", body, "}\n");
  return {std::move(source), std::move(uniforms_), workgroups};
}

std::string ProgramWriter::unflatten(Role role, const std::string& flat, std::span<const Affine> affines) const {
  std::string text, rest = flat;
  for (size_t end = kernel_.dims.size(); end > 0; --end) {
    if (kernel_.dims[end - 1].role != role) continue;
    const size_t inner = end - 1;
    const auto has_outer = [&] { return end > 1 && kernel_.dims[end - 2].role == role; };
    int64_t size = kernel_.dims[inner].size;
    const auto continues = [&](const Affine& affine) {
      return affine.strides[end - 2] == affine.strides[inner] * size;
    };
    for (; has_outer() && std::ranges::all_of(affines, continues); --end) {
      text += concat("let i", end - 2, " = 0;\n");
      size *= kernel_.dims[end - 2].size;
    }
    if (!has_outer()) return concat(text, "let i", inner, " = ", rest, ";\n");
    const std::string divisor = module_.uniform(size), quotient = concat("q", inner);
    text += concat("let ", quotient, " = divide(", rest, ", ", divisor, ");\nlet i", inner, " = ", rest, " - ",
                   quotient, " * ", divisor, ";\n");
    rest = quotient;
  }
  return text;
}

std::string ProgramWriter::unflatten(Role role, const std::string& flat) const {
  std::vector<Affine> affines;
  for_each_affine(kernel_, [&](const Affine& affine) { affines.push_back(affine); });
  return unflatten(role, flat, affines);
}

/// Whether a thread's four lanes are contiguous, and every other stride is a multiple of four.
bool ProgramWriter::is_vector(const Affine& affine) const {
  for (size_t d = 0; d < affine.strides.size(); ++d) {
    if (d != lane_dim_ && affine.strides[d] % 4 != 0) return false;
  }
  return lane_stride(affine) == 1;
}

std::string ProgramWriter::position(const Affine& affine, int lane) const {
  const int64_t step = lane_stride(affine) * lane;
  if (step == 0) return module_.position(affine);
  const std::string first = module_.position(affine);
  return concat(first, " + ", step == lane ? concat(lane) : module_.uniform(step));
}

/// Builds a value from `lane(0)` to `lane(3)`, or from `lane(0)` alone if the width is 1 or all lanes are equal.
template <class Lane>
std::string ProgramWriter::lanes(Type type, bool all_equal, Lane lane) const {
  if (width_ == 1) return lane(0);
  std::string text = concat("vec4<", scalar_type(type), ">(", lane(0));
  for (int i = 1; i < 4 && !all_equal; ++i) text += ", " + lane(i);
  return text + ")";
}

/// Loads one lane, or with `four`, the vec4 that starts there. Outside its bounds, a load gives its fill value.
std::string ProgramWriter::load_lane(const Instruction& load, int lane, bool four) const {
  std::string address = position(load.address, lane), inside;
  for (const Bound& bound : load.bounds) {
    const std::string at = position(bound.position, lane);
    inside += concat(inside.empty() ? "" : " & ", "within(", at, ", ", module_.uniform(bound.limit), ")");
  }
  if (load.kind == Kind::gather) {
    const std::string last = module_.uniform(load.lookup.limit - 1);
    address += concat(" + clamp(", value_name(load.args[0]), width_ == 1 ? "" : kLaneNames[lane], ", 0, ", last, ") * ",
                      module_.uniform(load.lookup.stride));
  }
  if (!inside.empty()) address = concat("select(0, ", address, ", ", inside, ")");
  std::string value =
      four ? module_.load_four(load.buffer, address, load.address.offset == kNone) : module_.load(load.buffer, address);
  if (inside.empty()) return value;
  const std::string type = scalar_type(load.type);
  const std::string fill =
      load.param == kNone ? type + "(0)" : concat("bitcast<", type, ">(", module_.param(load.param), ")");
  return concat("select(", four ? concat("vec4(", fill, ")") : fill, ", ", value, ", ", inside, ")");
}

std::string ProgramWriter::load(const Instruction& load) const {
  const bool lanes_share_bounds = load.kind == Kind::load && std::ranges::all_of(load.bounds, [&](const Bound& bound) {
                                    return lane_stride(bound.position) == 0;
                                  });
  if (lanes_share_bounds && is_vector(load.address)) return load_lane(load, 0, true);
  return lanes(load.type, lanes_share_bounds && lane_stride(load.address) == 0,
               [&](int lane) { return load_lane(load, lane, false); });
}

std::string ProgramWriter::define(size_t i) const {
  const Instruction& instruction = kernel_.program[i];
  const auto [a, b, c] = instruction.args;
  std::string value;
  if (instruction.kind == Kind::param) {
    value = concat(instruction.type == Type::real ? "real" : "", "(I(", module_.param(instruction.param), "))");
  } else if (instruction.kind == Kind::index) {
    value = lanes(Type::integer, lane_stride(instruction.address) == 0,
                  [&](int lane) { return position(instruction.address, lane); });
  } else if (instruction.kind == Kind::scalar) {
    value = shader::apply(instruction.op, value_name(a), value_name(b), value_name(c));
  } else {
    value = load(instruction);
  }
  return concat("let v", i, " = ", value, ";\n");
}

std::string ProgramWriter::store(const Store& store, const std::string& offset) const {
  const std::string value = value_name(store.value);
  const auto address = [&](int lane) { return position(store.address, lane) + (offset.empty() ? "" : " + " + offset); };
  // An offset may not be a multiple of four.
  if (is_vector(store.address) && store.address.offset == kNone)
    return module_.store_four(store.buffer, address(0), value);
  std::string text;
  for (int lane = 0; lane < (lane_stride(store.address) == 0 ? 1 : 4); ++lane) {
    text += module_.store(store.buffer, address(lane), value + (width_ == 1 ? "" : kLaneNames[lane]));
  }
  return text;
}

}  // namespace everygrad::webgpu
