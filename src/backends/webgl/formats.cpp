#include "backends/webgl/formats.h"

#include <bit>
#include <string_view>

#include "backends/webgl/shader_writer.h"
#include "base/check.h"

namespace everygrad::webgl {
namespace {

using namespace backend;
using std::string;

// In the texts below, `@` stands for the texture's unit. `texel@(word)` fetches the texel that holds a word.

constexpr const char* kWords = R"(I one@(I at) { return pick(texel@(at), at); }
ivec4 group@(I at) { return texel@(at); }
)";

// `widen@` takes a 16-bit float from the low half of a word. GLSL's own conversions of float16 may flush subnormal
// numbers and lose NaNs, so these work on the bits, as base/half.h does. 0x38000000 is the gap between the exponents'
// biases, and 0x33800000 is the float 2^-24.
constexpr const char* kWidenFloat16 = R"(I widen@(I a) {
  I size = a & 0x7fff;
  I normal = (size << 13) + select(0x38000000, 0x70000000, size >= 0x7c00);
  return select(normal, bits(R(size) * real(opaque(0x33800000))), size < 0x400) | ((a & 0x8000) << 16);
}
)";
constexpr const char* kWidenBFloat16 = "I widen@(I a) { return a << 16; }\n";
constexpr const char* kPairs = R"(I one@(I at) { return widen@(pick(texel@(at >> 1), at >> 1) >> ((at & 1) * 16)); }
ivec4 group@(I at) {
  ivec4 words = texel@(at >> 1);
  ivec2 two = (at & 4) == 0 ? words.xy : words.zw;
  return ivec4(widen@(two.x), widen@(two.x >> 16), widen@(two.y), widen@(two.y >> 16));
}
)";

// `codes@` gives the word that holds an element's code, and `level@` the element's level from that word.
constexpr const char* kInt8 = R"(I codes@(I at) { return pick(texel@(at >> 2), at >> 2); }
R level@(I word, I at) { return R((word << ((~at & 3) * 8)) >> 24); }
)";
constexpr const char* kNf4 = R"(I codes@(I at) { return pick(texel@(at >> 3), at >> 3); }
R level@(I word, I at) {
  I code = word >> (((at & 7) ^ 1) * 4);
  ivec4 low = (code & 4) == 0 ? levels@_0 : levels@_4, high = (code & 4) == 0 ? levels@_8 : levels@_12;
  return real(pick((code & 8) == 0 ? low : high, code));
}
)";
constexpr const char* kBlocks = R"(I one@(I at) { return bits(level@(codes@(at), at) * scale@(at)); }
ivec4 group@(I at) {
  I word = codes@(at), first = at & -4;
  vec4 levels = vec4(level@(word, first), level@(word, first + 1), level@(word, first + 2), level@(word, first + 3));
  return bits(levels * scale@(at));
}
)";

constexpr const char* kFour = R"(ivec4 four@(I at) {
  ivec4 a = group@(at);
  if ((at & 3) != 0) a = straddle(a, group@(at + 3), at);
  return a;
}
)";

// `narrow` gives a 16-bit float in the low half of a word, and zeros in the high half.
constexpr const char* kNarrowFloat16 = R"(I narrow(I a) {
  I size = a & 0x7fffffff;
  I finite = select((size - 0x38000000) >> 13, I(real(min(size, 0x38800000)) * 16777216.0), size < 0x38800000);
  return select(finite, select(0x7c00, 0x7e00, size > 0x7f800000), size >= 0x47800000) | ((a >> 16) & 0x8000);
}
)";
constexpr const char* kNarrowBFloat16 = "I narrow(I a) { return (a >> 16) & 0xffff; }\n";
// The loop keeps the compiler to one copy of `compute`.
constexpr const char* kPackPairs = R"(ivec4 pack(I texel) {
  ivec4 words = ivec4(0);
  for (I first = texel * 8; first < texel * 8 + 8; first += 4) {
    ivec4 a = compute(first);
    words = ivec4(words.zw, narrow(a.x) | (narrow(a.y) << 16), narrow(a.z) | (narrow(a.w) << 16));
  }
  return words;
}
)";

/// Declares the bits of the NF4 levels, as four vectors. Many GPUs index an array slowly.
string nf4_levels() {
  string text;
  for (size_t first = 0; first < std::size(kNf4Levels); first += kLanes) {
    const auto level = [&](int n) { return concat(std::bit_cast<int32_t>(kNf4Levels[first + n])); };
    text += concat("const ivec4 levels@_", first, " = ", from_lanes("ivec4", level), ";\n");
  }
  return text;
}

string quantized_reads(Quantization quantization, const string& first_scale) {
  const int block_bits = std::countr_zero(static_cast<unsigned>(block_size(quantization)));
  const string scale = concat("R scale@(I at) { I word = ", first_scale, " + (at >> ", block_bits,
                              "); return real(pick(texel@(word), word)); }\n");
  return concat(scale, quantization == Quantization::nf4 ? nf4_levels() + kNf4 : kInt8, kBlocks);
}

}  // namespace

string define_reads(const Binding& binding, size_t unit, const string& log_width, const string& first_scale) {
  string pattern = concat("ivec4 texel@(I word) { return texelFetch(t[@], place(word >> 2, ", log_width, "), 0); }\n");
  if (binding.is_quantized()) {
    pattern += quantized_reads(binding.quantization, first_scale);
  } else if (is_half(binding.dtype)) {
    pattern += concat(binding.dtype == DType::float16 ? kWidenFloat16 : kWidenBFloat16, kPairs);
  } else {
    pattern += kWords;
  }
  pattern += kFour;

  const string number = concat(unit);
  string text;
  for (const char& letter : pattern) text += letter == '@' ? std::string_view(number) : std::string_view(&letter, 1);
  return text;
}

string define_packing(DType dtype) {
  if (is_half(dtype)) return concat(dtype == DType::float16 ? kNarrowFloat16 : kNarrowBFloat16, kPackPairs);
  return concat("ivec4 pack(I texel) { return compute(texel * 4)", element_size(dtype) == 1 ? " & 0xff" : "", "; }\n");
}

}  // namespace everygrad::webgl
