// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#pragma once

#include "c_api/table.h"

namespace everygrad::distributions { class Distribution; }
namespace everygrad::distributions { class Normal; }
namespace everygrad::distributions { class Laplace; }
namespace everygrad::distributions { class Uniform; }
namespace everygrad::distributions { class Gamma; }
namespace everygrad::distributions { class Exponential; }
namespace everygrad::distributions { class Dirichlet; }
namespace everygrad::distributions { class Beta; }
namespace everygrad::distributions { class MultivariateNormal; }
namespace everygrad::distributions { class Bernoulli; }
namespace everygrad::distributions { class Categorical; }
namespace everygrad::distributions { class Independent; }
namespace everygrad::nn { class Module; }
namespace everygrad::nn { class Linear; }
namespace everygrad::nn { class Embedding; }
namespace everygrad::nn { class EmbeddingBag; }
namespace everygrad::nn { class Bilinear; }
namespace everygrad::nn { class PReLU; }
namespace everygrad::nn { class Convolution; }
namespace everygrad::nn { class Conv1d; }
namespace everygrad::nn { class Conv2d; }
namespace everygrad::nn { class Conv3d; }
namespace everygrad::nn { class ConvTranspose1d; }
namespace everygrad::nn { class ConvTranspose2d; }
namespace everygrad::nn { class ConvTranspose3d; }
namespace everygrad::nn { class ChannelNorm; }
namespace everygrad::nn { class BatchNorm1d; }
namespace everygrad::nn { class BatchNorm2d; }
namespace everygrad::nn { class BatchNorm3d; }
namespace everygrad::nn { class InstanceNorm1d; }
namespace everygrad::nn { class InstanceNorm2d; }
namespace everygrad::nn { class InstanceNorm3d; }
namespace everygrad::nn { class GroupNorm; }
namespace everygrad::nn { class LayerNorm; }
namespace everygrad::nn { class RMSNorm; }
namespace everygrad::nn { class Stateless; }
namespace everygrad::nn { class Identity; }
namespace everygrad::nn { class Flatten; }
namespace everygrad::nn { class Unflatten; }
namespace everygrad::nn { class Dropout; }
namespace everygrad::nn { class Dropout2d; }
namespace everygrad::nn { class Upsample; }
namespace everygrad::nn { class PixelShuffle; }
namespace everygrad::nn { class PixelUnshuffle; }
namespace everygrad::nn { class ReLU; }
namespace everygrad::nn { class ReLU6; }
namespace everygrad::nn { class SELU; }
namespace everygrad::nn { class SiLU; }
namespace everygrad::nn { class Mish; }
namespace everygrad::nn { class Hardsigmoid; }
namespace everygrad::nn { class Hardswish; }
namespace everygrad::nn { class Sigmoid; }
namespace everygrad::nn { class LogSigmoid; }
namespace everygrad::nn { class Tanh; }
namespace everygrad::nn { class LeakyReLU; }
namespace everygrad::nn { class ELU; }
namespace everygrad::nn { class GELU; }
namespace everygrad::nn { class GLU; }
namespace everygrad::nn { class Softplus; }
namespace everygrad::nn { class Hardtanh; }
namespace everygrad::nn { class Softmax; }
namespace everygrad::nn { class LogSoftmax; }
namespace everygrad::nn { class AvgPool1d; }
namespace everygrad::nn { class AdaptiveAvgPool1d; }
namespace everygrad::nn { class AvgPool2d; }
namespace everygrad::nn { class AdaptiveAvgPool2d; }
namespace everygrad::nn { class CELU; }
namespace everygrad::nn { class Threshold; }
namespace everygrad::nn { class Hardshrink; }
namespace everygrad::nn { class Softshrink; }
namespace everygrad::nn { class Tanhshrink; }
namespace everygrad::nn { class Softsign; }
namespace everygrad::nn { class Softmin; }
namespace everygrad::nn { class Dropout1d; }
namespace everygrad::nn { class Dropout3d; }
namespace everygrad::nn { class AvgPool3d; }
namespace everygrad::nn { class AdaptiveAvgPool3d; }
namespace everygrad::nn { class ChannelShuffle; }
namespace everygrad::nn { class LocalResponseNorm; }
namespace everygrad::nn { class Unfold; }
namespace everygrad::nn { class Fold; }
namespace everygrad::nn { class ZeroPad1d; }
namespace everygrad::nn { class ZeroPad2d; }
namespace everygrad::nn { class ConstantPad1d; }
namespace everygrad::nn { class ConstantPad2d; }
namespace everygrad::nn { class ReflectionPad1d; }
namespace everygrad::nn { class ReflectionPad2d; }
namespace everygrad::nn { class ReplicationPad1d; }
namespace everygrad::nn { class ReplicationPad2d; }
namespace everygrad::nn { class CircularPad1d; }
namespace everygrad::nn { class CircularPad2d; }
namespace everygrad::nn { class MaxPool; }
namespace everygrad::nn { class MaxPool1d; }
namespace everygrad::nn { class AdaptiveMaxPool1d; }
namespace everygrad::nn { class MaxPool2d; }
namespace everygrad::nn { class AdaptiveMaxPool2d; }
namespace everygrad::nn { class MaxPool3d; }
namespace everygrad::nn { class MaxUnpool; }
namespace everygrad::nn { class MaxUnpool1d; }
namespace everygrad::nn { class MaxUnpool2d; }
namespace everygrad::nn { class MaxUnpool3d; }
namespace everygrad::nn { class Comparison; }
namespace everygrad::nn { class CosineSimilarity; }
namespace everygrad::nn { class PairwiseDistance; }
namespace everygrad::nn { class Recurrent; }
namespace everygrad::nn { class RNN; }
namespace everygrad::nn { class GRU; }
namespace everygrad::nn { class LSTM; }
namespace everygrad::nn { class RNNCell; }
namespace everygrad::nn { class GRUCell; }
namespace everygrad::nn { class LSTMCell; }
namespace everygrad::nn { class MultiheadAttention; }
namespace everygrad::nn { class TransformerLayer; }
namespace everygrad::nn { class TransformerEncoderLayer; }
namespace everygrad::nn { class TransformerDecoderLayer; }
namespace everygrad::nn { class TransformerStack; }
namespace everygrad::nn { class TransformerEncoder; }
namespace everygrad::nn { class TransformerDecoder; }
namespace everygrad::nn { class Transformer; }
namespace everygrad::nn { class Loss; }
namespace everygrad::nn { class CrossEntropyLoss; }
namespace everygrad::nn { class NLLLoss; }
namespace everygrad::nn { class BCELoss; }
namespace everygrad::nn { class BCEWithLogitsLoss; }
namespace everygrad::nn { class KLDivLoss; }
namespace everygrad::nn { class MSELoss; }
namespace everygrad::nn { class L1Loss; }
namespace everygrad::nn { class HuberLoss; }
namespace everygrad::nn { class SmoothL1Loss; }
namespace everygrad::nn { class SoftMarginLoss; }
namespace everygrad::nn { class MultiLabelSoftMarginLoss; }
namespace everygrad::nn { class HingeEmbeddingLoss; }
namespace everygrad::nn { class MultiMarginLoss; }
namespace everygrad::nn { class PoissonNLLLoss; }
namespace everygrad::nn { class MarginRankingLoss; }
namespace everygrad::nn { class CosineEmbeddingLoss; }
namespace everygrad::nn { class TripletMarginLoss; }
namespace everygrad::nn { class GaussianNLLLoss; }
namespace everygrad::nn { class CTCLoss; }
namespace everygrad::nn { class LoRA; }
namespace everygrad::optim { class Optimizer; }
namespace everygrad::optim { class SGD; }
namespace everygrad::optim { class Adam; }
namespace everygrad::optim { class AdamW; }
namespace everygrad::optim { class RMSprop; }
namespace everygrad::optim { class Adagrad; }
namespace everygrad::optim { class Adadelta; }
namespace everygrad::optim { class Muon; }
namespace everygrad::optim { class AdamW8bit; }
namespace everygrad::optim::lr_scheduler { class LRScheduler; }
namespace everygrad::optim::lr_scheduler { class StepLR; }
namespace everygrad::optim::lr_scheduler { class MultiStepLR; }
namespace everygrad::optim::lr_scheduler { class ExponentialLR; }
namespace everygrad::optim::lr_scheduler { class ConstantLR; }
namespace everygrad::optim::lr_scheduler { class ReduceLROnPlateau; }
namespace everygrad::optim::lr_scheduler { class LambdaLR; }
namespace everygrad::optim::lr_scheduler { class LinearLR; }
namespace everygrad::optim::lr_scheduler { class CosineAnnealingLR; }
namespace everygrad::optim::lr_scheduler { class OneCycleLR; }
namespace everygrad::optim::lr_scheduler { class SequentialLR; }
namespace everygrad::optim::swa_utils { class AveragedModel; }
namespace everygrad::models { class MLP; }
namespace everygrad::models { class CNN; }
namespace everygrad::models { class ResNet18; }
namespace everygrad::models { class GPT; }
namespace everygrad::data { class Dataset; }
namespace everygrad::data { class TensorDataset; }
namespace everygrad::data { class TokenDataset; }
namespace everygrad::data { class Subset; }
namespace everygrad::pretrained { class Model; }
namespace everygrad::io { class OnnxModule; }
namespace everygrad::nn { class Layer; }
namespace everygrad::nn { class HookableLayer; }
namespace everygrad::nn { class ModuleDict; }
namespace everygrad::nn { class Sequential; }
namespace everygrad::nn::utils::rnn { struct PackedSequence; }
namespace everygrad::optim { struct OptimizerState; }
namespace everygrad::train { struct Model; }
namespace everygrad::io { struct Storage; }
namespace everygrad::train { struct Event; }
namespace everygrad::io { struct FileReader; }
namespace everygrad::io { struct Folder; }
namespace everygrad::io { struct FolderWriter; }
namespace everygrad::pretrained { struct ModelInputs; }
namespace everygrad::tasks { struct ClassResult; }
namespace everygrad::tasks { struct Confusion; }
namespace everygrad::tasks { struct ColumnImportance; }
namespace everygrad::tasks { struct Mistake; }
namespace everygrad::tasks { struct Answer; }
namespace everygrad::tasks { struct Report; }
namespace everygrad::io { struct ImageOptions; }
namespace everygrad::io { struct ImageSource; }
namespace everygrad::io { struct LabelledImages; }
namespace everygrad::distributed { struct Payload; }
namespace everygrad::io { struct HttpResponse; }
namespace everygrad::io { struct HeldFile; }
namespace everygrad::io { struct HubHost; }
namespace everygrad::io { struct HubPlace; }
namespace everygrad::train { struct StepOutput; }
namespace everygrad { struct ValuesIndices; }
namespace everygrad { struct MinMax; }
namespace everygrad::linalg { struct Eigendecomposition; }
namespace everygrad::linalg { struct SVD; }
namespace everygrad::linalg { struct QR; }
namespace everygrad::linalg { struct SignAndLogDet; }
namespace everygrad::nn { struct RNNOutput; }
namespace everygrad::nn { struct PackedRNNOutput; }
namespace everygrad::nn { struct LSTMOutput; }
namespace everygrad::nn { struct PackedLSTMOutput; }
namespace everygrad::nn { struct AttentionOutput; }
namespace everygrad::train { struct MetricValues; }
namespace everygrad::train { struct Summary; }
namespace everygrad::io { class Tokenizer; }
namespace everygrad::tasks { class Pipeline; }
namespace everygrad::tasks { class Job; }
namespace everygrad::tasks { struct Prediction; }
namespace everygrad::io { struct TensorFile; }
namespace everygrad::io { struct TensorInfo; }
namespace everygrad::io { struct FileInfo; }
namespace everygrad::io { struct Text; }
namespace everygrad::io { struct EncodedBatch; }
namespace everygrad::io { struct EncodedChat; }
namespace everygrad::io { class Table; }
namespace everygrad::io { class LabelledAudio; }
namespace everygrad::io { class Chats; }
namespace everygrad::nn { struct LoRAOptions; }
namespace everygrad::io { struct Adapter; }
namespace everygrad::distributed { struct Event; }
namespace everygrad::distributed { struct WorkerInfo; }
namespace everygrad::distributed { struct Summary; }
namespace everygrad::distributed { struct Terms; }
namespace everygrad::distributed { struct WorkerSummary; }
namespace everygrad { struct MemoryStats; }
namespace everygrad::nn { struct IncompatibleKeys; }
namespace everygrad { struct KernelEvent; }
namespace everygrad::host { struct ModuleMembers; }
namespace everygrad::io { struct HubFile; }

namespace everygrad::c_api {

template <> struct RootOf<distributions::Normal> { using Type = distributions::Distribution; };
template <> struct RootOf<distributions::Laplace> { using Type = distributions::Distribution; };
template <> struct RootOf<distributions::Uniform> { using Type = distributions::Distribution; };
template <> struct RootOf<distributions::Gamma> { using Type = distributions::Distribution; };
template <> struct RootOf<distributions::Exponential> { using Type = distributions::Distribution; };
template <> struct RootOf<distributions::Dirichlet> { using Type = distributions::Distribution; };
template <> struct RootOf<distributions::Beta> { using Type = distributions::Distribution; };
template <> struct RootOf<distributions::MultivariateNormal> { using Type = distributions::Distribution; };
template <> struct RootOf<distributions::Bernoulli> { using Type = distributions::Distribution; };
template <> struct RootOf<distributions::Categorical> { using Type = distributions::Distribution; };
template <> struct RootOf<distributions::Independent> { using Type = distributions::Distribution; };
template <> struct RootOf<nn::Linear> { using Type = nn::Module; };
template <> struct RootOf<nn::Embedding> { using Type = nn::Module; };
template <> struct RootOf<nn::EmbeddingBag> { using Type = nn::Module; };
template <> struct RootOf<nn::Bilinear> { using Type = nn::Module; };
template <> struct RootOf<nn::PReLU> { using Type = nn::Module; };
template <> struct RootOf<nn::Convolution> { using Type = nn::Module; };
template <> struct RootOf<nn::Conv1d> { using Type = nn::Module; };
template <> struct RootOf<nn::Conv2d> { using Type = nn::Module; };
template <> struct RootOf<nn::Conv3d> { using Type = nn::Module; };
template <> struct RootOf<nn::ConvTranspose1d> { using Type = nn::Module; };
template <> struct RootOf<nn::ConvTranspose2d> { using Type = nn::Module; };
template <> struct RootOf<nn::ConvTranspose3d> { using Type = nn::Module; };
template <> struct RootOf<nn::ChannelNorm> { using Type = nn::Module; };
template <> struct RootOf<nn::BatchNorm1d> { using Type = nn::Module; };
template <> struct RootOf<nn::BatchNorm2d> { using Type = nn::Module; };
template <> struct RootOf<nn::BatchNorm3d> { using Type = nn::Module; };
template <> struct RootOf<nn::InstanceNorm1d> { using Type = nn::Module; };
template <> struct RootOf<nn::InstanceNorm2d> { using Type = nn::Module; };
template <> struct RootOf<nn::InstanceNorm3d> { using Type = nn::Module; };
template <> struct RootOf<nn::GroupNorm> { using Type = nn::Module; };
template <> struct RootOf<nn::LayerNorm> { using Type = nn::Module; };
template <> struct RootOf<nn::RMSNorm> { using Type = nn::Module; };
template <> struct RootOf<nn::Stateless> { using Type = nn::Module; };
template <> struct RootOf<nn::Identity> { using Type = nn::Module; };
template <> struct RootOf<nn::Flatten> { using Type = nn::Module; };
template <> struct RootOf<nn::Unflatten> { using Type = nn::Module; };
template <> struct RootOf<nn::Dropout> { using Type = nn::Module; };
template <> struct RootOf<nn::Dropout2d> { using Type = nn::Module; };
template <> struct RootOf<nn::Upsample> { using Type = nn::Module; };
template <> struct RootOf<nn::PixelShuffle> { using Type = nn::Module; };
template <> struct RootOf<nn::PixelUnshuffle> { using Type = nn::Module; };
template <> struct RootOf<nn::ReLU> { using Type = nn::Module; };
template <> struct RootOf<nn::ReLU6> { using Type = nn::Module; };
template <> struct RootOf<nn::SELU> { using Type = nn::Module; };
template <> struct RootOf<nn::SiLU> { using Type = nn::Module; };
template <> struct RootOf<nn::Mish> { using Type = nn::Module; };
template <> struct RootOf<nn::Hardsigmoid> { using Type = nn::Module; };
template <> struct RootOf<nn::Hardswish> { using Type = nn::Module; };
template <> struct RootOf<nn::Sigmoid> { using Type = nn::Module; };
template <> struct RootOf<nn::LogSigmoid> { using Type = nn::Module; };
template <> struct RootOf<nn::Tanh> { using Type = nn::Module; };
template <> struct RootOf<nn::LeakyReLU> { using Type = nn::Module; };
template <> struct RootOf<nn::ELU> { using Type = nn::Module; };
template <> struct RootOf<nn::GELU> { using Type = nn::Module; };
template <> struct RootOf<nn::GLU> { using Type = nn::Module; };
template <> struct RootOf<nn::Softplus> { using Type = nn::Module; };
template <> struct RootOf<nn::Hardtanh> { using Type = nn::Module; };
template <> struct RootOf<nn::Softmax> { using Type = nn::Module; };
template <> struct RootOf<nn::LogSoftmax> { using Type = nn::Module; };
template <> struct RootOf<nn::AvgPool1d> { using Type = nn::Module; };
template <> struct RootOf<nn::AdaptiveAvgPool1d> { using Type = nn::Module; };
template <> struct RootOf<nn::AvgPool2d> { using Type = nn::Module; };
template <> struct RootOf<nn::AdaptiveAvgPool2d> { using Type = nn::Module; };
template <> struct RootOf<nn::CELU> { using Type = nn::Module; };
template <> struct RootOf<nn::Threshold> { using Type = nn::Module; };
template <> struct RootOf<nn::Hardshrink> { using Type = nn::Module; };
template <> struct RootOf<nn::Softshrink> { using Type = nn::Module; };
template <> struct RootOf<nn::Tanhshrink> { using Type = nn::Module; };
template <> struct RootOf<nn::Softsign> { using Type = nn::Module; };
template <> struct RootOf<nn::Softmin> { using Type = nn::Module; };
template <> struct RootOf<nn::Dropout1d> { using Type = nn::Module; };
template <> struct RootOf<nn::Dropout3d> { using Type = nn::Module; };
template <> struct RootOf<nn::AvgPool3d> { using Type = nn::Module; };
template <> struct RootOf<nn::AdaptiveAvgPool3d> { using Type = nn::Module; };
template <> struct RootOf<nn::ChannelShuffle> { using Type = nn::Module; };
template <> struct RootOf<nn::LocalResponseNorm> { using Type = nn::Module; };
template <> struct RootOf<nn::Unfold> { using Type = nn::Module; };
template <> struct RootOf<nn::Fold> { using Type = nn::Module; };
template <> struct RootOf<nn::ZeroPad1d> { using Type = nn::Module; };
template <> struct RootOf<nn::ZeroPad2d> { using Type = nn::Module; };
template <> struct RootOf<nn::ConstantPad1d> { using Type = nn::Module; };
template <> struct RootOf<nn::ConstantPad2d> { using Type = nn::Module; };
template <> struct RootOf<nn::ReflectionPad1d> { using Type = nn::Module; };
template <> struct RootOf<nn::ReflectionPad2d> { using Type = nn::Module; };
template <> struct RootOf<nn::ReplicationPad1d> { using Type = nn::Module; };
template <> struct RootOf<nn::ReplicationPad2d> { using Type = nn::Module; };
template <> struct RootOf<nn::CircularPad1d> { using Type = nn::Module; };
template <> struct RootOf<nn::CircularPad2d> { using Type = nn::Module; };
template <> struct RootOf<nn::MaxPool> { using Type = nn::Module; };
template <> struct RootOf<nn::MaxPool1d> { using Type = nn::Module; };
template <> struct RootOf<nn::AdaptiveMaxPool1d> { using Type = nn::Module; };
template <> struct RootOf<nn::MaxPool2d> { using Type = nn::Module; };
template <> struct RootOf<nn::AdaptiveMaxPool2d> { using Type = nn::Module; };
template <> struct RootOf<nn::MaxPool3d> { using Type = nn::Module; };
template <> struct RootOf<nn::MaxUnpool> { using Type = nn::Module; };
template <> struct RootOf<nn::MaxUnpool1d> { using Type = nn::Module; };
template <> struct RootOf<nn::MaxUnpool2d> { using Type = nn::Module; };
template <> struct RootOf<nn::MaxUnpool3d> { using Type = nn::Module; };
template <> struct RootOf<nn::Comparison> { using Type = nn::Module; };
template <> struct RootOf<nn::CosineSimilarity> { using Type = nn::Module; };
template <> struct RootOf<nn::PairwiseDistance> { using Type = nn::Module; };
template <> struct RootOf<nn::Recurrent> { using Type = nn::Module; };
template <> struct RootOf<nn::RNN> { using Type = nn::Module; };
template <> struct RootOf<nn::GRU> { using Type = nn::Module; };
template <> struct RootOf<nn::LSTM> { using Type = nn::Module; };
template <> struct RootOf<nn::RNNCell> { using Type = nn::Module; };
template <> struct RootOf<nn::GRUCell> { using Type = nn::Module; };
template <> struct RootOf<nn::LSTMCell> { using Type = nn::Module; };
template <> struct RootOf<nn::MultiheadAttention> { using Type = nn::Module; };
template <> struct RootOf<nn::TransformerLayer> { using Type = nn::Module; };
template <> struct RootOf<nn::TransformerEncoderLayer> { using Type = nn::Module; };
template <> struct RootOf<nn::TransformerDecoderLayer> { using Type = nn::Module; };
template <> struct RootOf<nn::TransformerStack> { using Type = nn::Module; };
template <> struct RootOf<nn::TransformerEncoder> { using Type = nn::Module; };
template <> struct RootOf<nn::TransformerDecoder> { using Type = nn::Module; };
template <> struct RootOf<nn::Transformer> { using Type = nn::Module; };
template <> struct RootOf<nn::Loss> { using Type = nn::Module; };
template <> struct RootOf<nn::CrossEntropyLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::NLLLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::BCELoss> { using Type = nn::Module; };
template <> struct RootOf<nn::BCEWithLogitsLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::KLDivLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::MSELoss> { using Type = nn::Module; };
template <> struct RootOf<nn::L1Loss> { using Type = nn::Module; };
template <> struct RootOf<nn::HuberLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::SmoothL1Loss> { using Type = nn::Module; };
template <> struct RootOf<nn::SoftMarginLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::MultiLabelSoftMarginLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::HingeEmbeddingLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::MultiMarginLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::PoissonNLLLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::MarginRankingLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::CosineEmbeddingLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::TripletMarginLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::GaussianNLLLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::CTCLoss> { using Type = nn::Module; };
template <> struct RootOf<nn::LoRA> { using Type = nn::Module; };
template <> struct RootOf<optim::SGD> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::Adam> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::AdamW> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::RMSprop> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::Adagrad> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::Adadelta> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::Muon> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::AdamW8bit> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::lr_scheduler::StepLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::MultiStepLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::ExponentialLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::ConstantLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::ReduceLROnPlateau> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::LambdaLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::LinearLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::CosineAnnealingLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::OneCycleLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::SequentialLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::swa_utils::AveragedModel> { using Type = nn::Module; };
template <> struct RootOf<models::MLP> { using Type = nn::Module; };
template <> struct RootOf<models::CNN> { using Type = nn::Module; };
template <> struct RootOf<models::ResNet18> { using Type = nn::Module; };
template <> struct RootOf<models::GPT> { using Type = nn::Module; };
template <> struct RootOf<data::TensorDataset> { using Type = data::Dataset; };
template <> struct RootOf<data::TokenDataset> { using Type = data::Dataset; };
template <> struct RootOf<data::Subset> { using Type = data::Dataset; };
template <> struct RootOf<pretrained::Model> { using Type = nn::Module; };
template <> struct RootOf<io::OnnxModule> { using Type = nn::Module; };
template <> struct RootOf<nn::Layer> { using Type = nn::Module; };
template <> struct RootOf<nn::HookableLayer> { using Type = nn::Module; };
template <> struct RootOf<nn::ModuleDict> { using Type = nn::Module; };
template <> struct RootOf<nn::Sequential> { using Type = nn::Module; };
EVERYGRAD_DECLARE_TYPE(Self, nn::utils::rnn::PackedSequence);
EVERYGRAD_DECLARE_TYPE(Self, optim::OptimizerState);
EVERYGRAD_DECLARE_TYPE(Self, train::Model);
EVERYGRAD_DECLARE_TYPE(Self, io::Storage);
EVERYGRAD_DECLARE_TYPE(Self, train::Event);
EVERYGRAD_DECLARE_TYPE(Self, io::FileReader);
EVERYGRAD_DECLARE_TYPE(Self, io::Folder);
EVERYGRAD_DECLARE_TYPE(Self, io::FolderWriter);
EVERYGRAD_DECLARE_TYPE(Self, pretrained::ModelInputs);
EVERYGRAD_DECLARE_TYPE(Self, tasks::ClassResult);
EVERYGRAD_DECLARE_TYPE(Self, tasks::Confusion);
EVERYGRAD_DECLARE_TYPE(Self, tasks::ColumnImportance);
EVERYGRAD_DECLARE_TYPE(Self, tasks::Mistake);
EVERYGRAD_DECLARE_TYPE(Self, tasks::Answer);
EVERYGRAD_DECLARE_TYPE(Self, tasks::Report);
EVERYGRAD_DECLARE_TYPE(Self, io::ImageOptions);
EVERYGRAD_DECLARE_TYPE(Self, io::ImageSource);
EVERYGRAD_DECLARE_TYPE(Self, io::LabelledImages);
EVERYGRAD_DECLARE_TYPE(Self, distributed::Payload);
EVERYGRAD_DECLARE_TYPE(Self, io::HttpResponse);
EVERYGRAD_DECLARE_TYPE(Self, io::HeldFile);
EVERYGRAD_DECLARE_TYPE(Self, io::HubHost);
EVERYGRAD_DECLARE_TYPE(Self, io::HubPlace);
EVERYGRAD_DECLARE_TYPE(Self, train::StepOutput);
template <> struct Result<ValuesIndices> { static eg_value convert(const ValuesIndices& s); };
template <> struct Result<MinMax> { static eg_value convert(const MinMax& s); };
template <> struct Result<linalg::Eigendecomposition> { static eg_value convert(const linalg::Eigendecomposition& s); };
template <> struct Result<linalg::SVD> { static eg_value convert(const linalg::SVD& s); };
template <> struct Result<linalg::QR> { static eg_value convert(const linalg::QR& s); };
template <> struct Result<linalg::SignAndLogDet> { static eg_value convert(const linalg::SignAndLogDet& s); };
template <> struct Result<nn::RNNOutput> { static eg_value convert(const nn::RNNOutput& s); };
template <> struct Result<nn::utils::rnn::PackedSequence> { static eg_value convert(const nn::utils::rnn::PackedSequence& s); };
template <> struct Result<nn::PackedRNNOutput> { static eg_value convert(const nn::PackedRNNOutput& s); };
template <> struct Result<nn::LSTMOutput> { static eg_value convert(const nn::LSTMOutput& s); };
template <> struct Result<nn::PackedLSTMOutput> { static eg_value convert(const nn::PackedLSTMOutput& s); };
template <> struct Result<nn::AttentionOutput> { static eg_value convert(const nn::AttentionOutput& s); };
template <> struct Result<optim::OptimizerState> { static eg_value convert(const optim::OptimizerState& s); };
template <> struct Result<train::MetricValues> { static eg_value convert(const train::MetricValues& s); };
template <> struct Result<train::Event> { static eg_value convert(const train::Event& s); };
template <> struct Result<train::Summary> { static eg_value convert(const train::Summary& s); };
template <> struct Result<io::Tokenizer> { static eg_value convert(const io::Tokenizer& s); };
template <> struct Result<tasks::Pipeline> { static eg_value convert(const tasks::Pipeline& s); };
template <> struct Result<tasks::Job> { static eg_value convert(const tasks::Job& s); };
template <> struct Result<io::ImageOptions> { static eg_value convert(const io::ImageOptions& s); };
template <> struct Result<tasks::Prediction> { static eg_value convert(const tasks::Prediction& s); };
template <> struct Result<tasks::ClassResult> { static eg_value convert(const tasks::ClassResult& s); };
template <> struct Result<tasks::Confusion> { static eg_value convert(const tasks::Confusion& s); };
template <> struct Result<tasks::ColumnImportance> { static eg_value convert(const tasks::ColumnImportance& s); };
template <> struct Result<tasks::Mistake> { static eg_value convert(const tasks::Mistake& s); };
template <> struct Result<tasks::Answer> { static eg_value convert(const tasks::Answer& s); };
template <> struct Result<tasks::Report> { static eg_value convert(const tasks::Report& s); };
template <> struct Result<io::TensorFile> { static eg_value convert(const io::TensorFile& s); };
template <> struct Result<io::TensorInfo> { static eg_value convert(const io::TensorInfo& s); };
template <> struct Result<io::FileInfo> { static eg_value convert(const io::FileInfo& s); };
template <> struct Result<io::Text> { static eg_value convert(const io::Text& s); };
template <> struct Result<io::EncodedBatch> { static eg_value convert(const io::EncodedBatch& s); };
template <> struct Result<io::EncodedChat> { static eg_value convert(const io::EncodedChat& s); };
template <> struct Result<io::Table> { static eg_value convert(const io::Table& s); };
template <> struct Result<io::FileReader> { static eg_value convert(const io::FileReader& s); };
template <> struct Result<io::Folder> { static eg_value convert(const io::Folder& s); };
template <> struct Result<io::ImageSource> { static eg_value convert(const io::ImageSource& s); };
template <> struct Result<io::LabelledImages> { static eg_value convert(const io::LabelledImages& s); };
template <> struct Result<io::LabelledAudio> { static eg_value convert(const io::LabelledAudio& s); };
template <> struct Result<io::Chats> { static eg_value convert(const io::Chats& s); };
template <> struct Result<nn::LoRAOptions> { static eg_value convert(const nn::LoRAOptions& s); };
template <> struct Result<io::Adapter> { static eg_value convert(const io::Adapter& s); };
template <> struct Result<distributed::Payload> { static eg_value convert(const distributed::Payload& s); };
template <> struct Result<distributed::Event> { static eg_value convert(const distributed::Event& s); };
template <> struct Result<distributed::WorkerInfo> { static eg_value convert(const distributed::WorkerInfo& s); };
template <> struct Result<distributed::Summary> { static eg_value convert(const distributed::Summary& s); };
template <> struct Result<distributed::Terms> { static eg_value convert(const distributed::Terms& s); };
template <> struct Result<distributed::WorkerSummary> { static eg_value convert(const distributed::WorkerSummary& s); };
template <> struct Result<MemoryStats> { static eg_value convert(const MemoryStats& s); };
template <> struct Result<nn::IncompatibleKeys> { static eg_value convert(const nn::IncompatibleKeys& s); };
template <> struct Result<KernelEvent> { static eg_value convert(const KernelEvent& s); };
template <> struct Result<host::ModuleMembers> { static eg_value convert(const host::ModuleMembers& s); };
template <> struct Result<io::HubPlace> { static eg_value convert(const io::HubPlace& s); };
template <> struct Result<io::HubFile> { static eg_value convert(const io::HubFile& s); };
template <> struct Result<io::FolderWriter> { static eg_value convert(const io::FolderWriter& s); };
template <> struct Result<io::Storage> { static eg_value convert(const io::Storage& s); };

}  // namespace everygrad::c_api
// NOLINTEND
