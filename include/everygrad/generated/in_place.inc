// Generated from ops.h by `npm run generate`. Do not edit.
// clang-format off
/// As `add`, but gives `input` the result.
Tensor add_(const Tensor& input, const Operand& other, Scalar alpha = 1);
/// As `sub`, but gives `input` the result.
Tensor sub_(const Tensor& input, const Operand& other, Scalar alpha = 1);
/// As `mul`, but gives `input` the result.
Tensor mul_(const Tensor& input, const Operand& other);
/// As `div`, but gives `input` the result.
Tensor div_(const Tensor& input, const Operand& other, std::optional<std::string_view> rounding_mode = {});
/// As `floor_divide`, but gives `input` the result.
Tensor floor_divide_(const Tensor& input, const Operand& other);
/// As `remainder`, but gives `input` the result.
Tensor remainder_(const Tensor& input, const Operand& other);
/// As `fmod`, but gives `input` the result.
Tensor fmod_(const Tensor& input, const Operand& other);
/// As `pow`, but gives `input` the result.
Tensor pow_(const Tensor& input, const Operand& exponent);
/// As `clamp`, but gives `input` the result.
Tensor clamp_(const Tensor& input, const Operand& min = {}, const Operand& max = {});
/// As `lerp`, but gives `input` the result.
Tensor lerp_(const Tensor& input, const Tensor& end, const Operand& weight);
/// As `addcmul`, but gives `input` the result.
Tensor addcmul_(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1);
/// As `addcdiv`, but gives `input` the result.
Tensor addcdiv_(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1);
/// As `neg`, but gives `input` the result.
Tensor neg_(const Tensor& input);
/// As `abs`, but gives `input` the result.
Tensor abs_(const Tensor& input);
/// As `sign`, but gives `input` the result.
Tensor sign_(const Tensor& input);
/// As `square`, but gives `input` the result.
Tensor square_(const Tensor& input);
/// As `reciprocal`, but gives `input` the result.
Tensor reciprocal_(const Tensor& input);
/// As `sqrt`, but gives `input` the result.
Tensor sqrt_(const Tensor& input);
/// As `rsqrt`, but gives `input` the result.
Tensor rsqrt_(const Tensor& input);
/// As `floor`, but gives `input` the result.
Tensor floor_(const Tensor& input);
/// As `ceil`, but gives `input` the result.
Tensor ceil_(const Tensor& input);
/// As `trunc`, but gives `input` the result.
Tensor trunc_(const Tensor& input);
/// As `round`, but gives `input` the result.
Tensor round_(const Tensor& input, int64_t decimals = 0);
/// As `frac`, but gives `input` the result.
Tensor frac_(const Tensor& input);
/// As `exp`, but gives `input` the result.
Tensor exp_(const Tensor& input);
/// As `exp2`, but gives `input` the result.
Tensor exp2_(const Tensor& input);
/// As `expm1`, but gives `input` the result.
Tensor expm1_(const Tensor& input);
/// As `log`, but gives `input` the result.
Tensor log_(const Tensor& input);
/// As `log2`, but gives `input` the result.
Tensor log2_(const Tensor& input);
/// As `log10`, but gives `input` the result.
Tensor log10_(const Tensor& input);
/// As `log1p`, but gives `input` the result.
Tensor log1p_(const Tensor& input);
/// As `xlogy`, but gives `input` the result.
Tensor xlogy_(const Tensor& input, const Operand& other);
/// As `sigmoid`, but gives `input` the result.
Tensor sigmoid_(const Tensor& input);
/// As `logit`, but gives `input` the result.
Tensor logit_(const Tensor& input, std::optional<double> eps = {});
/// As `erf`, but gives `input` the result.
Tensor erf_(const Tensor& input);
/// As `erfinv`, but gives `input` the result.
Tensor erfinv_(const Tensor& input);
/// As `relu`, but gives `input` the result.
Tensor relu_(const Tensor& input);
/// As `sin`, but gives `input` the result.
Tensor sin_(const Tensor& input);
/// As `cos`, but gives `input` the result.
Tensor cos_(const Tensor& input);
/// As `tan`, but gives `input` the result.
Tensor tan_(const Tensor& input);
/// As `asin`, but gives `input` the result.
Tensor asin_(const Tensor& input);
/// As `acos`, but gives `input` the result.
Tensor acos_(const Tensor& input);
/// As `atan`, but gives `input` the result.
Tensor atan_(const Tensor& input);
/// As `atan2`, but gives `input` the result.
Tensor atan2_(const Tensor& input, const Tensor& other);
/// As `sinh`, but gives `input` the result.
Tensor sinh_(const Tensor& input);
/// As `cosh`, but gives `input` the result.
Tensor cosh_(const Tensor& input);
/// As `tanh`, but gives `input` the result.
Tensor tanh_(const Tensor& input);
/// As `asinh`, but gives `input` the result.
Tensor asinh_(const Tensor& input);
/// As `acosh`, but gives `input` the result.
Tensor acosh_(const Tensor& input);
/// As `atanh`, but gives `input` the result.
Tensor atanh_(const Tensor& input);
/// As `eq`, but gives `input` the result.
Tensor eq_(const Tensor& input, const Operand& other);
/// As `ne`, but gives `input` the result.
Tensor ne_(const Tensor& input, const Operand& other);
/// As `lt`, but gives `input` the result.
Tensor lt_(const Tensor& input, const Operand& other);
/// As `le`, but gives `input` the result.
Tensor le_(const Tensor& input, const Operand& other);
/// As `gt`, but gives `input` the result.
Tensor gt_(const Tensor& input, const Operand& other);
/// As `ge`, but gives `input` the result.
Tensor ge_(const Tensor& input, const Operand& other);
/// As `logical_not`, but gives `input` the result.
Tensor logical_not_(const Tensor& input);
/// As `logical_and`, but gives `input` the result.
Tensor logical_and_(const Tensor& input, const Tensor& other);
/// As `logical_or`, but gives `input` the result.
Tensor logical_or_(const Tensor& input, const Tensor& other);
/// As `logical_xor`, but gives `input` the result.
Tensor logical_xor_(const Tensor& input, const Tensor& other);
/// As `bitwise_not`, but gives `input` the result.
Tensor bitwise_not_(const Tensor& input);
/// As `bitwise_and`, but gives `input` the result.
Tensor bitwise_and_(const Tensor& input, const Operand& other);
/// As `bitwise_or`, but gives `input` the result.
Tensor bitwise_or_(const Tensor& input, const Operand& other);
/// As `bitwise_xor`, but gives `input` the result.
Tensor bitwise_xor_(const Tensor& input, const Operand& other);
/// As `masked_fill`, but gives `input` the result.
Tensor masked_fill_(const Tensor& input, const Tensor& mask, const Operand& value);
/// As `nan_to_num`, but gives `input` the result.
Tensor nan_to_num_(const Tensor& input, double nan = 0, std::optional<double> posinf = {}, std::optional<double> neginf = {});
/// As `tril`, but gives `input` the result.
Tensor tril_(const Tensor& input, int64_t diagonal = 0);
/// As `triu`, but gives `input` the result.
Tensor triu_(const Tensor& input, int64_t diagonal = 0);
/// As `cumsum`, but gives `input` the result.
Tensor cumsum_(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});
/// As `cumprod`, but gives `input` the result.
Tensor cumprod_(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});
/// As `index_put`, but gives `input` the result.
Tensor index_put_(const Tensor& input, const std::vector<Index>& indices, const Operand& values, bool accumulate = false);
/// As `scatter`, but gives `input` the result.
Tensor scatter_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, std::optional<std::string_view> reduce = {});
/// As `scatter`, but gives `input` the result.
Tensor scatter_(const Tensor& input, int64_t dim, const Tensor& index, Scalar value, std::optional<std::string_view> reduce = {});
/// As `scatter_add`, but gives `input` the result.
Tensor scatter_add_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src);
/// As `index_add`, but gives `input` the result.
Tensor index_add_(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha = 1);
/// As `addmm`, but gives `input` the result.
Tensor addmm_(const Tensor& input, const Tensor& mat1, const Tensor& mat2, Scalar beta = 1, Scalar alpha = 1);
/// As `baddbmm`, but gives `input` the result.
Tensor baddbmm_(const Tensor& input, const Tensor& batch1, const Tensor& batch2, Scalar beta = 1, Scalar alpha = 1);
