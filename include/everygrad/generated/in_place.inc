// Generated from ops.h by `npm run generate`. Do not edit.
// clang-format off
/// In-place version of `add`.
Tensor add_(const Tensor& input, const Operand& other, Scalar alpha = 1);
/// In-place version of `sub`.
Tensor sub_(const Tensor& input, const Operand& other, Scalar alpha = 1);
/// In-place version of `mul`.
Tensor mul_(const Tensor& input, const Operand& other);
/// In-place version of `div`.
Tensor div_(const Tensor& input, const Operand& other, std::optional<std::string_view> rounding_mode = {});
/// In-place version of `floor_divide`.
Tensor floor_divide_(const Tensor& input, const Operand& other);
/// In-place version of `remainder`.
Tensor remainder_(const Tensor& input, const Operand& other);
/// In-place version of `fmod`.
Tensor fmod_(const Tensor& input, const Operand& other);
/// In-place version of `pow`.
Tensor pow_(const Tensor& input, const Operand& exponent);
/// In-place version of `clamp`.
Tensor clamp_(const Tensor& input, const Operand& min = {}, const Operand& max = {});
/// In-place version of `clamp_min`.
Tensor clamp_min_(const Tensor& input, const Operand& min);
/// In-place version of `clamp_max`.
Tensor clamp_max_(const Tensor& input, const Operand& max);
/// In-place version of `lerp`.
Tensor lerp_(const Tensor& input, const Tensor& end, const Operand& weight);
/// In-place version of `addcmul`.
Tensor addcmul_(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1);
/// In-place version of `addcdiv`.
Tensor addcdiv_(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1);
/// In-place version of `neg`.
Tensor neg_(const Tensor& input);
/// In-place version of `abs`.
Tensor abs_(const Tensor& input);
/// In-place version of `sign`.
Tensor sign_(const Tensor& input);
/// In-place version of `square`.
Tensor square_(const Tensor& input);
/// In-place version of `reciprocal`.
Tensor reciprocal_(const Tensor& input);
/// In-place version of `sqrt`.
Tensor sqrt_(const Tensor& input);
/// In-place version of `rsqrt`.
Tensor rsqrt_(const Tensor& input);
/// In-place version of `floor`.
Tensor floor_(const Tensor& input);
/// In-place version of `ceil`.
Tensor ceil_(const Tensor& input);
/// In-place version of `trunc`.
Tensor trunc_(const Tensor& input);
/// In-place version of `round`.
Tensor round_(const Tensor& input, int64_t decimals = 0);
/// In-place version of `frac`.
Tensor frac_(const Tensor& input);
/// In-place version of `exp`.
Tensor exp_(const Tensor& input);
/// In-place version of `exp2`.
Tensor exp2_(const Tensor& input);
/// In-place version of `expm1`.
Tensor expm1_(const Tensor& input);
/// In-place version of `log`.
Tensor log_(const Tensor& input);
/// In-place version of `log2`.
Tensor log2_(const Tensor& input);
/// In-place version of `log10`.
Tensor log10_(const Tensor& input);
/// In-place version of `log1p`.
Tensor log1p_(const Tensor& input);
/// In-place version of `xlogy`.
Tensor xlogy_(const Tensor& input, const Operand& other);
/// In-place version of `sigmoid`.
Tensor sigmoid_(const Tensor& input);
/// In-place version of `logit`.
Tensor logit_(const Tensor& input, std::optional<double> eps = {});
/// In-place version of `erf`.
Tensor erf_(const Tensor& input);
/// In-place version of `erfinv`.
Tensor erfinv_(const Tensor& input);
/// In-place version of `relu`.
Tensor relu_(const Tensor& input);
/// In-place version of `sin`.
Tensor sin_(const Tensor& input);
/// In-place version of `cos`.
Tensor cos_(const Tensor& input);
/// In-place version of `tan`.
Tensor tan_(const Tensor& input);
/// In-place version of `asin`.
Tensor asin_(const Tensor& input);
/// In-place version of `acos`.
Tensor acos_(const Tensor& input);
/// In-place version of `atan`.
Tensor atan_(const Tensor& input);
/// In-place version of `atan2`.
Tensor atan2_(const Tensor& input, const Tensor& other);
/// In-place version of `sinh`.
Tensor sinh_(const Tensor& input);
/// In-place version of `cosh`.
Tensor cosh_(const Tensor& input);
/// In-place version of `tanh`.
Tensor tanh_(const Tensor& input);
/// In-place version of `asinh`.
Tensor asinh_(const Tensor& input);
/// In-place version of `acosh`.
Tensor acosh_(const Tensor& input);
/// In-place version of `atanh`.
Tensor atanh_(const Tensor& input);
/// In-place version of `eq`.
Tensor eq_(const Tensor& input, const Operand& other);
/// In-place version of `ne`.
Tensor ne_(const Tensor& input, const Operand& other);
/// In-place version of `lt`.
Tensor lt_(const Tensor& input, const Operand& other);
/// In-place version of `le`.
Tensor le_(const Tensor& input, const Operand& other);
/// In-place version of `gt`.
Tensor gt_(const Tensor& input, const Operand& other);
/// In-place version of `ge`.
Tensor ge_(const Tensor& input, const Operand& other);
/// In-place version of `logical_not`.
Tensor logical_not_(const Tensor& input);
/// In-place version of `logical_and`.
Tensor logical_and_(const Tensor& input, const Tensor& other);
/// In-place version of `logical_or`.
Tensor logical_or_(const Tensor& input, const Tensor& other);
/// In-place version of `logical_xor`.
Tensor logical_xor_(const Tensor& input, const Tensor& other);
/// In-place version of `bitwise_not`.
Tensor bitwise_not_(const Tensor& input);
/// In-place version of `bitwise_and`.
Tensor bitwise_and_(const Tensor& input, const Operand& other);
/// In-place version of `bitwise_or`.
Tensor bitwise_or_(const Tensor& input, const Operand& other);
/// In-place version of `bitwise_xor`.
Tensor bitwise_xor_(const Tensor& input, const Operand& other);
/// In-place version of `masked_fill`.
Tensor masked_fill_(const Tensor& input, const Tensor& mask, const Operand& value);
/// In-place version of `nan_to_num`.
Tensor nan_to_num_(const Tensor& input, double nan = 0, std::optional<double> posinf = {}, std::optional<double> neginf = {});
/// In-place version of `tril`.
Tensor tril_(const Tensor& input, int64_t diagonal = 0);
/// In-place version of `triu`.
Tensor triu_(const Tensor& input, int64_t diagonal = 0);
/// In-place version of `cumsum`.
Tensor cumsum_(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});
/// In-place version of `cumprod`.
Tensor cumprod_(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});
/// In-place version of `index_put`.
Tensor index_put_(const Tensor& input, const std::vector<Index>& indices, const Operand& values, bool accumulate = false);
/// In-place version of `scatter`.
Tensor scatter_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, std::optional<std::string_view> reduce = {});
/// In-place version of `scatter`.
Tensor scatter_(const Tensor& input, int64_t dim, const Tensor& index, Scalar value, std::optional<std::string_view> reduce = {});
/// In-place version of `scatter_add`.
Tensor scatter_add_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src);
/// In-place version of `index_add`.
Tensor index_add_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha = 1);
/// In-place version of `scatter_reduce`.
Tensor scatter_reduce_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, std::string_view reduce, bool include_self = true);
/// In-place version of `index_copy`.
Tensor index_copy_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source);
/// In-place version of `index_fill`.
Tensor index_fill_(const Tensor& input, int64_t dim, const Tensor& index, const Operand& value);
/// In-place version of `masked_scatter`.
Tensor masked_scatter_(const Tensor& input, const Tensor& mask, const Tensor& source);
/// In-place version of `addmm`.
Tensor addmm_(const Tensor& input, const Tensor& mat1, const Tensor& mat2, Scalar beta = 1, Scalar alpha = 1);
/// In-place version of `baddbmm`.
Tensor baddbmm_(const Tensor& input, const Tensor& batch1, const Tensor& batch2, Scalar beta = 1, Scalar alpha = 1);
