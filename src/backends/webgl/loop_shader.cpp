// The shader for a Loop. The kernel has one store, and each fragment computes one texel of it, in groups of four
// results. It inverts the store's address to find a result's indices, and evaluates the kernel's program there.
//
// A large kernel evaluates its program at four points at once, so that one fetch can serve all four. They are
// neighbours along the "vector dimension", and the values that vary along it are vectors. That dimension is either the
// store's innermost, so that the points are the group's four results, or the innermost of the reduction.
#include <algorithm>
#include <optional>

#include "backends/shader/scalar_forms.h"
#include "backends/webgl/formats.h"
#include "backends/webgl/shader_writer.h"
#include "base/check.h"

namespace everygrad::webgl {
namespace {

using namespace backend;
using Kind = Instruction::Kind;
using std::string;

/// A reduction of this length is worth vectors however few its points are, since each fetch in it waits for the last.
constexpr int64_t kLongReduction = 32;

string convert(const string& value, Type from, Type to) {
  return from == to ? value : concat(to == Type::real ? "real(" : "bits(", value, ")");
}

const char* type_name(Type type, bool is_vector) {
  if (is_vector) return type == Type::real ? "vec4" : "ivec4";
  return type == Type::real ? "R" : "I";
}

/// Whether the address or a bound of `instruction` changes along `dim`.
bool moves_along(const Instruction& instruction, size_t dim) {
  if (instruction.kind != Kind::index && instruction.buffer == kNone) return false;
  const auto crosses = [&](const Bound& bound) { return bound.position.strides[dim] != 0; };
  return instruction.address.strides[dim] != 0 || std::ranges::any_of(instruction.bounds, crosses);
}

class LoopGenerator {
 public:
  LoopGenerator(const Kernel& kernel, const Tiling* tiling)
      : kernel_(kernel),
        store_(kernel.stores[0]),
        placements_(place(kernel)),
        writer_(kernel, tiling),
        reduced_(writer_.dims(Role::reduced)) {
    const auto stride = [&](size_t dim) { return store_.address.strides[dim]; };
    for (size_t d = 0; d < kernel.dims.size(); ++d) {
      if (kernel.dims[d].role != Role::reduced) kept_.insert(std::ranges::upper_bound(kept_, stride(d), {}, stride), d);
    }
    const int64_t length = kernel.extent(Role::reduced);
    if (tiling != nullptr || length >= kLongReduction || kernel.rows() * length >= kFewPoints) choose_vector_dim();
  }

  Shader generate() {
    const string total = writer_.uniform(kernel_.parts * kernel_.rows());
    writer_.unflatten(before_loop_, kept_, has_vector_results() ? "first" : "first + lane", kernel_.reduces());
    const string program = evaluate_program();
    const string result = convert(concat("v", store_.value), kernel_.program[store_.value].type, Type::integer);

    string code = shader::scalar_functions(shader::Language::glsl, kernel_);
    code += concat("ivec4 compute(I first) {\nI lanes = min(4, ", total, " - first);\n");
    code += "if (lanes <= 0) return ivec4(0);\n";
    if (has_vector_results()) {
      code += concat(program, "return ivec4(", result, ");\n}\n");
    } else {
      code += concat(per_group_, "ivec4 results = ivec4(0);\nfor (I lane = 0; lane < lanes; ++lane) {\n", program);
      code += concat("results |= -ivec4(equal(ivec4(lane), ivec4(0, 1, 2, 3))) & ", result, ";\n");
      code += "}\nreturn results;\n}\n";
    }
    code += define_packing(kernel_.buffers[store_.buffer].dtype);
    code += concat("out ivec4 result;\nvoid main() { result = pack(fragment(", writer_.width(store_.buffer), ")); }\n");
    return writer_.finish(code);
  }

 private:
  /// The fetches that four points of the reduction take, if they are neighbours along `dim`.
  int fetches_along(size_t dim) const {
    int fetches = 0;
    for (size_t i = 0; i < placements_.size(); ++i) {
      const Instruction& load = kernel_.program[i];
      if (load.buffer == kNone || !placements_[i].per_element) continue;
      fetches += moves_along(load, dim) && !is_contiguous(load, dim) ? kLanes : 1;
    }
    return fetches;
  }

  /// Four points must not run past the end of their dimension, except past the end of the whole result.
  void choose_vector_dim() {
    const auto is_divisible = [&](size_t dim) { return kernel_.dims[dim].size % kLanes == 0; };
    if (!kept_.empty() && (is_divisible(kept_[0]) || (kept_.size() == 1 && kernel_.parts == 1))) vector_dim_ = kept_[0];
    if (reduced_.empty() || !is_divisible(reduced_[0])) return;
    if (!vector_dim_ || fetches_along(reduced_[0]) < fetches_along(*vector_dim_)) vector_dim_ = reduced_[0];
  }

  bool has_vector_terms() const { return vector_dim_ && kernel_.dims[*vector_dim_].role == Role::reduced; }
  bool has_vector_results() const { return vector_dim_ && !has_vector_terms(); }

  /// Whether `instruction` has a value for each of the four points. It needs `is_vector_` of its arguments.
  bool makes_vector(const Instruction& instruction) const {
    if (!vector_dim_ || (instruction.kind == Kind::reduce && has_vector_terms())) return false;
    return moves_along(instruction, *vector_dim_) ||
           std::ranges::any_of(instruction.args, [&](int arg) { return arg != kNone && is_vector_[arg]; });
  }

  /// Declares the value of `affine`, and returns its name. Terms that are constant along the reduction are hoisted out
  /// of its loop.
  string position(const Affine& affine) {
    // Leaving out the terms whose stride is zero makes a separate source, which a small Loop is not worth.
    const bool keeps_zeros = !vector_dim_ && kernel_.form != Form::gemm;
    const auto sum = [&](string total, const std::vector<size_t>& dims) {
      for (const size_t d : dims) {
        if (affine.strides[d] == 0 && !keeps_zeros) continue;
        total += concat(" + i", d, " * ", writer_.uniform(affine.strides[d]));
      }
      return total;
    };
    string start = writer_.declare(before_loop_, sum(writer_.param(affine.offset), kept_));
    return kernel_.varies(affine, Role::reduced) ? writer_.declare(loop_body_, sum(start, reduced_)) : start;
  }

  Location locate(const Instruction& load) {
    Location location(load.bounds.size() + 1);
    for (size_t i = 0; i < location.size(); ++i) location[i] = position(affine_of(load, i));
    return location;
  }

  /// `location`, moved from the first of the four points to the point `lane`.
  Location at_lane(const Instruction& load, Location location, int lane) {
    for (size_t i = 0; lane > 0 && i < location.size(); ++i) {
      const int64_t stride = affine_of(load, i).strides[*vector_dim_];
      if (stride != 0) location[i] += " + " + writer_.uniform(stride * lane);
    }
    return location;
  }

  /// The value of an instruction at the point `lane`, as `type`.
  string value(int number, Type type, int lane) const {
    if (number == kNone) return "";
    static constexpr const char* kComponents[] = {".x", ".y", ".z", ".w"};
    return convert(concat("v", number, is_vector_[number] ? kComponents[lane] : ""), kernel_.program[number].type,
                   type);
  }

  /// What the index of a gather adds to its address.
  string lookup(const Instruction& gather, int lane) {
    const string last = writer_.uniform(gather.lookup.limit - 1);
    const string stride = writer_.uniform(gather.lookup.stride);
    return concat(" + clamp(", value(gather.args[0], Type::integer, lane), ", 0, ", last, ") * ", stride);
  }

  /// The bits of an index, a gather or a load, at the point `lane`. `location` is that of the first point.
  string read_lane(const Instruction& instruction, const Location& location, int lane) {
    const Location moved = at_lane(instruction, location, lane);
    if (instruction.kind == Kind::index) return moved[0];
    if (instruction.kind == Kind::load) return writer_.read_one(instruction, moved);
    return writer_.fetch_one(instruction.buffer, moved[0] + lookup(instruction, lane));
  }

  /// The bits of a parameter, an index, a gather or a load.
  string read_bits(const Instruction& instruction, bool is_vector) {
    if (instruction.kind == Kind::param) return writer_.param(instruction.param);
    if (instruction.kind == Kind::load && instruction.address == store_.address && instruction.bounds.empty() &&
        kernel_.parts == 1) {
      // This load has the same layout as the result, so one fetch serves the whole group.
      string group = writer_.fetch_four(instruction.buffer, "first", true);
      if (has_vector_results()) return group;
      return concat("pick(", writer_.declare(per_group_, group, "ivec4"), ", lane)");
    }
    const Location location = locate(instruction);
    if (!is_vector) return read_lane(instruction, location, 0);
    if (is_contiguous(instruction, *vector_dim_)) {
      if (instruction.kind == Kind::load) return writer_.read_four(instruction, location);
      if (instruction.kind == Kind::gather && !is_vector_[instruction.args[0]]) {
        return writer_.fetch_four(instruction.buffer, location[0] + lookup(instruction, 0), false);
      }
    }
    return from_lanes("ivec4", [&](int lane) { return read_lane(instruction, location, lane); });
  }

  string evaluate(const Instruction& instruction, bool is_vector) {
    if (instruction.kind != Kind::scalar) {
      return convert(read_bits(instruction, is_vector), Type::integer, instruction.type);
    }
    const bool selects = instruction.op == ScalarOp::select;
    const Type type = selects || instruction.op == ScalarOp::copy ? instruction.type : operand_type(instruction.op);
    const auto apply = [&](int lane) {
      const auto& args = instruction.args;
      return shader::apply(instruction.op, value(args[0], selects ? Type::integer : type, lane),
                           value(args[1], type, lane), value(args[2], type, lane));
    };
    return is_vector ? from_lanes(type_name(instruction.type, true), apply) : apply(0);
  }

  /// Adds the terms of the reduction at `number` to the loop. Returns the value that it starts from.
  string accumulate(int number) {
    const Instruction& reduction = kernel_.program[number];
    const Type type = reduction.type;
    for (int lane = 0; lane < (is_vector_[number] || has_vector_terms() ? kLanes : 1); ++lane) {
      const string total = value(number, type, lane);
      loop_body_ +=
          concat(total, " = ", shader::apply(reduction.op, total, value(reduction.args[0], type, lane)), ";\n");
    }
    const string identity = convert(writer_.uniform(identity_bits(reduction.op)), Type::integer, type);
    return concat(type_name(type, is_vector_[number]), "(", identity, ")");
  }

  /// Returns the statements that compute `v0`, `v1` and so on, which are the values of the instructions.
  string evaluate_program() {
    string after_loop;
    for (int i = 0; i < std::ssize(kernel_.program); ++i) {
      const Instruction& instruction = kernel_.program[i];
      const bool reduces = instruction.kind == Kind::reduce;
      is_vector_[i] = makes_vector(instruction);
      const string start = reduces ? accumulate(i) : evaluate(instruction, is_vector_[i]);
      string& outside_loop = placements_[i].stage > 0 && !reduces ? after_loop : before_loop_;
      string& code = placements_[i].per_element ? loop_body_ : outside_loop;
      code += concat(type_name(instruction.type, is_vector_[i]), " v", i, " = ", start, ";\n");
    }
    if (kernel_.reduces()) {
      before_loop_ += writer_.reduction_loop(loop_body_, kernel_.parts, has_vector_terms() ? kLanes : 1);
    }
    return before_loop_ + after_loop;
  }

  const Kernel& kernel_;
  const Store& store_;
  const std::vector<Placement> placements_;
  ShaderWriter writer_;
  /// The reduced and the kept dimensions, innermost first. The kept ones are ordered by their strides in the store.
  std::vector<size_t> reduced_, kept_;
  std::optional<size_t> vector_dim_;
  /// Whether each instruction's value is a vector.
  std::vector<bool> is_vector_ = std::vector<bool>(kernel_.program.size());
  /// Statements that run once for each group, before a reduction's loop, and inside that loop.
  string per_group_, before_loop_, loop_body_;
};

}  // namespace

Shader loop_shader(const Kernel& kernel) { return LoopGenerator(kernel, nullptr).generate(); }

Shader epilogue_shader(const Kernel& gemm, const Tiling& tiling) {
  Kernel epilogue = epilogue_of(gemm);
  const auto sums = static_cast<int>(gemm.buffers.size());
  IntList& strides = std::ranges::find(epilogue.program, sums, &Instruction::buffer)->address.strides;
  const size_t row = strides.size() - 2, column = row + 1;
  const int64_t line = tiling.tiles_across * kLanes;
  strides[row] = tiling.across == Role::row ? 1 : line;
  strides[column] = tiling.across == Role::row ? line : 1;
  int64_t batch_stride = line * tiling.layers * tiling.tiles_down;
  for (size_t d = row; d-- > 0;) {
    strides[d] = batch_stride;
    batch_stride *= epilogue.dims[d].size;
  }
  return LoopGenerator(epilogue, &tiling).generate();
}

}  // namespace everygrad::webgl
