// What autocast does to each op, after the lists of PyTorch's CUDA autocast. Any other op, and every in-place op, takes
// its tensors as they are.
#include "ops/autocast.h"

#include <algorithm>
#include <string_view>

#include "base/dtype.h"
#include "everygrad/ops.h"

namespace everygrad::ops {
namespace {

enum class Policy : uint8_t {
  /// The op takes the 16-bit dtype, in which it is faster.
  lower_precision,
  /// The op takes float32, since its result may need the range or the precision.
  float32,
  /// The op needs its operands in one dtype, and takes the widest.
  promote,
  /// The op is an error, since its gradient does not fit float16.
  refuse,
};

struct Rule {
  Policy policy;
  /// The names of the ops, each between spaces.
  std::string_view names;
};

// `addcdiv`, `addcmul` and `atan2`, which PyTorch lists under "promote", always do so here.
constexpr Rule kRules[] = {
    {Policy::lower_precision,
     " addbmm addmm addmv addr baddbmm bmm conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d"
     " einsum linear linear_cross_entropy matmul mm mv prelu scaled_dot_product_attention "},
    {Policy::float32,
     " acos asin binary_cross_entropy_with_logits cdist cosh cosine_embedding_loss cosine_similarity cross_entropy"
     " ctc_loss cumprod cumsum dist erfinv exp expm1 gaussian_nll_loss group_norm hinge_embedding_loss huber_loss"
     " interpolate kl_div l1_loss layer_norm log log10 log1p log2 log_softmax logsumexp margin_ranking_loss mse_loss"
     " multi_margin_loss multilabel_soft_margin_loss nll_loss norm normalize poisson_nll_loss pow prod reciprocal"
     " renorm rms_norm rsqrt sinh smooth_l1_loss soft_margin_loss softmax softmin softplus square sum tan"
     " triplet_margin_loss vector_norm "},
    {Policy::promote, " bilinear dot grid_sample index_put scatter_add tensordot "},
    {Policy::refuse, " binary_cross_entropy "},
};

bool is_eligible(const Tensor& tensor) { return tensor.defined() && is_floating(tensor.dtype()); }

std::optional<DType> widest_dtype(std::initializer_list<Tensor> operands) {
  std::optional<DType> widest;
  for (const Tensor& operand : operands) {
    if (is_eligible(operand)) widest = promote(widest.value_or(operand.dtype()), operand.dtype());
  }
  return widest;
}

/// Returns the dtype to which the op `name` converts its tensors, if any.
std::optional<DType> dtype_of_op(const char* name, std::initializer_list<Tensor> operands) {
  const std::optional<DType> lower = autograd::active_autocast_dtype();
  if (!lower) return {};
  const std::string word = concat(" ", name, " ");
  const Rule* rule = std::ranges::find_if(kRules, [&](const Rule& r) { return r.names.find(word) != r.names.npos; });
  check(rule != std::end(kRules), name, ": autocast has no rule for it");
  check(rule->policy != Policy::refuse, name,
        ": it is unsafe under autocast, since its gradient overflows float16; use binary_cross_entropy_with_logits, or "
        "turn autocast off around it");
  if (rule->policy == Policy::promote) return widest_dtype(operands);
  return rule->policy == Policy::float32 ? DType::float32 : lower;
}

}  // namespace

AutocastCall::AutocastCall(const char* name, std::initializer_list<Tensor> operands)
    : dtype_(dtype_of_op(name, operands)), call_(name) {}

DType AutocastCall::dtype_for(DType dtype) const { return is_floating(dtype) ? dtype_.value_or(dtype) : dtype; }

Tensor AutocastCall::operator()(const Tensor& tensor) const {
  if (!dtype_ || !is_eligible(tensor)) return tensor;
  return dtype_ == get_autocast_dtype() ? autograd::to_autocast_dtype(tensor) : to(tensor, *dtype_);
}

Tensor LayerCall::operator()(const Tensor& tensor) const {
  return dtype_ && is_eligible(tensor) ? autograd::to_autocast_dtype(tensor) : tensor;
}

}  // namespace everygrad::ops
