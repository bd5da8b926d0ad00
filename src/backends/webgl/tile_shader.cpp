// The shader for the tiles of a large Gemm (see `Tiling`).
//
// A fragment with one output does 16 multiply-adds for 5 fetches. With 8 outputs it does 128 for 12, since each element
// that it fetches serves a whole line or column of its tile.
//
// Each factor is read in "strands". A strand is all the elements along the reduction for one row of the left factor, or
// for one column of the right. A position in a factor is an `ivec4`: the address, and then up to three bounds.
#include <array>

#include "backends/webgl/shader_writer.h"
#include "base/check.h"

namespace everygrad::webgl {
namespace {

using namespace backend;
using std::string;

/// Writes the reads of one factor. Its GLSL functions start with `name`.
class Factor {
 public:
  /// The dimensions with `role` number the factor's strands, of which a tile has `strands`. One iteration of the
  /// reduction's loop takes `depth` elements of each.
  Factor(ShaderWriter& writer, const Kernel& gemm, const char* name, Role role, int strands, int depth)
      : writer_(writer),
        gemm_(gemm),
        load_(gemm.factor(role == Role::row ? 0 : 1)),
        name_(name),
        role_(role),
        depth_(depth),
        reduced_(writer.dims(Role::reduced)) {
    // Four strands must not run past the end of their dimension, except past the last strand of all.
    const std::vector<size_t> dims = writer.dims(role);
    const bool has_whole_groups = strands % kLanes == 0 && (dims.size() == 1 || gemm.dims[dims[0]].size % kLanes == 0);
    if (has_whole_groups && is_contiguous(load_, dims[0])) {
      fetch_ = Fetch::across_strands;
    } else if (depth == kLanes && is_contiguous(load_, reduced_[0])) {
      fetch_ = Fetch::along_strand;
    }
  }

  bool guards_each_element() const { return fetch_ == Fetch::single && !load_.bounds.empty(); }

  /// Defines `start`, which gives the position of a strand's first element, and `read`, which makes one fetch.
  string define_functions() {
    string code = concat("ivec4 ", name_, "_start(I batch, I strand) {\n");
    const std::vector<size_t> batch = writer_.dims(Role::kept), own = writer_.dims(role_);
    writer_.unflatten(code, batch, "batch");
    writer_.unflatten(code, own, concat("min(strand, ", writer_.uniform(gemm_.extent(role_) - 1), ")"));
    code += "return " + position([&](const Affine& affine) { return writer_.param(affine.offset); });
    code += terms(batch);
    code += terms(own) + ";\n}\n";

    const Location at{"at.x", "at.y", "at.z", "at.w"};
    const bool is_single = fetch_ == Fetch::single;
    const string bits = is_single ? writer_.read_one(load_, at) : writer_.read_four(load_, at);
    return concat(code, is_single ? "R " : "vec4 ", name_, "_read(ivec4 at) { return real(", bits, "); }\n");
  }

  /// Declares the distances from the start of a strand to the elements of this iteration.
  void find_steps(string& loop_body) {
    steps_[0] = writer_.declare(loop_body, "ivec4(0)" + terms(reduced_), "ivec4");
    if (fetch_ == Fetch::along_strand) return;
    for (int k = 1; k < depth_; ++k) {
      steps_[k] = writer_.declare(loop_body, concat(steps_[k - 1], " + ", strides(reduced_[0])), "ivec4");
    }
  }

  /// Declares this iteration's elements of the four strands from `first`, and returns the variable's name. Its item `n`
  /// belongs to the strand `first + n`. It is a `mat4` for a depth of 4, and a `vec4` for a depth of 1.
  string read_block(string& before_loop, string& loop_body, const string& first) {
    std::array<string, kLanes> starts;
    for (int n = 0; n < (fetch_ == Fetch::across_strands ? 1 : kLanes); ++n) {
      starts[n] = writer_.declare(before_loop, concat(name_, "_start(batch, ", first, " + ", n, ")"), "ivec4");
    }
    const auto read = [&](int n, int k) { return concat(name_, "_read(", starts[n], " + ", steps_[k], ")"); };
    const auto four_strands = [&](int k) {
      return fetch_ == Fetch::across_strands ? read(0, k) : from_lanes("vec4", [&](int n) { return read(n, k); });
    };
    if (depth_ == 1) return writer_.declare(loop_body, four_strands(0), "vec4");
    const string block = fetch_ == Fetch::along_strand ? from_lanes("mat4", [&](int n) { return read(n, 0); })
                                                       : concat("transpose(", from_lanes("mat4", four_strands), ")");
    return writer_.declare(loop_body, block, "mat4");
  }

 private:
  /// What one fetch gives: one element, four of one strand, or one of each of four strands.
  enum class Fetch : uint8_t { single, along_strand, across_strands };

  /// An `ivec4` of `part` of the load's address and of each of its bounds.
  template <class Part>
  string position(Part part) {
    return from_lanes("ivec4", [&](int i) { return i <= std::ssize(load_.bounds) ? part(affine_of(load_, i)) : "0"; });
  }

  /// Most strides of a convolution's bounds are zero. Writing those as constants is worth a separate source.
  string strides(size_t dim) {
    return position(
        [&](const Affine& affine) { return affine.strides[dim] == 0 ? "0" : writer_.uniform(affine.strides[dim]); });
  }

  /// What the indices of `dims` add to a position.
  string terms(const std::vector<size_t>& dims) {
    string text;
    for (const size_t d : dims) text += concat(" + i", d, " * ", strides(d));
    return text;
  }

  ShaderWriter& writer_;
  const Kernel& gemm_;
  const Instruction& load_;
  const char* name_;
  Role role_;
  int depth_;
  std::vector<size_t> reduced_;
  Fetch fetch_ = Fetch::single;
  std::array<string, kLanes> steps_;
};

}  // namespace

Shader tile_shader(const Kernel& gemm, const Tiling& tiling) {
  ShaderWriter writer(gemm);
  int depth = gemm.dims.back().size % kLanes == 0 ? kLanes : 1;
  // With 32 guarded fetches in a loop, SwiftShader compiles for minutes, and Chromium then takes the context away.
  if (Factor(writer, gemm, "down", tiling.down, tiling.layers, depth).guards_each_element()) depth = 1;
  Factor down(writer, gemm, "down", tiling.down, tiling.layers, depth);
  Factor across(writer, gemm, "across", tiling.across, kLanes, depth);
  string code = down.define_functions();
  code += across.define_functions();

  string main = concat("I part = fragment(", writer.uniform(log_width_for(tiling.fragments())), ");\n");
  main += concat("I across = take(part, ", writer.uniform(tiling.tiles_across), ") * 4;\n");
  main += concat("I down = take(part, ", writer.uniform(tiling.tiles_down), ") * ", tiling.layers, ";\n");
  main += concat("I batch = take(part, ", writer.uniform(tiling.batches), ");\n");

  string loop_body, stores, lines;
  down.find_steps(loop_body);
  across.find_steps(loop_body);
  const string columns = across.read_block(main, loop_body, "across");
  for (int layer = 0; layer < tiling.layers; ++layer) {
    if (layer % kLanes == 0) lines = down.read_block(main, loop_body, concat("down + ", layer));
    code += concat("layout(location = ", layer, ") out ivec4 result", layer, ";\n");
    main += concat("vec4 sums", layer, " = vec4(0.0);\n");
    loop_body += concat("sums", layer, " += ", lines, "[", layer % kLanes, "] * ", columns, ";\n");
    stores += concat("result", layer, " = bits(sums", layer, ");\n");
  }
  // A fragment past the last tile has a part past the last, whose range is empty.
  main += concat("part = min(part, ", writer.uniform(tiling.parts), ");\n");
  main += writer.reduction_loop(loop_body, tiling.parts, depth);
  return writer.finish(concat(code, "void main() {\n", main, stores, "}\n"));
}

}  // namespace everygrad::webgl
