#include "backends/webgpu/buffer_access.h"

#include <bit>

#include "base/check.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

/// Writes the WGSL of one buffer. The texts below use `@` for its number.
class BufferWriter {
 public:
  BufferWriter(const Binding& binding, const BufferUsage& usage) : binding_(binding), usage_(usage) {}

  /// One element in each word.
  std::string words() const {
    const char* scalar = type_of(binding_.dtype) == Type::real ? "f32" : "i32";
    const std::string four = concat("vec4<", scalar, ">");
    const bool as_vectors = binds_groups_of(4, usage_.vectors);
    std::string text = bind(as_vectors ? four : scalar);
    text += concat("fn get@(a: i32) -> ", scalar, " { return ", as_vectors ? "b@[a >> 2u][a & 3]" : "b@[a]", "; }\n");
    if (usage_.vectors) text += get_four(four, as_vectors ? "return b@[a >> 2u];" : "");
    if (usage_.scalar_stores) text += concat("fn put@(a: i32, v: ", scalar, ") { b@[a] = v; }\n");
    return text + put_four(four, "b@[a >> 2u] = v;");
  }

  /// Two 16-bit floats in each word.
  std::string pairs() const {
    const bool as_eights = binds_groups_of(8, usage_.eights);
    const bool as_fours = !as_eights && binds_groups_of(4, usage_.vectors || usage_.eights);
    const char* word = as_eights  ? "b@[a >> 3u][(a >> 1u) & 3]"
                       : as_fours ? "b@[a >> 2u][(a >> 1u) & 1]"
                                  : "b@[a >> 1u]";
    std::string text = bind(as_eights              ? "vec4<u32>"
                            : as_fours             ? "vec2<u32>"
                            : usage_.scalar_stores ? "atomic<u32>"
                                                   : "u32");
    // WGSL leaves the packing of an infinity or a NaN undefined, and SwiftShader spoils both halves of the word.
    text += binding_.dtype == DType::float16
                ? R"(fn widen@(w: u32) -> vec2<f32> { return unpack2x16float(w); }
fn narrow@(v: vec2<f32>) -> u32 {
let magnitudes = bitcast<vec2<u32>>(v) & vec2(0x7fffffffu);
let is_special = magnitudes >= vec2(0x7f800000u);
let codes = select(vec2(0x7c00u), vec2(0x7e00u), magnitudes > vec2(0x7f800000u));
let special = select(vec2(0u), codes | ((bitcast<vec2<u32>>(v) >> vec2(16u)) & vec2(0x8000u)), is_special);
return pack2x16float(select(v, vec2(0.0), is_special)) | special.x | (special.y << 16u);
}
)"
                : R"(fn widen@(w: u32) -> vec2<f32> { return bitcast<vec2<f32>>(vec2(w << 16u, w & 0xffff0000u)); }
fn narrow@(v: vec2<f32>) -> u32 { return (bitcast<u32>(v.x) >> 16u) | (bitcast<u32>(v.y) & 0xffff0000u); }
)";
    text +=
        concat("fn word@(a: i32) -> u32 { return ", usage_.scalar_stores ? "atomicLoad(&b@[a >> 1u])" : word, "; }\n");
    text += "fn get@(a: i32) -> f32 { return widen@(word@(a) >> (u32(a & 1) * 16u)).x; }\n";
    if (usage_.vectors || usage_.eights) {
      const char* two_words = as_fours ? "b@[a >> 2u]" : "vec2(word@(a), word@(a + 2))";
      text += get_four("vec4<f32>", concat("let w = ", two_words, "; return vec4(widen@(w.x), widen@(w.y));"));
    }
    if (usage_.eights) text += get_eight(as_eights ? "return b@[a >> 3u];" : "");
    if (usage_.scalar_stores) {
      text += R"(fn put@(a: i32, v: f32) {
let shift = u32(a & 1) * 16u;
atomicAnd(&b@[a >> 1u], 0xffff0000u >> shift);
atomicOr(&b@[a >> 1u], narrow@(vec2(v, 0.0)) << shift);
}
)";
    }
    return text + put_four("vec4<f32>", "b@[a >> 2u] = vec2(narrow@(v.xy), narrow@(v.zw));");
  }

  /// Codes and scales; see backends/quantization.h.
  std::string quantized(const std::string& first_scale) const {
    const bool is_nf4 = binding_.quantization == Quantization::nf4;
    std::string text = bind("u32");
    text += concat("fn scale@(a: i32) -> f32 { return bitcast<f32>(b@[", first_scale, " + (a >> ",
                   std::countr_zero(static_cast<unsigned>(block_size(binding_.quantization))), "u)]); }\n");
    // `level(w, i)` is the level of element i of the word w.
    text += is_nf4 ? R"(fn word@(a: i32) -> u32 { return b@[a >> 3u]; }
fn level@(w: u32, i: i32) -> f32 { return nf4_levels[(w >> (u32((i & 7) ^ 1) * 4u)) & 15u]; }
)"
                   : R"(fn word@(a: i32) -> u32 { return b@[a >> 2u]; }
fn level@(w: u32, i: i32) -> f32 { return f32(bitcast<i32>(w << (u32(~i & 3) * 8u)) >> 24u); }
)";
    text += "fn get@(a: i32) -> f32 { return level@(word@(a), a) * scale@(a); }\n";
    if (!usage_.vectors && !usage_.eights) return text;
    const char* first_four = is_nf4 ? "word@(a) >> (u32(a & 4) * 4u)" : "word@(a)";
    text += get_four("vec4<f32>",
                     concat("let w = ", first_four,
                            "; return vec4(level@(w, 0), level@(w, 1), level@(w, 2), level@(w, 3)) * scale@(a);"));
    return usage_.eights ? text + get_eight("") : text;
  }

 private:
  /// Whether the binding can be an array of groups of `count` elements, if that is `wanted`. It cannot in two cases:
  ///  - Single elements are stored. Writing one lane of a vector may write them all.
  ///  - The buffer is read-only and its size is not a multiple of `count`. It may be an application's buffer, which has
  ///    no padding, so its last elements would be out of reach.
  bool binds_groups_of(int count, bool wanted) const {
    return wanted && !usage_.scalar_stores && (binding_.stored || binding_.size % count == 0);
  }

  std::string bind(const std::string& element) const {
    return concat("var<storage, ", binding_.stored ? "read_write" : "read", "> b@: array<", element, ">;\n");
  }

  /// `aligned` reads from an address that is a multiple of four. If it is empty, all reads are by single elements.
  std::string get_four(const std::string& type, const std::string& aligned) const {
    const char* by_elements = "return vec4(get@(a), get@(a + 1), get@(a + 2), get@(a + 3));";
    return concat("fn get_four@(a: i32) -> ", type, " { ", choose(4, aligned, by_elements), " }\n");
  }

  std::string get_eight(const std::string& aligned) const {
    const char* by_fours = R"(let x = get_four@(a); let y = get_four@(a + 4);
return vec4(pack2x16float(x.xy), pack2x16float(x.zw), pack2x16float(y.xy), pack2x16float(y.zw));)";
    return concat("fn get_eight@(a: i32) -> vec4<u32> { ", choose(8, aligned, by_fours), " }\n");
  }

  std::string choose(int count, const std::string& aligned, const std::string& in_parts) const {
    if (aligned.empty()) return in_parts;
    return usage_.misaligned ? concat("if ((a & ", count - 1, ") != 0) { ", in_parts, " } ", aligned) : aligned;
  }

  std::string put_four(const std::string& type, const char* whole) const {
    if (!binding_.stored || !usage_.vectors) return "";
    const char* by_elements = "put@(a, v.x); put@(a + 1, v.y); put@(a + 2, v.z); put@(a + 3, v.w);";
    return concat("fn put_four@(a: i32, v: ", type, ") { ", usage_.scalar_stores ? by_elements : whole, " }\n");
  }

  const Binding& binding_;
  const BufferUsage& usage_;
};

}  // namespace

std::string declare_buffer(size_t number, const Binding& binding, const BufferUsage& usage,
                           const std::string& first_scale) {
  const BufferWriter writer(binding, usage);
  const std::string pattern = binding.is_quantized()   ? writer.quantized(first_scale)
                              : is_half(binding.dtype) ? writer.pairs()
                                                       : writer.words();
  const std::string name = concat(number);
  std::string text = concat("@group(0) @binding(", number + 1, ") ");
  for (const char letter : pattern) {
    if (letter == '@') {
      text += name;
    } else {
      text += letter;
    }
  }
  return text;
}

std::string fill_nf4_levels() {
  std::string levels;
  for (const float level : kNf4Levels) levels += concat(std::bit_cast<uint32_t>(level), "u, ");
  return concat("if (local < 16) { var levels = array(", levels,
                "); nf4_levels[local] = bitcast<f32>(levels[local]); }\nworkgroupBarrier();\n");
}

}  // namespace everygrad::webgpu
