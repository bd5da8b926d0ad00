// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/table.h"

#include "c_api/host.h"
#include "c_api/native/modules.h"
#include "everygrad/everygrad.h"
#include "io/hub/hub.h"

namespace everygrad::c_api {

static_assert(Arguments::kCapacity >= 32);

template <> struct RootOf<nn::Linear> { using Type = nn::Module; };
template <> struct RootOf<nn::Embedding> { using Type = nn::Module; };
template <> struct RootOf<nn::PReLU> { using Type = nn::Module; };
template <> struct RootOf<nn::Convolution> { using Type = nn::Module; };
template <> struct RootOf<nn::Conv1d> { using Type = nn::Module; };
template <> struct RootOf<nn::Conv2d> { using Type = nn::Module; };
template <> struct RootOf<nn::ConvTranspose1d> { using Type = nn::Module; };
template <> struct RootOf<nn::ConvTranspose2d> { using Type = nn::Module; };
template <> struct RootOf<nn::ChannelNorm> { using Type = nn::Module; };
template <> struct RootOf<nn::BatchNorm1d> { using Type = nn::Module; };
template <> struct RootOf<nn::BatchNorm2d> { using Type = nn::Module; };
template <> struct RootOf<nn::InstanceNorm1d> { using Type = nn::Module; };
template <> struct RootOf<nn::InstanceNorm2d> { using Type = nn::Module; };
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
template <> struct RootOf<nn::MaxPool> { using Type = nn::Module; };
template <> struct RootOf<nn::MaxPool1d> { using Type = nn::Module; };
template <> struct RootOf<nn::AdaptiveMaxPool1d> { using Type = nn::Module; };
template <> struct RootOf<nn::MaxPool2d> { using Type = nn::Module; };
template <> struct RootOf<nn::AdaptiveMaxPool2d> { using Type = nn::Module; };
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
template <> struct RootOf<nn::LoRA> { using Type = nn::Module; };
template <> struct RootOf<optim::SGD> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::Adam> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::AdamW> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::RMSprop> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::Adagrad> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::Adadelta> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::Muon> { using Type = optim::Optimizer; };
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
template <> struct RootOf<models::MLP> { using Type = nn::Module; };
template <> struct RootOf<models::CNN> { using Type = nn::Module; };
template <> struct RootOf<models::ResNet18> { using Type = nn::Module; };
template <> struct RootOf<models::GPT> { using Type = nn::Module; };
template <> struct RootOf<data::TensorDataset> { using Type = data::Dataset; };
template <> struct RootOf<data::TokenDataset> { using Type = data::Dataset; };
template <> struct RootOf<data::Subset> { using Type = data::Dataset; };
template <> struct RootOf<nn::Layer> { using Type = nn::Module; };
template <> struct RootOf<nn::ModuleDict> { using Type = nn::Module; };
template <> struct RootOf<nn::Sequential> { using Type = nn::Module; };

template <> struct Type<optim::OptimizerState> {
  static std::string name() { return "a map of tensors, numbers"; }
  static bool accepts(const eg_value& v) { return (fits_field<decltype(optim::OptimizerState::tensors)>(v, "tensors", true) && fits_field<decltype(optim::OptimizerState::numbers)>(v, "numbers", true)); }
  static optim::OptimizerState read(const eg_value& v) { optim::OptimizerState s; read_field(v, "tensors", s.tensors); read_field(v, "numbers", s.numbers); return s; }
};
template <> struct Type<train::Model> {
  static std::string name() { return "a map of parameters, buffers, set_mode"; }
  static bool accepts(const eg_value& v) { return from_instance<train::Model, nn::Module>(v) || (fits_field<decltype(train::Model::parameters)>(v, "parameters", true) && fits_field<decltype(train::Model::buffers)>(v, "buffers", true) && fits_field<decltype(train::Model::set_mode)>(v, "set_mode", true)); }
  static train::Model read(const eg_value& v) { if (auto s = from_instance<train::Model, nn::Module>(v)) return *s; train::Model s; read_field(v, "parameters", s.parameters); read_field(v, "buffers", s.buffers); read_field(v, "set_mode", s.set_mode); return s; }
};
template <> struct Type<io::Storage> {
  static std::string name() { return "a map of save, load, claim"; }
  static bool accepts(const eg_value& v) { return from_instance<io::Storage>(v) || (fits_field<decltype(io::Storage::save)>(v, "save", true) && fits_field<decltype(io::Storage::load)>(v, "load", true) && fits_field<decltype(io::Storage::claim)>(v, "claim", false)); }
  static io::Storage read(const eg_value& v) { if (auto s = from_instance<io::Storage>(v)) return *s; io::Storage s; read_field(v, "save", s.save); read_field(v, "load", s.load); read_field(v, "claim", s.claim); return s; }
};
template <> struct Type<train::Event> {
  static std::string name() { return "a map of type, step, epoch, metrics, confusion_matrix, name"; }
  static bool accepts(const eg_value& v) { return (fits_field<decltype(train::Event::type)>(v, "type", true) && fits_field<decltype(train::Event::step)>(v, "step", false) && fits_field<decltype(train::Event::epoch)>(v, "epoch", false) && fits_field<decltype(train::Event::metrics)>(v, "metrics", false) && fits_field<decltype(train::Event::confusion_matrix)>(v, "confusion_matrix", false) && fits_field<decltype(train::Event::name)>(v, "name", false)); }
  static train::Event read(const eg_value& v) { train::Event s; read_field(v, "type", s.type); read_field(v, "step", s.step); read_field(v, "epoch", s.epoch); read_field(v, "metrics", s.metrics); read_field(v, "confusion_matrix", s.confusion_matrix); read_field(v, "name", s.name); return s; }
};
template <> struct Type<io::Folder> {
  static std::string name() { return "a map of name, files, read"; }
  static bool accepts(const eg_value& v) { return from_instance<io::Folder>(v) || (fits_field<decltype(io::Folder::name)>(v, "name", true) && fits_field<decltype(io::Folder::files)>(v, "files", true) && fits_field<decltype(io::Folder::read)>(v, "read", true)); }
  static io::Folder read(const eg_value& v) { if (auto s = from_instance<io::Folder>(v)) return *s; io::Folder s; read_field(v, "name", s.name); read_field(v, "files", s.files); read_field(v, "read", s.read); return s; }
};
template <> struct Type<io::ImageOptions> {
  static std::string name() { return "a map of size, channels, crop_fraction, device, fit, interpolation, background, levels"; }
  static bool accepts(const eg_value& v) { return (fits_field<decltype(io::ImageOptions::size)>(v, "size", false) && fits_field<decltype(io::ImageOptions::channels)>(v, "channels", false) && fits_field<decltype(io::ImageOptions::crop_fraction)>(v, "crop_fraction", false) && fits_field<decltype(io::ImageOptions::device)>(v, "device", false) && fits_field<decltype(io::ImageOptions::fit)>(v, "fit", false) && fits_field<decltype(io::ImageOptions::interpolation)>(v, "interpolation", false) && fits_field<decltype(io::ImageOptions::background)>(v, "background", false) && fits_field<decltype(io::ImageOptions::levels)>(v, "levels", false)); }
  static io::ImageOptions read(const eg_value& v) { io::ImageOptions s; read_field(v, "size", s.size); read_field(v, "channels", s.channels); read_field(v, "crop_fraction", s.crop_fraction); read_field(v, "device", s.device); read_field(v, "fit", s.fit); read_field(v, "interpolation", s.interpolation); read_field(v, "background", s.background); read_field(v, "levels", s.levels); return s; }
};
template <> struct Type<io::ImageSource> {
  static std::string name() { return "a map of options, fingerprint, class_sizes, is_plain, folder"; }
  static bool accepts(const eg_value& v) { return (fits_field<decltype(io::ImageSource::options)>(v, "options", false) && fits_field<decltype(io::ImageSource::fingerprint)>(v, "fingerprint", false) && fits_field<decltype(io::ImageSource::class_sizes)>(v, "class_sizes", false) && fits_field<decltype(io::ImageSource::is_plain)>(v, "is_plain", false) && fits_field<decltype(io::ImageSource::folder)>(v, "folder", false)); }
  static io::ImageSource read(const eg_value& v) { io::ImageSource s; read_field(v, "options", s.options); read_field(v, "fingerprint", s.fingerprint); read_field(v, "class_sizes", s.class_sizes); read_field(v, "is_plain", s.is_plain); read_field(v, "folder", s.folder); return s; }
};
template <> struct Type<io::LabelledImages> {
  static std::string name() { return "a map of images, labels, classes, test_images, test_labels, source"; }
  static bool accepts(const eg_value& v) { return (fits_field<decltype(io::LabelledImages::images)>(v, "images", true) && fits_field<decltype(io::LabelledImages::labels)>(v, "labels", true) && fits_field<decltype(io::LabelledImages::classes)>(v, "classes", true) && fits_field<decltype(io::LabelledImages::test_images)>(v, "test_images", false) && fits_field<decltype(io::LabelledImages::test_labels)>(v, "test_labels", false) && fits_field<decltype(io::LabelledImages::source)>(v, "source", false)); }
  static io::LabelledImages read(const eg_value& v) { io::LabelledImages s; read_field(v, "images", s.images); read_field(v, "labels", s.labels); read_field(v, "classes", s.classes); read_field(v, "test_images", s.test_images); read_field(v, "test_labels", s.test_labels); read_field(v, "source", s.source); return s; }
};
template <> struct Type<distributed::Payload> {
  static std::string name() { return "a map of tensors, numbers, text"; }
  static bool accepts(const eg_value& v) { return (fits_field<decltype(distributed::Payload::tensors)>(v, "tensors", false) && fits_field<decltype(distributed::Payload::numbers)>(v, "numbers", false) && fits_field<decltype(distributed::Payload::text)>(v, "text", false)); }
  static distributed::Payload read(const eg_value& v) { distributed::Payload s; read_field(v, "tensors", s.tensors); read_field(v, "numbers", s.numbers); read_field(v, "text", s.text); return s; }
};
template <> struct Type<io::HttpResponse> {
  static std::string name() { return "a map of status, headers, location, left_origin, text, held_size, failure"; }
  static bool accepts(const eg_value& v) { return (fits_field<decltype(io::HttpResponse::status)>(v, "status", false) && fits_field<decltype(io::HttpResponse::headers)>(v, "headers", false) && fits_field<decltype(io::HttpResponse::location)>(v, "location", false) && fits_field<decltype(io::HttpResponse::left_origin)>(v, "left_origin", false) && fits_field<decltype(io::HttpResponse::text)>(v, "text", false) && fits_field<decltype(io::HttpResponse::held_size)>(v, "held_size", false) && fits_field<decltype(io::HttpResponse::failure)>(v, "failure", false)); }
  static io::HttpResponse read(const eg_value& v) { io::HttpResponse s; read_field(v, "status", s.status); read_field(v, "headers", s.headers); read_field(v, "location", s.location); read_field(v, "left_origin", s.left_origin); read_field(v, "text", s.text); read_field(v, "held_size", s.held_size); read_field(v, "failure", s.failure); return s; }
};
template <> struct Type<io::HeldFile> {
  static std::string name() { return "a map of size, hash"; }
  static bool accepts(const eg_value& v) { return (fits_field<decltype(io::HeldFile::size)>(v, "size", false) && fits_field<decltype(io::HeldFile::hash)>(v, "hash", false)); }
  static io::HeldFile read(const eg_value& v) { io::HeldFile s; read_field(v, "size", s.size); read_field(v, "hash", s.hash); return s; }
};
template <> struct Type<io::HubHost> {
  static std::string name() { return "a map of send, hash, hold, keep, link, read_small, write_small"; }
  static bool accepts(const eg_value& v) { return from_instance<io::HubHost>(v) || (fits_field<decltype(io::HubHost::send)>(v, "send", true) && fits_field<decltype(io::HubHost::hash)>(v, "hash", true) && fits_field<decltype(io::HubHost::hold)>(v, "hold", true) && fits_field<decltype(io::HubHost::keep)>(v, "keep", true) && fits_field<decltype(io::HubHost::link)>(v, "link", true) && fits_field<decltype(io::HubHost::read_small)>(v, "read_small", true) && fits_field<decltype(io::HubHost::write_small)>(v, "write_small", true)); }
  static io::HubHost read(const eg_value& v) { if (auto s = from_instance<io::HubHost>(v)) return *s; io::HubHost s; read_field(v, "send", s.send); read_field(v, "hash", s.hash); read_field(v, "hold", s.hold); read_field(v, "keep", s.keep); read_field(v, "link", s.link); read_field(v, "read_small", s.read_small); read_field(v, "write_small", s.write_small); return s; }
};
template <> struct Type<io::HubPlace> {
  static std::string name() { return "a map of name, endpoint, revision, commit, folder, token, is_offline"; }
  static bool accepts(const eg_value& v) { return (fits_field<decltype(io::HubPlace::name)>(v, "name", true) && fits_field<decltype(io::HubPlace::endpoint)>(v, "endpoint", true) && fits_field<decltype(io::HubPlace::revision)>(v, "revision", true) && fits_field<decltype(io::HubPlace::commit)>(v, "commit", false) && fits_field<decltype(io::HubPlace::folder)>(v, "folder", false) && fits_field<decltype(io::HubPlace::token)>(v, "token", false) && fits_field<decltype(io::HubPlace::is_offline)>(v, "is_offline", false)); }
  static io::HubPlace read(const eg_value& v) { io::HubPlace s; read_field(v, "name", s.name); read_field(v, "endpoint", s.endpoint); read_field(v, "revision", s.revision); read_field(v, "commit", s.commit); read_field(v, "folder", s.folder); read_field(v, "token", s.token); read_field(v, "is_offline", s.is_offline); return s; }
};
template <> struct Type<train::StepOutput> {
  static std::string name() { return "a map of loss, output, target, metrics"; }
  static bool accepts(const eg_value& v) { return (fits_field<decltype(train::StepOutput::loss)>(v, "loss", true) && fits_field<decltype(train::StepOutput::output)>(v, "output", false) && fits_field<decltype(train::StepOutput::target)>(v, "target", false) && fits_field<decltype(train::StepOutput::metrics)>(v, "metrics", false)); }
  static train::StepOutput read(const eg_value& v) { train::StepOutput s; read_field(v, "loss", s.loss); read_field(v, "output", s.output); read_field(v, "target", s.target); read_field(v, "metrics", s.metrics); return s; }
};

template <> struct Result<ValuesIndices> { static eg_value convert(const ValuesIndices& s) { return record(EG_TUPLE, {{"values", to_value(s.values)}, {"indices", to_value(s.indices)}}); } };
template <> struct Result<nn::RNNOutput> { static eg_value convert(const nn::RNNOutput& s) { return record(EG_TUPLE, {{"output", to_value(s.output)}, {"state", to_value(s.state)}}); } };
template <> struct Result<nn::LSTMOutput> { static eg_value convert(const nn::LSTMOutput& s) { return record(EG_TUPLE, {{"output", to_value(s.output)}, {"state", to_value(s.state)}}); } };
template <> struct Result<nn::AttentionOutput> { static eg_value convert(const nn::AttentionOutput& s) { return record(EG_TUPLE, {{"attn_output", to_value(s.attn_output)}, {"attn_output_weights", to_value(s.attn_output_weights)}}); } };
template <> struct Result<optim::OptimizerState> { static eg_value convert(const optim::OptimizerState& s) { return record(EG_MAP, {{"tensors", to_value(s.tensors)}, {"numbers", to_value(s.numbers)}}); } };
template <> struct Result<train::MetricValues> { static eg_value convert(const train::MetricValues& s) { return record(EG_MAP, {{"values", to_value(s.values)}, {"confusion_matrix", to_value(s.confusion_matrix)}}); } };
template <> struct Result<train::Event> { static eg_value convert(const train::Event& s) { return record(EG_MAP, {{"type", to_value(s.type)}, {"step", to_value(s.step)}, {"epoch", to_value(s.epoch)}, {"metrics", to_value(s.metrics)}, {"confusion_matrix", to_value(s.confusion_matrix)}, {"name", to_value(s.name)}}); } };
template <> struct Result<train::Summary> { static eg_value convert(const train::Summary& s) { return record(EG_MAP, {{"status", to_value(s.status)}, {"step", to_value(s.step)}, {"total_steps", to_value(s.total_steps)}, {"best_step", to_value(s.best_step)}, {"history", to_value(s.history)}, {"metrics", to_value(s.metrics)}}); } };
template <> struct Result<io::Tokenizer> { static eg_value convert(const io::Tokenizer& s) { return to_value(std::make_shared<io::Tokenizer>(s)); } };
template <> struct Result<tasks::Pipeline> { static eg_value convert(const tasks::Pipeline& s) { return to_value(std::make_shared<tasks::Pipeline>(s)); } };
template <> struct Result<tasks::Job> { static eg_value convert(const tasks::Job& s) { return to_value(std::make_shared<tasks::Job>(s)); } };
template <> struct Result<io::ImageOptions> { static eg_value convert(const io::ImageOptions& s) { return record(EG_MAP, {{"size", to_value(s.size)}, {"channels", to_value(s.channels)}, {"crop_fraction", to_value(s.crop_fraction)}, {"device", to_value(s.device)}, {"fit", to_value(s.fit)}, {"interpolation", to_value(s.interpolation)}, {"background", to_value(s.background)}, {"levels", to_value(s.levels)}}); } };
template <> struct Result<tasks::Prediction> { static eg_value convert(const tasks::Prediction& s) { return record(EG_MAP, {{"label", to_value(s.label)}, {"value", to_value(s.value)}, {"probabilities", to_value(s.probabilities)}}); } };
template <> struct Result<io::TensorFile> { static eg_value convert(const io::TensorFile& s) { return record(EG_MAP, {{"tensors", to_value(s.tensors)}, {"metadata", to_value(s.metadata)}}); } };
template <> struct Result<io::TensorInfo> { static eg_value convert(const io::TensorInfo& s) { return record(EG_MAP, {{"name", to_value(s.name)}, {"shape", to_value(s.shape)}, {"dtype", to_value(s.dtype)}}); } };
template <> struct Result<io::FileInfo> { static eg_value convert(const io::FileInfo& s) { return record(EG_MAP, {{"format", to_value(s.format)}, {"tensors", to_value(s.tensors)}, {"metadata", to_value(s.metadata)}}); } };
template <> struct Result<io::Text> { static eg_value convert(const io::Text& s) { return record(EG_MAP, {{"text", to_value(s.text)}, {"encoding", to_value(s.encoding)}}); } };
template <> struct Result<io::Table> { static eg_value convert(const io::Table& s) { return to_value(std::make_shared<io::Table>(s)); } };
template <> struct Result<io::Folder> { static eg_value convert(const io::Folder& s) { return to_value(std::make_shared<io::Folder>(s)); } };
template <> struct Result<io::ImageSource> { static eg_value convert(const io::ImageSource& s) { return record(EG_MAP, {{"options", to_value(s.options)}, {"fingerprint", to_value(s.fingerprint)}, {"class_sizes", to_value(s.class_sizes)}, {"is_plain", to_value(s.is_plain)}, {"folder", to_value(s.folder)}}); } };
template <> struct Result<io::LabelledImages> { static eg_value convert(const io::LabelledImages& s) { return record(EG_MAP, {{"images", to_value(s.images)}, {"labels", to_value(s.labels)}, {"classes", to_value(s.classes)}, {"test_images", to_value(s.test_images)}, {"test_labels", to_value(s.test_labels)}, {"source", to_value(s.source)}}); } };
template <> struct Result<nn::LoRAOptions> { static eg_value convert(const nn::LoRAOptions& s) { return record(EG_MAP, {{"r", to_value(s.r)}, {"lora_alpha", to_value(s.lora_alpha)}, {"lora_dropout", to_value(s.lora_dropout)}, {"target_modules", to_value(s.target_modules)}}); } };
template <> struct Result<io::Adapter> { static eg_value convert(const io::Adapter& s) { return record(EG_MAP, {{"options", to_value(s.options)}, {"state_dict", to_value(s.state_dict)}}); } };
template <> struct Result<distributed::Payload> { static eg_value convert(const distributed::Payload& s) { return record(EG_MAP, {{"tensors", to_value(s.tensors)}, {"numbers", to_value(s.numbers)}, {"text", to_value(s.text)}}); } };
template <> struct Result<distributed::Event> { static eg_value convert(const distributed::Event& s) { return record(EG_MAP, {{"type", to_value(s.type)}, {"round", to_value(s.round)}, {"step", to_value(s.step)}, {"worker", to_value(s.worker)}, {"task", to_value(s.task)}, {"name", to_value(s.name)}, {"reason", to_value(s.reason)}, {"metrics", to_value(s.metrics)}, {"payload", to_value(s.payload)}}); } };
template <> struct Result<distributed::WorkerInfo> { static eg_value convert(const distributed::WorkerInfo& s) { return record(EG_MAP, {{"worker", to_value(s.worker)}, {"name", to_value(s.name)}, {"device", to_value(s.device)}, {"is_busy", to_value(s.is_busy)}, {"updates", to_value(s.updates)}, {"samples", to_value(s.samples)}, {"samples_per_second", to_value(s.samples_per_second)}}); } };
template <> struct Result<distributed::Summary> { static eg_value convert(const distributed::Summary& s) { return record(EG_MAP, {{"status", to_value(s.status)}, {"mode", to_value(s.mode)}, {"round", to_value(s.round)}, {"step", to_value(s.step)}, {"total_steps", to_value(s.total_steps)}, {"metrics", to_value(s.metrics)}, {"bytes_sent", to_value(s.bytes_sent)}, {"bytes_received", to_value(s.bytes_received)}, {"workers", to_value(s.workers)}}); } };
template <> struct Result<distributed::WorkerSummary> { static eg_value convert(const distributed::WorkerSummary& s) { return record(EG_MAP, {{"status", to_value(s.status)}, {"updates", to_value(s.updates)}, {"samples", to_value(s.samples)}, {"bytes_sent", to_value(s.bytes_sent)}, {"bytes_received", to_value(s.bytes_received)}}); } };
template <> struct Result<MemoryStats> { static eg_value convert(const MemoryStats& s) { return record(EG_MAP, {{"bytes", to_value(s.bytes)}, {"peak_bytes", to_value(s.peak_bytes)}, {"cached_bytes", to_value(s.cached_bytes)}, {"allocations", to_value(s.allocations)}, {"plans_built", to_value(s.plans_built)}, {"plans_reused", to_value(s.plans_reused)}}); } };
template <> struct Result<nn::IncompatibleKeys> { static eg_value convert(const nn::IncompatibleKeys& s) { return record(EG_MAP, {{"missing_keys", to_value(s.missing_keys)}, {"unexpected_keys", to_value(s.unexpected_keys)}}); } };
template <> struct Result<KernelEvent> { static eg_value convert(const KernelEvent& s) { return record(EG_MAP, {{"name", to_value(s.name)}, {"kernel", to_value(s.kernel)}, {"start_ms", to_value(s.start_ms)}, {"ms", to_value(s.ms)}, {"flops", to_value(s.flops)}, {"bytes", to_value(s.bytes)}}); } };
template <> struct Result<host::ModuleMembers> { static eg_value convert(const host::ModuleMembers& s) { return record(EG_MAP, {{"class_name", to_value(s.class_name)}, {"label", to_value(s.label)}, {"absent", to_value(s.absent)}, {"parameters", to_value(s.parameters)}, {"buffers", to_value(s.buffers)}, {"transient", to_value(s.transient)}, {"children", to_value(s.children)}}); } };
template <> struct Result<io::HubPlace> { static eg_value convert(const io::HubPlace& s) { return record(EG_MAP, {{"name", to_value(s.name)}, {"endpoint", to_value(s.endpoint)}, {"revision", to_value(s.revision)}, {"commit", to_value(s.commit)}, {"folder", to_value(s.folder)}, {"token", to_value(s.token)}, {"is_offline", to_value(s.is_offline)}}); } };
template <> struct Result<io::HubFile> { static eg_value convert(const io::HubFile& s) { return record(EG_MAP, {{"exists", to_value(s.exists)}, {"commit", to_value(s.commit)}}); } };
template <> struct Result<io::Storage> { static eg_value convert(const io::Storage& s) { return to_value(std::make_shared<io::Storage>(s)); } };

static eg_value later_k_distributed_Coordinator_0(const Arguments& a) { distributed::CoordinatorOptions options; a.assign(0, options.mode); a.assign(1, options.model); a.assign(2, options.job); a.assign(3, options.optimizer); a.assign(4, options.make_optimizer); a.assign(5, options.scheduler); a.assign(6, options.max_grad_norm); a.assign(7, options.loader); a.assign(8, options.batch_size); a.assign(9, options.seed); a.assign(10, options.epochs); a.assign(11, options.max_steps); a.assign(12, options.rounds); a.assign(13, options.local_steps); a.assign(14, options.local_lr); a.assign(15, options.encoding); a.assign(16, options.min_workers); a.assign(17, options.quorum); a.assign(18, options.deadline); a.assign(19, options.max_update_norm); a.assign(20, options.validation); a.assign(21, options.step); a.assign(22, options.metrics); a.assign(23, options.evaluate_every); a.assign(24, options.storage); a.assign(25, options.checkpoint_every); a.assign(26, options.checkpoint_seconds); a.assign(27, options.token); a.assign(28, options.heartbeat); a.assign(29, options.max_uploads); a.assign(30, options.max_bytes); a.assign(31, options.clock); return a.adopt<distributed::Coordinator>(new distributed::Coordinator(options)); }
static eg_value later_k_distributed_Coordinator_accepts_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).accepts(a.get<std::string_view>(1))); }
static eg_value later_k_distributed_Coordinator_advance_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).advance()); }
static eg_value later_k_distributed_Coordinator_cancel_0(const Arguments& a) { a.get<distributed::Coordinator>(0).cancel(); return kNone; }
static eg_value later_k_distributed_Coordinator_connect_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).connect()); }
static eg_value later_k_distributed_Coordinator_disconnect_0(const Arguments& a) { a.get<distributed::Coordinator>(0).disconnect(a.get<int64_t>(1)); return kNone; }
static eg_value later_k_distributed_Coordinator_done_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).done()); }
static eg_value later_k_distributed_Coordinator_finish_0(const Arguments& a) { a.get<distributed::Coordinator>(0).finish(); return kNone; }
static eg_value later_k_distributed_Coordinator_is_open_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).is_open(a.get<int64_t>(1))); }
static eg_value later_k_distributed_Coordinator_next_message_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).next_message(a.get<int64_t>(1))); }
static eg_value later_k_distributed_Coordinator_receive_0(const Arguments& a) { a.get<distributed::Coordinator>(0).receive(a.get<int64_t>(1), a.get<std::span<const std::byte>>(2)); return kNone; }
static eg_value later_k_distributed_Coordinator_send_0(const Arguments& a) { a.get<distributed::Coordinator>(0).send(a.get<std::string>(1), a.get_or_empty<distributed::Payload>(2), a.get_or_empty<std::optional<int64_t>>(3)); return kNone; }
static eg_value later_k_distributed_Coordinator_sleep_seconds_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).sleep_seconds()); }
static eg_value later_k_distributed_Coordinator_state_dict_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).state_dict()); }
static eg_value later_k_distributed_Coordinator_submit_0(const Arguments& a) { distributed::TaskOptions options; a.assign(3, options.worker); a.assign(4, options.send_weights); return to_value(a.get<distributed::Coordinator>(0).submit(a.get<std::string>(1), a.get_or_empty<distributed::Payload>(2), options)); }
static eg_value later_k_distributed_Coordinator_summary_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).summary()); }
static eg_value later_k_distributed_Coordinator_take_pending_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).take_pending()); }
static eg_value later_k_distributed_Coordinator_withdraw_0(const Arguments& a) { a.get<distributed::Coordinator>(0).withdraw(a.get<int64_t>(1)); return kNone; }
static eg_value later_k_distributed_Worker_0(const Arguments& a) { distributed::WorkerOptions options; a.assign(0, options.name); a.assign(1, options.token); a.assign(2, options.model); a.assign(3, options.step); a.assign(4, options.optimizer); a.assign(5, options.dataset); a.assign(6, options.table); a.assign(7, options.images); a.assign(8, options.text); a.assign(9, options.on_task); a.assign(10, options.give_up_after); a.assign(11, options.seed); a.assign(12, options.clock); return a.adopt<distributed::Worker>(new distributed::Worker(options)); }
static eg_value later_k_distributed_Worker_advance_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).advance(), a.owner()); }
static eg_value later_k_distributed_Worker_cancel_0(const Arguments& a) { a.get<distributed::Worker>(0).cancel(); return kNone; }
static eg_value later_k_distributed_Worker_connect_0(const Arguments& a) { a.get<distributed::Worker>(0).connect(); return kNone; }
static eg_value later_k_distributed_Worker_disconnect_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).disconnect(a.get<std::string>(1, ""))); }
static eg_value later_k_distributed_Worker_done_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).done()); }
static eg_value later_k_distributed_Worker_has_work_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).has_work()); }
static eg_value later_k_distributed_Worker_is_open_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).is_open()); }
static eg_value later_k_distributed_Worker_next_message_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).next_message()); }
static eg_value later_k_distributed_Worker_receive_0(const Arguments& a) { a.get<distributed::Worker>(0).receive(a.get<std::span<const std::byte>>(1)); return kNone; }
static eg_value later_k_distributed_Worker_send_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).send(a.get<std::string>(1), a.get_or_empty<distributed::Payload>(2))); }
static eg_value later_k_distributed_Worker_summary_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).summary()); }
static eg_value later_k_io_Table_column_name_0(const Arguments& a) { return to_value(a.get<io::Table>(0).column_name(a.get<std::string_view>(1))); }
static eg_value later_k_io_Table_columns_0(const Arguments& a) { return to_value(a.get<io::Table>(0).columns()); }
static eg_value later_k_io_Table_file_row_0(const Arguments& a) { return to_value(a.get<io::Table>(0).file_row(a.get<int64_t>(1))); }
static eg_value later_k_io_Table_is_numeric_0(const Arguments& a) { return to_value(a.get<io::Table>(0).is_numeric(a.get<std::string_view>(1))); }
static eg_value later_k_io_Table_notes_0(const Arguments& a) { return to_value(a.get<io::Table>(0).notes()); }
static eg_value later_k_io_Table_numbers_0(const Arguments& a) { return to_value(a.get<io::Table>(0).numbers(a.get<std::string_view>(1))); }
static eg_value later_k_io_Table_size_0(const Arguments& a) { return to_value(a.get<io::Table>(0).size()); }
static eg_value later_k_io_Table_text_0(const Arguments& a) { return to_value(a.get<io::Table>(0).text(a.get<std::string_view>(1))); }
static eg_value later_k_io_Tokenizer_decode_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).decode(a.get<std::vector<int64_t>>(1))); }
static eg_value later_k_io_Tokenizer_encode_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).encode(a.get<std::string_view>(1))); }
static eg_value later_k_io_Tokenizer_eos_token_id_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).eos_token_id()); }
static eg_value later_k_io_Tokenizer_eos_token_ids_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).eos_token_ids()); }
static eg_value later_k_io_Tokenizer_to_json_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).to_json()); }
static eg_value later_k_io_Tokenizer_vocab_size_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).vocab_size()); }
static eg_value later_k_io_character_tokenizer_0(const Arguments& a) { return to_value(everygrad::io::character_tokenizer(a.get<std::string_view>(0))); }
static eg_value later_k_io_decode_image_0(const Arguments& a) { io::ImageOptions options; a.assign(1, options.size); a.assign(2, options.channels); a.assign(3, options.crop_fraction); a.assign(4, options.device); a.assign(5, options.fit); a.assign(6, options.interpolation); a.assign(7, options.background); a.assign(8, options.levels); return to_value(everygrad::io::decode_image(a.get<std::span<const std::byte>>(0), options), a.owner()); }
static eg_value later_k_io_export_onnx_0(const Arguments& a) { io::OnnxOptions options; a.assign(2, options.input_names); a.assign(3, options.output_names); a.assign(4, options.batch_dims); a.assign(5, options.state_dict); a.assign(6, options.metadata); return to_value(everygrad::io::export_onnx(a.get<io::OnnxFunction>(0), a.get<TensorList>(1), options), a.owner()); }
static eg_value later_k_io_gunzip_0(const Arguments& a) { return to_value(everygrad::io::gunzip(a.get<std::span<const std::byte>>(0)), a.owner()); }
static eg_value later_k_io_hub_fetch_0(const Arguments& a) { return to_value(everygrad::io::hub_fetch(a.get<io::HubPlace>(0), a.get<std::string>(1), a.get<io::HubHost>(2)), a.owner()); }
static eg_value later_k_io_hub_place_0(const Arguments& a) { io::HubOptions options; a.assign(3, options.revision); a.assign(4, options.endpoint); a.assign(5, options.cache); return to_value(everygrad::io::hub_place(a.get<std::string>(0), a.get<io::Metadata>(1), a.get<io::HubHost>(2), options), a.owner()); }
static eg_value later_k_io_inspect_0(const Arguments& a) { return to_value(everygrad::io::inspect(a.get<std::span<const std::byte>>(0)), a.owner()); }
static eg_value later_k_io_load_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); return to_value(everygrad::io::load(a.get<std::span<const std::byte>>(0), options), a.owner()); }
static eg_value later_k_io_load_adapter_0(const Arguments& a) { return to_value(everygrad::io::load_adapter(a.get<io::Folder>(0)), a.owner()); }
static eg_value later_k_io_load_cifar_0(const Arguments& a) { return to_value(everygrad::io::load_cifar(a.get<std::span<const std::byte>>(0), a.get<int64_t>(1, 10), a.get_or_empty<std::optional<Device>>(2))); }
static eg_value later_k_io_load_distml_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); return to_value(everygrad::io::load_distml(a.get<std::span<const std::byte>>(0), options)); }
static eg_value later_k_io_load_idx_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); return to_value(everygrad::io::load_idx(a.get<std::span<const std::byte>>(0), options)); }
static eg_value later_k_io_load_npy_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); return to_value(everygrad::io::load_npy(a.get<std::span<const std::byte>>(0), options)); }
static eg_value later_k_io_load_npz_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); return to_value(everygrad::io::load_npz(a.get<std::span<const std::byte>>(0), options), a.owner()); }
static eg_value later_k_io_load_safetensors_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); return to_value(everygrad::io::load_safetensors(a.get<std::span<const std::byte>>(0), options)); }
static eg_value later_k_io_load_tokenizer_0(const Arguments& a) { return to_value(everygrad::io::load_tokenizer(a.get<std::span<const std::byte>>(0))); }
static eg_value later_k_io_read_images_0(const Arguments& a) { io::ImageOptions options; a.assign(1, options.size); a.assign(2, options.channels); a.assign(3, options.crop_fraction); a.assign(4, options.device); a.assign(5, options.fit); a.assign(6, options.interpolation); a.assign(7, options.background); a.assign(8, options.levels); return to_value(everygrad::io::read_images(a.get<io::Folder>(0), options), a.owner()); }
static eg_value later_k_io_read_table_0(const Arguments& a) { io::TableOptions options; a.assign(1, options.delimiter); a.assign(2, options.decimal); a.assign(3, options.header); a.assign(4, options.encoding); a.assign(5, options.quoting); return to_value(everygrad::io::read_table(a.get<std::span<const std::byte>>(0), options)); }
static eg_value later_k_io_read_text_0(const Arguments& a) { io::TextOptions options; a.assign(1, options.encoding); return to_value(everygrad::io::read_text(a.get<std::span<const std::byte>>(0), options)); }
static eg_value later_k_io_save_adapter_0(const Arguments& a) { return to_value(everygrad::io::save_adapter(a.get<nn::LoRA>(0), a.get<std::string>(1, "")), a.owner()); }
static eg_value later_k_io_save_distml_0(const Arguments& a) { return to_value(everygrad::io::save_distml(a.get<StateDict>(0)), a.owner()); }
static eg_value later_k_io_save_npy_0(const Arguments& a) { return to_value(everygrad::io::save_npy(a.get<Tensor>(0)), a.owner()); }
static eg_value later_k_io_save_npz_0(const Arguments& a) { return to_value(everygrad::io::save_npz(a.get<StateDict>(0)), a.owner()); }
static eg_value later_k_io_save_safetensors_0(const Arguments& a) { return to_value(everygrad::io::save_safetensors(a.get<StateDict>(0), a.get_or_empty<io::Metadata>(1)), a.owner()); }
static eg_value later_k_pretrained_gpt2_0(const Arguments& a) { return to_value(everygrad::pretrained::gpt2(a.get<io::Folder>(0), a.get_or_empty<std::optional<double>>(1)), a.owner()); }
static eg_value later_k_pretrained_resnet18_0(const Arguments& a) { return to_value(everygrad::pretrained::resnet18(a.get<io::Folder>(0), a.get_or_empty<std::optional<int64_t>>(1)), a.owner()); }
static eg_value later_k_pretrained_tokenizer_0(const Arguments& a) { return to_value(everygrad::pretrained::tokenizer(a.get<io::Folder>(0)), a.owner()); }
static eg_value later_k_tasks_Job_notes_0(const Arguments& a) { return to_value(a.get<tasks::Job>(0).notes()); }
static eg_value later_k_tasks_Job_pipeline_0(const Arguments& a) { return to_value(a.get<tasks::Job>(0).pipeline()); }
static eg_value later_k_tasks_Job_trainer_0(const Arguments& a) { return to_value(a.get<tasks::Job>(0).trainer()); }
static eg_value later_k_tasks_Job_validation_indices_0(const Arguments& a) { return to_value(a.get<tasks::Job>(0).validation_indices()); }
static eg_value later_k_tasks_Pipeline_classes_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).classes()); }
static eg_value later_k_tasks_Pipeline_columns_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).columns()); }
static eg_value later_k_tasks_Pipeline_evaluate_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).evaluate(a.get<io::Table>(1)), a.owner()); }
static eg_value later_k_tasks_Pipeline_evaluate_1(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).evaluate(a.get<io::LabelledImages>(1)), a.owner()); }
static eg_value later_k_tasks_Pipeline_evaluate_2(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).evaluate(a.get<std::string>(1)), a.owner()); }
static eg_value later_k_tasks_Pipeline_export_onnx_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).export_onnx(), a.owner()); }
static eg_value later_k_tasks_Pipeline_generate_0(const Arguments& a) { tasks::GenerateOptions options; a.assign(2, options.max_new_tokens); a.assign(3, options.temperature); a.assign(4, options.top_k); a.assign(5, options.top_p); a.assign(6, options.on_text); return to_value(a.get<tasks::Pipeline>(0).generate(a.get<std::string>(1, ""), options), a.owner()); }
static eg_value later_k_tasks_Pipeline_image_options_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).image_options()); }
static eg_value later_k_tasks_Pipeline_input_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).input()); }
static eg_value later_k_tasks_Pipeline_model_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).model()); }
static eg_value later_k_tasks_Pipeline_predict_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).predict(a.get<io::Table>(1)), a.owner()); }
static eg_value later_k_tasks_Pipeline_predict_1(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).predict(a.get<Tensor>(1)), a.owner()); }
static eg_value later_k_tasks_Pipeline_save_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).save(), a.owner()); }
static eg_value later_k_tasks_Pipeline_save_adapter_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).save_adapter(), a.owner()); }
static eg_value later_k_tasks_Pipeline_target_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).target()); }
static eg_value later_k_tasks_from_pretrained_0(const Arguments& a) { return to_value(everygrad::tasks::from_pretrained(a.get<io::Folder>(0)), a.owner()); }
static eg_value later_k_tasks_image_job_0(const Arguments& a) { tasks::ImageJobOptions options; a.assign(1, options.base); a.assign(2, options.freeze); a.assign(3, options.architecture); a.assign(4, options.augment); tasks::JobOptions job; a.assign(5, job.epochs); a.assign(6, job.steps); a.assign(7, job.batch_size); a.assign(8, job.lr); a.assign(9, job.validation_split); a.assign(10, job.seed); a.assign(11, job.accumulate); a.assign(12, job.patience); a.assign(13, job.storage); a.assign(14, job.checkpoint_seconds); return to_value(everygrad::tasks::image_job(a.get<io::LabelledImages>(0), options, job)); }
static eg_value later_k_tasks_load_pipeline_0(const Arguments& a) { return to_value(everygrad::tasks::load_pipeline(a.get<std::span<const std::byte>>(0))); }
static eg_value later_k_tasks_table_job_0(const Arguments& a) { tasks::TableJobOptions options; a.assign(2, options.task); a.assign(3, options.ignore); a.assign(4, options.kinds); tasks::JobOptions job; a.assign(5, job.epochs); a.assign(6, job.steps); a.assign(7, job.batch_size); a.assign(8, job.lr); a.assign(9, job.validation_split); a.assign(10, job.seed); a.assign(11, job.accumulate); a.assign(12, job.patience); a.assign(13, job.storage); a.assign(14, job.checkpoint_seconds); return to_value(everygrad::tasks::table_job(a.get<io::Table>(0), a.get<std::string_view>(1), options, job)); }
static eg_value later_k_tasks_text_job_0(const Arguments& a) { tasks::TextJobOptions options; a.assign(1, options.base); a.assign(2, options.lora_rank); a.assign(3, options.context); a.assign(4, options.layers); a.assign(5, options.heads); a.assign(6, options.width); a.assign(7, options.dropout); tasks::JobOptions job; a.assign(8, job.epochs); a.assign(9, job.steps); a.assign(10, job.batch_size); a.assign(11, job.lr); a.assign(12, job.validation_split); a.assign(13, job.seed); a.assign(14, job.accumulate); a.assign(15, job.patience); a.assign(16, job.storage); a.assign(17, job.checkpoint_seconds); return to_value(everygrad::tasks::text_job(a.get<std::string_view>(0), options, job)); }

constexpr Parameter k_Device_empty_cache_0[] = {parameter<Device>("self", true)};
constexpr Overload k_Device_empty_cache[] = {{k_Device_empty_cache_0, [](const Arguments& a) { a.get<Device>(0).empty_cache(); return kNone; }}};
constexpr Overload k_Device_is_lost[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).is_lost()); }}};
constexpr Overload k_Device_kind[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).kind()); }}};
constexpr Overload k_Device_memory[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).memory()); }}};
constexpr Overload k_Device_name[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).name()); }}};
constexpr Overload k_Device_reason[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).reason()); }}};
constexpr Overload k_Device_synchronize[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).synchronize(), a.owner()); }}};
constexpr Parameter k_F_adaptive_avg_pool1d_0[] = {parameter<Tensor>("input", true), parameter<SizesOrNone>("output_size", true)};
constexpr Overload k_F_adaptive_avg_pool1d[] = {{k_F_adaptive_avg_pool1d_0, [](const Arguments& a) { return to_value(everygrad::adaptive_avg_pool1d(a.get<Tensor>(0), a.get<OutputSize>(1))); }}};
constexpr Overload k_F_adaptive_avg_pool2d[] = {{k_F_adaptive_avg_pool1d_0, [](const Arguments& a) { return to_value(everygrad::adaptive_avg_pool2d(a.get<Tensor>(0), a.get<OutputSize>(1))); }}};
constexpr Parameter k_F_adaptive_max_pool1d_0[] = {parameter<Tensor>("input", true), parameter<SizesOrNone>("output_size", true), parameter<std::false_type>("return_indices", false)};
constexpr Parameter k_F_adaptive_max_pool1d_1[] = {parameter<Tensor>("input", true), parameter<SizesOrNone>("output_size", true), parameter<std::true_type>("return_indices", true)};
constexpr Overload k_F_adaptive_max_pool1d[] = {{k_F_adaptive_max_pool1d_0, [](const Arguments& a) { return to_value(everygrad::adaptive_max_pool1d(a.get<Tensor>(0), a.get<OutputSize>(1))); }}, {k_F_adaptive_max_pool1d_1, [](const Arguments& a) { return to_value(everygrad::adaptive_max_pool1d_with_indices(a.get<Tensor>(0), a.get<OutputSize>(1))); }}};
constexpr Overload k_F_adaptive_max_pool2d[] = {{k_F_adaptive_max_pool1d_0, [](const Arguments& a) { return to_value(everygrad::adaptive_max_pool2d(a.get<Tensor>(0), a.get<OutputSize>(1))); }}, {k_F_adaptive_max_pool1d_1, [](const Arguments& a) { return to_value(everygrad::adaptive_max_pool2d_with_indices(a.get<Tensor>(0), a.get<OutputSize>(1))); }}};
constexpr Parameter k_F_avg_pool1d_0[] = {parameter<Tensor>("input", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<bool>("ceil_mode", false), parameter<bool>("count_include_pad", false), parameter<std::optional<int64_t>>("divisor_override", false)};
constexpr Overload k_F_avg_pool1d[] = {{k_F_avg_pool1d_0, [](const Arguments& a) { AvgPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.ceil_mode); a.assign(5, options.count_include_pad); a.assign(6, options.divisor_override); return to_value(everygrad::avg_pool1d(a.get<Tensor>(0), a.get<IntList>(1), options)); }}};
constexpr Overload k_F_avg_pool2d[] = {{k_F_avg_pool1d_0, [](const Arguments& a) { AvgPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.ceil_mode); a.assign(5, options.count_include_pad); a.assign(6, options.divisor_override); return to_value(everygrad::avg_pool2d(a.get<Tensor>(0), a.get<IntList>(1), options)); }}};
constexpr Parameter k_F_batch_norm_0[] = {parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("running_mean", true), parameter<std::optional<Tensor>>("running_var", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<Tensor>>("bias", false), parameter<bool>("training", false), parameter<double>("momentum", false), parameter<double>("eps", false)};
constexpr Overload k_F_batch_norm[] = {{k_F_batch_norm_0, [](const Arguments& a) { BatchNormOptions options; a.assign(3, options.weight); a.assign(4, options.bias); a.assign(5, options.training); a.assign(6, options.momentum); a.assign(7, options.eps); return to_value(everygrad::batch_norm(a.get<Tensor>(0), a.get<OptionalTensor>(1), a.get<OptionalTensor>(2), options)); }}};
constexpr Parameter k_F_binary_cross_entropy_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
constexpr Overload k_F_binary_cross_entropy[] = {{k_F_binary_cross_entropy_0, [](const Arguments& a) { BinaryCrossEntropyOptions options; a.assign(2, options.weight); a.assign(3, options.size_average); a.assign(4, options.reduce); a.assign(5, options.reduction); return to_value(everygrad::binary_cross_entropy(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Parameter k_F_binary_cross_entropy_with_logits_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<std::optional<Tensor>>("pos_weight", false)};
constexpr Overload k_F_binary_cross_entropy_with_logits[] = {{k_F_binary_cross_entropy_with_logits_0, [](const Arguments& a) { BinaryCrossEntropyWithLogitsOptions options; a.assign(2, options.weight); a.assign(3, options.size_average); a.assign(4, options.reduce); a.assign(5, options.reduction); a.assign(6, options.pos_weight); return to_value(everygrad::binary_cross_entropy_with_logits(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Parameter k_F_conv1d_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<Tensor>>("bias", false), parameter<IntList>("stride", false), parameter<Padding>("padding", false), parameter<IntList>("dilation", false), parameter<int64_t>("groups", false)};
constexpr Overload k_F_conv1d[] = {{k_F_conv1d_0, [](const Arguments& a) { ConvOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); return to_value(everygrad::conv1d(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), options)); }}};
constexpr Overload k_F_conv2d[] = {{k_F_conv1d_0, [](const Arguments& a) { ConvOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); return to_value(everygrad::conv2d(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), options)); }}};
constexpr Parameter k_F_conv_transpose1d_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<Tensor>>("bias", false), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("output_padding", false), parameter<int64_t>("groups", false), parameter<IntList>("dilation", false)};
constexpr Overload k_F_conv_transpose1d[] = {{k_F_conv_transpose1d_0, [](const Arguments& a) { ConvTransposeOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_padding); a.assign(6, options.groups); a.assign(7, options.dilation); return to_value(everygrad::conv_transpose1d(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), options)); }}};
constexpr Overload k_F_conv_transpose2d[] = {{k_F_conv_transpose1d_0, [](const Arguments& a) { ConvTransposeOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_padding); a.assign(6, options.groups); a.assign(7, options.dilation); return to_value(everygrad::conv_transpose2d(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), options)); }}};
constexpr Parameter k_F_cosine_similarity_0[] = {parameter<Tensor>("x1", true), parameter<Tensor>("x2", true), parameter<int64_t>("dim", false), parameter<double>("eps", false)};
constexpr Overload k_F_cosine_similarity[] = {{k_F_cosine_similarity_0, [](const Arguments& a) { return to_value(everygrad::cosine_similarity(a.get<Tensor>(0), a.get<Tensor>(1), a.get<int64_t>(2, 1), a.get<double>(3, 1e-8))); }}};
constexpr Parameter k_F_cross_entropy_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<int64_t>("ignore_index", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<double>("label_smoothing", false)};
constexpr Overload k_F_cross_entropy[] = {{k_F_cross_entropy_0, [](const Arguments& a) { CrossEntropyOptions options; a.assign(2, options.weight); a.assign(3, options.size_average); a.assign(4, options.ignore_index); a.assign(5, options.reduce); a.assign(6, options.reduction); a.assign(7, options.label_smoothing); return to_value(everygrad::cross_entropy(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Parameter k_F_dropout_0[] = {parameter<Tensor>("input", true), parameter<double>("p", false), parameter<bool>("training", false), parameter<bool>("inplace", false)};
constexpr Overload k_F_dropout[] = {{k_F_dropout_0, [](const Arguments& a) { return to_value(everygrad::dropout(a.get<Tensor>(0), a.get<double>(1, 0.5), a.get<bool>(2, true), a.get<bool>(3, false))); }}};
constexpr Overload k_F_dropout2d[] = {{k_F_dropout_0, [](const Arguments& a) { return to_value(everygrad::dropout2d(a.get<Tensor>(0), a.get<double>(1, 0.5), a.get<bool>(2, true), a.get<bool>(3, false))); }}};
constexpr Parameter k_F_elu_0[] = {parameter<Tensor>("input", true), parameter<double>("alpha", false), parameter<bool>("inplace", false)};
constexpr Overload k_F_elu[] = {{k_F_elu_0, [](const Arguments& a) { return to_value(everygrad::elu(a.get<Tensor>(0), a.get<double>(1, 1), a.get<bool>(2, false))); }}};
constexpr Parameter k_F_embedding_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<int64_t>>("padding_idx", false), parameter<std::optional<double>>("max_norm", false), parameter<double>("norm_type", false), parameter<bool>("scale_grad_by_freq", false), parameter<bool>("sparse", false)};
constexpr Overload k_F_embedding[] = {{k_F_embedding_0, [](const Arguments& a) { EmbeddingOptions options; a.assign(2, options.padding_idx); a.assign(3, options.max_norm); a.assign(4, options.norm_type); a.assign(5, options.scale_grad_by_freq); a.assign(6, options.sparse); return to_value(everygrad::embedding(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Parameter k_F_fold_0[] = {parameter<Tensor>("input", true), parameter<IntList>("output_size", true), parameter<IntList>("kernel_size", true), parameter<IntList>("dilation", false), parameter<IntList>("padding", false), parameter<IntList>("stride", false)};
constexpr Overload k_F_fold[] = {{k_F_fold_0, [](const Arguments& a) { FoldOptions options; a.assign(3, options.dilation); a.assign(4, options.padding); a.assign(5, options.stride); return to_value(everygrad::fold(a.get<Tensor>(0), a.get<IntList>(1), a.get<IntList>(2), options)); }}};
constexpr Parameter k_F_gelu_0[] = {parameter<Tensor>("input", true), parameter<std::string_view>("approximate", false)};
constexpr Overload k_F_gelu[] = {{k_F_gelu_0, [](const Arguments& a) { return to_value(everygrad::gelu(a.get<Tensor>(0), a.get<std::string_view>(1, "none"))); }}};
constexpr Parameter k_F_glu_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", false)};
constexpr Overload k_F_glu[] = {{k_F_glu_0, [](const Arguments& a) { return to_value(everygrad::glu(a.get<Tensor>(0), a.get<int64_t>(1, -1))); }}};
constexpr Parameter k_F_group_norm_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("num_groups", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<Tensor>>("bias", false), parameter<double>("eps", false)};
constexpr Overload k_F_group_norm[] = {{k_F_group_norm_0, [](const Arguments& a) { NormOptions options; a.assign(2, options.weight); a.assign(3, options.bias); a.assign(4, options.eps); return to_value(everygrad::group_norm(a.get<Tensor>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_F_hardsigmoid_0[] = {parameter<Tensor>("input", true), parameter<bool>("inplace", false)};
constexpr Overload k_F_hardsigmoid[] = {{k_F_hardsigmoid_0, [](const Arguments& a) { return to_value(everygrad::hardsigmoid(a.get<Tensor>(0), a.get<bool>(1, false))); }}};
constexpr Overload k_F_hardswish[] = {{k_F_hardsigmoid_0, [](const Arguments& a) { return to_value(everygrad::hardswish(a.get<Tensor>(0), a.get<bool>(1, false))); }}};
constexpr Parameter k_F_hardtanh_0[] = {parameter<Tensor>("input", true), parameter<Scalar>("min_val", false), parameter<Scalar>("max_val", false), parameter<bool>("inplace", false)};
constexpr Overload k_F_hardtanh[] = {{k_F_hardtanh_0, [](const Arguments& a) { return to_value(everygrad::hardtanh(a.get<Tensor>(0), a.get<Scalar>(1, -1), a.get<Scalar>(2, 1), a.get<bool>(3, false))); }}};
constexpr Parameter k_F_huber_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::string>("reduction", false), parameter<double>("delta", false), parameter<std::optional<Tensor>>("weight", false)};
constexpr Overload k_F_huber_loss[] = {{k_F_huber_loss_0, [](const Arguments& a) { HuberLossOptions options; a.assign(2, options.reduction); a.assign(3, options.delta); a.assign(4, options.weight); return to_value(everygrad::huber_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Parameter k_F_instance_norm_0[] = {parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("running_mean", false), parameter<std::optional<Tensor>>("running_var", false), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<Tensor>>("bias", false), parameter<bool>("use_input_stats", false), parameter<double>("momentum", false), parameter<double>("eps", false)};
constexpr Overload k_F_instance_norm[] = {{k_F_instance_norm_0, [](const Arguments& a) { InstanceNormOptions options; a.assign(1, options.running_mean); a.assign(2, options.running_var); a.assign(3, options.weight); a.assign(4, options.bias); a.assign(5, options.use_input_stats); a.assign(6, options.momentum); a.assign(7, options.eps); return to_value(everygrad::instance_norm(a.get<Tensor>(0), options)); }}};
constexpr Parameter k_F_interpolate_0[] = {parameter<Tensor>("input", true), parameter<IntList>("size", false), parameter<std::vector<double>>("scale_factor", false), parameter<std::string>("mode", false), parameter<std::optional<bool>>("align_corners", false), parameter<std::optional<bool>>("recompute_scale_factor", false), parameter<bool>("antialias", false)};
constexpr Overload k_F_interpolate[] = {{k_F_interpolate_0, [](const Arguments& a) { InterpolateOptions options; a.assign(1, options.size); a.assign(2, options.scale_factor); a.assign(3, options.mode); a.assign(4, options.align_corners); a.assign(5, options.recompute_scale_factor); a.assign(6, options.antialias); return to_value(everygrad::interpolate(a.get<Tensor>(0), options)); }}};
constexpr Parameter k_F_kl_div_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<bool>("log_target", false)};
constexpr Overload k_F_kl_div[] = {{k_F_kl_div_0, [](const Arguments& a) { KLDivOptions options; a.assign(2, options.size_average); a.assign(3, options.reduce); a.assign(4, options.reduction); a.assign(5, options.log_target); return to_value(everygrad::kl_div(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Parameter k_F_l1_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<std::optional<Tensor>>("weight", false)};
constexpr Overload k_F_l1_loss[] = {{k_F_l1_loss_0, [](const Arguments& a) { ErrorLossOptions options; a.assign(2, options.size_average); a.assign(3, options.reduce); a.assign(4, options.reduction); a.assign(5, options.weight); return to_value(everygrad::l1_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Parameter k_F_layer_norm_0[] = {parameter<Tensor>("input", true), parameter<IntList>("normalized_shape", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<Tensor>>("bias", false), parameter<double>("eps", false)};
constexpr Overload k_F_layer_norm[] = {{k_F_layer_norm_0, [](const Arguments& a) { NormOptions options; a.assign(2, options.weight); a.assign(3, options.bias); a.assign(4, options.eps); return to_value(everygrad::layer_norm(a.get<Tensor>(0), a.get<IntList>(1), options)); }}};
constexpr Parameter k_F_leaky_relu_0[] = {parameter<Tensor>("input", true), parameter<double>("negative_slope", false), parameter<bool>("inplace", false)};
constexpr Overload k_F_leaky_relu[] = {{k_F_leaky_relu_0, [](const Arguments& a) { return to_value(everygrad::leaky_relu(a.get<Tensor>(0), a.get<double>(1, 0.01), a.get<bool>(2, false))); }}};
constexpr Parameter k_F_linear_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<Tensor>>("bias", false)};
constexpr Overload k_F_linear[] = {{k_F_linear_0, [](const Arguments& a) { return to_value(everygrad::linear(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2))); }}};
constexpr Parameter k_F_log_softmax_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<std::optional<DType>>("dtype", false)};
constexpr Overload k_F_log_softmax[] = {{k_F_log_softmax_0, [](const Arguments& a) { return to_value(everygrad::log_softmax(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }}};
constexpr Parameter k_F_logsigmoid_0[] = {parameter<Tensor>("input", true)};
constexpr Overload k_F_logsigmoid[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::logsigmoid(a.get<Tensor>(0))); }}};
constexpr Parameter k_F_max_pool1d_0[] = {parameter<Tensor>("input", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("dilation", false), parameter<bool>("ceil_mode", false), parameter<std::false_type>("return_indices", false)};
constexpr Parameter k_F_max_pool1d_1[] = {parameter<Tensor>("input", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("dilation", false), parameter<bool>("ceil_mode", false), parameter<std::true_type>("return_indices", true)};
constexpr Overload k_F_max_pool1d[] = {{k_F_max_pool1d_0, [](const Arguments& a) { MaxPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.dilation); a.assign(5, options.ceil_mode); return to_value(everygrad::max_pool1d(a.get<Tensor>(0), a.get<IntList>(1), options)); }}, {k_F_max_pool1d_1, [](const Arguments& a) { MaxPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.dilation); a.assign(5, options.ceil_mode); return to_value(everygrad::max_pool1d_with_indices(a.get<Tensor>(0), a.get<IntList>(1), options)); }}};
constexpr Overload k_F_max_pool2d[] = {{k_F_max_pool1d_0, [](const Arguments& a) { MaxPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.dilation); a.assign(5, options.ceil_mode); return to_value(everygrad::max_pool2d(a.get<Tensor>(0), a.get<IntList>(1), options)); }}, {k_F_max_pool1d_1, [](const Arguments& a) { MaxPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.dilation); a.assign(5, options.ceil_mode); return to_value(everygrad::max_pool2d_with_indices(a.get<Tensor>(0), a.get<IntList>(1), options)); }}};
constexpr Overload k_F_mish[] = {{k_F_hardsigmoid_0, [](const Arguments& a) { return to_value(everygrad::mish(a.get<Tensor>(0), a.get<bool>(1, false))); }}};
constexpr Overload k_F_mse_loss[] = {{k_F_l1_loss_0, [](const Arguments& a) { ErrorLossOptions options; a.assign(2, options.size_average); a.assign(3, options.reduce); a.assign(4, options.reduction); a.assign(5, options.weight); return to_value(everygrad::mse_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Parameter k_F_nll_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<int64_t>("ignore_index", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
constexpr Overload k_F_nll_loss[] = {{k_F_nll_loss_0, [](const Arguments& a) { NLLLossOptions options; a.assign(2, options.weight); a.assign(3, options.size_average); a.assign(4, options.ignore_index); a.assign(5, options.reduce); a.assign(6, options.reduction); return to_value(everygrad::nll_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Parameter k_F_normalize_0[] = {parameter<Tensor>("input", true), parameter<double>("p", false), parameter<IntList>("dim", false), parameter<double>("eps", false)};
constexpr Overload k_F_normalize[] = {{k_F_normalize_0, [](const Arguments& a) { return to_value(everygrad::normalize(a.get<Tensor>(0), a.get<double>(1, 2), a.get<IntList>(2, 1), a.get<double>(3, 1e-12))); }}};
constexpr Parameter k_F_one_hot_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("num_classes", false)};
constexpr Overload k_F_one_hot[] = {{k_F_one_hot_0, [](const Arguments& a) { return to_value(everygrad::one_hot(a.get<Tensor>(0), a.get<int64_t>(1, -1))); }}};
constexpr Parameter k_F_pad_0[] = {parameter<Tensor>("input", true), parameter<IntList>("pad", true), parameter<std::string_view>("mode", false), parameter<Scalar>("value", false)};
constexpr Overload k_F_pad[] = {{k_F_pad_0, [](const Arguments& a) { return to_value(everygrad::pad(a.get<Tensor>(0), a.get<IntList>(1), a.get<std::string_view>(2, "constant"), a.get<Scalar>(3, 0))); }}};
constexpr Parameter k_F_pixel_shuffle_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("upscale_factor", true)};
constexpr Overload k_F_pixel_shuffle[] = {{k_F_pixel_shuffle_0, [](const Arguments& a) { return to_value(everygrad::pixel_shuffle(a.get<Tensor>(0), a.get<int64_t>(1))); }}};
constexpr Parameter k_F_pixel_unshuffle_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("downscale_factor", true)};
constexpr Overload k_F_pixel_unshuffle[] = {{k_F_pixel_unshuffle_0, [](const Arguments& a) { return to_value(everygrad::pixel_unshuffle(a.get<Tensor>(0), a.get<int64_t>(1))); }}};
constexpr Parameter k_F_prelu_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true)};
constexpr Overload k_F_prelu[] = {{k_F_prelu_0, [](const Arguments& a) { return to_value(everygrad::prelu(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_F_relu[] = {{k_F_hardsigmoid_0, [](const Arguments& a) { return to_value(everygrad::relu(a.get<Tensor>(0), a.get<bool>(1, false))); }}};
constexpr Overload k_F_relu6[] = {{k_F_hardsigmoid_0, [](const Arguments& a) { return to_value(everygrad::relu6(a.get<Tensor>(0), a.get<bool>(1, false))); }}};
constexpr Parameter k_F_rms_norm_0[] = {parameter<Tensor>("input", true), parameter<IntList>("normalized_shape", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<double>>("eps", false)};
constexpr Overload k_F_rms_norm[] = {{k_F_rms_norm_0, [](const Arguments& a) { return to_value(everygrad::rms_norm(a.get<Tensor>(0), a.get<IntList>(1), a.get_or_empty<OptionalTensor>(2), a.get_or_empty<std::optional<double>>(3))); }}};
constexpr Parameter k_F_scaled_dot_product_attention_0[] = {parameter<Tensor>("query", true), parameter<Tensor>("key", true), parameter<Tensor>("value", true), parameter<std::optional<Tensor>>("attn_mask", false), parameter<double>("dropout_p", false), parameter<bool>("is_causal", false), parameter<std::optional<double>>("scale", false), parameter<bool>("enable_gqa", false)};
constexpr Overload k_F_scaled_dot_product_attention[] = {{k_F_scaled_dot_product_attention_0, [](const Arguments& a) { AttentionOptions options; a.assign(3, options.attn_mask); a.assign(4, options.dropout_p); a.assign(5, options.is_causal); a.assign(6, options.scale); a.assign(7, options.enable_gqa); return to_value(everygrad::scaled_dot_product_attention(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), options)); }}};
constexpr Overload k_F_selu[] = {{k_F_hardsigmoid_0, [](const Arguments& a) { return to_value(everygrad::selu(a.get<Tensor>(0), a.get<bool>(1, false))); }}};
constexpr Overload k_F_sigmoid[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::sigmoid(a.get<Tensor>(0))); }}};
constexpr Overload k_F_silu[] = {{k_F_hardsigmoid_0, [](const Arguments& a) { return to_value(everygrad::silu(a.get<Tensor>(0), a.get<bool>(1, false))); }}};
constexpr Parameter k_F_smooth_l1_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<double>("beta", false)};
constexpr Overload k_F_smooth_l1_loss[] = {{k_F_smooth_l1_loss_0, [](const Arguments& a) { SmoothL1LossOptions options; a.assign(2, options.size_average); a.assign(3, options.reduce); a.assign(4, options.reduction); a.assign(5, options.beta); return to_value(everygrad::smooth_l1_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Overload k_F_softmax[] = {{k_F_log_softmax_0, [](const Arguments& a) { return to_value(everygrad::softmax(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }}};
constexpr Parameter k_F_softplus_0[] = {parameter<Tensor>("input", true), parameter<double>("beta", false), parameter<double>("threshold", false)};
constexpr Overload k_F_softplus[] = {{k_F_softplus_0, [](const Arguments& a) { return to_value(everygrad::softplus(a.get<Tensor>(0), a.get<double>(1, 1), a.get<double>(2, 20))); }}};
constexpr Overload k_F_softsign[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::softsign(a.get<Tensor>(0))); }}};
constexpr Overload k_F_tanh[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::tanh(a.get<Tensor>(0))); }}};
constexpr Parameter k_F_unfold_0[] = {parameter<Tensor>("input", true), parameter<IntList>("kernel_size", true), parameter<IntList>("dilation", false), parameter<IntList>("padding", false), parameter<IntList>("stride", false)};
constexpr Overload k_F_unfold[] = {{k_F_unfold_0, [](const Arguments& a) { FoldOptions options; a.assign(2, options.dilation); a.assign(3, options.padding); a.assign(4, options.stride); return to_value(everygrad::unfold(a.get<Tensor>(0), a.get<IntList>(1), options)); }}};
constexpr Parameter k_Profiler_0[] = {parameter<std::optional<Device>>("device", false)};
constexpr Overload k_Profiler[] = {{k_Profiler_0, [](const Arguments& a) { return a.adopt<Profiler>(new Profiler(a.get_or_empty<std::optional<Device>>(0))); }}};
constexpr Parameter k_Profiler_chrome_trace_0[] = {parameter<Profiler>("self", true)};
constexpr Overload k_Profiler_chrome_trace[] = {{k_Profiler_chrome_trace_0, [](const Arguments& a) { return to_value(a.get<Profiler>(0).chrome_trace()); }}};
constexpr Overload k_Profiler_kernels[] = {{k_Profiler_chrome_trace_0, [](const Arguments& a) { return to_value(a.get<Profiler>(0).kernels()); }}};
constexpr Overload k_Profiler_stop[] = {{k_Profiler_chrome_trace_0, [](const Arguments& a) { return to_value(a.get<Profiler>(0).stop(), a.owner()); }}};
constexpr Parameter k_Profiler_table_0[] = {parameter<Profiler>("self", true), parameter<int64_t>("row_limit", false)};
constexpr Overload k_Profiler_table[] = {{k_Profiler_table_0, [](const Arguments& a) { return to_value(a.get<Profiler>(0).table(a.get<int64_t>(1, 30))); }}};
constexpr Parameter k_Tensor_backward_0[] = {parameter<Tensor>("self", true), parameter<Tensor>("gradient", false), parameter<std::optional<bool>>("retain_graph", false), parameter<bool>("create_graph", false)};
constexpr Overload k_Tensor_backward[] = {{k_Tensor_backward_0, [](const Arguments& a) { a.get<Tensor>(0).backward(a.get_or_empty<Tensor>(1), a.get_or_empty<std::optional<bool>>(2), a.get<bool>(3, false)); return kNone; }}};
constexpr Parameter k_Tensor_device_0[] = {parameter<Tensor>("self", true)};
constexpr Overload k_Tensor_device[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).device()); }}};
constexpr Overload k_Tensor_dtype[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).dtype()); }}};
constexpr Parameter k_Tensor_format_0[] = {parameter<Tensor>("self", true), parameter<int64_t>("precision", false)};
constexpr Overload k_Tensor_format[] = {{k_Tensor_format_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).format(a.get<int64_t>(1, 4)), a.owner()); }}};
constexpr Overload k_Tensor_grad[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).grad()); }}};
constexpr Overload k_Tensor_is_leaf[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).is_leaf()); }}};
constexpr Overload k_Tensor_read_bytes[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).read_bytes(), a.owner()); }}};
constexpr Overload k_Tensor_requires_grad[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).requires_grad()); }}};
constexpr Parameter k_Tensor_requires_grad_in_place_0[] = {parameter<Tensor>("self", true), parameter<bool>("requires_grad", false)};
constexpr Overload k_Tensor_requires_grad_in_place[] = {{k_Tensor_requires_grad_in_place_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).requires_grad_(a.get<bool>(1, true))); }}};
constexpr Overload k_Tensor_retain_grad[] = {{k_Tensor_device_0, [](const Arguments& a) { a.get<Tensor>(0).retain_grad(); return kNone; }}};
constexpr Parameter k_Tensor_set_grad_0[] = {parameter<Tensor>("self", true), parameter<std::optional<Tensor>>("grad", true)};
constexpr Overload k_Tensor_set_grad[] = {{k_Tensor_set_grad_0, [](const Arguments& a) { a.get<Tensor>(0).set_grad(a.get<OptionalTensor>(1)); return kNone; }}};
constexpr Overload k_Tensor_shape[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).shape()); }}};
constexpr Parameter k_Tensor_size_0[] = {parameter<Tensor>("self", true), parameter<int64_t>("dim", true)};
constexpr Overload k_Tensor_size[] = {{k_Tensor_size_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).size(a.get<int64_t>(1))); }}};
constexpr Parameter k_Tensor_where_0[] = {parameter<Tensor>("self", true), parameter<Tensor>("condition", true), parameter<Operand>("other", true)};
constexpr Overload k_Tensor_where[] = {{k_Tensor_where_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).where(a.get<Tensor>(1), a.get<Operand>(2))); }}};
constexpr Overload k_abs[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::abs(a.get<Tensor>(0))); }}};
constexpr Overload k_abs_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::abs_(a.get<Tensor>(0))); }}};
constexpr Overload k_acos[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::acos(a.get<Tensor>(0))); }}};
constexpr Overload k_acos_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::acos_(a.get<Tensor>(0))); }}};
constexpr Overload k_acosh[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::acosh(a.get<Tensor>(0))); }}};
constexpr Overload k_acosh_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::acosh_(a.get<Tensor>(0))); }}};
constexpr Parameter k_add_0[] = {parameter<Operand>("input", true), parameter<Operand>("other", true), parameter<Scalar>("alpha", false)};
constexpr Overload k_add[] = {{k_add_0, [](const Arguments& a) { return to_value(everygrad::add(a.get<Operand>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }}};
constexpr Parameter k_add_in_place_0[] = {parameter<Tensor>("input", true), parameter<Operand>("other", true), parameter<Scalar>("alpha", false)};
constexpr Overload k_add_in_place[] = {{k_add_in_place_0, [](const Arguments& a) { return to_value(everygrad::add_(a.get<Tensor>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }}};
constexpr Parameter k_addcdiv_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("tensor1", true), parameter<Tensor>("tensor2", true), parameter<Scalar>("value", false)};
constexpr Overload k_addcdiv[] = {{k_addcdiv_0, [](const Arguments& a) { return to_value(everygrad::addcdiv(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1))); }}};
constexpr Overload k_addcdiv_in_place[] = {{k_addcdiv_0, [](const Arguments& a) { return to_value(everygrad::addcdiv_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1))); }}};
constexpr Overload k_addcmul[] = {{k_addcdiv_0, [](const Arguments& a) { return to_value(everygrad::addcmul(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1))); }}};
constexpr Overload k_addcmul_in_place[] = {{k_addcdiv_0, [](const Arguments& a) { return to_value(everygrad::addcmul_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1))); }}};
constexpr Parameter k_addmm_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("mat1", true), parameter<Tensor>("mat2", true), parameter<Scalar>("beta", false), parameter<Scalar>("alpha", false)};
constexpr Overload k_addmm[] = {{k_addmm_0, [](const Arguments& a) { return to_value(everygrad::addmm(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1), a.get<Scalar>(4, 1))); }}};
constexpr Overload k_addmm_in_place[] = {{k_addmm_0, [](const Arguments& a) { return to_value(everygrad::addmm_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1), a.get<Scalar>(4, 1))); }}};
constexpr Parameter k_all_0[] = {parameter<Tensor>("input", true), parameter<std::optional<IntList>>("dim", false), parameter<bool>("keepdim", false)};
constexpr Overload k_all[] = {{k_all_0, [](const Arguments& a) { return to_value(everygrad::all(a.get<Tensor>(0), a.get_or_empty<std::optional<IntList>>(1), a.get<bool>(2, false))); }}};
constexpr Parameter k_allclose_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("other", true), parameter<double>("rtol", false), parameter<double>("atol", false), parameter<bool>("equal_nan", false)};
constexpr Overload k_allclose[] = {{k_allclose_0, [](const Arguments& a) { return to_value(everygrad::allclose(a.get<Tensor>(0), a.get<Tensor>(1), a.get<double>(2, 1e-5), a.get<double>(3, 1e-8), a.get<bool>(4, false)), a.owner()); }}};
constexpr Parameter k_amax_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", false), parameter<bool>("keepdim", false)};
constexpr Overload k_amax[] = {{k_amax_0, [](const Arguments& a) { return to_value(everygrad::amax(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<bool>(2, false))); }}};
constexpr Overload k_amin[] = {{k_amax_0, [](const Arguments& a) { return to_value(everygrad::amin(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<bool>(2, false))); }}};
constexpr Overload k_any[] = {{k_all_0, [](const Arguments& a) { return to_value(everygrad::any(a.get<Tensor>(0), a.get_or_empty<std::optional<IntList>>(1), a.get<bool>(2, false))); }}};
constexpr Parameter k_arange_0[] = {parameter<Scalar>("end", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Parameter k_arange_1[] = {parameter<Scalar>("start", true), parameter<Scalar>("end", true), parameter<Scalar>("step", false), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_arange[] = {{k_arange_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::arange(a.get<Scalar>(0), options)); }}, {k_arange_1, [](const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::arange(a.get<Scalar>(0), a.get<Scalar>(1), a.get<Scalar>(2, 1), options)); }}};
constexpr Parameter k_argmax_0[] = {parameter<Tensor>("input", true), parameter<std::optional<int64_t>>("dim", false), parameter<bool>("keepdim", false)};
constexpr Overload k_argmax[] = {{k_argmax_0, [](const Arguments& a) { return to_value(everygrad::argmax(a.get<Tensor>(0), a.get_or_empty<std::optional<int64_t>>(1), a.get<bool>(2, false))); }}};
constexpr Overload k_argmin[] = {{k_argmax_0, [](const Arguments& a) { return to_value(everygrad::argmin(a.get<Tensor>(0), a.get_or_empty<std::optional<int64_t>>(1), a.get<bool>(2, false))); }}};
constexpr Parameter k_argsort_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", false), parameter<bool>("descending", false), parameter<bool>("stable", false)};
constexpr Overload k_argsort[] = {{k_argsort_0, [](const Arguments& a) { return to_value(everygrad::argsort(a.get<Tensor>(0), a.get<int64_t>(1, -1), a.get<bool>(2, false), a.get<bool>(3, false))); }}};
constexpr Overload k_asin[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::asin(a.get<Tensor>(0))); }}};
constexpr Overload k_asin_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::asin_(a.get<Tensor>(0))); }}};
constexpr Overload k_asinh[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::asinh(a.get<Tensor>(0))); }}};
constexpr Overload k_asinh_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::asinh_(a.get<Tensor>(0))); }}};
constexpr Overload k_atan[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::atan(a.get<Tensor>(0))); }}};
constexpr Parameter k_atan2_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("other", true)};
constexpr Overload k_atan2[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::atan2(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_atan2_in_place[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::atan2_(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_atan_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::atan_(a.get<Tensor>(0))); }}};
constexpr Overload k_atanh[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::atanh(a.get<Tensor>(0))); }}};
constexpr Overload k_atanh_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::atanh_(a.get<Tensor>(0))); }}};
constexpr Parameter k_autograd_grad_0[] = {parameter<TensorList>("outputs", true), parameter<TensorList>("inputs", true), parameter<TensorList>("grad_outputs", false), parameter<std::optional<bool>>("retain_graph", false), parameter<bool>("create_graph", false), parameter<bool>("allow_unused", false), parameter<bool>("materialize_grads", false)};
constexpr Overload k_autograd_grad[] = {{k_autograd_grad_0, [](const Arguments& a) { autograd::GradOptions options; a.assign(2, options.grad_outputs); a.assign(3, options.retain_graph); a.assign(4, options.create_graph); a.assign(5, options.allow_unused); a.assign(6, options.materialize_grads); return to_value(everygrad::autograd::grad(a.get<TensorList>(0), a.get<TensorList>(1), options)); }}};
constexpr Parameter k_baddbmm_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("batch1", true), parameter<Tensor>("batch2", true), parameter<Scalar>("beta", false), parameter<Scalar>("alpha", false)};
constexpr Overload k_baddbmm[] = {{k_baddbmm_0, [](const Arguments& a) { return to_value(everygrad::baddbmm(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1), a.get<Scalar>(4, 1))); }}};
constexpr Overload k_baddbmm_in_place[] = {{k_baddbmm_0, [](const Arguments& a) { return to_value(everygrad::baddbmm_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1), a.get<Scalar>(4, 1))); }}};
constexpr Overload k_bernoulli[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::bernoulli(a.get<Tensor>(0))); }}};
constexpr Parameter k_bernoulli_in_place_0[] = {parameter<Tensor>("input", true), parameter<Operand>("p", false)};
constexpr Overload k_bernoulli_in_place[] = {{k_bernoulli_in_place_0, [](const Arguments& a) { return to_value(everygrad::bernoulli_(a.get<Tensor>(0), a.get_or_empty<Operand>(1))); }}};
constexpr Parameter k_bitwise_and_0[] = {parameter<Tensor>("input", true), parameter<Operand>("other", true)};
constexpr Overload k_bitwise_and[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::bitwise_and(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_bitwise_and_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::bitwise_and_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_bitwise_not[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::bitwise_not(a.get<Tensor>(0))); }}};
constexpr Overload k_bitwise_not_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::bitwise_not_(a.get<Tensor>(0))); }}};
constexpr Overload k_bitwise_or[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::bitwise_or(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_bitwise_or_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::bitwise_or_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_bitwise_xor[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::bitwise_xor(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_bitwise_xor_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::bitwise_xor_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_bmm_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("mat2", true)};
constexpr Overload k_bmm[] = {{k_bmm_0, [](const Arguments& a) { return to_value(everygrad::bmm(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Parameter k_broadcast_to_0[] = {parameter<Tensor>("input", true), parameter<IntList>("size", true)};
constexpr Overload k_broadcast_to[] = {{k_broadcast_to_0, [](const Arguments& a) { return to_value(everygrad::broadcast_to(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Parameter k_cat_0[] = {parameter<std::vector<Tensor>>("tensors", true), parameter<int64_t>("dim", false)};
constexpr Overload k_cat[] = {{k_cat_0, [](const Arguments& a) { return to_value(everygrad::cat(a.get<std::vector<Tensor>>(0), a.get<int64_t>(1, 0))); }}};
constexpr Overload k_ceil[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::ceil(a.get<Tensor>(0))); }}};
constexpr Overload k_ceil_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::ceil_(a.get<Tensor>(0))); }}};
constexpr Parameter k_checkpoint_0[] = {parameter<CheckpointFunction>("function", true), parameter<TensorList>("inputs", true)};
constexpr Overload k_checkpoint[] = {{k_checkpoint_0, [](const Arguments& a) { return to_value(everygrad::checkpoint(a.get<CheckpointFunction>(0), a.get<TensorList>(1))); }}};
constexpr Parameter k_chunk_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("chunks", true), parameter<int64_t>("dim", false)};
constexpr Overload k_chunk[] = {{k_chunk_0, [](const Arguments& a) { return to_value(everygrad::chunk(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2, 0))); }}};
constexpr Parameter k_clamp_0[] = {parameter<Tensor>("input", true), parameter<Operand>("min", false), parameter<Operand>("max", false)};
constexpr Overload k_clamp[] = {{k_clamp_0, [](const Arguments& a) { return to_value(everygrad::clamp(a.get<Tensor>(0), a.get_or_empty<Operand>(1), a.get_or_empty<Operand>(2))); }}};
constexpr Overload k_clamp_in_place[] = {{k_clamp_0, [](const Arguments& a) { return to_value(everygrad::clamp_(a.get<Tensor>(0), a.get_or_empty<Operand>(1), a.get_or_empty<Operand>(2))); }}};
constexpr Overload k_clone[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::clone(a.get<Tensor>(0))); }}};
constexpr Overload k_contiguous[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::contiguous(a.get<Tensor>(0))); }}};
constexpr Parameter k_copy_in_place_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("src", true)};
constexpr Overload k_copy_in_place[] = {{k_copy_in_place_0, [](const Arguments& a) { return to_value(everygrad::copy_(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_cos[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::cos(a.get<Tensor>(0))); }}};
constexpr Overload k_cos_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::cos_(a.get<Tensor>(0))); }}};
constexpr Overload k_cosh[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::cosh(a.get<Tensor>(0))); }}};
constexpr Overload k_cosh_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::cosh_(a.get<Tensor>(0))); }}};
constexpr Parameter k_count_nonzero_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", false)};
constexpr Overload k_count_nonzero[] = {{k_count_nonzero_0, [](const Arguments& a) { return to_value(everygrad::count_nonzero(a.get<Tensor>(0), a.get_or_empty<IntList>(1))); }}};
constexpr Overload k_cumprod[] = {{k_F_log_softmax_0, [](const Arguments& a) { return to_value(everygrad::cumprod(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }}};
constexpr Overload k_cumprod_in_place[] = {{k_F_log_softmax_0, [](const Arguments& a) { return to_value(everygrad::cumprod_(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }}};
constexpr Overload k_cumsum[] = {{k_F_log_softmax_0, [](const Arguments& a) { return to_value(everygrad::cumsum(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }}};
constexpr Overload k_cumsum_in_place[] = {{k_F_log_softmax_0, [](const Arguments& a) { return to_value(everygrad::cumsum_(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }}};
constexpr Parameter k_data_DataLoader_0[] = {parameter<std::vector<Tensor>>("dataset", true), parameter<int64_t>("batch_size", false), parameter<bool>("shuffle", false), parameter<bool>("drop_last", false), parameter<std::optional<int64_t>>("seed", false), parameter<data::Collate>("collate_fn", false), parameter<data::Transform>("transform", false), parameter<std::optional<Device>>("device", false), parameter<int64_t>("prefetch", false)};
constexpr Parameter k_data_DataLoader_1[] = {parameter<data::Dataset>("dataset", true), parameter<int64_t>("batch_size", false), parameter<bool>("shuffle", false), parameter<bool>("drop_last", false), parameter<std::optional<int64_t>>("seed", false), parameter<data::Collate>("collate_fn", false), parameter<data::Transform>("transform", false), parameter<std::optional<Device>>("device", false), parameter<int64_t>("prefetch", false)};
constexpr Parameter k_data_DataLoader_2[] = {parameter<data::IterableDataset>("dataset", true), parameter<int64_t>("batch_size", false), parameter<bool>("shuffle", false), parameter<bool>("drop_last", false), parameter<std::optional<int64_t>>("seed", false), parameter<data::Collate>("collate_fn", false), parameter<data::Transform>("transform", false), parameter<std::optional<Device>>("device", false), parameter<int64_t>("prefetch", false)};
constexpr Overload k_data_DataLoader[] = {{k_data_DataLoader_0, [](const Arguments& a) { data::DataLoaderOptions options; a.assign(1, options.batch_size); a.assign(2, options.shuffle); a.assign(3, options.drop_last); a.assign(4, options.seed); a.assign(5, options.collate_fn); a.assign(6, options.transform); a.assign(7, options.device); a.assign(8, options.prefetch); return a.adopt<data::DataLoader>(new data::DataLoader(a.get<std::vector<Tensor>>(0), options)); }}, {k_data_DataLoader_1, [](const Arguments& a) { data::DataLoaderOptions options; a.assign(1, options.batch_size); a.assign(2, options.shuffle); a.assign(3, options.drop_last); a.assign(4, options.seed); a.assign(5, options.collate_fn); a.assign(6, options.transform); a.assign(7, options.device); a.assign(8, options.prefetch); return a.adopt<data::DataLoader>(new data::DataLoader(a.get<data::Dataset>(0), options)); }}, {k_data_DataLoader_2, [](const Arguments& a) { data::DataLoaderOptions options; a.assign(1, options.batch_size); a.assign(2, options.shuffle); a.assign(3, options.drop_last); a.assign(4, options.seed); a.assign(5, options.collate_fn); a.assign(6, options.transform); a.assign(7, options.device); a.assign(8, options.prefetch); return a.adopt<data::DataLoader>(new data::DataLoader(a.get<data::IterableDataset>(0), options)); }}};
constexpr Parameter k_data_DataLoader_begin_epoch_0[] = {parameter<data::DataLoader>("self", true)};
constexpr Overload k_data_DataLoader_begin_epoch[] = {{k_data_DataLoader_begin_epoch_0, [](const Arguments& a) { a.get<data::DataLoader>(0).begin_epoch(); return kNone; }}};
constexpr Overload k_data_DataLoader_has_size[] = {{k_data_DataLoader_begin_epoch_0, [](const Arguments& a) { return to_value(a.get<data::DataLoader>(0).has_size()); }}};
constexpr Parameter k_data_DataLoader_load_state_dict_0[] = {parameter<data::DataLoader>("self", true), parameter<Numbers>("state_dict", true)};
constexpr Overload k_data_DataLoader_load_state_dict[] = {{k_data_DataLoader_load_state_dict_0, [](const Arguments& a) { a.get<data::DataLoader>(0).load_state_dict(a.get<Numbers>(1)); return kNone; }}};
constexpr Overload k_data_DataLoader_next[] = {{k_data_DataLoader_begin_epoch_0, [](const Arguments& a) { return to_value(a.get<data::DataLoader>(0).next(), a.owner()); }}};
constexpr Overload k_data_DataLoader_size[] = {{k_data_DataLoader_begin_epoch_0, [](const Arguments& a) { return to_value(a.get<data::DataLoader>(0).size()); }}};
constexpr Overload k_data_DataLoader_state_dict[] = {{k_data_DataLoader_begin_epoch_0, [](const Arguments& a) { return to_value(a.get<data::DataLoader>(0).state_dict()); }}};
constexpr Parameter k_data_Dataset_get_0[] = {parameter<data::Dataset>("self", true), parameter<int64_t>("index", true)};
constexpr Overload k_data_Dataset_get[] = {{k_data_Dataset_get_0, [](const Arguments& a) { return to_value(a.get<data::Dataset>(0).get(a.get<int64_t>(1)), a.owner()); }}};
constexpr Parameter k_data_Dataset_get_batch_0[] = {parameter<data::Dataset>("self", true), parameter<std::vector<int64_t>>("indices", true)};
constexpr Overload k_data_Dataset_get_batch[] = {{k_data_Dataset_get_batch_0, [](const Arguments& a) { return to_value(a.get<data::Dataset>(0).get_batch(a.get<std::vector<int64_t>>(1)), a.owner()); }}};
constexpr Parameter k_data_Dataset_size_0[] = {parameter<data::Dataset>("self", true)};
constexpr Overload k_data_Dataset_size[] = {{k_data_Dataset_size_0, [](const Arguments& a) { return to_value(a.get<data::Dataset>(0).size()); }}};
constexpr Parameter k_data_IterableDataset_next_0[] = {parameter<data::IterableDataset>("self", true)};
constexpr Overload k_data_IterableDataset_next[] = {{k_data_IterableDataset_next_0, [](const Arguments& a) { return to_value(a.get<data::IterableDataset>(0).next(), a.owner()); }}};
constexpr Parameter k_data_IterableDataset_restart_0[] = {parameter<data::IterableDataset>("self", true), parameter<int64_t>("epoch", true)};
constexpr Overload k_data_IterableDataset_restart[] = {{k_data_IterableDataset_restart_0, [](const Arguments& a) { a.get<data::IterableDataset>(0).restart(a.get<int64_t>(1)); return kNone; }}};
constexpr Parameter k_data_Subset_0[] = {parameter<data::Dataset>("dataset", true), parameter<std::vector<int64_t>>("indices", true)};
constexpr Overload k_data_Subset[] = {{k_data_Subset_0, [](const Arguments& a) { return a.adopt<data::Dataset>(new data::Subset(a.get<data::Dataset>(0), a.get<std::vector<int64_t>>(1))); }}};
constexpr Parameter k_data_TensorDataset_0[] = {parameter<std::vector<Tensor>>("tensors", true)};
constexpr Overload k_data_TensorDataset[] = {{k_data_TensorDataset_0, [](const Arguments& a) { return a.adopt<data::Dataset>(new data::TensorDataset(a.get<std::vector<Tensor>>(0))); }}};
constexpr Parameter k_data_TokenDataset_0[] = {parameter<Tensor>("tokens", true), parameter<int64_t>("block_size", true), parameter<std::optional<int64_t>>("stride", false)};
constexpr Overload k_data_TokenDataset[] = {{k_data_TokenDataset_0, [](const Arguments& a) { return a.adopt<data::Dataset>(new data::TokenDataset(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<int64_t>>(2))); }}};
constexpr Parameter k_data_default_collate_0[] = {parameter<std::vector<data::Batch>>("samples", true)};
constexpr Overload k_data_default_collate[] = {{k_data_default_collate_0, [](const Arguments& a) { return to_value(everygrad::data::default_collate(a.get<std::vector<data::Batch>>(0))); }}};
constexpr Parameter k_data_normalize_0[] = {parameter<Tensor>("images", true), parameter<std::vector<double>>("mean", true), parameter<std::vector<double>>("std", true)};
constexpr Overload k_data_normalize[] = {{k_data_normalize_0, [](const Arguments& a) { return to_value(everygrad::data::normalize(a.get<Tensor>(0), a.get<std::vector<double>>(1), a.get<std::vector<double>>(2))); }}};
constexpr Overload k_data_pace[] = {{{}, [](const Arguments& a) { return to_value(everygrad::data::pace(), a.owner()); }}};
constexpr Parameter k_data_pad_collate_0[] = {parameter<std::vector<data::Batch>>("samples", true), parameter<std::vector<double>>("padding_value", false), parameter<int64_t>("pad_to_multiple_of", false)};
constexpr Overload k_data_pad_collate[] = {{k_data_pad_collate_0, [](const Arguments& a) { data::PadCollateOptions options; a.assign(1, options.padding_value); a.assign(2, options.pad_to_multiple_of); return to_value(everygrad::data::pad_collate(a.get<std::vector<data::Batch>>(0), options)); }}};
constexpr Parameter k_data_random_crop_0[] = {parameter<Tensor>("images", true), parameter<IntList>("size", true), parameter<int64_t>("padding", false)};
constexpr Overload k_data_random_crop[] = {{k_data_random_crop_0, [](const Arguments& a) { return to_value(everygrad::data::random_crop(a.get<Tensor>(0), a.get<IntList>(1), a.get<int64_t>(2, 0))); }}};
constexpr Parameter k_data_random_horizontal_flip_0[] = {parameter<Tensor>("images", true), parameter<double>("p", false)};
constexpr Overload k_data_random_horizontal_flip[] = {{k_data_random_horizontal_flip_0, [](const Arguments& a) { return to_value(everygrad::data::random_horizontal_flip(a.get<Tensor>(0), a.get<double>(1, 0.5))); }}};
constexpr Parameter k_data_split_indices_0[] = {parameter<int64_t>("size", true), parameter<std::vector<double>>("lengths", true), parameter<std::optional<int64_t>>("seed", false)};
constexpr Overload k_data_split_indices[] = {{k_data_split_indices_0, [](const Arguments& a) { return to_value(everygrad::data::split_indices(a.get<int64_t>(0), a.get<std::vector<double>>(1), a.get_or_empty<std::optional<int64_t>>(2))); }}};
constexpr Overload k_detach[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::detach(a.get<Tensor>(0))); }}};
constexpr Parameter k_diag_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("diagonal", false)};
constexpr Overload k_diag[] = {{k_diag_0, [](const Arguments& a) { return to_value(everygrad::diag(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }}};
constexpr Parameter k_diagonal_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("offset", false), parameter<int64_t>("dim1", false), parameter<int64_t>("dim2", false)};
constexpr Overload k_diagonal[] = {{k_diagonal_0, [](const Arguments& a) { return to_value(everygrad::diagonal(a.get<Tensor>(0), a.get<int64_t>(1, 0), a.get<int64_t>(2, 0), a.get<int64_t>(3, 1))); }}};
constexpr Parameter k_distributed_Coordinator_0[] = {parameter<std::string>("mode", false), parameter<std::optional<train::Model>>("model", false), parameter<std::optional<tasks::Job>>("job", false), parameter<optim::Optimizer*>("optimizer", false), parameter<distributed::OptimizerFactory>("make_optimizer", false), parameter<optim::lr_scheduler::LRScheduler*>("scheduler", false), parameter<std::optional<double>>("max_grad_norm", false), parameter<data::DataLoader*>("loader", false), parameter<int64_t>("batch_size", false), parameter<int64_t>("seed", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("max_steps", false), parameter<std::optional<int64_t>>("rounds", false), parameter<std::optional<int64_t>>("local_steps", false), parameter<std::function<double(int64_t)>>("local_lr", false), parameter<std::string>("encoding", false), parameter<std::optional<int64_t>>("min_workers", false), parameter<std::optional<int64_t>>("quorum", false), parameter<double>("deadline", false), parameter<std::optional<double>>("max_update_norm", false), parameter<data::DataLoader*>("validation", false), parameter<train::StepFunction>("step", false), parameter<std::vector<std::string>>("metrics", false), parameter<std::optional<int64_t>>("evaluate_every", false), parameter<io::Storage>("storage", false), parameter<std::optional<int64_t>>("checkpoint_every", false), parameter<double>("checkpoint_seconds", false), parameter<std::string>("token", false), parameter<double>("heartbeat", false), parameter<int64_t>("max_uploads", false), parameter<int64_t>("max_bytes", false), parameter<std::function<double()>>("clock", false)};
constexpr Overload k_distributed_Coordinator[] = {{k_distributed_Coordinator_0, later_k_distributed_Coordinator_0}};
constexpr Parameter k_distributed_Coordinator_accepts_0[] = {parameter<distributed::Coordinator>("self", true), parameter<std::string_view>("token", true)};
constexpr Overload k_distributed_Coordinator_accepts[] = {{k_distributed_Coordinator_accepts_0, later_k_distributed_Coordinator_accepts_0}};
constexpr Parameter k_distributed_Coordinator_advance_0[] = {parameter<distributed::Coordinator>("self", true)};
constexpr Overload k_distributed_Coordinator_advance[] = {{k_distributed_Coordinator_advance_0, later_k_distributed_Coordinator_advance_0}};
constexpr Overload k_distributed_Coordinator_cancel[] = {{k_distributed_Coordinator_advance_0, later_k_distributed_Coordinator_cancel_0}};
constexpr Overload k_distributed_Coordinator_connect[] = {{k_distributed_Coordinator_advance_0, later_k_distributed_Coordinator_connect_0}};
constexpr Parameter k_distributed_Coordinator_disconnect_0[] = {parameter<distributed::Coordinator>("self", true), parameter<int64_t>("connection", true)};
constexpr Overload k_distributed_Coordinator_disconnect[] = {{k_distributed_Coordinator_disconnect_0, later_k_distributed_Coordinator_disconnect_0}};
constexpr Overload k_distributed_Coordinator_done[] = {{k_distributed_Coordinator_advance_0, later_k_distributed_Coordinator_done_0}};
constexpr Overload k_distributed_Coordinator_finish[] = {{k_distributed_Coordinator_advance_0, later_k_distributed_Coordinator_finish_0}};
constexpr Overload k_distributed_Coordinator_is_open[] = {{k_distributed_Coordinator_disconnect_0, later_k_distributed_Coordinator_is_open_0}};
constexpr Overload k_distributed_Coordinator_next_message[] = {{k_distributed_Coordinator_disconnect_0, later_k_distributed_Coordinator_next_message_0}};
constexpr Parameter k_distributed_Coordinator_receive_0[] = {parameter<distributed::Coordinator>("self", true), parameter<int64_t>("connection", true), parameter<std::span<const std::byte>>("message", true)};
constexpr Overload k_distributed_Coordinator_receive[] = {{k_distributed_Coordinator_receive_0, later_k_distributed_Coordinator_receive_0}};
constexpr Parameter k_distributed_Coordinator_send_0[] = {parameter<distributed::Coordinator>("self", true), parameter<std::string>("name", true), parameter<distributed::Payload>("payload", false), parameter<std::optional<int64_t>>("worker", false)};
constexpr Overload k_distributed_Coordinator_send[] = {{k_distributed_Coordinator_send_0, later_k_distributed_Coordinator_send_0}};
constexpr Overload k_distributed_Coordinator_sleep_seconds[] = {{k_distributed_Coordinator_advance_0, later_k_distributed_Coordinator_sleep_seconds_0}};
constexpr Overload k_distributed_Coordinator_state_dict[] = {{k_distributed_Coordinator_advance_0, later_k_distributed_Coordinator_state_dict_0}};
constexpr Parameter k_distributed_Coordinator_submit_0[] = {parameter<distributed::Coordinator>("self", true), parameter<std::string>("name", true), parameter<distributed::Payload>("payload", false), parameter<std::optional<int64_t>>("worker", false), parameter<bool>("send_weights", false)};
constexpr Overload k_distributed_Coordinator_submit[] = {{k_distributed_Coordinator_submit_0, later_k_distributed_Coordinator_submit_0}};
constexpr Overload k_distributed_Coordinator_summary[] = {{k_distributed_Coordinator_advance_0, later_k_distributed_Coordinator_summary_0}};
constexpr Overload k_distributed_Coordinator_take_pending[] = {{k_distributed_Coordinator_advance_0, later_k_distributed_Coordinator_take_pending_0}};
constexpr Parameter k_distributed_Coordinator_withdraw_0[] = {parameter<distributed::Coordinator>("self", true), parameter<int64_t>("task", true)};
constexpr Overload k_distributed_Coordinator_withdraw[] = {{k_distributed_Coordinator_withdraw_0, later_k_distributed_Coordinator_withdraw_0}};
constexpr Parameter k_distributed_Worker_0[] = {parameter<std::string>("name", false), parameter<std::string>("token", false), parameter<std::optional<train::Model>>("model", false), parameter<train::StepFunction>("step", false), parameter<optim::Optimizer*>("optimizer", false), parameter<data::Dataset*>("dataset", false), parameter<std::optional<io::Table>>("table", false), parameter<std::optional<io::Folder>>("images", false), parameter<std::optional<std::string>>("text", false), parameter<distributed::TaskFunction>("on_task", false), parameter<double>("give_up_after", false), parameter<std::optional<int64_t>>("seed", false), parameter<std::function<double()>>("clock", false)};
constexpr Overload k_distributed_Worker[] = {{k_distributed_Worker_0, later_k_distributed_Worker_0}};
constexpr Parameter k_distributed_Worker_advance_0[] = {parameter<distributed::Worker>("self", true)};
constexpr Overload k_distributed_Worker_advance[] = {{k_distributed_Worker_advance_0, later_k_distributed_Worker_advance_0}};
constexpr Overload k_distributed_Worker_cancel[] = {{k_distributed_Worker_advance_0, later_k_distributed_Worker_cancel_0}};
constexpr Overload k_distributed_Worker_connect[] = {{k_distributed_Worker_advance_0, later_k_distributed_Worker_connect_0}};
constexpr Parameter k_distributed_Worker_disconnect_0[] = {parameter<distributed::Worker>("self", true), parameter<std::string>("reason", false)};
constexpr Overload k_distributed_Worker_disconnect[] = {{k_distributed_Worker_disconnect_0, later_k_distributed_Worker_disconnect_0}};
constexpr Overload k_distributed_Worker_done[] = {{k_distributed_Worker_advance_0, later_k_distributed_Worker_done_0}};
constexpr Overload k_distributed_Worker_has_work[] = {{k_distributed_Worker_advance_0, later_k_distributed_Worker_has_work_0}};
constexpr Overload k_distributed_Worker_is_open[] = {{k_distributed_Worker_advance_0, later_k_distributed_Worker_is_open_0}};
constexpr Overload k_distributed_Worker_next_message[] = {{k_distributed_Worker_advance_0, later_k_distributed_Worker_next_message_0}};
constexpr Parameter k_distributed_Worker_receive_0[] = {parameter<distributed::Worker>("self", true), parameter<std::span<const std::byte>>("message", true)};
constexpr Overload k_distributed_Worker_receive[] = {{k_distributed_Worker_receive_0, later_k_distributed_Worker_receive_0}};
constexpr Parameter k_distributed_Worker_send_0[] = {parameter<distributed::Worker>("self", true), parameter<std::string>("name", true), parameter<distributed::Payload>("payload", false)};
constexpr Overload k_distributed_Worker_send[] = {{k_distributed_Worker_send_0, later_k_distributed_Worker_send_0}};
constexpr Overload k_distributed_Worker_summary[] = {{k_distributed_Worker_advance_0, later_k_distributed_Worker_summary_0}};
constexpr Parameter k_div_0[] = {parameter<Operand>("input", true), parameter<Operand>("other", true), parameter<std::optional<std::string_view>>("rounding_mode", false)};
constexpr Overload k_div[] = {{k_div_0, [](const Arguments& a) { return to_value(everygrad::div(a.get<Operand>(0), a.get<Operand>(1), a.get_or_empty<std::optional<std::string_view>>(2))); }}};
constexpr Parameter k_div_in_place_0[] = {parameter<Tensor>("input", true), parameter<Operand>("other", true), parameter<std::optional<std::string_view>>("rounding_mode", false)};
constexpr Overload k_div_in_place[] = {{k_div_in_place_0, [](const Arguments& a) { return to_value(everygrad::div_(a.get<Tensor>(0), a.get<Operand>(1), a.get_or_empty<std::optional<std::string_view>>(2))); }}};
constexpr Parameter k_dot_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("tensor", true)};
constexpr Overload k_dot[] = {{k_dot_0, [](const Arguments& a) { return to_value(everygrad::dot(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Parameter k_einsum_0[] = {parameter<std::string_view>("equation", true), parameter<std::vector<Tensor>>("operands", true, true)};
constexpr Overload k_einsum[] = {{k_einsum_0, [](const Arguments& a) { return to_value(everygrad::einsum(a.get<std::string_view>(0), a.get<std::vector<Tensor>>(1))); }}};
constexpr Parameter k_empty_0[] = {parameter<IntList>("size", true, true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_empty[] = {{k_empty_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::empty(a.get<IntList>(0), options)); }}};
constexpr Parameter k_empty_like_0[] = {parameter<Tensor>("input", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_empty_like[] = {{k_empty_like_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::empty_like(a.get<Tensor>(0), options)); }}};
constexpr Overload k_eq[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::eq(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_eq_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::eq_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_equal[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::equal(a.get<Tensor>(0), a.get<Tensor>(1)), a.owner()); }}};
constexpr Overload k_erf[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::erf(a.get<Tensor>(0))); }}};
constexpr Overload k_erf_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::erf_(a.get<Tensor>(0))); }}};
constexpr Overload k_erfinv[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::erfinv(a.get<Tensor>(0))); }}};
constexpr Overload k_erfinv_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::erfinv_(a.get<Tensor>(0))); }}};
constexpr Overload k_exp[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::exp(a.get<Tensor>(0))); }}};
constexpr Overload k_exp2[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::exp2(a.get<Tensor>(0))); }}};
constexpr Overload k_exp2_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::exp2_(a.get<Tensor>(0))); }}};
constexpr Overload k_exp_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::exp_(a.get<Tensor>(0))); }}};
constexpr Parameter k_expand_0[] = {parameter<Tensor>("input", true), parameter<IntList>("size", true, true)};
constexpr Overload k_expand[] = {{k_expand_0, [](const Arguments& a) { return to_value(everygrad::expand(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Overload k_expand_as[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::expand_as(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_expm1[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::expm1(a.get<Tensor>(0))); }}};
constexpr Overload k_expm1_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::expm1_(a.get<Tensor>(0))); }}};
constexpr Parameter k_eye_0[] = {parameter<int64_t>("n", true), parameter<std::optional<int64_t>>("m", false), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_eye[] = {{k_eye_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::eye(a.get<int64_t>(0), a.get_or_empty<std::optional<int64_t>>(1), options)); }}};
constexpr Parameter k_fill_in_place_0[] = {parameter<Tensor>("input", true), parameter<Operand>("value", true)};
constexpr Overload k_fill_in_place[] = {{k_fill_in_place_0, [](const Arguments& a) { return to_value(everygrad::fill_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_flatten_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("start_dim", false), parameter<int64_t>("end_dim", false)};
constexpr Overload k_flatten[] = {{k_flatten_0, [](const Arguments& a) { return to_value(everygrad::flatten(a.get<Tensor>(0), a.get<int64_t>(1, 0), a.get<int64_t>(2, -1))); }}};
constexpr Parameter k_flip_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dims", true, true)};
constexpr Overload k_flip[] = {{k_flip_0, [](const Arguments& a) { return to_value(everygrad::flip(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Overload k_floor[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::floor(a.get<Tensor>(0))); }}};
constexpr Overload k_floor_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::floor_(a.get<Tensor>(0))); }}};
constexpr Parameter k_floor_divide_0[] = {parameter<Operand>("input", true), parameter<Operand>("other", true)};
constexpr Overload k_floor_divide[] = {{k_floor_divide_0, [](const Arguments& a) { return to_value(everygrad::floor_divide(a.get<Operand>(0), a.get<Operand>(1))); }}};
constexpr Overload k_floor_divide_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::floor_divide_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_fmod[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::fmod(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_fmod_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::fmod_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_frac[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::frac(a.get<Tensor>(0))); }}};
constexpr Overload k_frac_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::frac_(a.get<Tensor>(0))); }}};
constexpr Parameter k_full_0[] = {parameter<IntList>("size", true), parameter<Scalar>("fill_value", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_full[] = {{k_full_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::full(a.get<IntList>(0), a.get<Scalar>(1), options)); }}};
constexpr Parameter k_full_like_0[] = {parameter<Tensor>("input", true), parameter<Scalar>("fill_value", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_full_like[] = {{k_full_like_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::full_like(a.get<Tensor>(0), a.get<Scalar>(1), options)); }}};
constexpr Parameter k_gather_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true)};
constexpr Overload k_gather[] = {{k_gather_0, [](const Arguments& a) { return to_value(everygrad::gather(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2))); }}};
constexpr Overload k_ge[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::ge(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_ge_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::ge_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_gt[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::gt(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_gt_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::gt_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_host_apply_0[] = {parameter<std::string>("name", true), parameter<TensorList>("inputs", true), parameter<host::Forward>("forward", true), parameter<host::Backward>("backward", false)};
constexpr Overload k_host_apply[] = {{k_host_apply_0, [](const Arguments& a) { return to_value(everygrad::host::apply(a.get<std::string>(0), a.get<TensorList>(1), a.get<host::Forward>(2), a.get_or_empty<host::Backward>(3))); }}};
constexpr Parameter k_host_check_untied_0[] = {parameter<nn::LoRA>("lora", true), parameter<StateDict>("tensors", true)};
constexpr Overload k_host_check_untied[] = {{k_host_check_untied_0, [](const Arguments& a) { everygrad::host::check_untied(a.get<nn::LoRA>(0), a.get<StateDict>(1)); return kNone; }}};
constexpr Parameter k_host_dataset_0[] = {parameter<int64_t>("size", true), parameter<host::GetSample>("get", true), parameter<host::GetBatch>("get_batch", false)};
constexpr Overload k_host_dataset[] = {{k_host_dataset_0, [](const Arguments& a) { return to_value(everygrad::host::dataset(a.get<int64_t>(0), a.get<host::GetSample>(1), a.get_or_empty<host::GetBatch>(2))); }}};
constexpr Parameter k_host_device_id_0[] = {parameter<Device>("device", true)};
constexpr Overload k_host_device_id[] = {{k_host_device_id_0, [](const Arguments& a) { return to_value(everygrad::host::device_id(a.get<Device>(0))); }}};
constexpr Overload k_host_enter_scope[] = {{{}, [](const Arguments&) { everygrad::host::enter_scope(); return kNone; }}};
constexpr Parameter k_host_fill_tensor_0[] = {parameter<uint64_t>("size", true), parameter<DType>("element", true), parameter<IntList>("shape", true), parameter<std::function<void(uint64_t)>>("fill", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_host_fill_tensor[] = {{k_host_fill_tensor_0, [](const Arguments& a) { TensorOptions options; a.assign(4, options.dtype); a.assign(5, options.device); a.assign(6, options.requires_grad); return to_value(everygrad::host::fill_tensor(a.get<uint64_t>(0), a.get<DType>(1), a.get<IntList>(2), a.get<std::function<void(uint64_t)>>(3), options)); }}};
constexpr Parameter k_host_from_buffer_0[] = {parameter<uint64_t>("buffer", true), parameter<IntList>("shape", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_host_from_buffer[] = {{k_host_from_buffer_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::host::from_buffer(a.get<uint64_t>(0), a.get<IntList>(1), options)); }}};
constexpr Parameter k_host_group_options_0[] = {parameter<optim::Optimizer>("optimizer", true)};
constexpr Overload k_host_group_options[] = {{k_host_group_options_0, [](const Arguments& a) { return to_value(everygrad::host::group_options(a.get<optim::Optimizer>(0))); }}};
constexpr Parameter k_host_group_params_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<uint64_t>("group", true)};
constexpr Overload k_host_group_params[] = {{k_host_group_params_0, [](const Arguments& a) { return to_value(everygrad::host::group_params(a.get<optim::Optimizer>(0), a.get<uint64_t>(1))); }}};
constexpr Overload k_host_leave_scope[] = {{{}, [](const Arguments&) { everygrad::host::leave_scope(); return kNone; }}};
constexpr Parameter k_host_members_0[] = {parameter<eg_value>("module", true)};
constexpr Overload k_host_members[] = {{k_host_members_0, [](const Arguments& a) { return to_value(everygrad::host::members(a.get<eg_value>(0))); }}};
constexpr Parameter k_host_move_to_0[] = {parameter<std::vector<Tensor>>("tensors", true), parameter<Device>("device", true)};
constexpr Overload k_host_move_to[] = {{k_host_move_to_0, [](const Arguments& a) { everygrad::host::move_to(a.get<std::vector<Tensor>>(0), a.get<Device>(1)); return kNone; }}};
constexpr Parameter k_host_new_leaf_0[] = {parameter<Tensor>("data", true), parameter<bool>("requires_grad", true)};
constexpr Overload k_host_new_leaf[] = {{k_host_new_leaf_0, [](const Arguments& a) { return to_value(everygrad::host::new_leaf(a.get<Tensor>(0), a.get<bool>(1))); }}};
constexpr Parameter k_host_open_device_0[] = {parameter<std::optional<std::string>>("device", false), parameter<uint64_t>("adopted", false), parameter<std::optional<std::string>>("api", false), parameter<std::string>("adapter", false), parameter<std::string>("power_preference", false), parameter<uint64_t>("threads", false), parameter<uint64_t>("memory_budget", false), parameter<bool>("default_limits", false), parameter<bool>("autotune", false), parameter<std::string>("cache", false)};
constexpr Overload k_host_open_device[] = {{k_host_open_device_0, [](const Arguments& a) { host::OpenOptions options; a.assign(0, options.device); a.assign(1, options.adopted); a.assign(2, options.api); a.assign(3, options.adapter); a.assign(4, options.power_preference); a.assign(5, options.threads); a.assign(6, options.memory_budget); a.assign(7, options.default_limits); a.assign(8, options.autotune); a.assign(9, options.cache); return to_value(everygrad::host::open_device(options), a.owner()); }}};
constexpr Overload k_host_pending[] = {{{}, [](const Arguments&) { return to_value(everygrad::host::pending()); }}};
constexpr Parameter k_host_prepare_to_load_0[] = {parameter<train::Trainer>("trainer", true), parameter<std::span<const std::byte>>("bytes", true)};
constexpr Overload k_host_prepare_to_load[] = {{k_host_prepare_to_load_0, [](const Arguments& a) { return to_value(everygrad::host::prepare_to_load(a.get<train::Trainer>(0), a.get<std::span<const std::byte>>(1)), a.owner()); }}};
constexpr Parameter k_host_reject_0[] = {parameter<eg_value>("pending", true), parameter<std::string_view>("message", true)};
constexpr Overload k_host_reject[] = {{k_host_reject_0, [](const Arguments& a) { everygrad::host::reject(a.get<eg_value>(0), a.get<std::string_view>(1)); return kNone; }}};
constexpr Parameter k_host_resolve_0[] = {parameter<eg_value>("pending", true), parameter<eg_value>("answer", true)};
constexpr Overload k_host_resolve[] = {{k_host_resolve_0, [](const Arguments& a) { everygrad::host::resolve(a.get<eg_value>(0), a.get<eg_value>(1)); return kNone; }}};
constexpr Parameter k_host_run_kernel_0[] = {parameter<std::string>("name", true), parameter<std::string>("wgsl", true), parameter<std::vector<Tensor>>("inputs", true), parameter<std::vector<IntList>>("shapes", true), parameter<std::vector<DType>>("dtypes", true), parameter<IntList>("workgroups", true), parameter<std::vector<int64_t>>("ints", false), parameter<std::vector<double>>("floats", false), parameter<host::KernelFunction>("fallback", false), parameter<host::KernelFunction>("backward", false)};
constexpr Overload k_host_run_kernel[] = {{k_host_run_kernel_0, [](const Arguments& a) { return to_value(everygrad::host::run_kernel(a.get<std::string>(0), a.get<std::string>(1), a.get<std::vector<Tensor>>(2), a.get<std::vector<IntList>>(3), a.get<std::vector<DType>>(4), a.get<IntList>(5), a.get_or_empty<std::vector<int64_t>>(6), a.get_or_empty<std::vector<double>>(7), a.get_or_empty<host::KernelFunction>(8), a.get_or_empty<host::KernelFunction>(9))); }}};
constexpr Parameter k_host_set_member_0[] = {parameter<nn::Module>("module", true), parameter<std::string_view>("name", true), parameter<std::optional<Tensor>>("tensor", true)};
constexpr Overload k_host_set_member[] = {{k_host_set_member_0, [](const Arguments& a) { everygrad::host::set_member(a.get<nn::Module>(0), a.get<std::string_view>(1), a.get<OptionalTensor>(2)); return kNone; }}};
constexpr Parameter k_host_share_buffer_0[] = {parameter<Tensor>("tensor", true)};
constexpr Overload k_host_share_buffer[] = {{k_host_share_buffer_0, [](const Arguments& a) { return to_value(everygrad::host::share_buffer(a.get<Tensor>(0)), a.owner()); }}};
constexpr Parameter k_host_stream_0[] = {parameter<std::function<void(int64_t)>>("restart", true), parameter<host::NextSample>("next", true)};
constexpr Overload k_host_stream[] = {{k_host_stream_0, [](const Arguments& a) { return to_value(everygrad::host::stream(a.get<std::function<void(int64_t)>>(0), a.get<host::NextSample>(1))); }}};
constexpr Parameter k_host_summary_0[] = {parameter<std::vector<int64_t>>("depths", true), parameter<std::vector<std::string>>("labels", true), parameter<std::vector<StateDict>>("parameters", true)};
constexpr Overload k_host_summary[] = {{k_host_summary_0, [](const Arguments& a) { return to_value(everygrad::host::summary(a.get<std::vector<int64_t>>(0), a.get<std::vector<std::string>>(1), a.get<std::vector<StateDict>>(2))); }}};
constexpr Parameter k_host_tensor_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::string_view>("element", true), parameter<IntList>("shape", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_host_tensor[] = {{k_host_tensor_0, [](const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::host::tensor(a.get<std::span<const std::byte>>(0), a.get<std::string_view>(1), a.get<IntList>(2), options)); }}};
constexpr Overload k_host_tensor_id[] = {{k_host_share_buffer_0, [](const Arguments& a) { return to_value(everygrad::host::tensor_id(a.get<Tensor>(0))); }}};
constexpr Overload k_host_webgpu_device[] = {{k_host_device_id_0, [](const Arguments& a) { return to_value(everygrad::host::webgpu_device(a.get<Device>(0))); }}};
constexpr Parameter k_host_zero_grad_0[] = {parameter<std::vector<Tensor>>("parameters", true), parameter<bool>("set_to_none", false)};
constexpr Overload k_host_zero_grad[] = {{k_host_zero_grad_0, [](const Arguments& a) { everygrad::host::zero_grad(a.get<std::vector<Tensor>>(0), a.get<bool>(1, true)); return kNone; }}};
constexpr Parameter k_index_0[] = {parameter<Tensor>("input", true), parameter<std::vector<Index>>("indices", true, true)};
constexpr Overload k_index[] = {{k_index_0, [](const Arguments& a) { return to_value(everygrad::index(a.get<Tensor>(0), a.get<std::vector<Index>>(1))); }}};
constexpr Parameter k_index_add_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Tensor>("source", true), parameter<Scalar>("alpha", false)};
constexpr Overload k_index_add[] = {{k_index_add_0, [](const Arguments& a) { return to_value(everygrad::index_add(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get<Scalar>(4, 1))); }}};
constexpr Overload k_index_add_in_place[] = {{k_index_add_0, [](const Arguments& a) { return to_value(everygrad::index_add_(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get<Scalar>(4, 1))); }}};
constexpr Parameter k_index_put_0[] = {parameter<Tensor>("input", true), parameter<std::vector<Index>>("indices", true), parameter<Operand>("values", true), parameter<bool>("accumulate", false)};
constexpr Overload k_index_put[] = {{k_index_put_0, [](const Arguments& a) { return to_value(everygrad::index_put(a.get<Tensor>(0), a.get<std::vector<Index>>(1), a.get<Operand>(2), a.get<bool>(3, false))); }}};
constexpr Overload k_index_put_in_place[] = {{k_index_put_0, [](const Arguments& a) { return to_value(everygrad::index_put_(a.get<Tensor>(0), a.get<std::vector<Index>>(1), a.get<Operand>(2), a.get<bool>(3, false))); }}};
constexpr Overload k_index_select[] = {{k_gather_0, [](const Arguments& a) { return to_value(everygrad::index_select(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2))); }}};
constexpr Parameter k_io_Table_column_name_0[] = {parameter<io::Table>("self", true), parameter<std::string_view>("column", true)};
constexpr Overload k_io_Table_column_name[] = {{k_io_Table_column_name_0, later_k_io_Table_column_name_0}};
constexpr Parameter k_io_Table_columns_0[] = {parameter<io::Table>("self", true)};
constexpr Overload k_io_Table_columns[] = {{k_io_Table_columns_0, later_k_io_Table_columns_0}};
constexpr Parameter k_io_Table_file_row_0[] = {parameter<io::Table>("self", true), parameter<int64_t>("index", true)};
constexpr Overload k_io_Table_file_row[] = {{k_io_Table_file_row_0, later_k_io_Table_file_row_0}};
constexpr Overload k_io_Table_is_numeric[] = {{k_io_Table_column_name_0, later_k_io_Table_is_numeric_0}};
constexpr Overload k_io_Table_notes[] = {{k_io_Table_columns_0, later_k_io_Table_notes_0}};
constexpr Overload k_io_Table_numbers[] = {{k_io_Table_column_name_0, later_k_io_Table_numbers_0}};
constexpr Overload k_io_Table_size[] = {{k_io_Table_columns_0, later_k_io_Table_size_0}};
constexpr Overload k_io_Table_text[] = {{k_io_Table_column_name_0, later_k_io_Table_text_0}};
constexpr Parameter k_io_Tokenizer_decode_0[] = {parameter<io::Tokenizer>("self", true), parameter<std::vector<int64_t>>("tokens", true)};
constexpr Overload k_io_Tokenizer_decode[] = {{k_io_Tokenizer_decode_0, later_k_io_Tokenizer_decode_0}};
constexpr Parameter k_io_Tokenizer_encode_0[] = {parameter<io::Tokenizer>("self", true), parameter<std::string_view>("text", true)};
constexpr Overload k_io_Tokenizer_encode[] = {{k_io_Tokenizer_encode_0, later_k_io_Tokenizer_encode_0}};
constexpr Parameter k_io_Tokenizer_eos_token_id_0[] = {parameter<io::Tokenizer>("self", true)};
constexpr Overload k_io_Tokenizer_eos_token_id[] = {{k_io_Tokenizer_eos_token_id_0, later_k_io_Tokenizer_eos_token_id_0}};
constexpr Overload k_io_Tokenizer_eos_token_ids[] = {{k_io_Tokenizer_eos_token_id_0, later_k_io_Tokenizer_eos_token_ids_0}};
constexpr Overload k_io_Tokenizer_to_json[] = {{k_io_Tokenizer_eos_token_id_0, later_k_io_Tokenizer_to_json_0}};
constexpr Overload k_io_Tokenizer_vocab_size[] = {{k_io_Tokenizer_eos_token_id_0, later_k_io_Tokenizer_vocab_size_0}};
constexpr Parameter k_io_character_tokenizer_0[] = {parameter<std::string_view>("text", true)};
constexpr Overload k_io_character_tokenizer[] = {{k_io_character_tokenizer_0, later_k_io_character_tokenizer_0}};
constexpr Parameter k_io_decode_image_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<IntList>("size", false), parameter<std::optional<int64_t>>("channels", false), parameter<double>("crop_fraction", false), parameter<std::optional<Device>>("device", false), parameter<std::optional<std::string>>("fit", false), parameter<std::string>("interpolation", false), parameter<std::optional<int64_t>>("background", false), parameter<IntList>("levels", false)};
constexpr Overload k_io_decode_image[] = {{k_io_decode_image_0, later_k_io_decode_image_0}};
constexpr Parameter k_io_export_onnx_0[] = {parameter<io::OnnxFunction>("forward", true), parameter<TensorList>("inputs", true), parameter<std::vector<std::string>>("input_names", false), parameter<std::vector<std::string>>("output_names", false), parameter<std::vector<std::optional<int64_t>>>("batch_dims", false), parameter<StateDict>("state_dict", false), parameter<io::Metadata>("metadata", false)};
constexpr Overload k_io_export_onnx[] = {{k_io_export_onnx_0, later_k_io_export_onnx_0}};
constexpr Parameter k_io_gunzip_0[] = {parameter<std::span<const std::byte>>("bytes", true)};
constexpr Overload k_io_gunzip[] = {{k_io_gunzip_0, later_k_io_gunzip_0}};
constexpr Parameter k_io_hub_fetch_0[] = {parameter<io::HubPlace>("place", true), parameter<std::string>("file", true), parameter<io::HubHost>("host", true)};
constexpr Overload k_io_hub_fetch[] = {{k_io_hub_fetch_0, later_k_io_hub_fetch_0}};
constexpr Parameter k_io_hub_place_0[] = {parameter<std::string>("name", true), parameter<io::Metadata>("environment", true), parameter<io::HubHost>("host", true), parameter<std::string>("revision", false), parameter<std::string>("endpoint", false), parameter<std::string>("cache", false)};
constexpr Overload k_io_hub_place[] = {{k_io_hub_place_0, later_k_io_hub_place_0}};
constexpr Overload k_io_inspect[] = {{k_io_gunzip_0, later_k_io_inspect_0}};
constexpr Parameter k_io_load_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::optional<Device>>("device", false)};
constexpr Overload k_io_load[] = {{k_io_load_0, later_k_io_load_0}};
constexpr Parameter k_io_load_adapter_0[] = {parameter<io::Folder>("folder", true)};
constexpr Overload k_io_load_adapter[] = {{k_io_load_adapter_0, later_k_io_load_adapter_0}};
constexpr Parameter k_io_load_cifar_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<int64_t>("classes", false), parameter<std::optional<Device>>("device", false)};
constexpr Overload k_io_load_cifar[] = {{k_io_load_cifar_0, later_k_io_load_cifar_0}};
constexpr Overload k_io_load_distml[] = {{k_io_load_0, later_k_io_load_distml_0}};
constexpr Overload k_io_load_idx[] = {{k_io_load_0, later_k_io_load_idx_0}};
constexpr Overload k_io_load_npy[] = {{k_io_load_0, later_k_io_load_npy_0}};
constexpr Overload k_io_load_npz[] = {{k_io_load_0, later_k_io_load_npz_0}};
constexpr Overload k_io_load_safetensors[] = {{k_io_load_0, later_k_io_load_safetensors_0}};
constexpr Overload k_io_load_tokenizer[] = {{k_io_gunzip_0, later_k_io_load_tokenizer_0}};
constexpr Parameter k_io_read_images_0[] = {parameter<io::Folder>("folder", true), parameter<IntList>("size", false), parameter<std::optional<int64_t>>("channels", false), parameter<double>("crop_fraction", false), parameter<std::optional<Device>>("device", false), parameter<std::optional<std::string>>("fit", false), parameter<std::string>("interpolation", false), parameter<std::optional<int64_t>>("background", false), parameter<IntList>("levels", false)};
constexpr Overload k_io_read_images[] = {{k_io_read_images_0, later_k_io_read_images_0}};
constexpr Parameter k_io_read_table_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::optional<std::string>>("delimiter", false), parameter<std::optional<std::string>>("decimal", false), parameter<bool>("header", false), parameter<std::optional<std::string>>("encoding", false), parameter<std::optional<bool>>("quoting", false)};
constexpr Overload k_io_read_table[] = {{k_io_read_table_0, later_k_io_read_table_0}};
constexpr Parameter k_io_read_text_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::optional<std::string>>("encoding", false)};
constexpr Overload k_io_read_text[] = {{k_io_read_text_0, later_k_io_read_text_0}};
constexpr Parameter k_io_save_adapter_0[] = {parameter<nn::LoRA>("lora", true), parameter<std::string>("base_model", false)};
constexpr Overload k_io_save_adapter[] = {{k_io_save_adapter_0, later_k_io_save_adapter_0}};
constexpr Parameter k_io_save_distml_0[] = {parameter<StateDict>("tensors", true)};
constexpr Overload k_io_save_distml[] = {{k_io_save_distml_0, later_k_io_save_distml_0}};
constexpr Overload k_io_save_npy[] = {{k_host_share_buffer_0, later_k_io_save_npy_0}};
constexpr Overload k_io_save_npz[] = {{k_io_save_distml_0, later_k_io_save_npz_0}};
constexpr Parameter k_io_save_safetensors_0[] = {parameter<StateDict>("tensors", true), parameter<io::Metadata>("metadata", false)};
constexpr Overload k_io_save_safetensors[] = {{k_io_save_safetensors_0, later_k_io_save_safetensors_0}};
constexpr Overload k_is_grad_enabled[] = {{{}, [](const Arguments&) { return to_value(everygrad::is_grad_enabled()); }}};
constexpr Overload k_isclose[] = {{k_allclose_0, [](const Arguments& a) { return to_value(everygrad::isclose(a.get<Tensor>(0), a.get<Tensor>(1), a.get<double>(2, 1e-5), a.get<double>(3, 1e-8), a.get<bool>(4, false))); }}};
constexpr Overload k_isfinite[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::isfinite(a.get<Tensor>(0))); }}};
constexpr Overload k_isinf[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::isinf(a.get<Tensor>(0))); }}};
constexpr Overload k_isnan[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::isnan(a.get<Tensor>(0))); }}};
constexpr Overload k_le[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::le(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_le_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::le_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_lerp_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("end", true), parameter<Operand>("weight", true)};
constexpr Overload k_lerp[] = {{k_lerp_0, [](const Arguments& a) { return to_value(everygrad::lerp(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Operand>(2))); }}};
constexpr Overload k_lerp_in_place[] = {{k_lerp_0, [](const Arguments& a) { return to_value(everygrad::lerp_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Operand>(2))); }}};
constexpr Parameter k_linalg_vector_norm_0[] = {parameter<Tensor>("x", true), parameter<double>("ord", false), parameter<IntList>("dim", false), parameter<bool>("keepdim", false), parameter<std::optional<DType>>("dtype", false)};
constexpr Overload k_linalg_vector_norm[] = {{k_linalg_vector_norm_0, [](const Arguments& a) { return to_value(everygrad::linalg::vector_norm(a.get<Tensor>(0), a.get<double>(1, 2), a.get_or_empty<IntList>(2), a.get<bool>(3, false), a.get_or_empty<std::optional<DType>>(4))); }}};
constexpr Parameter k_linspace_0[] = {parameter<double>("start", true), parameter<double>("end", true), parameter<int64_t>("steps", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_linspace[] = {{k_linspace_0, [](const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::linspace(a.get<double>(0), a.get<double>(1), a.get<int64_t>(2), options)); }}};
constexpr Overload k_log[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::log(a.get<Tensor>(0))); }}};
constexpr Overload k_log10[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::log10(a.get<Tensor>(0))); }}};
constexpr Overload k_log10_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::log10_(a.get<Tensor>(0))); }}};
constexpr Overload k_log1p[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::log1p(a.get<Tensor>(0))); }}};
constexpr Overload k_log1p_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::log1p_(a.get<Tensor>(0))); }}};
constexpr Overload k_log2[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::log2(a.get<Tensor>(0))); }}};
constexpr Overload k_log2_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::log2_(a.get<Tensor>(0))); }}};
constexpr Overload k_log_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::log_(a.get<Tensor>(0))); }}};
constexpr Overload k_logaddexp[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::logaddexp(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_logical_and[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::logical_and(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_logical_and_in_place[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::logical_and_(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_logical_not[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::logical_not(a.get<Tensor>(0))); }}};
constexpr Overload k_logical_not_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::logical_not_(a.get<Tensor>(0))); }}};
constexpr Overload k_logical_or[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::logical_or(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_logical_or_in_place[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::logical_or_(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_logical_xor[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::logical_xor(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_logical_xor_in_place[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::logical_xor_(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Parameter k_logit_0[] = {parameter<Tensor>("input", true), parameter<std::optional<double>>("eps", false)};
constexpr Overload k_logit[] = {{k_logit_0, [](const Arguments& a) { return to_value(everygrad::logit(a.get<Tensor>(0), a.get_or_empty<std::optional<double>>(1))); }}};
constexpr Overload k_logit_in_place[] = {{k_logit_0, [](const Arguments& a) { return to_value(everygrad::logit_(a.get<Tensor>(0), a.get_or_empty<std::optional<double>>(1))); }}};
constexpr Parameter k_logsumexp_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", true), parameter<bool>("keepdim", false)};
constexpr Overload k_logsumexp[] = {{k_logsumexp_0, [](const Arguments& a) { return to_value(everygrad::logsumexp(a.get<Tensor>(0), a.get<IntList>(1), a.get<bool>(2, false))); }}};
constexpr Overload k_lt[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::lt(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_lt_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::lt_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_manual_seed_0[] = {parameter<uint64_t>("seed", true)};
constexpr Overload k_manual_seed[] = {{k_manual_seed_0, [](const Arguments& a) { everygrad::manual_seed(a.get<uint64_t>(0)); return kNone; }}};
constexpr Parameter k_masked_fill_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("mask", true), parameter<Operand>("value", true)};
constexpr Overload k_masked_fill[] = {{k_masked_fill_0, [](const Arguments& a) { return to_value(everygrad::masked_fill(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Operand>(2))); }}};
constexpr Overload k_masked_fill_in_place[] = {{k_masked_fill_0, [](const Arguments& a) { return to_value(everygrad::masked_fill_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Operand>(2))); }}};
constexpr Parameter k_masked_select_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("mask", true)};
constexpr Overload k_masked_select[] = {{k_masked_select_0, [](const Arguments& a) { return to_value(everygrad::masked_select(a.get<Tensor>(0), a.get<Tensor>(1)), a.owner()); }}};
constexpr Overload k_matmul[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::matmul(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Parameter k_max_1[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<bool>("keepdim", false)};
constexpr Overload k_max[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::max(a.get<Tensor>(0))); }}, {k_max_1, [](const Arguments& a) { return to_value(everygrad::max(a.get<Tensor>(0), a.get<int64_t>(1), a.get<bool>(2, false))); }}, {k_atan2_0, [](const Arguments& a) { return to_value(everygrad::max(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_maximum[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::maximum(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_mean_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", false), parameter<bool>("keepdim", false), parameter<std::optional<DType>>("dtype", false)};
constexpr Overload k_mean[] = {{k_mean_0, [](const Arguments& a) { return to_value(everygrad::mean(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<bool>(2, false), a.get_or_empty<std::optional<DType>>(3))); }}};
constexpr Overload k_min[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::min(a.get<Tensor>(0))); }}, {k_max_1, [](const Arguments& a) { return to_value(everygrad::min(a.get<Tensor>(0), a.get<int64_t>(1), a.get<bool>(2, false))); }}, {k_atan2_0, [](const Arguments& a) { return to_value(everygrad::min(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_minimum[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::minimum(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_mm[] = {{k_bmm_0, [](const Arguments& a) { return to_value(everygrad::mm(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Parameter k_models_CNN_0[] = {parameter<int64_t>("in_channels", false), parameter<IntList>("image_size", false), parameter<int64_t>("num_classes", false)};
constexpr Overload k_models_CNN[] = {{k_models_CNN_0, [](const Arguments& a) { models::CNNOptions options; a.assign(0, options.in_channels); a.assign(1, options.image_size); a.assign(2, options.num_classes); return a.adopt<nn::Module>(new models::CNN(options)); }}};
constexpr Parameter k_models_CNN_forward_0[] = {parameter<models::CNN>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_models_CNN_forward[] = {{k_models_CNN_forward_0, [](const Arguments& a) { return to_value(a.get<models::CNN>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_models_GPT_0[] = {parameter<int64_t>("block_size", false), parameter<int64_t>("vocab_size", false), parameter<int64_t>("n_layer", false), parameter<int64_t>("n_head", false), parameter<int64_t>("n_embd", false), parameter<double>("dropout", false), parameter<bool>("bias", false), parameter<bool>("tie_weights", false), parameter<bool>("lm_head_bias", false), parameter<std::string>("approximate", false), parameter<std::optional<double>>("attn_pdrop", false), parameter<std::optional<double>>("embd_pdrop", false)};
constexpr Overload k_models_GPT[] = {{k_models_GPT_0, [](const Arguments& a) { models::GPTOptions options; a.assign(0, options.block_size); a.assign(1, options.vocab_size); a.assign(2, options.n_layer); a.assign(3, options.n_head); a.assign(4, options.n_embd); a.assign(5, options.dropout); a.assign(6, options.bias); a.assign(7, options.tie_weights); a.assign(8, options.lm_head_bias); a.assign(9, options.approximate); a.assign(10, options.attn_pdrop); a.assign(11, options.embd_pdrop); return a.adopt<nn::Module>(new models::GPT(options)); }}};
constexpr Parameter k_models_GPT_forward_0[] = {parameter<models::GPT>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_models_GPT_forward[] = {{k_models_GPT_forward_0, [](const Arguments& a) { return to_value(a.get<models::GPT>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_models_GPT_generate_0[] = {parameter<models::GPT>("self", true), parameter<Tensor>("input", true), parameter<int64_t>("max_new_tokens", true), parameter<double>("temperature", false), parameter<std::optional<int64_t>>("top_k", false), parameter<double>("top_p", false), parameter<std::optional<int64_t>>("eos_token_id", false), parameter<std::function<bool(const std::vector<int64_t>&)>>("on_tokens", false)};
constexpr Overload k_models_GPT_generate[] = {{k_models_GPT_generate_0, [](const Arguments& a) { models::GenerateOptions options; a.assign(3, options.temperature); a.assign(4, options.top_k); a.assign(5, options.top_p); a.assign(6, options.eos_token_id); a.assign(7, options.on_tokens); return to_value(a.get<models::GPT>(0).generate(a.get<Tensor>(1), a.get<int64_t>(2), options), a.owner()); }}};
constexpr Parameter k_models_MLP_0[] = {parameter<int64_t>("in_features", false), parameter<IntList>("hidden_features", false), parameter<int64_t>("num_classes", false)};
constexpr Overload k_models_MLP[] = {{k_models_MLP_0, [](const Arguments& a) { models::MLPOptions options; a.assign(0, options.in_features); a.assign(1, options.hidden_features); a.assign(2, options.num_classes); return a.adopt<nn::Module>(new models::MLP(options)); }}};
constexpr Parameter k_models_MLP_forward_0[] = {parameter<models::MLP>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_models_MLP_forward[] = {{k_models_MLP_forward_0, [](const Arguments& a) { return to_value(a.get<models::MLP>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_models_ResNet18_0[] = {parameter<int64_t>("num_classes", false), parameter<int64_t>("in_channels", false), parameter<bool>("small_images", false), parameter<int64_t>("width", false)};
constexpr Overload k_models_ResNet18[] = {{k_models_ResNet18_0, [](const Arguments& a) { models::ResNet18Options options; a.assign(0, options.num_classes); a.assign(1, options.in_channels); a.assign(2, options.small_images); a.assign(3, options.width); return a.adopt<nn::Module>(new models::ResNet18(options)); }}};
constexpr Parameter k_models_ResNet18_forward_0[] = {parameter<models::ResNet18>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_models_ResNet18_forward[] = {{k_models_ResNet18_forward_0, [](const Arguments& a) { return to_value(a.get<models::ResNet18>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_movedim_0[] = {parameter<Tensor>("input", true), parameter<IntList>("source", true), parameter<IntList>("destination", true)};
constexpr Overload k_movedim[] = {{k_movedim_0, [](const Arguments& a) { return to_value(everygrad::movedim(a.get<Tensor>(0), a.get<IntList>(1), a.get<IntList>(2))); }}};
constexpr Overload k_mul[] = {{k_floor_divide_0, [](const Arguments& a) { return to_value(everygrad::mul(a.get<Operand>(0), a.get<Operand>(1))); }}};
constexpr Overload k_mul_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::mul_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_multinomial_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("num_samples", true), parameter<bool>("replacement", false)};
constexpr Overload k_multinomial[] = {{k_multinomial_0, [](const Arguments& a) { return to_value(everygrad::multinomial(a.get<Tensor>(0), a.get<int64_t>(1), a.get<bool>(2, false))); }}};
constexpr Parameter k_mv_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("vec", true)};
constexpr Overload k_mv[] = {{k_mv_0, [](const Arguments& a) { return to_value(everygrad::mv(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Parameter k_nan_to_num_0[] = {parameter<Tensor>("input", true), parameter<double>("nan", false), parameter<std::optional<double>>("posinf", false), parameter<std::optional<double>>("neginf", false)};
constexpr Overload k_nan_to_num[] = {{k_nan_to_num_0, [](const Arguments& a) { return to_value(everygrad::nan_to_num(a.get<Tensor>(0), a.get<double>(1, 0), a.get_or_empty<std::optional<double>>(2), a.get_or_empty<std::optional<double>>(3))); }}};
constexpr Overload k_nan_to_num_in_place[] = {{k_nan_to_num_0, [](const Arguments& a) { return to_value(everygrad::nan_to_num_(a.get<Tensor>(0), a.get<double>(1, 0), a.get_or_empty<std::optional<double>>(2), a.get_or_empty<std::optional<double>>(3))); }}};
constexpr Parameter k_narrow_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<int64_t>("start", true), parameter<int64_t>("length", true)};
constexpr Overload k_narrow[] = {{k_narrow_0, [](const Arguments& a) { return to_value(everygrad::narrow(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2), a.get<int64_t>(3))); }}};
constexpr Overload k_ne[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::ne(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_ne_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::ne_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_neg[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::neg(a.get<Tensor>(0))); }}};
constexpr Overload k_neg_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::neg_(a.get<Tensor>(0))); }}};
constexpr Parameter k_new_full_0[] = {parameter<Tensor>("input", true), parameter<IntList>("size", true), parameter<Scalar>("fill_value", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_new_full[] = {{k_new_full_0, [](const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::new_full(a.get<Tensor>(0), a.get<IntList>(1), a.get<Scalar>(2), options)); }}};
constexpr Parameter k_new_ones_0[] = {parameter<Tensor>("input", true), parameter<IntList>("size", true, true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_new_ones[] = {{k_new_ones_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::new_ones(a.get<Tensor>(0), a.get<IntList>(1), options)); }}};
constexpr Overload k_new_zeros[] = {{k_new_ones_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::new_zeros(a.get<Tensor>(0), a.get<IntList>(1), options)); }}};
constexpr Parameter k_nn_AdaptiveAvgPool1d_0[] = {parameter<SizesOrNone>("output_size", true)};
constexpr Overload k_nn_AdaptiveAvgPool1d[] = {{k_nn_AdaptiveAvgPool1d_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::AdaptiveAvgPool1d(a.get<OutputSize>(0))); }}};
constexpr Overload k_nn_AdaptiveAvgPool2d[] = {{k_nn_AdaptiveAvgPool1d_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::AdaptiveAvgPool2d(a.get<OutputSize>(0))); }}};
constexpr Parameter k_nn_AdaptiveMaxPool1d_0[] = {parameter<SizesOrNone>("output_size", true), parameter<bool>("return_indices", false)};
constexpr Overload k_nn_AdaptiveMaxPool1d[] = {{k_nn_AdaptiveMaxPool1d_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::AdaptiveMaxPool1d(a.get<OutputSize>(0), a.get<bool>(1, false))); }}};
constexpr Overload k_nn_AdaptiveMaxPool2d[] = {{k_nn_AdaptiveMaxPool1d_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::AdaptiveMaxPool2d(a.get<OutputSize>(0), a.get<bool>(1, false))); }}};
constexpr Parameter k_nn_AvgPool1d_0[] = {parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<bool>("ceil_mode", false), parameter<bool>("count_include_pad", false), parameter<std::optional<int64_t>>("divisor_override", false)};
constexpr Overload k_nn_AvgPool1d[] = {{k_nn_AvgPool1d_0, [](const Arguments& a) { AvgPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.ceil_mode); a.assign(4, options.count_include_pad); a.assign(5, options.divisor_override); return a.adopt<nn::Module>(new nn::AvgPool1d(a.get<IntList>(0), options)); }}};
constexpr Overload k_nn_AvgPool2d[] = {{k_nn_AvgPool1d_0, [](const Arguments& a) { AvgPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.ceil_mode); a.assign(4, options.count_include_pad); a.assign(5, options.divisor_override); return a.adopt<nn::Module>(new nn::AvgPool2d(a.get<IntList>(0), options)); }}};
constexpr Parameter k_nn_BCELoss_0[] = {parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
constexpr Overload k_nn_BCELoss[] = {{k_nn_BCELoss_0, [](const Arguments& a) { BinaryCrossEntropyOptions options; a.assign(0, options.weight); a.assign(1, options.size_average); a.assign(2, options.reduce); a.assign(3, options.reduction); return a.adopt<nn::Module>(new nn::BCELoss(options)); }}};
constexpr Parameter k_nn_BCEWithLogitsLoss_0[] = {parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<std::optional<Tensor>>("pos_weight", false)};
constexpr Overload k_nn_BCEWithLogitsLoss[] = {{k_nn_BCEWithLogitsLoss_0, [](const Arguments& a) { BinaryCrossEntropyWithLogitsOptions options; a.assign(0, options.weight); a.assign(1, options.size_average); a.assign(2, options.reduce); a.assign(3, options.reduction); a.assign(4, options.pos_weight); return a.adopt<nn::Module>(new nn::BCEWithLogitsLoss(options)); }}};
constexpr Parameter k_nn_BatchNorm1d_0[] = {parameter<int64_t>("num_features", true), parameter<double>("eps", false), parameter<std::optional<double>>("momentum", false), parameter<bool>("affine", false), parameter<bool>("track_running_stats", false), parameter<bool>("bias", false)};
constexpr Overload k_nn_BatchNorm1d[] = {{k_nn_BatchNorm1d_0, [](const Arguments& a) { nn::BatchNormOptions options; a.assign(1, options.eps); a.assign(2, options.momentum); a.assign(3, options.affine); a.assign(4, options.track_running_stats); a.assign(5, options.bias); return a.adopt<nn::Module>(new nn::BatchNorm1d(a.get<int64_t>(0), options)); }}};
constexpr Overload k_nn_BatchNorm2d[] = {{k_nn_BatchNorm1d_0, [](const Arguments& a) { nn::BatchNormOptions options; a.assign(1, options.eps); a.assign(2, options.momentum); a.assign(3, options.affine); a.assign(4, options.track_running_stats); a.assign(5, options.bias); return a.adopt<nn::Module>(new nn::BatchNorm2d(a.get<int64_t>(0), options)); }}};
constexpr Parameter k_nn_Conv1d_0[] = {parameter<int64_t>("in_channels", true), parameter<int64_t>("out_channels", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<Padding>("padding", false), parameter<IntList>("dilation", false), parameter<int64_t>("groups", false), parameter<bool>("bias", false), parameter<std::string>("padding_mode", false)};
constexpr Overload k_nn_Conv1d[] = {{k_nn_Conv1d_0, [](const Arguments& a) { nn::ConvOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); a.assign(7, options.bias); a.assign(8, options.padding_mode); return a.adopt<nn::Module>(new nn::Conv1d(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }}};
constexpr Overload k_nn_Conv2d[] = {{k_nn_Conv1d_0, [](const Arguments& a) { nn::ConvOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); a.assign(7, options.bias); a.assign(8, options.padding_mode); return a.adopt<nn::Module>(new nn::Conv2d(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }}};
constexpr Parameter k_nn_ConvTranspose1d_0[] = {parameter<int64_t>("in_channels", true), parameter<int64_t>("out_channels", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("output_padding", false), parameter<int64_t>("groups", false), parameter<bool>("bias", false), parameter<IntList>("dilation", false), parameter<std::string>("padding_mode", false)};
constexpr Overload k_nn_ConvTranspose1d[] = {{k_nn_ConvTranspose1d_0, [](const Arguments& a) { nn::ConvTransposeOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_padding); a.assign(6, options.groups); a.assign(7, options.bias); a.assign(8, options.dilation); a.assign(9, options.padding_mode); return a.adopt<nn::Module>(new nn::ConvTranspose1d(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }}};
constexpr Overload k_nn_ConvTranspose2d[] = {{k_nn_ConvTranspose1d_0, [](const Arguments& a) { nn::ConvTransposeOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_padding); a.assign(6, options.groups); a.assign(7, options.bias); a.assign(8, options.dilation); a.assign(9, options.padding_mode); return a.adopt<nn::Module>(new nn::ConvTranspose2d(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }}};
constexpr Parameter k_nn_CrossEntropyLoss_0[] = {parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<int64_t>("ignore_index", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<double>("label_smoothing", false)};
constexpr Overload k_nn_CrossEntropyLoss[] = {{k_nn_CrossEntropyLoss_0, [](const Arguments& a) { CrossEntropyOptions options; a.assign(0, options.weight); a.assign(1, options.size_average); a.assign(2, options.ignore_index); a.assign(3, options.reduce); a.assign(4, options.reduction); a.assign(5, options.label_smoothing); return a.adopt<nn::Module>(new nn::CrossEntropyLoss(options)); }}};
constexpr Parameter k_nn_Dropout_0[] = {parameter<double>("p", false), parameter<bool>("inplace", false)};
constexpr Overload k_nn_Dropout[] = {{k_nn_Dropout_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Dropout(a.get<double>(0, 0.5), a.get<bool>(1, false))); }}};
constexpr Overload k_nn_Dropout2d[] = {{k_nn_Dropout_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Dropout2d(a.get<double>(0, 0.5), a.get<bool>(1, false))); }}};
constexpr Parameter k_nn_ELU_0[] = {parameter<double>("alpha", false), parameter<bool>("inplace", false)};
constexpr Overload k_nn_ELU[] = {{k_nn_ELU_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::ELU(a.get<double>(0, 1), a.get<bool>(1, false))); }}};
constexpr Parameter k_nn_Embedding_0[] = {parameter<int64_t>("num_embeddings", true), parameter<int64_t>("embedding_dim", true), parameter<std::optional<int64_t>>("padding_idx", false), parameter<std::optional<double>>("max_norm", false), parameter<double>("norm_type", false), parameter<bool>("scale_grad_by_freq", false), parameter<bool>("sparse", false)};
constexpr Overload k_nn_Embedding[] = {{k_nn_Embedding_0, [](const Arguments& a) { EmbeddingOptions options; a.assign(2, options.padding_idx); a.assign(3, options.max_norm); a.assign(4, options.norm_type); a.assign(5, options.scale_grad_by_freq); a.assign(6, options.sparse); return a.adopt<nn::Module>(new nn::Embedding(a.get<int64_t>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_nn_Flatten_0[] = {parameter<int64_t>("start_dim", false), parameter<int64_t>("end_dim", false)};
constexpr Overload k_nn_Flatten[] = {{k_nn_Flatten_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Flatten(a.get<int64_t>(0, 1), a.get<int64_t>(1, -1))); }}};
constexpr Parameter k_nn_GELU_0[] = {parameter<std::string_view>("approximate", false)};
constexpr Overload k_nn_GELU[] = {{k_nn_GELU_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::GELU(a.get<std::string_view>(0, "none"))); }}};
constexpr Parameter k_nn_GLU_0[] = {parameter<int64_t>("dim", false)};
constexpr Overload k_nn_GLU[] = {{k_nn_GLU_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::GLU(a.get<int64_t>(0, -1))); }}};
constexpr Parameter k_nn_GRU_0[] = {parameter<int64_t>("input_size", true), parameter<int64_t>("hidden_size", true), parameter<int64_t>("num_layers", false), parameter<bool>("bias", false), parameter<bool>("batch_first", false), parameter<double>("dropout", false), parameter<bool>("bidirectional", false)};
constexpr Overload k_nn_GRU[] = {{k_nn_GRU_0, [](const Arguments& a) { nn::GRUOptions options; a.assign(2, options.num_layers); a.assign(3, options.bias); a.assign(4, options.batch_first); a.assign(5, options.dropout); a.assign(6, options.bidirectional); return a.adopt<nn::Module>(new nn::GRU(a.get<int64_t>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_nn_GRU_forward_0[] = {parameter<nn::GRU>("self", true), parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("hx", false)};
constexpr Overload k_nn_GRU_forward[] = {{k_nn_GRU_forward_0, [](const Arguments& a) { return to_value(a.get<nn::GRU>(0).forward(a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2))); }}};
constexpr Parameter k_nn_GRUCell_0[] = {parameter<int64_t>("input_size", true), parameter<int64_t>("hidden_size", true), parameter<bool>("bias", false)};
constexpr Overload k_nn_GRUCell[] = {{k_nn_GRUCell_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::GRUCell(a.get<int64_t>(0), a.get<int64_t>(1), a.get<bool>(2, true))); }}};
constexpr Parameter k_nn_GRUCell_forward_0[] = {parameter<nn::GRUCell>("self", true), parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("hx", false)};
constexpr Overload k_nn_GRUCell_forward[] = {{k_nn_GRUCell_forward_0, [](const Arguments& a) { return to_value(a.get<nn::GRUCell>(0).forward(a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2))); }}};
constexpr Parameter k_nn_GroupNorm_0[] = {parameter<int64_t>("num_groups", true), parameter<int64_t>("num_channels", true), parameter<double>("eps", false), parameter<bool>("affine", false), parameter<bool>("bias", false)};
constexpr Overload k_nn_GroupNorm[] = {{k_nn_GroupNorm_0, [](const Arguments& a) { nn::GroupNormOptions options; a.assign(2, options.eps); a.assign(3, options.affine); a.assign(4, options.bias); return a.adopt<nn::Module>(new nn::GroupNorm(a.get<int64_t>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_nn_Hardsigmoid_0[] = {parameter<bool>("inplace", false)};
constexpr Overload k_nn_Hardsigmoid[] = {{k_nn_Hardsigmoid_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Hardsigmoid(a.get<bool>(0, false))); }}};
constexpr Overload k_nn_Hardswish[] = {{k_nn_Hardsigmoid_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Hardswish(a.get<bool>(0, false))); }}};
constexpr Parameter k_nn_Hardtanh_0[] = {parameter<double>("min_val", false), parameter<double>("max_val", false), parameter<bool>("inplace", false)};
constexpr Overload k_nn_Hardtanh[] = {{k_nn_Hardtanh_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Hardtanh(a.get<double>(0, -1), a.get<double>(1, 1), a.get<bool>(2, false))); }}};
constexpr Parameter k_nn_HuberLoss_0[] = {parameter<std::string>("reduction", false), parameter<double>("delta", false), parameter<std::optional<Tensor>>("weight", false)};
constexpr Overload k_nn_HuberLoss[] = {{k_nn_HuberLoss_0, [](const Arguments& a) { HuberLossOptions options; a.assign(0, options.reduction); a.assign(1, options.delta); a.assign(2, options.weight); return a.adopt<nn::Module>(new nn::HuberLoss(options)); }}};
constexpr Overload k_nn_Identity[] = {{{}, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Identity()); }}};
constexpr Overload k_nn_InstanceNorm1d[] = {{k_nn_BatchNorm1d_0, [](const Arguments& a) { nn::InstanceNormOptions options; a.assign(1, options.eps); a.assign(2, options.momentum); a.assign(3, options.affine); a.assign(4, options.track_running_stats); a.assign(5, options.bias); return a.adopt<nn::Module>(new nn::InstanceNorm1d(a.get<int64_t>(0), options)); }}};
constexpr Overload k_nn_InstanceNorm2d[] = {{k_nn_BatchNorm1d_0, [](const Arguments& a) { nn::InstanceNormOptions options; a.assign(1, options.eps); a.assign(2, options.momentum); a.assign(3, options.affine); a.assign(4, options.track_running_stats); a.assign(5, options.bias); return a.adopt<nn::Module>(new nn::InstanceNorm2d(a.get<int64_t>(0), options)); }}};
constexpr Parameter k_nn_KLDivLoss_0[] = {parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<bool>("log_target", false)};
constexpr Overload k_nn_KLDivLoss[] = {{k_nn_KLDivLoss_0, [](const Arguments& a) { KLDivOptions options; a.assign(0, options.size_average); a.assign(1, options.reduce); a.assign(2, options.reduction); a.assign(3, options.log_target); return a.adopt<nn::Module>(new nn::KLDivLoss(options)); }}};
constexpr Parameter k_nn_L1Loss_0[] = {parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<std::optional<Tensor>>("weight", false)};
constexpr Overload k_nn_L1Loss[] = {{k_nn_L1Loss_0, [](const Arguments& a) { ErrorLossOptions options; a.assign(0, options.size_average); a.assign(1, options.reduce); a.assign(2, options.reduction); a.assign(3, options.weight); return a.adopt<nn::Module>(new nn::L1Loss(options)); }}};
constexpr Parameter k_nn_LSTM_0[] = {parameter<int64_t>("input_size", true), parameter<int64_t>("hidden_size", true), parameter<int64_t>("num_layers", false), parameter<bool>("bias", false), parameter<bool>("batch_first", false), parameter<double>("dropout", false), parameter<bool>("bidirectional", false), parameter<int64_t>("proj_size", false)};
constexpr Overload k_nn_LSTM[] = {{k_nn_LSTM_0, [](const Arguments& a) { nn::LSTMOptions options; a.assign(2, options.num_layers); a.assign(3, options.bias); a.assign(4, options.batch_first); a.assign(5, options.dropout); a.assign(6, options.bidirectional); a.assign(7, options.proj_size); return a.adopt<nn::Module>(new nn::LSTM(a.get<int64_t>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_nn_LSTM_forward_0[] = {parameter<nn::LSTM>("self", true), parameter<Tensor>("input", true), parameter<std::array<Tensor, 2>>("hx", false)};
constexpr Overload k_nn_LSTM_forward[] = {{k_nn_LSTM_forward_0, [](const Arguments& a) { return to_value(a.get<nn::LSTM>(0).forward(a.get<Tensor>(1), a.get_or_empty<std::array<Tensor, 2>>(2))); }}};
constexpr Overload k_nn_LSTMCell[] = {{k_nn_GRUCell_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::LSTMCell(a.get<int64_t>(0), a.get<int64_t>(1), a.get<bool>(2, true))); }}};
constexpr Parameter k_nn_LSTMCell_forward_0[] = {parameter<nn::LSTMCell>("self", true), parameter<Tensor>("input", true), parameter<std::array<Tensor, 2>>("hx", false)};
constexpr Overload k_nn_LSTMCell_forward[] = {{k_nn_LSTMCell_forward_0, [](const Arguments& a) { return to_value(a.get<nn::LSTMCell>(0).forward(a.get<Tensor>(1), a.get_or_empty<std::array<Tensor, 2>>(2))); }}};
constexpr Parameter k_nn_Layer_forward_0[] = {parameter<nn::Layer>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_Layer_forward[] = {{k_nn_Layer_forward_0, [](const Arguments& a) { return to_value(a.get<nn::Layer>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_LayerNorm_0[] = {parameter<IntList>("normalized_shape", true), parameter<double>("eps", false), parameter<bool>("elementwise_affine", false), parameter<bool>("bias", false)};
constexpr Overload k_nn_LayerNorm[] = {{k_nn_LayerNorm_0, [](const Arguments& a) { nn::LayerNormOptions options; a.assign(1, options.eps); a.assign(2, options.elementwise_affine); a.assign(3, options.bias); return a.adopt<nn::Module>(new nn::LayerNorm(a.get<IntList>(0), options)); }}};
constexpr Parameter k_nn_LeakyReLU_0[] = {parameter<double>("negative_slope", false), parameter<bool>("inplace", false)};
constexpr Overload k_nn_LeakyReLU[] = {{k_nn_LeakyReLU_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::LeakyReLU(a.get<double>(0, 0.01), a.get<bool>(1, false))); }}};
constexpr Parameter k_nn_Linear_0[] = {parameter<int64_t>("in_features", true), parameter<int64_t>("out_features", true), parameter<bool>("bias", false)};
constexpr Overload k_nn_Linear[] = {{k_nn_Linear_0, [](const Arguments& a) { nn::LinearOptions options; a.assign(2, options.bias); return a.adopt<nn::Module>(new nn::Linear(a.get<int64_t>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_nn_LoRA_0[] = {parameter<nn::Module>("model", true), parameter<int64_t>("r", false), parameter<double>("lora_alpha", false), parameter<double>("lora_dropout", false), parameter<std::vector<std::string>>("target_modules", false)};
constexpr Parameter k_nn_LoRA_1[] = {parameter<std::vector<std::string>>("names", true), parameter<std::vector<nn::Linear*>>("layers", true), parameter<int64_t>("r", false), parameter<double>("lora_alpha", false), parameter<double>("lora_dropout", false), parameter<std::vector<std::string>>("target_modules", false)};
constexpr Overload k_nn_LoRA[] = {{k_nn_LoRA_0, [](const Arguments& a) { nn::LoRAOptions options; a.assign(1, options.r); a.assign(2, options.lora_alpha); a.assign(3, options.lora_dropout); a.assign(4, options.target_modules); return a.adopt<nn::Module>(new nn::LoRA(a.get<nn::Module>(0), options)); }}, {k_nn_LoRA_1, [](const Arguments& a) { nn::LoRAOptions options; a.assign(2, options.r); a.assign(3, options.lora_alpha); a.assign(4, options.lora_dropout); a.assign(5, options.target_modules); return a.adopt<nn::Module>(new nn::LoRA(a.get<std::vector<std::string>>(0), a.get<std::vector<nn::Linear*>>(1), options)); }}};
constexpr Parameter k_nn_LoRA_adapter_state_dict_0[] = {parameter<nn::LoRA>("self", true)};
constexpr Overload k_nn_LoRA_adapter_state_dict[] = {{k_nn_LoRA_adapter_state_dict_0, [](const Arguments& a) { return to_value(a.get<nn::LoRA>(0).adapter_state_dict()); }}};
constexpr Parameter k_nn_LoRA_load_adapter_state_dict_0[] = {parameter<nn::LoRA>("self", true), parameter<StateDict>("state_dict", true)};
constexpr Overload k_nn_LoRA_load_adapter_state_dict[] = {{k_nn_LoRA_load_adapter_state_dict_0, [](const Arguments& a) { a.get<nn::LoRA>(0).load_adapter_state_dict(a.get<StateDict>(1)); return kNone; }}};
constexpr Overload k_nn_LoRA_merge[] = {{k_nn_LoRA_adapter_state_dict_0, [](const Arguments& a) { a.get<nn::LoRA>(0).merge(); return kNone; }}};
constexpr Overload k_nn_LoRA_merged_weights[] = {{k_nn_LoRA_adapter_state_dict_0, [](const Arguments& a) { return to_value(a.get<nn::LoRA>(0).merged_weights()); }}};
constexpr Overload k_nn_LoRA_unload[] = {{k_nn_LoRA_adapter_state_dict_0, [](const Arguments& a) { a.get<nn::LoRA>(0).unload(); return kNone; }}};
constexpr Overload k_nn_LogSigmoid[] = {{{}, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::LogSigmoid()); }}};
constexpr Parameter k_nn_LogSoftmax_0[] = {parameter<int64_t>("dim", true)};
constexpr Overload k_nn_LogSoftmax[] = {{k_nn_LogSoftmax_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::LogSoftmax(a.get<int64_t>(0))); }}};
constexpr Parameter k_nn_Loss_forward_0[] = {parameter<nn::Loss>("self", true), parameter<Tensor>("input", true), parameter<Tensor>("target", true)};
constexpr Overload k_nn_Loss_forward[] = {{k_nn_Loss_forward_0, [](const Arguments& a) { return to_value(a.get<nn::Loss>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2))); }}};
constexpr Overload k_nn_MSELoss[] = {{k_nn_L1Loss_0, [](const Arguments& a) { ErrorLossOptions options; a.assign(0, options.size_average); a.assign(1, options.reduce); a.assign(2, options.reduction); a.assign(3, options.weight); return a.adopt<nn::Module>(new nn::MSELoss(options)); }}};
constexpr Parameter k_nn_MaxPool_forward_with_indices_0[] = {parameter<nn::MaxPool>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_MaxPool_forward_with_indices[] = {{k_nn_MaxPool_forward_with_indices_0, [](const Arguments& a) { return to_value(a.get<nn::MaxPool>(0).forward_with_indices(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_MaxPool1d_0[] = {parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("dilation", false), parameter<bool>("return_indices", false), parameter<bool>("ceil_mode", false)};
constexpr Overload k_nn_MaxPool1d[] = {{k_nn_MaxPool1d_0, [](const Arguments& a) { nn::MaxPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.dilation); a.assign(4, options.return_indices); a.assign(5, options.ceil_mode); return a.adopt<nn::Module>(new nn::MaxPool1d(a.get<IntList>(0), options)); }}};
constexpr Overload k_nn_MaxPool2d[] = {{k_nn_MaxPool1d_0, [](const Arguments& a) { nn::MaxPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.dilation); a.assign(4, options.return_indices); a.assign(5, options.ceil_mode); return a.adopt<nn::Module>(new nn::MaxPool2d(a.get<IntList>(0), options)); }}};
constexpr Overload k_nn_Mish[] = {{k_nn_Hardsigmoid_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Mish(a.get<bool>(0, false))); }}};
constexpr Parameter k_nn_Module_load_state_dict_0[] = {parameter<nn::Module>("self", true), parameter<StateDict>("state_dict", true), parameter<bool>("strict", false), parameter<std::function<std::string(const std::string&)>>("rename", false)};
constexpr Overload k_nn_Module_load_state_dict[] = {{k_nn_Module_load_state_dict_0, [](const Arguments& a) { nn::LoadOptions options; a.assign(2, options.strict); a.assign(3, options.rename); return to_value(a.get<nn::Module>(0).load_state_dict(a.get<StateDict>(1), options)); }}};
constexpr Parameter k_nn_Module_train_0[] = {parameter<nn::Module>("self", true), parameter<bool>("mode", false)};
constexpr Overload k_nn_Module_train[] = {{k_nn_Module_train_0, [](const Arguments& a) { a.get<nn::Module>(0).train(a.get<bool>(1, true)); return kNone; }}};
constexpr Parameter k_nn_MultiheadAttention_0[] = {parameter<int64_t>("embed_dim", true), parameter<int64_t>("num_heads", true), parameter<double>("dropout", false), parameter<bool>("bias", false), parameter<bool>("add_bias_kv", false), parameter<bool>("add_zero_attn", false), parameter<std::optional<int64_t>>("kdim", false), parameter<std::optional<int64_t>>("vdim", false), parameter<bool>("batch_first", false)};
constexpr Overload k_nn_MultiheadAttention[] = {{k_nn_MultiheadAttention_0, [](const Arguments& a) { nn::MultiheadAttentionOptions options; a.assign(2, options.dropout); a.assign(3, options.bias); a.assign(4, options.add_bias_kv); a.assign(5, options.add_zero_attn); a.assign(6, options.kdim); a.assign(7, options.vdim); a.assign(8, options.batch_first); return a.adopt<nn::Module>(new nn::MultiheadAttention(a.get<int64_t>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_nn_MultiheadAttention_forward_0[] = {parameter<nn::MultiheadAttention>("self", true), parameter<Tensor>("query", true), parameter<Tensor>("key", true), parameter<Tensor>("value", true), parameter<std::optional<Tensor>>("key_padding_mask", false), parameter<bool>("need_weights", false), parameter<std::optional<Tensor>>("attn_mask", false), parameter<bool>("average_attn_weights", false), parameter<bool>("is_causal", false)};
constexpr Overload k_nn_MultiheadAttention_forward[] = {{k_nn_MultiheadAttention_forward_0, [](const Arguments& a) { nn::AttentionForwardOptions options; a.assign(4, options.key_padding_mask); a.assign(5, options.need_weights); a.assign(6, options.attn_mask); a.assign(7, options.average_attn_weights); a.assign(8, options.is_causal); return to_value(a.get<nn::MultiheadAttention>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), a.get<Tensor>(3), options)); }}};
constexpr Parameter k_nn_NLLLoss_0[] = {parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<int64_t>("ignore_index", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
constexpr Overload k_nn_NLLLoss[] = {{k_nn_NLLLoss_0, [](const Arguments& a) { NLLLossOptions options; a.assign(0, options.weight); a.assign(1, options.size_average); a.assign(2, options.ignore_index); a.assign(3, options.reduce); a.assign(4, options.reduction); return a.adopt<nn::Module>(new nn::NLLLoss(options)); }}};
constexpr Parameter k_nn_PReLU_0[] = {parameter<int64_t>("num_parameters", false), parameter<double>("init", false)};
constexpr Overload k_nn_PReLU[] = {{k_nn_PReLU_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::PReLU(a.get<int64_t>(0, 1), a.get<double>(1, 0.25))); }}};
constexpr Parameter k_nn_PixelShuffle_0[] = {parameter<int64_t>("upscale_factor", true)};
constexpr Overload k_nn_PixelShuffle[] = {{k_nn_PixelShuffle_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::PixelShuffle(a.get<int64_t>(0))); }}};
constexpr Parameter k_nn_PixelUnshuffle_0[] = {parameter<int64_t>("downscale_factor", true)};
constexpr Overload k_nn_PixelUnshuffle[] = {{k_nn_PixelUnshuffle_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::PixelUnshuffle(a.get<int64_t>(0))); }}};
constexpr Parameter k_nn_RMSNorm_0[] = {parameter<IntList>("normalized_shape", true), parameter<std::optional<double>>("eps", false), parameter<bool>("elementwise_affine", false)};
constexpr Overload k_nn_RMSNorm[] = {{k_nn_RMSNorm_0, [](const Arguments& a) { nn::RMSNormOptions options; a.assign(1, options.eps); a.assign(2, options.elementwise_affine); return a.adopt<nn::Module>(new nn::RMSNorm(a.get<IntList>(0), options)); }}};
constexpr Parameter k_nn_RNN_0[] = {parameter<int64_t>("input_size", true), parameter<int64_t>("hidden_size", true), parameter<int64_t>("num_layers", false), parameter<std::string>("nonlinearity", false), parameter<bool>("bias", false), parameter<bool>("batch_first", false), parameter<double>("dropout", false), parameter<bool>("bidirectional", false)};
constexpr Overload k_nn_RNN[] = {{k_nn_RNN_0, [](const Arguments& a) { nn::RNNOptions options; a.assign(2, options.num_layers); a.assign(3, options.nonlinearity); a.assign(4, options.bias); a.assign(5, options.batch_first); a.assign(6, options.dropout); a.assign(7, options.bidirectional); return a.adopt<nn::Module>(new nn::RNN(a.get<int64_t>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_nn_RNN_forward_0[] = {parameter<nn::RNN>("self", true), parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("hx", false)};
constexpr Overload k_nn_RNN_forward[] = {{k_nn_RNN_forward_0, [](const Arguments& a) { return to_value(a.get<nn::RNN>(0).forward(a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2))); }}};
constexpr Parameter k_nn_RNNCell_0[] = {parameter<int64_t>("input_size", true), parameter<int64_t>("hidden_size", true), parameter<bool>("bias", false), parameter<std::string_view>("nonlinearity", false)};
constexpr Overload k_nn_RNNCell[] = {{k_nn_RNNCell_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::RNNCell(a.get<int64_t>(0), a.get<int64_t>(1), a.get<bool>(2, true), a.get<std::string_view>(3, "tanh"))); }}};
constexpr Parameter k_nn_RNNCell_forward_0[] = {parameter<nn::RNNCell>("self", true), parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("hx", false)};
constexpr Overload k_nn_RNNCell_forward[] = {{k_nn_RNNCell_forward_0, [](const Arguments& a) { return to_value(a.get<nn::RNNCell>(0).forward(a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2))); }}};
constexpr Overload k_nn_ReLU[] = {{k_nn_Hardsigmoid_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::ReLU(a.get<bool>(0, false))); }}};
constexpr Overload k_nn_ReLU6[] = {{k_nn_Hardsigmoid_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::ReLU6(a.get<bool>(0, false))); }}};
constexpr Overload k_nn_SELU[] = {{k_nn_Hardsigmoid_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::SELU(a.get<bool>(0, false))); }}};
constexpr Overload k_nn_SiLU[] = {{k_nn_Hardsigmoid_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::SiLU(a.get<bool>(0, false))); }}};
constexpr Overload k_nn_Sigmoid[] = {{{}, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Sigmoid()); }}};
constexpr Parameter k_nn_SmoothL1Loss_0[] = {parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<double>("beta", false)};
constexpr Overload k_nn_SmoothL1Loss[] = {{k_nn_SmoothL1Loss_0, [](const Arguments& a) { SmoothL1LossOptions options; a.assign(0, options.size_average); a.assign(1, options.reduce); a.assign(2, options.reduction); a.assign(3, options.beta); return a.adopt<nn::Module>(new nn::SmoothL1Loss(options)); }}};
constexpr Overload k_nn_Softmax[] = {{k_nn_LogSoftmax_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Softmax(a.get<int64_t>(0))); }}};
constexpr Parameter k_nn_Softplus_0[] = {parameter<double>("beta", false), parameter<double>("threshold", false)};
constexpr Overload k_nn_Softplus[] = {{k_nn_Softplus_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Softplus(a.get<double>(0, 1), a.get<double>(1, 20))); }}};
constexpr Overload k_nn_Tanh[] = {{{}, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Tanh()); }}};
constexpr Parameter k_nn_Transformer_0[] = {parameter<int64_t>("d_model", false), parameter<int64_t>("nhead", false), parameter<int64_t>("num_encoder_layers", false), parameter<int64_t>("num_decoder_layers", false), parameter<int64_t>("dim_feedforward", false), parameter<double>("dropout", false), parameter<std::string>("activation", false), parameter<double>("layer_norm_eps", false), parameter<bool>("batch_first", false), parameter<bool>("norm_first", false), parameter<bool>("bias", false)};
constexpr Overload k_nn_Transformer[] = {{k_nn_Transformer_0, [](const Arguments& a) { nn::TransformerOptions options; a.assign(0, options.d_model); a.assign(1, options.nhead); a.assign(2, options.num_encoder_layers); a.assign(3, options.num_decoder_layers); a.assign(4, options.dim_feedforward); a.assign(5, options.dropout); a.assign(6, options.activation); a.assign(7, options.layer_norm_eps); a.assign(8, options.batch_first); a.assign(9, options.norm_first); a.assign(10, options.bias); return a.adopt<nn::Module>(new nn::Transformer(options)); }}};
constexpr Parameter k_nn_Transformer_forward_0[] = {parameter<nn::Transformer>("self", true), parameter<Tensor>("src", true), parameter<Tensor>("tgt", true), parameter<std::optional<Tensor>>("src_mask", false), parameter<std::optional<Tensor>>("tgt_mask", false), parameter<std::optional<Tensor>>("memory_mask", false), parameter<std::optional<Tensor>>("src_key_padding_mask", false), parameter<std::optional<Tensor>>("tgt_key_padding_mask", false), parameter<std::optional<Tensor>>("memory_key_padding_mask", false), parameter<bool>("src_is_causal", false), parameter<bool>("tgt_is_causal", false), parameter<bool>("memory_is_causal", false)};
constexpr Overload k_nn_Transformer_forward[] = {{k_nn_Transformer_forward_0, [](const Arguments& a) { nn::TransformerForwardOptions options; a.assign(3, options.src_mask); a.assign(4, options.tgt_mask); a.assign(5, options.memory_mask); a.assign(6, options.src_key_padding_mask); a.assign(7, options.tgt_key_padding_mask); a.assign(8, options.memory_key_padding_mask); a.assign(9, options.src_is_causal); a.assign(10, options.tgt_is_causal); a.assign(11, options.memory_is_causal); return to_value(a.get<nn::Transformer>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), options)); }}};
constexpr Parameter k_nn_TransformerDecoder_0[] = {parameter<nn::TransformerDecoderLayer>("decoder_layer", true), parameter<int64_t>("num_layers", true), parameter<nn::Layer*>("norm", false)};
constexpr Overload k_nn_TransformerDecoder[] = {{k_nn_TransformerDecoder_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::TransformerDecoder(a.get<nn::TransformerDecoderLayer>(0), a.get<int64_t>(1), a.get<nn::Layer*>(2, nullptr))); }}};
constexpr Parameter k_nn_TransformerDecoder_forward_0[] = {parameter<nn::TransformerDecoder>("self", true), parameter<Tensor>("tgt", true), parameter<Tensor>("memory", true), parameter<std::optional<Tensor>>("tgt_mask", false), parameter<std::optional<Tensor>>("memory_mask", false), parameter<std::optional<Tensor>>("tgt_key_padding_mask", false), parameter<std::optional<Tensor>>("memory_key_padding_mask", false), parameter<bool>("tgt_is_causal", false), parameter<bool>("memory_is_causal", false)};
constexpr Overload k_nn_TransformerDecoder_forward[] = {{k_nn_TransformerDecoder_forward_0, [](const Arguments& a) { nn::DecoderForwardOptions options; a.assign(3, options.tgt_mask); a.assign(4, options.memory_mask); a.assign(5, options.tgt_key_padding_mask); a.assign(6, options.memory_key_padding_mask); a.assign(7, options.tgt_is_causal); a.assign(8, options.memory_is_causal); return to_value(a.get<nn::TransformerDecoder>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), options)); }}};
constexpr Parameter k_nn_TransformerDecoderLayer_0[] = {parameter<int64_t>("d_model", true), parameter<int64_t>("nhead", true), parameter<int64_t>("dim_feedforward", false), parameter<double>("dropout", false), parameter<std::string>("activation", false), parameter<double>("layer_norm_eps", false), parameter<bool>("batch_first", false), parameter<bool>("norm_first", false), parameter<bool>("bias", false)};
constexpr Overload k_nn_TransformerDecoderLayer[] = {{k_nn_TransformerDecoderLayer_0, [](const Arguments& a) { nn::TransformerLayerOptions options; a.assign(2, options.dim_feedforward); a.assign(3, options.dropout); a.assign(4, options.activation); a.assign(5, options.layer_norm_eps); a.assign(6, options.batch_first); a.assign(7, options.norm_first); a.assign(8, options.bias); return a.adopt<nn::Module>(new nn::TransformerDecoderLayer(a.get<int64_t>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_nn_TransformerDecoderLayer_forward_0[] = {parameter<nn::TransformerDecoderLayer>("self", true), parameter<Tensor>("tgt", true), parameter<Tensor>("memory", true), parameter<std::optional<Tensor>>("tgt_mask", false), parameter<std::optional<Tensor>>("memory_mask", false), parameter<std::optional<Tensor>>("tgt_key_padding_mask", false), parameter<std::optional<Tensor>>("memory_key_padding_mask", false), parameter<bool>("tgt_is_causal", false), parameter<bool>("memory_is_causal", false)};
constexpr Overload k_nn_TransformerDecoderLayer_forward[] = {{k_nn_TransformerDecoderLayer_forward_0, [](const Arguments& a) { nn::DecoderForwardOptions options; a.assign(3, options.tgt_mask); a.assign(4, options.memory_mask); a.assign(5, options.tgt_key_padding_mask); a.assign(6, options.memory_key_padding_mask); a.assign(7, options.tgt_is_causal); a.assign(8, options.memory_is_causal); return to_value(a.get<nn::TransformerDecoderLayer>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), options)); }}};
constexpr Parameter k_nn_TransformerEncoder_0[] = {parameter<nn::TransformerEncoderLayer>("encoder_layer", true), parameter<int64_t>("num_layers", true), parameter<nn::Layer*>("norm", false), parameter<bool>("enable_nested_tensor", false), parameter<bool>("mask_check", false)};
constexpr Overload k_nn_TransformerEncoder[] = {{k_nn_TransformerEncoder_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::TransformerEncoder(a.get<nn::TransformerEncoderLayer>(0), a.get<int64_t>(1), a.get<nn::Layer*>(2, nullptr), a.get<bool>(3, true), a.get<bool>(4, true))); }}};
constexpr Parameter k_nn_TransformerEncoder_forward_0[] = {parameter<nn::TransformerEncoder>("self", true), parameter<Tensor>("src", true), parameter<std::optional<Tensor>>("mask", false), parameter<std::optional<Tensor>>("src_key_padding_mask", false), parameter<std::optional<bool>>("is_causal", false)};
constexpr Overload k_nn_TransformerEncoder_forward[] = {{k_nn_TransformerEncoder_forward_0, [](const Arguments& a) { return to_value(a.get<nn::TransformerEncoder>(0).forward(a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), a.get_or_empty<OptionalTensor>(3), a.get_or_empty<std::optional<bool>>(4))); }}};
constexpr Overload k_nn_TransformerEncoderLayer[] = {{k_nn_TransformerDecoderLayer_0, [](const Arguments& a) { nn::TransformerLayerOptions options; a.assign(2, options.dim_feedforward); a.assign(3, options.dropout); a.assign(4, options.activation); a.assign(5, options.layer_norm_eps); a.assign(6, options.batch_first); a.assign(7, options.norm_first); a.assign(8, options.bias); return a.adopt<nn::Module>(new nn::TransformerEncoderLayer(a.get<int64_t>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_nn_TransformerEncoderLayer_forward_0[] = {parameter<nn::TransformerEncoderLayer>("self", true), parameter<Tensor>("src", true), parameter<std::optional<Tensor>>("src_mask", false), parameter<std::optional<Tensor>>("src_key_padding_mask", false), parameter<bool>("is_causal", false)};
constexpr Overload k_nn_TransformerEncoderLayer_forward[] = {{k_nn_TransformerEncoderLayer_forward_0, [](const Arguments& a) { nn::EncoderForwardOptions options; a.assign(2, options.src_mask); a.assign(3, options.src_key_padding_mask); a.assign(4, options.is_causal); return to_value(a.get<nn::TransformerEncoderLayer>(0).forward(a.get<Tensor>(1), options)); }}};
constexpr Parameter k_nn_Unflatten_0[] = {parameter<int64_t>("dim", true), parameter<IntList>("unflattened_size", true)};
constexpr Overload k_nn_Unflatten[] = {{k_nn_Unflatten_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Unflatten(a.get<int64_t>(0), a.get<IntList>(1))); }}};
constexpr Parameter k_nn_Upsample_0[] = {parameter<IntList>("size", false), parameter<std::vector<double>>("scale_factor", false), parameter<std::string>("mode", false), parameter<std::optional<bool>>("align_corners", false), parameter<std::optional<bool>>("recompute_scale_factor", false), parameter<bool>("antialias", false)};
constexpr Overload k_nn_Upsample[] = {{k_nn_Upsample_0, [](const Arguments& a) { InterpolateOptions options; a.assign(0, options.size); a.assign(1, options.scale_factor); a.assign(2, options.mode); a.assign(3, options.align_corners); a.assign(4, options.recompute_scale_factor); a.assign(5, options.antialias); return a.adopt<nn::Module>(new nn::Upsample(options)); }}};
constexpr Parameter k_nn_generate_square_subsequent_mask_0[] = {parameter<int64_t>("sz", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_nn_generate_square_subsequent_mask[] = {{k_nn_generate_square_subsequent_mask_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::nn::generate_square_subsequent_mask(a.get<int64_t>(0), options)); }}};
constexpr Parameter k_nn_init_calculate_gain_0[] = {parameter<std::string_view>("nonlinearity", true), parameter<std::optional<double>>("param", false)};
constexpr Overload k_nn_init_calculate_gain[] = {{k_nn_init_calculate_gain_0, [](const Arguments& a) { return to_value(everygrad::nn::init::calculate_gain(a.get<std::string_view>(0), a.get_or_empty<std::optional<double>>(1))); }}};
constexpr Parameter k_nn_init_constant_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<Scalar>("val", true)};
constexpr Overload k_nn_init_constant_in_place[] = {{k_nn_init_constant_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::init::constant_(a.get<Tensor>(0), a.get<Scalar>(1))); }}};
constexpr Parameter k_nn_init_dirac_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<int64_t>("groups", false)};
constexpr Overload k_nn_init_dirac_in_place[] = {{k_nn_init_dirac_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::init::dirac_(a.get<Tensor>(0), a.get<int64_t>(1, 1))); }}};
constexpr Overload k_nn_init_eye_in_place[] = {{k_host_share_buffer_0, [](const Arguments& a) { return to_value(everygrad::nn::init::eye_(a.get<Tensor>(0))); }}};
constexpr Parameter k_nn_init_kaiming_normal_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<double>("a", false), parameter<std::string_view>("mode", false), parameter<std::string_view>("nonlinearity", false)};
constexpr Overload k_nn_init_kaiming_normal_in_place[] = {{k_nn_init_kaiming_normal_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::init::kaiming_normal_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<std::string_view>(2, "fan_in"), a.get<std::string_view>(3, "leaky_relu"))); }}};
constexpr Overload k_nn_init_kaiming_uniform_in_place[] = {{k_nn_init_kaiming_normal_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::init::kaiming_uniform_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<std::string_view>(2, "fan_in"), a.get<std::string_view>(3, "leaky_relu"))); }}};
constexpr Parameter k_nn_init_normal_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<double>("mean", false), parameter<double>("std", false)};
constexpr Overload k_nn_init_normal_in_place[] = {{k_nn_init_normal_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::init::normal_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1))); }}};
constexpr Overload k_nn_init_ones_in_place[] = {{k_host_share_buffer_0, [](const Arguments& a) { return to_value(everygrad::nn::init::ones_(a.get<Tensor>(0))); }}};
constexpr Parameter k_nn_init_orthogonal_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<double>("gain", false)};
constexpr Overload k_nn_init_orthogonal_in_place[] = {{k_nn_init_orthogonal_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::init::orthogonal_(a.get<Tensor>(0), a.get<double>(1, 1))); }}};
constexpr Parameter k_nn_init_trunc_normal_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<double>("mean", false), parameter<double>("std", false), parameter<double>("a", false), parameter<double>("b", false)};
constexpr Overload k_nn_init_trunc_normal_in_place[] = {{k_nn_init_trunc_normal_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::init::trunc_normal_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1), a.get<double>(3, -2), a.get<double>(4, 2))); }}};
constexpr Parameter k_nn_init_uniform_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<double>("a", false), parameter<double>("b", false)};
constexpr Overload k_nn_init_uniform_in_place[] = {{k_nn_init_uniform_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::init::uniform_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1))); }}};
constexpr Overload k_nn_init_xavier_normal_in_place[] = {{k_nn_init_orthogonal_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::init::xavier_normal_(a.get<Tensor>(0), a.get<double>(1, 1))); }}};
constexpr Overload k_nn_init_xavier_uniform_in_place[] = {{k_nn_init_orthogonal_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::init::xavier_uniform_(a.get<Tensor>(0), a.get<double>(1, 1))); }}};
constexpr Overload k_nn_init_zeros_in_place[] = {{k_host_share_buffer_0, [](const Arguments& a) { return to_value(everygrad::nn::init::zeros_(a.get<Tensor>(0))); }}};
constexpr Parameter k_nn_load_state_dict_0[] = {parameter<StateDict>("destination", true), parameter<StateDict>("source", true), parameter<bool>("strict", false), parameter<std::function<std::string(const std::string&)>>("rename", false)};
constexpr Overload k_nn_load_state_dict[] = {{k_nn_load_state_dict_0, [](const Arguments& a) { nn::LoadOptions options; a.assign(2, options.strict); a.assign(3, options.rename); return to_value(everygrad::nn::load_state_dict(a.get<StateDict>(0), a.get<StateDict>(1), options)); }}};
constexpr Parameter k_nn_utils_clip_grad_norm_in_place_0[] = {parameter<TensorList>("parameters", true), parameter<double>("max_norm", true), parameter<double>("norm_type", false), parameter<bool>("error_if_nonfinite", false)};
constexpr Overload k_nn_utils_clip_grad_norm_in_place[] = {{k_nn_utils_clip_grad_norm_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::utils::clip_grad_norm_(a.get<TensorList>(0), a.get<double>(1), a.get<double>(2, 2), a.get<bool>(3, false))); }}};
constexpr Parameter k_nn_utils_clip_grad_value_in_place_0[] = {parameter<TensorList>("parameters", true), parameter<double>("clip_value", true)};
constexpr Overload k_nn_utils_clip_grad_value_in_place[] = {{k_nn_utils_clip_grad_value_in_place_0, [](const Arguments& a) { everygrad::nn::utils::clip_grad_value_(a.get<TensorList>(0), a.get<double>(1)); return kNone; }}};
constexpr Parameter k_nonzero_0[] = {parameter<Tensor>("input", true), parameter<std::false_type>("as_tuple", false)};
constexpr Parameter k_nonzero_1[] = {parameter<Tensor>("input", true), parameter<std::true_type>("as_tuple", true)};
constexpr Overload k_nonzero[] = {{k_nonzero_0, [](const Arguments& a) { return to_value(everygrad::nonzero(a.get<Tensor>(0)), a.owner()); }}, {k_nonzero_1, [](const Arguments& a) { return to_value(everygrad::nonzero_as_tuple(a.get<Tensor>(0)), a.owner()); }}};
constexpr Parameter k_norm_0[] = {parameter<Tensor>("input", true), parameter<double>("p", false), parameter<IntList>("dim", false), parameter<bool>("keepdim", false), parameter<std::optional<DType>>("dtype", false)};
constexpr Overload k_norm[] = {{k_norm_0, [](const Arguments& a) { return to_value(everygrad::norm(a.get<Tensor>(0), a.get<double>(1, 2), a.get_or_empty<IntList>(2), a.get<bool>(3, false), a.get_or_empty<std::optional<DType>>(4))); }}};
constexpr Parameter k_normal_0[] = {parameter<Operand>("mean", true), parameter<Operand>("std", false)};
constexpr Parameter k_normal_1[] = {parameter<double>("mean", true), parameter<double>("std", true), parameter<IntList>("size", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_normal[] = {{k_normal_0, [](const Arguments& a) { return to_value(everygrad::normal(a.get<Operand>(0), a.get<Operand>(1, 1))); }}, {k_normal_1, [](const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::normal(a.get<double>(0), a.get<double>(1), a.get<IntList>(2), options)); }}};
constexpr Parameter k_normal_in_place_0[] = {parameter<Tensor>("input", true), parameter<double>("mean", false), parameter<double>("std", false)};
constexpr Overload k_normal_in_place[] = {{k_normal_in_place_0, [](const Arguments& a) { return to_value(everygrad::normal_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1))); }}};
constexpr Overload k_ones[] = {{k_empty_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::ones(a.get<IntList>(0), options)); }}};
constexpr Overload k_ones_like[] = {{k_empty_like_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::ones_like(a.get<Tensor>(0), options)); }}};
constexpr Parameter k_optim_Adadelta_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<double>("rho", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<bool>("maximize", false)};
constexpr Parameter k_optim_Adadelta_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<double>("rho", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<bool>("maximize", false)};
constexpr Overload k_optim_Adadelta[] = {{k_optim_Adadelta_0, [](const Arguments& a) { optim::AdadeltaOptions options; a.assign(1, options.lr); a.assign(2, options.rho); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adadelta(a.get<std::vector<Tensor>>(0), options)); }}, {k_optim_Adadelta_1, [](const Arguments& a) { optim::AdadeltaOptions options; a.assign(1, options.lr); a.assign(2, options.rho); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adadelta(a.get<std::vector<optim::ParamGroup>>(0), options)); }}};
constexpr Parameter k_optim_Adagrad_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<double>("lr_decay", false), parameter<double>("weight_decay", false), parameter<double>("initial_accumulator_value", false), parameter<double>("eps", false), parameter<bool>("maximize", false)};
constexpr Parameter k_optim_Adagrad_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<double>("lr_decay", false), parameter<double>("weight_decay", false), parameter<double>("initial_accumulator_value", false), parameter<double>("eps", false), parameter<bool>("maximize", false)};
constexpr Overload k_optim_Adagrad[] = {{k_optim_Adagrad_0, [](const Arguments& a) { optim::AdagradOptions options; a.assign(1, options.lr); a.assign(2, options.lr_decay); a.assign(3, options.weight_decay); a.assign(4, options.initial_accumulator_value); a.assign(5, options.eps); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adagrad(a.get<std::vector<Tensor>>(0), options)); }}, {k_optim_Adagrad_1, [](const Arguments& a) { optim::AdagradOptions options; a.assign(1, options.lr); a.assign(2, options.lr_decay); a.assign(3, options.weight_decay); a.assign(4, options.initial_accumulator_value); a.assign(5, options.eps); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adagrad(a.get<std::vector<optim::ParamGroup>>(0), options)); }}};
constexpr Parameter k_optim_Adam_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<std::array<double, 2>>("betas", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<bool>("amsgrad", false), parameter<bool>("maximize", false)};
constexpr Parameter k_optim_Adam_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<std::array<double, 2>>("betas", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<bool>("amsgrad", false), parameter<bool>("maximize", false)};
constexpr Overload k_optim_Adam[] = {{k_optim_Adam_0, [](const Arguments& a) { optim::AdamOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adam(a.get<std::vector<Tensor>>(0), options)); }}, {k_optim_Adam_1, [](const Arguments& a) { optim::AdamOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adam(a.get<std::vector<optim::ParamGroup>>(0), options)); }}};
constexpr Overload k_optim_AdamW[] = {{k_optim_Adam_0, [](const Arguments& a) { optim::AdamWOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::AdamW(a.get<std::vector<Tensor>>(0), options)); }}, {k_optim_Adam_1, [](const Arguments& a) { optim::AdamWOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::AdamW(a.get<std::vector<optim::ParamGroup>>(0), options)); }}};
constexpr Parameter k_optim_Muon_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<double>("weight_decay", false), parameter<double>("momentum", false), parameter<bool>("nesterov", false), parameter<std::array<double, 3>>("ns_coefficients", false), parameter<double>("eps", false), parameter<int64_t>("ns_steps", false), parameter<std::string>("adjust_lr_fn", false)};
constexpr Parameter k_optim_Muon_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<double>("weight_decay", false), parameter<double>("momentum", false), parameter<bool>("nesterov", false), parameter<std::array<double, 3>>("ns_coefficients", false), parameter<double>("eps", false), parameter<int64_t>("ns_steps", false), parameter<std::string>("adjust_lr_fn", false)};
constexpr Overload k_optim_Muon[] = {{k_optim_Muon_0, [](const Arguments& a) { optim::MuonOptions options; a.assign(1, options.lr); a.assign(2, options.weight_decay); a.assign(3, options.momentum); a.assign(4, options.nesterov); a.assign(5, options.ns_coefficients); a.assign(6, options.eps); a.assign(7, options.ns_steps); a.assign(8, options.adjust_lr_fn); return a.adopt<optim::Optimizer>(new optim::Muon(a.get<std::vector<Tensor>>(0), options)); }}, {k_optim_Muon_1, [](const Arguments& a) { optim::MuonOptions options; a.assign(1, options.lr); a.assign(2, options.weight_decay); a.assign(3, options.momentum); a.assign(4, options.nesterov); a.assign(5, options.ns_coefficients); a.assign(6, options.eps); a.assign(7, options.ns_steps); a.assign(8, options.adjust_lr_fn); return a.adopt<optim::Optimizer>(new optim::Muon(a.get<std::vector<optim::ParamGroup>>(0), options)); }}};
constexpr Parameter k_optim_Optimizer_add_param_group_0[] = {parameter<optim::Optimizer>("self", true), parameter<optim::ParamGroup>("param_group", true)};
constexpr Overload k_optim_Optimizer_add_param_group[] = {{k_optim_Optimizer_add_param_group_0, [](const Arguments& a) { a.get<optim::Optimizer>(0).add_param_group(a.get<optim::ParamGroup>(1)); return kNone; }}};
constexpr Parameter k_optim_Optimizer_load_state_dict_0[] = {parameter<optim::Optimizer>("self", true), parameter<optim::OptimizerState>("state_dict", true)};
constexpr Overload k_optim_Optimizer_load_state_dict[] = {{k_optim_Optimizer_load_state_dict_0, [](const Arguments& a) { a.get<optim::Optimizer>(0).load_state_dict(a.get<optim::OptimizerState>(1)); return kNone; }}};
constexpr Parameter k_optim_Optimizer_option_0[] = {parameter<optim::Optimizer>("self", true), parameter<int64_t>("group", true), parameter<std::string_view>("name", true)};
constexpr Overload k_optim_Optimizer_option[] = {{k_optim_Optimizer_option_0, [](const Arguments& a) { return to_value(a.get<optim::Optimizer>(0).option(a.get<int64_t>(1), a.get<std::string_view>(2))); }}};
constexpr Parameter k_optim_Optimizer_set_option_0[] = {parameter<optim::Optimizer>("self", true), parameter<int64_t>("group", true), parameter<std::string_view>("name", true), parameter<double>("value", true)};
constexpr Overload k_optim_Optimizer_set_option[] = {{k_optim_Optimizer_set_option_0, [](const Arguments& a) { a.get<optim::Optimizer>(0).set_option(a.get<int64_t>(1), a.get<std::string_view>(2), a.get<double>(3)); return kNone; }}};
constexpr Parameter k_optim_Optimizer_state_dict_0[] = {parameter<optim::Optimizer>("self", true)};
constexpr Overload k_optim_Optimizer_state_dict[] = {{k_optim_Optimizer_state_dict_0, [](const Arguments& a) { return to_value(a.get<optim::Optimizer>(0).state_dict()); }}};
constexpr Overload k_optim_Optimizer_step[] = {{k_optim_Optimizer_state_dict_0, [](const Arguments& a) { a.get<optim::Optimizer>(0).step(); return kNone; }}};
constexpr Parameter k_optim_Optimizer_zero_grad_0[] = {parameter<optim::Optimizer>("self", true), parameter<bool>("set_to_none", false)};
constexpr Overload k_optim_Optimizer_zero_grad[] = {{k_optim_Optimizer_zero_grad_0, [](const Arguments& a) { a.get<optim::Optimizer>(0).zero_grad(a.get<bool>(1, true)); return kNone; }}};
constexpr Parameter k_optim_RMSprop_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<double>("alpha", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<double>("momentum", false), parameter<bool>("centered", false), parameter<bool>("maximize", false)};
constexpr Parameter k_optim_RMSprop_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<double>("alpha", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<double>("momentum", false), parameter<bool>("centered", false), parameter<bool>("maximize", false)};
constexpr Overload k_optim_RMSprop[] = {{k_optim_RMSprop_0, [](const Arguments& a) { optim::RMSpropOptions options; a.assign(1, options.lr); a.assign(2, options.alpha); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.momentum); a.assign(6, options.centered); a.assign(7, options.maximize); return a.adopt<optim::Optimizer>(new optim::RMSprop(a.get<std::vector<Tensor>>(0), options)); }}, {k_optim_RMSprop_1, [](const Arguments& a) { optim::RMSpropOptions options; a.assign(1, options.lr); a.assign(2, options.alpha); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.momentum); a.assign(6, options.centered); a.assign(7, options.maximize); return a.adopt<optim::Optimizer>(new optim::RMSprop(a.get<std::vector<optim::ParamGroup>>(0), options)); }}};
constexpr Parameter k_optim_SGD_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<double>("momentum", false), parameter<double>("dampening", false), parameter<double>("weight_decay", false), parameter<bool>("nesterov", false), parameter<bool>("maximize", false)};
constexpr Parameter k_optim_SGD_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<double>("momentum", false), parameter<double>("dampening", false), parameter<double>("weight_decay", false), parameter<bool>("nesterov", false), parameter<bool>("maximize", false)};
constexpr Overload k_optim_SGD[] = {{k_optim_SGD_0, [](const Arguments& a) { optim::SGDOptions options; a.assign(1, options.lr); a.assign(2, options.momentum); a.assign(3, options.dampening); a.assign(4, options.weight_decay); a.assign(5, options.nesterov); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::SGD(a.get<std::vector<Tensor>>(0), options)); }}, {k_optim_SGD_1, [](const Arguments& a) { optim::SGDOptions options; a.assign(1, options.lr); a.assign(2, options.momentum); a.assign(3, options.dampening); a.assign(4, options.weight_decay); a.assign(5, options.nesterov); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::SGD(a.get<std::vector<optim::ParamGroup>>(0), options)); }}};
constexpr Parameter k_optim_lr_scheduler_ConstantLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<double>("factor", false), parameter<int64_t>("total_iters", false)};
constexpr Overload k_optim_lr_scheduler_ConstantLR[] = {{k_optim_lr_scheduler_ConstantLR_0, [](const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::ConstantLR(a.get<optim::Optimizer>(0), a.get<double>(1, 1.0 / 3), a.get<int64_t>(2, 5))); }}};
constexpr Parameter k_optim_lr_scheduler_CosineAnnealingLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<int64_t>("t_max", true), parameter<double>("eta_min", false)};
constexpr Overload k_optim_lr_scheduler_CosineAnnealingLR[] = {{k_optim_lr_scheduler_CosineAnnealingLR_0, [](const Arguments& a) { optim::lr_scheduler::CosineAnnealingLROptions options; a.assign(2, options.eta_min); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::CosineAnnealingLR(a.get<optim::Optimizer>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_optim_lr_scheduler_ExponentialLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<double>("gamma", true)};
constexpr Overload k_optim_lr_scheduler_ExponentialLR[] = {{k_optim_lr_scheduler_ExponentialLR_0, [](const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::ExponentialLR(a.get<optim::Optimizer>(0), a.get<double>(1))); }}};
constexpr Parameter k_optim_lr_scheduler_LRScheduler_get_last_lr_0[] = {parameter<optim::lr_scheduler::LRScheduler>("self", true)};
constexpr Overload k_optim_lr_scheduler_LRScheduler_get_last_lr[] = {{k_optim_lr_scheduler_LRScheduler_get_last_lr_0, [](const Arguments& a) { return to_value(a.get<optim::lr_scheduler::LRScheduler>(0).get_last_lr()); }}};
constexpr Overload k_optim_lr_scheduler_LRScheduler_last_epoch[] = {{k_optim_lr_scheduler_LRScheduler_get_last_lr_0, [](const Arguments& a) { return to_value(a.get<optim::lr_scheduler::LRScheduler>(0).last_epoch()); }}};
constexpr Parameter k_optim_lr_scheduler_LRScheduler_load_state_dict_0[] = {parameter<optim::lr_scheduler::LRScheduler>("self", true), parameter<Numbers>("state_dict", true)};
constexpr Overload k_optim_lr_scheduler_LRScheduler_load_state_dict[] = {{k_optim_lr_scheduler_LRScheduler_load_state_dict_0, [](const Arguments& a) { a.get<optim::lr_scheduler::LRScheduler>(0).load_state_dict(a.get<Numbers>(1)); return kNone; }}};
constexpr Overload k_optim_lr_scheduler_LRScheduler_state_dict[] = {{k_optim_lr_scheduler_LRScheduler_get_last_lr_0, [](const Arguments& a) { return to_value(a.get<optim::lr_scheduler::LRScheduler>(0).state_dict()); }}};
constexpr Parameter k_optim_lr_scheduler_LRScheduler_step_0[] = {parameter<optim::lr_scheduler::LRScheduler>("self", true), parameter<std::optional<double>>("metrics", false)};
constexpr Overload k_optim_lr_scheduler_LRScheduler_step[] = {{k_optim_lr_scheduler_LRScheduler_step_0, [](const Arguments& a) { a.get<optim::lr_scheduler::LRScheduler>(0).step(a.get_or_empty<std::optional<double>>(1)); return kNone; }}};
constexpr Parameter k_optim_lr_scheduler_LambdaLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::function<double(int64_t)>>("lr_lambda", true)};
constexpr Parameter k_optim_lr_scheduler_LambdaLR_1[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::vector<std::function<double(int64_t)>>>("lr_lambda", true)};
constexpr Overload k_optim_lr_scheduler_LambdaLR[] = {{k_optim_lr_scheduler_LambdaLR_0, [](const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::LambdaLR(a.get<optim::Optimizer>(0), a.get<std::function<double(int64_t)>>(1))); }}, {k_optim_lr_scheduler_LambdaLR_1, [](const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::LambdaLR(a.get<optim::Optimizer>(0), a.get<std::vector<std::function<double(int64_t)>>>(1))); }}};
constexpr Parameter k_optim_lr_scheduler_LinearLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<double>("start_factor", false), parameter<double>("end_factor", false), parameter<int64_t>("total_iters", false)};
constexpr Overload k_optim_lr_scheduler_LinearLR[] = {{k_optim_lr_scheduler_LinearLR_0, [](const Arguments& a) { optim::lr_scheduler::LinearLROptions options; a.assign(1, options.start_factor); a.assign(2, options.end_factor); a.assign(3, options.total_iters); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::LinearLR(a.get<optim::Optimizer>(0), options)); }}};
constexpr Parameter k_optim_lr_scheduler_MultiStepLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<IntList>("milestones", true), parameter<double>("gamma", false)};
constexpr Overload k_optim_lr_scheduler_MultiStepLR[] = {{k_optim_lr_scheduler_MultiStepLR_0, [](const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::MultiStepLR(a.get<optim::Optimizer>(0), a.get<IntList>(1), a.get<double>(2, 0.1))); }}};
constexpr Parameter k_optim_lr_scheduler_OneCycleLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<double>("max_lr", true), parameter<std::optional<int64_t>>("total_steps", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("steps_per_epoch", false), parameter<double>("pct_start", false), parameter<std::string>("anneal_strategy", false), parameter<bool>("cycle_momentum", false), parameter<double>("base_momentum", false), parameter<double>("max_momentum", false), parameter<double>("div_factor", false), parameter<double>("final_div_factor", false), parameter<bool>("three_phase", false)};
constexpr Parameter k_optim_lr_scheduler_OneCycleLR_1[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::vector<double>>("max_lr", true), parameter<std::optional<int64_t>>("total_steps", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("steps_per_epoch", false), parameter<double>("pct_start", false), parameter<std::string>("anneal_strategy", false), parameter<bool>("cycle_momentum", false), parameter<double>("base_momentum", false), parameter<double>("max_momentum", false), parameter<double>("div_factor", false), parameter<double>("final_div_factor", false), parameter<bool>("three_phase", false)};
constexpr Overload k_optim_lr_scheduler_OneCycleLR[] = {{k_optim_lr_scheduler_OneCycleLR_0, [](const Arguments& a) { optim::lr_scheduler::OneCycleLROptions options; a.assign(2, options.total_steps); a.assign(3, options.epochs); a.assign(4, options.steps_per_epoch); a.assign(5, options.pct_start); a.assign(6, options.anneal_strategy); a.assign(7, options.cycle_momentum); a.assign(8, options.base_momentum); a.assign(9, options.max_momentum); a.assign(10, options.div_factor); a.assign(11, options.final_div_factor); a.assign(12, options.three_phase); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::OneCycleLR(a.get<optim::Optimizer>(0), a.get<double>(1), options)); }}, {k_optim_lr_scheduler_OneCycleLR_1, [](const Arguments& a) { optim::lr_scheduler::OneCycleLROptions options; a.assign(2, options.total_steps); a.assign(3, options.epochs); a.assign(4, options.steps_per_epoch); a.assign(5, options.pct_start); a.assign(6, options.anneal_strategy); a.assign(7, options.cycle_momentum); a.assign(8, options.base_momentum); a.assign(9, options.max_momentum); a.assign(10, options.div_factor); a.assign(11, options.final_div_factor); a.assign(12, options.three_phase); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::OneCycleLR(a.get<optim::Optimizer>(0), a.get<std::vector<double>>(1), options)); }}};
constexpr Parameter k_optim_lr_scheduler_ReduceLROnPlateau_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::string>("mode", false), parameter<double>("factor", false), parameter<int64_t>("patience", false), parameter<double>("threshold", false), parameter<std::string>("threshold_mode", false), parameter<int64_t>("cooldown", false), parameter<std::vector<double>>("min_lr", false), parameter<double>("eps", false)};
constexpr Overload k_optim_lr_scheduler_ReduceLROnPlateau[] = {{k_optim_lr_scheduler_ReduceLROnPlateau_0, [](const Arguments& a) { optim::lr_scheduler::ReduceLROnPlateauOptions options; a.assign(1, options.mode); a.assign(2, options.factor); a.assign(3, options.patience); a.assign(4, options.threshold); a.assign(5, options.threshold_mode); a.assign(6, options.cooldown); a.assign(7, options.min_lr); a.assign(8, options.eps); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::ReduceLROnPlateau(a.get<optim::Optimizer>(0), options)); }}};
constexpr Parameter k_optim_lr_scheduler_SequentialLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::vector<optim::lr_scheduler::LRScheduler*>>("schedulers", true), parameter<IntList>("milestones", true)};
constexpr Overload k_optim_lr_scheduler_SequentialLR[] = {{k_optim_lr_scheduler_SequentialLR_0, [](const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::SequentialLR(a.get<optim::Optimizer>(0), a.get<std::vector<optim::lr_scheduler::LRScheduler*>>(1), a.get<IntList>(2))); }}};
constexpr Parameter k_optim_lr_scheduler_StepLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<int64_t>("step_size", true), parameter<double>("gamma", false)};
constexpr Overload k_optim_lr_scheduler_StepLR[] = {{k_optim_lr_scheduler_StepLR_0, [](const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::StepLR(a.get<optim::Optimizer>(0), a.get<int64_t>(1), a.get<double>(2, 0.1))); }}};
constexpr Parameter k_outer_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("vec2", true)};
constexpr Overload k_outer[] = {{k_outer_0, [](const Arguments& a) { return to_value(everygrad::outer(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_permute[] = {{k_flip_0, [](const Arguments& a) { return to_value(everygrad::permute(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Parameter k_pow_0[] = {parameter<Operand>("input", true), parameter<Operand>("exponent", true)};
constexpr Overload k_pow[] = {{k_pow_0, [](const Arguments& a) { return to_value(everygrad::pow(a.get<Operand>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_pow_in_place_0[] = {parameter<Tensor>("input", true), parameter<Operand>("exponent", true)};
constexpr Overload k_pow_in_place[] = {{k_pow_in_place_0, [](const Arguments& a) { return to_value(everygrad::pow_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_pretrained_gpt2_0[] = {parameter<io::Folder>("folder", true), parameter<std::optional<double>>("dropout", false)};
constexpr Overload k_pretrained_gpt2[] = {{k_pretrained_gpt2_0, later_k_pretrained_gpt2_0}};
constexpr Parameter k_pretrained_resnet18_0[] = {parameter<io::Folder>("folder", true), parameter<std::optional<int64_t>>("num_classes", false)};
constexpr Overload k_pretrained_resnet18[] = {{k_pretrained_resnet18_0, later_k_pretrained_resnet18_0}};
constexpr Overload k_pretrained_tokenizer[] = {{k_io_load_adapter_0, later_k_pretrained_tokenizer_0}};
constexpr Parameter k_prod_0[] = {parameter<Tensor>("input", true), parameter<std::optional<int64_t>>("dim", false), parameter<bool>("keepdim", false), parameter<std::optional<DType>>("dtype", false)};
constexpr Overload k_prod[] = {{k_prod_0, [](const Arguments& a) { return to_value(everygrad::prod(a.get<Tensor>(0), a.get_or_empty<std::optional<int64_t>>(1), a.get<bool>(2, false), a.get_or_empty<std::optional<DType>>(3))); }}};
constexpr Overload k_rand[] = {{k_empty_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::rand(a.get<IntList>(0), options)); }}};
constexpr Overload k_rand_like[] = {{k_empty_like_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::rand_like(a.get<Tensor>(0), options)); }}};
constexpr Parameter k_randint_0[] = {parameter<int64_t>("high", true), parameter<IntList>("size", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Parameter k_randint_1[] = {parameter<int64_t>("low", true), parameter<int64_t>("high", true), parameter<IntList>("size", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_randint[] = {{k_randint_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::randint(a.get<int64_t>(0), a.get<IntList>(1), options)); }}, {k_randint_1, [](const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::randint(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }}};
constexpr Parameter k_randint_like_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("high", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Parameter k_randint_like_1[] = {parameter<Tensor>("input", true), parameter<int64_t>("low", true), parameter<int64_t>("high", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_randint_like[] = {{k_randint_like_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::randint_like(a.get<Tensor>(0), a.get<int64_t>(1), options)); }}, {k_randint_like_1, [](const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::randint_like(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2), options)); }}};
constexpr Overload k_randn[] = {{k_empty_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::randn(a.get<IntList>(0), options)); }}};
constexpr Overload k_randn_like[] = {{k_empty_like_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::randn_like(a.get<Tensor>(0), options)); }}};
constexpr Parameter k_randperm_0[] = {parameter<int64_t>("n", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_randperm[] = {{k_randperm_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::randperm(a.get<int64_t>(0), options)); }}};
constexpr Overload k_reciprocal[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::reciprocal(a.get<Tensor>(0))); }}};
constexpr Overload k_reciprocal_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::reciprocal_(a.get<Tensor>(0))); }}};
constexpr Overload k_relu_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::relu_(a.get<Tensor>(0))); }}};
constexpr Overload k_remainder[] = {{k_floor_divide_0, [](const Arguments& a) { return to_value(everygrad::remainder(a.get<Operand>(0), a.get<Operand>(1))); }}};
constexpr Overload k_remainder_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::remainder_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_repeat_0[] = {parameter<Tensor>("input", true), parameter<IntList>("repeats", true, true)};
constexpr Overload k_repeat[] = {{k_repeat_0, [](const Arguments& a) { return to_value(everygrad::repeat(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Parameter k_repeat_interleave_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("repeats", true), parameter<std::optional<int64_t>>("dim", false), parameter<std::optional<int64_t>>("output_size", false)};
constexpr Parameter k_repeat_interleave_1[] = {parameter<Tensor>("input", true), parameter<Tensor>("repeats", true), parameter<std::optional<int64_t>>("dim", false), parameter<std::optional<int64_t>>("output_size", false)};
constexpr Overload k_repeat_interleave[] = {{k_repeat_interleave_0, [](const Arguments& a) { return to_value(everygrad::repeat_interleave(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<int64_t>>(2), a.get_or_empty<std::optional<int64_t>>(3))); }}, {k_repeat_interleave_1, [](const Arguments& a) { return to_value(everygrad::repeat_interleave(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<std::optional<int64_t>>(2), a.get_or_empty<std::optional<int64_t>>(3))); }}};
constexpr Parameter k_reshape_0[] = {parameter<Tensor>("input", true), parameter<IntList>("shape", true, true)};
constexpr Overload k_reshape[] = {{k_reshape_0, [](const Arguments& a) { return to_value(everygrad::reshape(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Overload k_reshape_as[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::reshape_as(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Parameter k_roll_0[] = {parameter<Tensor>("input", true), parameter<IntList>("shifts", true), parameter<IntList>("dims", false)};
constexpr Overload k_roll[] = {{k_roll_0, [](const Arguments& a) { return to_value(everygrad::roll(a.get<Tensor>(0), a.get<IntList>(1), a.get_or_empty<IntList>(2))); }}};
constexpr Parameter k_round_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("decimals", false)};
constexpr Overload k_round[] = {{k_round_0, [](const Arguments& a) { return to_value(everygrad::round(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }}};
constexpr Overload k_round_in_place[] = {{k_round_0, [](const Arguments& a) { return to_value(everygrad::round_(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }}};
constexpr Overload k_rsqrt[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::rsqrt(a.get<Tensor>(0))); }}};
constexpr Overload k_rsqrt_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::rsqrt_(a.get<Tensor>(0))); }}};
constexpr Parameter k_scatter_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Tensor>("src", true), parameter<std::optional<std::string_view>>("reduce", false)};
constexpr Parameter k_scatter_1[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Scalar>("value", true), parameter<std::optional<std::string_view>>("reduce", false)};
constexpr Overload k_scatter[] = {{k_scatter_0, [](const Arguments& a) { return to_value(everygrad::scatter(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get_or_empty<std::optional<std::string_view>>(4))); }}, {k_scatter_1, [](const Arguments& a) { return to_value(everygrad::scatter(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Scalar>(3), a.get_or_empty<std::optional<std::string_view>>(4))); }}};
constexpr Overload k_scatter_in_place[] = {{k_scatter_0, [](const Arguments& a) { return to_value(everygrad::scatter_(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get_or_empty<std::optional<std::string_view>>(4))); }}, {k_scatter_1, [](const Arguments& a) { return to_value(everygrad::scatter_(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Scalar>(3), a.get_or_empty<std::optional<std::string_view>>(4))); }}};
constexpr Parameter k_scatter_add_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Tensor>("src", true)};
constexpr Overload k_scatter_add[] = {{k_scatter_add_0, [](const Arguments& a) { return to_value(everygrad::scatter_add(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3))); }}};
constexpr Overload k_scatter_add_in_place[] = {{k_scatter_add_0, [](const Arguments& a) { return to_value(everygrad::scatter_add_(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3))); }}};
constexpr Parameter k_select_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<int64_t>("index", true)};
constexpr Overload k_select[] = {{k_select_0, [](const Arguments& a) { return to_value(everygrad::select(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2))); }}};
constexpr Parameter k_set_debug_mode_0[] = {parameter<bool>("enabled", true)};
constexpr Overload k_set_debug_mode[] = {{k_set_debug_mode_0, [](const Arguments& a) { everygrad::set_debug_mode(a.get<bool>(0)); return kNone; }}};
constexpr Overload k_set_default_device[] = {{k_host_device_id_0, [](const Arguments& a) { everygrad::set_default_device(a.get<Device>(0)); return kNone; }}};
constexpr Overload k_set_grad_enabled[] = {{k_set_debug_mode_0, [](const Arguments& a) { everygrad::set_grad_enabled(a.get<bool>(0)); return kNone; }}};
constexpr Overload k_sigmoid_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::sigmoid_(a.get<Tensor>(0))); }}};
constexpr Overload k_sign[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::sign(a.get<Tensor>(0))); }}};
constexpr Overload k_sign_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::sign_(a.get<Tensor>(0))); }}};
constexpr Overload k_sin[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::sin(a.get<Tensor>(0))); }}};
constexpr Overload k_sin_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::sin_(a.get<Tensor>(0))); }}};
constexpr Overload k_sinh[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::sinh(a.get<Tensor>(0))); }}};
constexpr Overload k_sinh_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::sinh_(a.get<Tensor>(0))); }}};
constexpr Overload k_sort[] = {{k_argsort_0, [](const Arguments& a) { return to_value(everygrad::sort(a.get<Tensor>(0), a.get<int64_t>(1, -1), a.get<bool>(2, false), a.get<bool>(3, false))); }}};
constexpr Parameter k_split_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("split_size", true), parameter<int64_t>("dim", false)};
constexpr Parameter k_split_1[] = {parameter<Tensor>("input", true), parameter<IntList>("split_size", true), parameter<int64_t>("dim", false)};
constexpr Overload k_split[] = {{k_split_0, [](const Arguments& a) { return to_value(everygrad::split(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2, 0))); }}, {k_split_1, [](const Arguments& a) { return to_value(everygrad::split(a.get<Tensor>(0), a.get<IntList>(1), a.get<int64_t>(2, 0))); }}};
constexpr Overload k_sqrt[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::sqrt(a.get<Tensor>(0))); }}};
constexpr Overload k_sqrt_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::sqrt_(a.get<Tensor>(0))); }}};
constexpr Overload k_square[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::square(a.get<Tensor>(0))); }}};
constexpr Overload k_square_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::square_(a.get<Tensor>(0))); }}};
constexpr Parameter k_squeeze_1[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", true)};
constexpr Overload k_squeeze[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::squeeze(a.get<Tensor>(0))); }}, {k_squeeze_1, [](const Arguments& a) { return to_value(everygrad::squeeze(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Overload k_stack[] = {{k_cat_0, [](const Arguments& a) { return to_value(everygrad::stack(a.get<std::vector<Tensor>>(0), a.get<int64_t>(1, 0))); }}};
constexpr Parameter k_std_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", false), parameter<Scalar>("correction", false), parameter<bool>("keepdim", false), parameter<std::optional<bool>>("unbiased", false)};
constexpr Overload k_std[] = {{k_std_0, [](const Arguments& a) { return to_value(everygrad::std(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<Scalar>(2, 1), a.get<bool>(3, false), a.get_or_empty<std::optional<bool>>(4))); }}};
constexpr Overload k_sub[] = {{k_add_0, [](const Arguments& a) { return to_value(everygrad::sub(a.get<Operand>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }}};
constexpr Overload k_sub_in_place[] = {{k_add_in_place_0, [](const Arguments& a) { return to_value(everygrad::sub_(a.get<Tensor>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }}};
constexpr Overload k_sum[] = {{k_mean_0, [](const Arguments& a) { return to_value(everygrad::sum(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<bool>(2, false), a.get_or_empty<std::optional<DType>>(3))); }}};
constexpr Overload k_synchronize[] = {{{}, [](const Arguments& a) { return to_value(everygrad::synchronize(), a.owner()); }}};
constexpr Overload k_t[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::t(a.get<Tensor>(0))); }}};
constexpr Parameter k_take_along_dim_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("indices", true), parameter<std::optional<int64_t>>("dim", false)};
constexpr Overload k_take_along_dim[] = {{k_take_along_dim_0, [](const Arguments& a) { return to_value(everygrad::take_along_dim(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<std::optional<int64_t>>(2))); }}};
constexpr Overload k_tan[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::tan(a.get<Tensor>(0))); }}};
constexpr Overload k_tan_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::tan_(a.get<Tensor>(0))); }}};
constexpr Overload k_tanh_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::tanh_(a.get<Tensor>(0))); }}};
constexpr Parameter k_tasks_Job_notes_0[] = {parameter<tasks::Job>("self", true)};
constexpr Overload k_tasks_Job_notes[] = {{k_tasks_Job_notes_0, later_k_tasks_Job_notes_0}};
constexpr Overload k_tasks_Job_pipeline[] = {{k_tasks_Job_notes_0, later_k_tasks_Job_pipeline_0}};
constexpr Overload k_tasks_Job_trainer[] = {{k_tasks_Job_notes_0, later_k_tasks_Job_trainer_0}};
constexpr Overload k_tasks_Job_validation_indices[] = {{k_tasks_Job_notes_0, later_k_tasks_Job_validation_indices_0}};
constexpr Parameter k_tasks_Pipeline_classes_0[] = {parameter<tasks::Pipeline>("self", true)};
constexpr Overload k_tasks_Pipeline_classes[] = {{k_tasks_Pipeline_classes_0, later_k_tasks_Pipeline_classes_0}};
constexpr Overload k_tasks_Pipeline_columns[] = {{k_tasks_Pipeline_classes_0, later_k_tasks_Pipeline_columns_0}};
constexpr Parameter k_tasks_Pipeline_evaluate_0[] = {parameter<tasks::Pipeline>("self", true), parameter<io::Table>("data", true)};
constexpr Parameter k_tasks_Pipeline_evaluate_1[] = {parameter<tasks::Pipeline>("self", true), parameter<io::LabelledImages>("data", true)};
constexpr Parameter k_tasks_Pipeline_evaluate_2[] = {parameter<tasks::Pipeline>("self", true), parameter<std::string>("data", true)};
constexpr Overload k_tasks_Pipeline_evaluate[] = {{k_tasks_Pipeline_evaluate_0, later_k_tasks_Pipeline_evaluate_0}, {k_tasks_Pipeline_evaluate_1, later_k_tasks_Pipeline_evaluate_1}, {k_tasks_Pipeline_evaluate_2, later_k_tasks_Pipeline_evaluate_2}};
constexpr Overload k_tasks_Pipeline_export_onnx[] = {{k_tasks_Pipeline_classes_0, later_k_tasks_Pipeline_export_onnx_0}};
constexpr Parameter k_tasks_Pipeline_generate_0[] = {parameter<tasks::Pipeline>("self", true), parameter<std::string>("prompt", false), parameter<int64_t>("max_new_tokens", false), parameter<double>("temperature", false), parameter<std::optional<int64_t>>("top_k", false), parameter<double>("top_p", false), parameter<std::function<bool(const std::string&)>>("on_text", false)};
constexpr Overload k_tasks_Pipeline_generate[] = {{k_tasks_Pipeline_generate_0, later_k_tasks_Pipeline_generate_0}};
constexpr Overload k_tasks_Pipeline_image_options[] = {{k_tasks_Pipeline_classes_0, later_k_tasks_Pipeline_image_options_0}};
constexpr Overload k_tasks_Pipeline_input[] = {{k_tasks_Pipeline_classes_0, later_k_tasks_Pipeline_input_0}};
constexpr Overload k_tasks_Pipeline_model[] = {{k_tasks_Pipeline_classes_0, later_k_tasks_Pipeline_model_0}};
constexpr Parameter k_tasks_Pipeline_predict_1[] = {parameter<tasks::Pipeline>("self", true), parameter<Tensor>("data", true)};
constexpr Overload k_tasks_Pipeline_predict[] = {{k_tasks_Pipeline_evaluate_0, later_k_tasks_Pipeline_predict_0}, {k_tasks_Pipeline_predict_1, later_k_tasks_Pipeline_predict_1}};
constexpr Overload k_tasks_Pipeline_save[] = {{k_tasks_Pipeline_classes_0, later_k_tasks_Pipeline_save_0}};
constexpr Overload k_tasks_Pipeline_save_adapter[] = {{k_tasks_Pipeline_classes_0, later_k_tasks_Pipeline_save_adapter_0}};
constexpr Overload k_tasks_Pipeline_target[] = {{k_tasks_Pipeline_classes_0, later_k_tasks_Pipeline_target_0}};
constexpr Overload k_tasks_from_pretrained[] = {{k_io_load_adapter_0, later_k_tasks_from_pretrained_0}};
constexpr Parameter k_tasks_image_job_0[] = {parameter<io::LabelledImages>("images", true), parameter<std::optional<tasks::Pipeline>>("base", false), parameter<bool>("freeze", false), parameter<std::string>("architecture", false), parameter<std::optional<bool>>("augment", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("steps", false), parameter<std::optional<int64_t>>("batch_size", false), parameter<std::optional<double>>("lr", false), parameter<std::optional<double>>("validation_split", false), parameter<int64_t>("seed", false), parameter<int64_t>("accumulate", false), parameter<std::optional<int64_t>>("patience", false), parameter<io::Storage>("storage", false), parameter<double>("checkpoint_seconds", false)};
constexpr Overload k_tasks_image_job[] = {{k_tasks_image_job_0, later_k_tasks_image_job_0}};
constexpr Overload k_tasks_load_pipeline[] = {{k_io_gunzip_0, later_k_tasks_load_pipeline_0}};
constexpr Parameter k_tasks_table_job_0[] = {parameter<io::Table>("table", true), parameter<std::string_view>("target", true), parameter<std::optional<std::string>>("task", false), parameter<std::vector<std::string>>("ignore", false), parameter<io::Metadata>("kinds", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("steps", false), parameter<std::optional<int64_t>>("batch_size", false), parameter<std::optional<double>>("lr", false), parameter<std::optional<double>>("validation_split", false), parameter<int64_t>("seed", false), parameter<int64_t>("accumulate", false), parameter<std::optional<int64_t>>("patience", false), parameter<io::Storage>("storage", false), parameter<double>("checkpoint_seconds", false)};
constexpr Overload k_tasks_table_job[] = {{k_tasks_table_job_0, later_k_tasks_table_job_0}};
constexpr Parameter k_tasks_text_job_0[] = {parameter<std::string_view>("text", true), parameter<std::optional<tasks::Pipeline>>("base", false), parameter<std::optional<int64_t>>("lora_rank", false), parameter<int64_t>("context", false), parameter<int64_t>("layers", false), parameter<int64_t>("heads", false), parameter<int64_t>("width", false), parameter<double>("dropout", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("steps", false), parameter<std::optional<int64_t>>("batch_size", false), parameter<std::optional<double>>("lr", false), parameter<std::optional<double>>("validation_split", false), parameter<int64_t>("seed", false), parameter<int64_t>("accumulate", false), parameter<std::optional<int64_t>>("patience", false), parameter<io::Storage>("storage", false), parameter<double>("checkpoint_seconds", false)};
constexpr Overload k_tasks_text_job[] = {{k_tasks_text_job_0, later_k_tasks_text_job_0}};
constexpr Overload k_tile[] = {{k_flip_0, [](const Arguments& a) { return to_value(everygrad::tile(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Parameter k_to_0[] = {parameter<Tensor>("input", true), parameter<DType>("dtype", true)};
constexpr Parameter k_to_1[] = {parameter<Tensor>("input", true), parameter<Device>("device", true)};
constexpr Overload k_to[] = {{k_to_0, [](const Arguments& a) { return to_value(everygrad::to(a.get<Tensor>(0), a.get<DType>(1))); }}, {k_to_1, [](const Arguments& a) { return to_value(everygrad::to(a.get<Tensor>(0), a.get<Device>(1))); }}};
constexpr Parameter k_topk_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("k", true), parameter<int64_t>("dim", false), parameter<bool>("largest", false), parameter<bool>("sorted", false)};
constexpr Overload k_topk[] = {{k_topk_0, [](const Arguments& a) { return to_value(everygrad::topk(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2, -1), a.get<bool>(3, true), a.get<bool>(4, true))); }}};
constexpr Parameter k_train_Metrics_0[] = {parameter<std::vector<std::string>>("names", false)};
constexpr Overload k_train_Metrics[] = {{k_train_Metrics_0, [](const Arguments& a) { return a.adopt<train::Metrics>(new train::Metrics(a.get_or_empty<std::vector<std::string>>(0))); }}};
constexpr Parameter k_train_Metrics_compute_0[] = {parameter<train::Metrics>("self", true)};
constexpr Overload k_train_Metrics_compute[] = {{k_train_Metrics_compute_0, [](const Arguments& a) { return to_value(a.get<train::Metrics>(0).compute(), a.owner()); }}};
constexpr Parameter k_train_Metrics_load_state_dict_0[] = {parameter<train::Metrics>("self", true), parameter<StateDict>("state_dict", true)};
constexpr Overload k_train_Metrics_load_state_dict[] = {{k_train_Metrics_load_state_dict_0, [](const Arguments& a) { a.get<train::Metrics>(0).load_state_dict(a.get<StateDict>(1)); return kNone; }}};
constexpr Overload k_train_Metrics_reset[] = {{k_train_Metrics_compute_0, [](const Arguments& a) { a.get<train::Metrics>(0).reset(); return kNone; }}};
constexpr Overload k_train_Metrics_state_dict[] = {{k_train_Metrics_compute_0, [](const Arguments& a) { return to_value(a.get<train::Metrics>(0).state_dict()); }}};
constexpr Parameter k_train_Metrics_update_0[] = {parameter<train::Metrics>("self", true), parameter<std::optional<Tensor>>("loss", true), parameter<std::optional<Tensor>>("output", false), parameter<std::optional<Tensor>>("target", false), parameter<int64_t>("count", false), parameter<std::optional<Tensor>>("counted", false), parameter<std::optional<Tensor>>("loss_weight", false)};
constexpr Overload k_train_Metrics_update[] = {{k_train_Metrics_update_0, [](const Arguments& a) { a.get<train::Metrics>(0).update(a.get<OptionalTensor>(1), a.get_or_empty<OptionalTensor>(2), a.get_or_empty<OptionalTensor>(3), a.get<int64_t>(4, 1), a.get_or_empty<OptionalTensor>(5), a.get_or_empty<OptionalTensor>(6)); return kNone; }}};
constexpr Parameter k_train_Metrics_update_mean_0[] = {parameter<train::Metrics>("self", true), parameter<std::string_view>("name", true), parameter<Tensor>("value", true), parameter<int64_t>("count", false)};
constexpr Overload k_train_Metrics_update_mean[] = {{k_train_Metrics_update_mean_0, [](const Arguments& a) { a.get<train::Metrics>(0).update_mean(a.get<std::string_view>(1), a.get<Tensor>(2), a.get<int64_t>(3, 1)); return kNone; }}};
constexpr Parameter k_train_Trainer_0[] = {parameter<train::Model>("model", true), parameter<optim::Optimizer>("optimizer", true), parameter<data::DataLoader>("loader", true), parameter<train::StepFunction>("step", true), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("max_steps", false), parameter<int64_t>("accumulate", false), parameter<std::optional<double>>("max_grad_norm", false), parameter<optim::lr_scheduler::LRScheduler*>("scheduler", false), parameter<std::string>("scheduler_interval", false), parameter<std::function<void()>>("after_step", false), parameter<std::vector<std::string>>("metrics", false), parameter<data::DataLoader*>("validation", false), parameter<std::optional<int64_t>>("evaluate_every", false), parameter<bool>("evaluate_first", false), parameter<std::string>("monitor", false), parameter<std::optional<int64_t>>("patience", false), parameter<double>("min_delta", false), parameter<bool>("restore_best", false), parameter<io::Storage>("storage", false), parameter<bool>("resume", false), parameter<std::optional<int64_t>>("checkpoint_every", false), parameter<std::optional<double>>("checkpoint_seconds", false), parameter<bool>("save_frozen", false), parameter<io::Metadata>("settings", false)};
constexpr Overload k_train_Trainer[] = {{k_train_Trainer_0, [](const Arguments& a) { train::TrainerOptions options; a.assign(4, options.epochs); a.assign(5, options.max_steps); a.assign(6, options.accumulate); a.assign(7, options.max_grad_norm); a.assign(8, options.scheduler); a.assign(9, options.scheduler_interval); a.assign(10, options.after_step); a.assign(11, options.metrics); a.assign(12, options.validation); a.assign(13, options.evaluate_every); a.assign(14, options.evaluate_first); a.assign(15, options.monitor); a.assign(16, options.patience); a.assign(17, options.min_delta); a.assign(18, options.restore_best); a.assign(19, options.storage); a.assign(20, options.resume); a.assign(21, options.checkpoint_every); a.assign(22, options.checkpoint_seconds); a.assign(23, options.save_frozen); a.assign(24, options.settings); return a.adopt<train::Trainer>(new train::Trainer(a.get<train::Model>(0), a.get<optim::Optimizer>(1), a.get<data::DataLoader>(2), a.get<train::StepFunction>(3), options)); }}};
constexpr Parameter k_train_Trainer_advance_0[] = {parameter<train::Trainer>("self", true)};
constexpr Overload k_train_Trainer_advance[] = {{k_train_Trainer_advance_0, [](const Arguments& a) { return to_value(a.get<train::Trainer>(0).advance(), a.owner()); }}};
constexpr Overload k_train_Trainer_cancel[] = {{k_train_Trainer_advance_0, [](const Arguments& a) { a.get<train::Trainer>(0).cancel(); return kNone; }}};
constexpr Overload k_train_Trainer_done[] = {{k_train_Trainer_advance_0, [](const Arguments& a) { return to_value(a.get<train::Trainer>(0).done()); }}};
constexpr Parameter k_train_Trainer_fit_0[] = {parameter<train::Trainer>("self", true), parameter<std::function<void(const train::Event&)>>("on_event", false)};
constexpr Overload k_train_Trainer_fit[] = {{k_train_Trainer_fit_0, [](const Arguments& a) { return to_value(a.get<train::Trainer>(0).fit(a.get_or_empty<std::function<void(const train::Event&)>>(1)), a.owner()); }}};
constexpr Parameter k_train_Trainer_load_checkpoint_0[] = {parameter<train::Trainer>("self", true), parameter<std::span<const std::byte>>("bytes", true)};
constexpr Overload k_train_Trainer_load_checkpoint[] = {{k_train_Trainer_load_checkpoint_0, [](const Arguments& a) { a.get<train::Trainer>(0).load_checkpoint(a.get<std::span<const std::byte>>(1)); return kNone; }}};
constexpr Overload k_train_Trainer_save_checkpoint[] = {{k_train_Trainer_advance_0, [](const Arguments& a) { return to_value(a.get<train::Trainer>(0).save_checkpoint(), a.owner()); }}};
constexpr Overload k_train_Trainer_summary[] = {{k_train_Trainer_advance_0, [](const Arguments& a) { return to_value(a.get<train::Trainer>(0).summary()); }}};
constexpr Parameter k_transpose_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim0", true), parameter<int64_t>("dim1", true)};
constexpr Overload k_transpose[] = {{k_transpose_0, [](const Arguments& a) { return to_value(everygrad::transpose(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2))); }}};
constexpr Overload k_tril[] = {{k_diag_0, [](const Arguments& a) { return to_value(everygrad::tril(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }}};
constexpr Overload k_tril_in_place[] = {{k_diag_0, [](const Arguments& a) { return to_value(everygrad::tril_(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }}};
constexpr Overload k_triu[] = {{k_diag_0, [](const Arguments& a) { return to_value(everygrad::triu(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }}};
constexpr Overload k_triu_in_place[] = {{k_diag_0, [](const Arguments& a) { return to_value(everygrad::triu_(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }}};
constexpr Overload k_trunc[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::trunc(a.get<Tensor>(0))); }}};
constexpr Overload k_trunc_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::trunc_(a.get<Tensor>(0))); }}};
constexpr Overload k_type_as[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::type_as(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_unbind[] = {{k_F_glu_0, [](const Arguments& a) { return to_value(everygrad::unbind(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }}};
constexpr Parameter k_unflatten_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<IntList>("sizes", true)};
constexpr Overload k_unflatten[] = {{k_unflatten_0, [](const Arguments& a) { return to_value(everygrad::unflatten(a.get<Tensor>(0), a.get<int64_t>(1), a.get<IntList>(2))); }}};
constexpr Parameter k_unfold_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dimension", true), parameter<int64_t>("size", true), parameter<int64_t>("step", true)};
constexpr Overload k_unfold[] = {{k_unfold_0, [](const Arguments& a) { return to_value(everygrad::unfold(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2), a.get<int64_t>(3))); }}};
constexpr Parameter k_uniform_in_place_0[] = {parameter<Tensor>("input", true), parameter<double>("from", false), parameter<double>("to", false)};
constexpr Overload k_uniform_in_place[] = {{k_uniform_in_place_0, [](const Arguments& a) { return to_value(everygrad::uniform_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1))); }}};
constexpr Parameter k_unsqueeze_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true)};
constexpr Overload k_unsqueeze[] = {{k_unsqueeze_0, [](const Arguments& a) { return to_value(everygrad::unsqueeze(a.get<Tensor>(0), a.get<int64_t>(1))); }}};
constexpr Overload k_var[] = {{k_std_0, [](const Arguments& a) { return to_value(everygrad::var(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<Scalar>(2, 1), a.get<bool>(3, false), a.get_or_empty<std::optional<bool>>(4))); }}};
constexpr Overload k_view[] = {{k_reshape_0, [](const Arguments& a) { return to_value(everygrad::view(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Overload k_view_as[] = {{k_atan2_0, [](const Arguments& a) { return to_value(everygrad::view_as(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Parameter k_where_0[] = {parameter<Tensor>("condition", true), parameter<Operand>("input", true), parameter<Operand>("other", true)};
constexpr Overload k_where[] = {{k_where_0, [](const Arguments& a) { return to_value(everygrad::where(a.get<Tensor>(0), a.get<Operand>(1), a.get<Operand>(2))); }}};
constexpr Overload k_xlogy[] = {{k_floor_divide_0, [](const Arguments& a) { return to_value(everygrad::xlogy(a.get<Operand>(0), a.get<Operand>(1))); }}};
constexpr Overload k_xlogy_in_place[] = {{k_bitwise_and_0, [](const Arguments& a) { return to_value(everygrad::xlogy_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_zero_in_place[] = {{k_F_logsigmoid_0, [](const Arguments& a) { return to_value(everygrad::zero_(a.get<Tensor>(0))); }}};
constexpr Overload k_zeros[] = {{k_empty_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::zeros(a.get<IntList>(0), options)); }}};
constexpr Overload k_zeros_like[] = {{k_empty_like_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::zeros_like(a.get<Tensor>(0), options)); }}};

#ifndef __EMSCRIPTEN__
constexpr Parameter k_host_add_buffer_0[] = {parameter<nn::Module>("parent", true), parameter<std::string_view>("name", true), parameter<Tensor>("data", true), parameter<bool>("persistent", false)};
constexpr Overload k_host_add_buffer[] = {{k_host_add_buffer_0, [](const Arguments& a) { return to_value(everygrad::host::add_buffer(a.get<nn::Module>(0), a.get<std::string_view>(1), a.get<Tensor>(2), a.get<bool>(3, true))); }}};
constexpr Parameter k_host_add_module_0[] = {parameter<nn::Module>("parent", true), parameter<std::string_view>("name", true), parameter<std::shared_ptr<nn::Module>>("child", true)};
constexpr Overload k_host_add_module[] = {{k_host_add_module_0, [](const Arguments& a) { everygrad::host::add_module(a.get<nn::Module>(0), a.get<std::string_view>(1), a.get<std::shared_ptr<nn::Module>>(2)); return kNone; }}};
constexpr Parameter k_host_add_parameter_0[] = {parameter<nn::Module>("parent", true), parameter<std::string_view>("name", true), parameter<Tensor>("data", true)};
constexpr Overload k_host_add_parameter[] = {{k_host_add_parameter_0, [](const Arguments& a) { return to_value(everygrad::host::add_parameter(a.get<nn::Module>(0), a.get<std::string_view>(1), a.get<Tensor>(2))); }}};
constexpr Overload k_host_new_module[] = {{{}, [](const Arguments&) { return to_value(everygrad::host::new_module()); }}};
constexpr Parameter k_io_load_file_0[] = {parameter<std::string>("path", true), parameter<std::optional<Device>>("device", false)};
constexpr Overload k_io_load_file[] = {{k_io_load_file_0, [](const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); return to_value(everygrad::io::load_file(a.get<std::string>(0), options)); }}};
constexpr Parameter k_io_open_folder_0[] = {parameter<std::string>("path", true)};
constexpr Overload k_io_open_folder[] = {{k_io_open_folder_0, [](const Arguments& a) { return to_value(everygrad::io::open_folder(a.get<std::string>(0))); }}};
constexpr Parameter k_io_open_hub_0[] = {parameter<std::string>("path", true), parameter<std::string>("revision", false), parameter<std::string>("endpoint", false), parameter<std::string>("cache", false)};
constexpr Overload k_io_open_hub[] = {{k_io_open_hub_0, [](const Arguments& a) { io::HubOptions options; a.assign(1, options.revision); a.assign(2, options.endpoint); a.assign(3, options.cache); return to_value(everygrad::io::open_hub(a.get<std::string>(0), options)); }}};
constexpr Overload k_io_open_storage[] = {{k_io_open_folder_0, [](const Arguments& a) { return to_value(everygrad::io::open_storage(a.get<std::string>(0))); }}};
constexpr Overload k_io_read_file[] = {{k_io_open_folder_0, [](const Arguments& a) { return to_value(everygrad::io::read_file(a.get<std::string>(0))); }}};
constexpr Parameter k_io_save_file_0[] = {parameter<StateDict>("tensors", true), parameter<std::string>("path", true), parameter<io::Metadata>("metadata", false)};
constexpr Overload k_io_save_file[] = {{k_io_save_file_0, [](const Arguments& a) { everygrad::io::save_file(a.get<StateDict>(0), a.get<std::string>(1), a.get_or_empty<io::Metadata>(2)); return kNone; }}};
constexpr Parameter k_io_write_file_0[] = {parameter<std::string>("path", true), parameter<std::span<const std::byte>>("bytes", true)};
constexpr Overload k_io_write_file[] = {{k_io_write_file_0, [](const Arguments& a) { everygrad::io::write_file(a.get<std::string>(0), a.get<std::span<const std::byte>>(1)); return kNone; }}};
constexpr Parameter k_nn_Module_buffers_0[] = {parameter<nn::Module>("self", true), parameter<bool>("recurse", false)};
constexpr Overload k_nn_Module_buffers[] = {{k_nn_Module_buffers_0, [](const Arguments& a) { return to_value(a.get<nn::Module>(0).buffers(a.get<bool>(1, true))); }}};
constexpr Parameter k_nn_Module_named_buffers_0[] = {parameter<nn::Module>("self", true), parameter<std::string_view>("prefix", false), parameter<bool>("recurse", false)};
constexpr Overload k_nn_Module_named_buffers[] = {{k_nn_Module_named_buffers_0, [](const Arguments& a) { return to_value(a.get<nn::Module>(0).named_buffers(a.get<std::string_view>(1, ""), a.get<bool>(2, true))); }}};
constexpr Overload k_nn_Module_named_parameters[] = {{k_nn_Module_named_buffers_0, [](const Arguments& a) { return to_value(a.get<nn::Module>(0).named_parameters(a.get<std::string_view>(1, ""), a.get<bool>(2, true))); }}};
constexpr Overload k_nn_Module_parameters[] = {{k_nn_Module_buffers_0, [](const Arguments& a) { return to_value(a.get<nn::Module>(0).parameters(a.get<bool>(1, true))); }}};
constexpr Parameter k_nn_Module_requires_grad_in_place_0[] = {parameter<nn::Module>("self", true), parameter<bool>("requires_grad", false)};
constexpr Overload k_nn_Module_requires_grad_in_place[] = {{k_nn_Module_requires_grad_in_place_0, [](const Arguments& a) { a.get<nn::Module>(0).requires_grad_(a.get<bool>(1, true)); return kNone; }}};
constexpr Parameter k_nn_Module_state_dict_0[] = {parameter<nn::Module>("self", true)};
constexpr Overload k_nn_Module_state_dict[] = {{k_nn_Module_state_dict_0, [](const Arguments& a) { return to_value(a.get<nn::Module>(0).state_dict()); }}};
constexpr Overload k_nn_Module_summary[] = {{k_nn_Module_state_dict_0, [](const Arguments& a) { return to_value(a.get<nn::Module>(0).summary()); }}};
constexpr Parameter k_nn_Module_to_0[] = {parameter<nn::Module>("self", true), parameter<Device>("device", true)};
constexpr Overload k_nn_Module_to[] = {{k_nn_Module_to_0, [](const Arguments& a) { a.get<nn::Module>(0).to(a.get<Device>(1)); return kNone; }}};
constexpr Overload k_nn_Module_training[] = {{k_nn_Module_state_dict_0, [](const Arguments& a) { return to_value(a.get<nn::Module>(0).training()); }}};
constexpr Parameter k_nn_Module_zero_grad_0[] = {parameter<nn::Module>("self", true), parameter<bool>("set_to_none", false)};
constexpr Overload k_nn_Module_zero_grad[] = {{k_nn_Module_zero_grad_0, [](const Arguments& a) { a.get<nn::Module>(0).zero_grad(a.get<bool>(1, true)); return kNone; }}};
#endif

constexpr Function kFunctions[] = {
    {"Device.empty_cache", k_Device_empty_cache},
    {"Device.is_lost", k_Device_is_lost},
    {"Device.kind", k_Device_kind},
    {"Device.memory", k_Device_memory},
    {"Device.name", k_Device_name},
    {"Device.reason", k_Device_reason},
    {"Device.synchronize", k_Device_synchronize},
    {"F.adaptive_avg_pool1d", k_F_adaptive_avg_pool1d},
    {"F.adaptive_avg_pool2d", k_F_adaptive_avg_pool2d},
    {"F.adaptive_max_pool1d", k_F_adaptive_max_pool1d},
    {"F.adaptive_max_pool2d", k_F_adaptive_max_pool2d},
    {"F.avg_pool1d", k_F_avg_pool1d},
    {"F.avg_pool2d", k_F_avg_pool2d},
    {"F.batch_norm", k_F_batch_norm},
    {"F.binary_cross_entropy", k_F_binary_cross_entropy},
    {"F.binary_cross_entropy_with_logits", k_F_binary_cross_entropy_with_logits},
    {"F.conv1d", k_F_conv1d},
    {"F.conv2d", k_F_conv2d},
    {"F.conv_transpose1d", k_F_conv_transpose1d},
    {"F.conv_transpose2d", k_F_conv_transpose2d},
    {"F.cosine_similarity", k_F_cosine_similarity},
    {"F.cross_entropy", k_F_cross_entropy},
    {"F.dropout", k_F_dropout},
    {"F.dropout2d", k_F_dropout2d},
    {"F.elu", k_F_elu},
    {"F.embedding", k_F_embedding},
    {"F.fold", k_F_fold},
    {"F.gelu", k_F_gelu},
    {"F.glu", k_F_glu},
    {"F.group_norm", k_F_group_norm},
    {"F.hardsigmoid", k_F_hardsigmoid},
    {"F.hardswish", k_F_hardswish},
    {"F.hardtanh", k_F_hardtanh},
    {"F.huber_loss", k_F_huber_loss},
    {"F.instance_norm", k_F_instance_norm},
    {"F.interpolate", k_F_interpolate},
    {"F.kl_div", k_F_kl_div},
    {"F.l1_loss", k_F_l1_loss},
    {"F.layer_norm", k_F_layer_norm},
    {"F.leaky_relu", k_F_leaky_relu},
    {"F.linear", k_F_linear},
    {"F.log_softmax", k_F_log_softmax},
    {"F.logsigmoid", k_F_logsigmoid},
    {"F.max_pool1d", k_F_max_pool1d},
    {"F.max_pool2d", k_F_max_pool2d},
    {"F.mish", k_F_mish},
    {"F.mse_loss", k_F_mse_loss},
    {"F.nll_loss", k_F_nll_loss},
    {"F.normalize", k_F_normalize},
    {"F.one_hot", k_F_one_hot},
    {"F.pad", k_F_pad},
    {"F.pixel_shuffle", k_F_pixel_shuffle},
    {"F.pixel_unshuffle", k_F_pixel_unshuffle},
    {"F.prelu", k_F_prelu},
    {"F.relu", k_F_relu},
    {"F.relu6", k_F_relu6},
    {"F.rms_norm", k_F_rms_norm},
    {"F.scaled_dot_product_attention", k_F_scaled_dot_product_attention},
    {"F.selu", k_F_selu},
    {"F.sigmoid", k_F_sigmoid},
    {"F.silu", k_F_silu},
    {"F.smooth_l1_loss", k_F_smooth_l1_loss},
    {"F.softmax", k_F_softmax},
    {"F.softplus", k_F_softplus},
    {"F.softsign", k_F_softsign},
    {"F.tanh", k_F_tanh},
    {"F.unfold", k_F_unfold},
    {"Profiler", k_Profiler},
    {"Profiler.chrome_trace", k_Profiler_chrome_trace},
    {"Profiler.kernels", k_Profiler_kernels},
    {"Profiler.stop", k_Profiler_stop},
    {"Profiler.table", k_Profiler_table},
    {"Tensor.backward", k_Tensor_backward},
    {"Tensor.device", k_Tensor_device},
    {"Tensor.dtype", k_Tensor_dtype},
    {"Tensor.format", k_Tensor_format},
    {"Tensor.grad", k_Tensor_grad},
    {"Tensor.is_leaf", k_Tensor_is_leaf},
    {"Tensor.read_bytes", k_Tensor_read_bytes},
    {"Tensor.requires_grad", k_Tensor_requires_grad},
    {"Tensor.requires_grad_", k_Tensor_requires_grad_in_place},
    {"Tensor.retain_grad", k_Tensor_retain_grad},
    {"Tensor.set_grad", k_Tensor_set_grad},
    {"Tensor.shape", k_Tensor_shape},
    {"Tensor.size", k_Tensor_size},
    {"Tensor.where", k_Tensor_where},
    {"abs", k_abs},
    {"abs_", k_abs_in_place},
    {"acos", k_acos},
    {"acos_", k_acos_in_place},
    {"acosh", k_acosh},
    {"acosh_", k_acosh_in_place},
    {"add", k_add},
    {"add_", k_add_in_place},
    {"addcdiv", k_addcdiv},
    {"addcdiv_", k_addcdiv_in_place},
    {"addcmul", k_addcmul},
    {"addcmul_", k_addcmul_in_place},
    {"addmm", k_addmm},
    {"addmm_", k_addmm_in_place},
    {"all", k_all},
    {"allclose", k_allclose},
    {"amax", k_amax},
    {"amin", k_amin},
    {"any", k_any},
    {"arange", k_arange},
    {"argmax", k_argmax},
    {"argmin", k_argmin},
    {"argsort", k_argsort},
    {"asin", k_asin},
    {"asin_", k_asin_in_place},
    {"asinh", k_asinh},
    {"asinh_", k_asinh_in_place},
    {"atan", k_atan},
    {"atan2", k_atan2},
    {"atan2_", k_atan2_in_place},
    {"atan_", k_atan_in_place},
    {"atanh", k_atanh},
    {"atanh_", k_atanh_in_place},
    {"autograd.grad", k_autograd_grad},
    {"baddbmm", k_baddbmm},
    {"baddbmm_", k_baddbmm_in_place},
    {"bernoulli", k_bernoulli},
    {"bernoulli_", k_bernoulli_in_place},
    {"bitwise_and", k_bitwise_and},
    {"bitwise_and_", k_bitwise_and_in_place},
    {"bitwise_not", k_bitwise_not},
    {"bitwise_not_", k_bitwise_not_in_place},
    {"bitwise_or", k_bitwise_or},
    {"bitwise_or_", k_bitwise_or_in_place},
    {"bitwise_xor", k_bitwise_xor},
    {"bitwise_xor_", k_bitwise_xor_in_place},
    {"bmm", k_bmm},
    {"broadcast_to", k_broadcast_to},
    {"cat", k_cat},
    {"ceil", k_ceil},
    {"ceil_", k_ceil_in_place},
    {"checkpoint", k_checkpoint},
    {"chunk", k_chunk},
    {"clamp", k_clamp},
    {"clamp_", k_clamp_in_place},
    {"clone", k_clone},
    {"contiguous", k_contiguous},
    {"copy_", k_copy_in_place},
    {"cos", k_cos},
    {"cos_", k_cos_in_place},
    {"cosh", k_cosh},
    {"cosh_", k_cosh_in_place},
    {"count_nonzero", k_count_nonzero},
    {"cumprod", k_cumprod},
    {"cumprod_", k_cumprod_in_place},
    {"cumsum", k_cumsum},
    {"cumsum_", k_cumsum_in_place},
    {"data.DataLoader", k_data_DataLoader},
    {"data.DataLoader.begin_epoch", k_data_DataLoader_begin_epoch},
    {"data.DataLoader.has_size", k_data_DataLoader_has_size},
    {"data.DataLoader.load_state_dict", k_data_DataLoader_load_state_dict},
    {"data.DataLoader.next", k_data_DataLoader_next},
    {"data.DataLoader.size", k_data_DataLoader_size},
    {"data.DataLoader.state_dict", k_data_DataLoader_state_dict},
    {"data.Dataset.get", k_data_Dataset_get},
    {"data.Dataset.get_batch", k_data_Dataset_get_batch},
    {"data.Dataset.size", k_data_Dataset_size},
    {"data.IterableDataset.next", k_data_IterableDataset_next},
    {"data.IterableDataset.restart", k_data_IterableDataset_restart},
    {"data.Subset", k_data_Subset},
    {"data.TensorDataset", k_data_TensorDataset},
    {"data.TokenDataset", k_data_TokenDataset},
    {"data.default_collate", k_data_default_collate},
    {"data.normalize", k_data_normalize},
    {"data.pace", k_data_pace},
    {"data.pad_collate", k_data_pad_collate},
    {"data.random_crop", k_data_random_crop},
    {"data.random_horizontal_flip", k_data_random_horizontal_flip},
    {"data.split_indices", k_data_split_indices},
    {"detach", k_detach},
    {"diag", k_diag},
    {"diagonal", k_diagonal},
    {"distributed.Coordinator", k_distributed_Coordinator},
    {"distributed.Coordinator.accepts", k_distributed_Coordinator_accepts},
    {"distributed.Coordinator.advance", k_distributed_Coordinator_advance},
    {"distributed.Coordinator.cancel", k_distributed_Coordinator_cancel},
    {"distributed.Coordinator.connect", k_distributed_Coordinator_connect},
    {"distributed.Coordinator.disconnect", k_distributed_Coordinator_disconnect},
    {"distributed.Coordinator.done", k_distributed_Coordinator_done},
    {"distributed.Coordinator.finish", k_distributed_Coordinator_finish},
    {"distributed.Coordinator.is_open", k_distributed_Coordinator_is_open},
    {"distributed.Coordinator.next_message", k_distributed_Coordinator_next_message},
    {"distributed.Coordinator.receive", k_distributed_Coordinator_receive},
    {"distributed.Coordinator.send", k_distributed_Coordinator_send},
    {"distributed.Coordinator.sleep_seconds", k_distributed_Coordinator_sleep_seconds},
    {"distributed.Coordinator.state_dict", k_distributed_Coordinator_state_dict},
    {"distributed.Coordinator.submit", k_distributed_Coordinator_submit},
    {"distributed.Coordinator.summary", k_distributed_Coordinator_summary},
    {"distributed.Coordinator.take_pending", k_distributed_Coordinator_take_pending},
    {"distributed.Coordinator.withdraw", k_distributed_Coordinator_withdraw},
    {"distributed.Worker", k_distributed_Worker},
    {"distributed.Worker.advance", k_distributed_Worker_advance},
    {"distributed.Worker.cancel", k_distributed_Worker_cancel},
    {"distributed.Worker.connect", k_distributed_Worker_connect},
    {"distributed.Worker.disconnect", k_distributed_Worker_disconnect},
    {"distributed.Worker.done", k_distributed_Worker_done},
    {"distributed.Worker.has_work", k_distributed_Worker_has_work},
    {"distributed.Worker.is_open", k_distributed_Worker_is_open},
    {"distributed.Worker.next_message", k_distributed_Worker_next_message},
    {"distributed.Worker.receive", k_distributed_Worker_receive},
    {"distributed.Worker.send", k_distributed_Worker_send},
    {"distributed.Worker.summary", k_distributed_Worker_summary},
    {"div", k_div},
    {"div_", k_div_in_place},
    {"dot", k_dot},
    {"einsum", k_einsum},
    {"empty", k_empty},
    {"empty_like", k_empty_like},
    {"eq", k_eq},
    {"eq_", k_eq_in_place},
    {"equal", k_equal},
    {"erf", k_erf},
    {"erf_", k_erf_in_place},
    {"erfinv", k_erfinv},
    {"erfinv_", k_erfinv_in_place},
    {"exp", k_exp},
    {"exp2", k_exp2},
    {"exp2_", k_exp2_in_place},
    {"exp_", k_exp_in_place},
    {"expand", k_expand},
    {"expand_as", k_expand_as},
    {"expm1", k_expm1},
    {"expm1_", k_expm1_in_place},
    {"eye", k_eye},
    {"fill_", k_fill_in_place},
    {"flatten", k_flatten},
    {"flip", k_flip},
    {"floor", k_floor},
    {"floor_", k_floor_in_place},
    {"floor_divide", k_floor_divide},
    {"floor_divide_", k_floor_divide_in_place},
    {"fmod", k_fmod},
    {"fmod_", k_fmod_in_place},
    {"frac", k_frac},
    {"frac_", k_frac_in_place},
    {"full", k_full},
    {"full_like", k_full_like},
    {"gather", k_gather},
    {"ge", k_ge},
    {"ge_", k_ge_in_place},
    {"gt", k_gt},
    {"gt_", k_gt_in_place},
#ifndef __EMSCRIPTEN__
    {"host.add_buffer", k_host_add_buffer},
#endif
#ifndef __EMSCRIPTEN__
    {"host.add_module", k_host_add_module},
#endif
#ifndef __EMSCRIPTEN__
    {"host.add_parameter", k_host_add_parameter},
#endif
    {"host.apply", k_host_apply},
    {"host.check_untied", k_host_check_untied},
    {"host.dataset", k_host_dataset},
    {"host.device_id", k_host_device_id},
    {"host.enter_scope", k_host_enter_scope},
    {"host.fill_tensor", k_host_fill_tensor},
    {"host.from_buffer", k_host_from_buffer},
    {"host.group_options", k_host_group_options},
    {"host.group_params", k_host_group_params},
    {"host.leave_scope", k_host_leave_scope},
    {"host.members", k_host_members},
    {"host.move_to", k_host_move_to},
    {"host.new_leaf", k_host_new_leaf},
#ifndef __EMSCRIPTEN__
    {"host.new_module", k_host_new_module},
#endif
    {"host.open_device", k_host_open_device},
    {"host.pending", k_host_pending},
    {"host.prepare_to_load", k_host_prepare_to_load},
    {"host.reject", k_host_reject},
    {"host.resolve", k_host_resolve},
    {"host.run_kernel", k_host_run_kernel},
    {"host.set_member", k_host_set_member},
    {"host.share_buffer", k_host_share_buffer},
    {"host.stream", k_host_stream},
    {"host.summary", k_host_summary},
    {"host.tensor", k_host_tensor},
    {"host.tensor_id", k_host_tensor_id},
    {"host.webgpu_device", k_host_webgpu_device},
    {"host.zero_grad", k_host_zero_grad},
    {"index", k_index},
    {"index_add", k_index_add},
    {"index_add_", k_index_add_in_place},
    {"index_put", k_index_put},
    {"index_put_", k_index_put_in_place},
    {"index_select", k_index_select},
    {"io.Table.column_name", k_io_Table_column_name},
    {"io.Table.columns", k_io_Table_columns},
    {"io.Table.file_row", k_io_Table_file_row},
    {"io.Table.is_numeric", k_io_Table_is_numeric},
    {"io.Table.notes", k_io_Table_notes},
    {"io.Table.numbers", k_io_Table_numbers},
    {"io.Table.size", k_io_Table_size},
    {"io.Table.text", k_io_Table_text},
    {"io.Tokenizer.decode", k_io_Tokenizer_decode},
    {"io.Tokenizer.encode", k_io_Tokenizer_encode},
    {"io.Tokenizer.eos_token_id", k_io_Tokenizer_eos_token_id},
    {"io.Tokenizer.eos_token_ids", k_io_Tokenizer_eos_token_ids},
    {"io.Tokenizer.to_json", k_io_Tokenizer_to_json},
    {"io.Tokenizer.vocab_size", k_io_Tokenizer_vocab_size},
    {"io.character_tokenizer", k_io_character_tokenizer},
    {"io.decode_image", k_io_decode_image},
    {"io.export_onnx", k_io_export_onnx},
    {"io.gunzip", k_io_gunzip},
    {"io.hub_fetch", k_io_hub_fetch},
    {"io.hub_place", k_io_hub_place},
    {"io.inspect", k_io_inspect},
    {"io.load", k_io_load},
    {"io.load_adapter", k_io_load_adapter},
    {"io.load_cifar", k_io_load_cifar},
    {"io.load_distml", k_io_load_distml},
#ifndef __EMSCRIPTEN__
    {"io.load_file", k_io_load_file},
#endif
    {"io.load_idx", k_io_load_idx},
    {"io.load_npy", k_io_load_npy},
    {"io.load_npz", k_io_load_npz},
    {"io.load_safetensors", k_io_load_safetensors},
    {"io.load_tokenizer", k_io_load_tokenizer},
#ifndef __EMSCRIPTEN__
    {"io.open_folder", k_io_open_folder},
#endif
#ifndef __EMSCRIPTEN__
    {"io.open_hub", k_io_open_hub},
#endif
#ifndef __EMSCRIPTEN__
    {"io.open_storage", k_io_open_storage},
#endif
#ifndef __EMSCRIPTEN__
    {"io.read_file", k_io_read_file},
#endif
    {"io.read_images", k_io_read_images},
    {"io.read_table", k_io_read_table},
    {"io.read_text", k_io_read_text},
    {"io.save_adapter", k_io_save_adapter},
    {"io.save_distml", k_io_save_distml},
#ifndef __EMSCRIPTEN__
    {"io.save_file", k_io_save_file},
#endif
    {"io.save_npy", k_io_save_npy},
    {"io.save_npz", k_io_save_npz},
    {"io.save_safetensors", k_io_save_safetensors},
#ifndef __EMSCRIPTEN__
    {"io.write_file", k_io_write_file},
#endif
    {"is_grad_enabled", k_is_grad_enabled},
    {"isclose", k_isclose},
    {"isfinite", k_isfinite},
    {"isinf", k_isinf},
    {"isnan", k_isnan},
    {"le", k_le},
    {"le_", k_le_in_place},
    {"lerp", k_lerp},
    {"lerp_", k_lerp_in_place},
    {"linalg.vector_norm", k_linalg_vector_norm},
    {"linspace", k_linspace},
    {"log", k_log},
    {"log10", k_log10},
    {"log10_", k_log10_in_place},
    {"log1p", k_log1p},
    {"log1p_", k_log1p_in_place},
    {"log2", k_log2},
    {"log2_", k_log2_in_place},
    {"log_", k_log_in_place},
    {"log_softmax", k_F_log_softmax},
    {"logaddexp", k_logaddexp},
    {"logical_and", k_logical_and},
    {"logical_and_", k_logical_and_in_place},
    {"logical_not", k_logical_not},
    {"logical_not_", k_logical_not_in_place},
    {"logical_or", k_logical_or},
    {"logical_or_", k_logical_or_in_place},
    {"logical_xor", k_logical_xor},
    {"logical_xor_", k_logical_xor_in_place},
    {"logit", k_logit},
    {"logit_", k_logit_in_place},
    {"logsumexp", k_logsumexp},
    {"lt", k_lt},
    {"lt_", k_lt_in_place},
    {"manual_seed", k_manual_seed},
    {"masked_fill", k_masked_fill},
    {"masked_fill_", k_masked_fill_in_place},
    {"masked_select", k_masked_select},
    {"matmul", k_matmul},
    {"max", k_max},
    {"maximum", k_maximum},
    {"mean", k_mean},
    {"min", k_min},
    {"minimum", k_minimum},
    {"mm", k_mm},
    {"models.CNN", k_models_CNN},
    {"models.CNN.forward", k_models_CNN_forward},
    {"models.GPT", k_models_GPT},
    {"models.GPT.forward", k_models_GPT_forward},
    {"models.GPT.generate", k_models_GPT_generate},
    {"models.MLP", k_models_MLP},
    {"models.MLP.forward", k_models_MLP_forward},
    {"models.ResNet18", k_models_ResNet18},
    {"models.ResNet18.forward", k_models_ResNet18_forward},
    {"movedim", k_movedim},
    {"mul", k_mul},
    {"mul_", k_mul_in_place},
    {"multinomial", k_multinomial},
    {"mv", k_mv},
    {"nan_to_num", k_nan_to_num},
    {"nan_to_num_", k_nan_to_num_in_place},
    {"narrow", k_narrow},
    {"ne", k_ne},
    {"ne_", k_ne_in_place},
    {"neg", k_neg},
    {"neg_", k_neg_in_place},
    {"new_full", k_new_full},
    {"new_ones", k_new_ones},
    {"new_zeros", k_new_zeros},
    {"nn.AdaptiveAvgPool1d", k_nn_AdaptiveAvgPool1d},
    {"nn.AdaptiveAvgPool2d", k_nn_AdaptiveAvgPool2d},
    {"nn.AdaptiveMaxPool1d", k_nn_AdaptiveMaxPool1d},
    {"nn.AdaptiveMaxPool2d", k_nn_AdaptiveMaxPool2d},
    {"nn.AvgPool1d", k_nn_AvgPool1d},
    {"nn.AvgPool2d", k_nn_AvgPool2d},
    {"nn.BCELoss", k_nn_BCELoss},
    {"nn.BCEWithLogitsLoss", k_nn_BCEWithLogitsLoss},
    {"nn.BatchNorm1d", k_nn_BatchNorm1d},
    {"nn.BatchNorm2d", k_nn_BatchNorm2d},
    {"nn.Conv1d", k_nn_Conv1d},
    {"nn.Conv2d", k_nn_Conv2d},
    {"nn.ConvTranspose1d", k_nn_ConvTranspose1d},
    {"nn.ConvTranspose2d", k_nn_ConvTranspose2d},
    {"nn.CrossEntropyLoss", k_nn_CrossEntropyLoss},
    {"nn.Dropout", k_nn_Dropout},
    {"nn.Dropout2d", k_nn_Dropout2d},
    {"nn.ELU", k_nn_ELU},
    {"nn.Embedding", k_nn_Embedding},
    {"nn.Flatten", k_nn_Flatten},
    {"nn.GELU", k_nn_GELU},
    {"nn.GLU", k_nn_GLU},
    {"nn.GRU", k_nn_GRU},
    {"nn.GRU.forward", k_nn_GRU_forward},
    {"nn.GRUCell", k_nn_GRUCell},
    {"nn.GRUCell.forward", k_nn_GRUCell_forward},
    {"nn.GroupNorm", k_nn_GroupNorm},
    {"nn.Hardsigmoid", k_nn_Hardsigmoid},
    {"nn.Hardswish", k_nn_Hardswish},
    {"nn.Hardtanh", k_nn_Hardtanh},
    {"nn.HuberLoss", k_nn_HuberLoss},
    {"nn.Identity", k_nn_Identity},
    {"nn.InstanceNorm1d", k_nn_InstanceNorm1d},
    {"nn.InstanceNorm2d", k_nn_InstanceNorm2d},
    {"nn.KLDivLoss", k_nn_KLDivLoss},
    {"nn.L1Loss", k_nn_L1Loss},
    {"nn.LSTM", k_nn_LSTM},
    {"nn.LSTM.forward", k_nn_LSTM_forward},
    {"nn.LSTMCell", k_nn_LSTMCell},
    {"nn.LSTMCell.forward", k_nn_LSTMCell_forward},
    {"nn.Layer.forward", k_nn_Layer_forward},
    {"nn.LayerNorm", k_nn_LayerNorm},
    {"nn.LeakyReLU", k_nn_LeakyReLU},
    {"nn.Linear", k_nn_Linear},
    {"nn.LoRA", k_nn_LoRA},
    {"nn.LoRA.adapter_state_dict", k_nn_LoRA_adapter_state_dict},
    {"nn.LoRA.load_adapter_state_dict", k_nn_LoRA_load_adapter_state_dict},
    {"nn.LoRA.merge", k_nn_LoRA_merge},
    {"nn.LoRA.merged_weights", k_nn_LoRA_merged_weights},
    {"nn.LoRA.unload", k_nn_LoRA_unload},
    {"nn.LogSigmoid", k_nn_LogSigmoid},
    {"nn.LogSoftmax", k_nn_LogSoftmax},
    {"nn.Loss.forward", k_nn_Loss_forward},
    {"nn.MSELoss", k_nn_MSELoss},
    {"nn.MaxPool.forward_with_indices", k_nn_MaxPool_forward_with_indices},
    {"nn.MaxPool1d", k_nn_MaxPool1d},
    {"nn.MaxPool2d", k_nn_MaxPool2d},
    {"nn.Mish", k_nn_Mish},
#ifndef __EMSCRIPTEN__
    {"nn.Module.buffers", k_nn_Module_buffers},
#endif
    {"nn.Module.load_state_dict", k_nn_Module_load_state_dict},
#ifndef __EMSCRIPTEN__
    {"nn.Module.named_buffers", k_nn_Module_named_buffers},
#endif
#ifndef __EMSCRIPTEN__
    {"nn.Module.named_parameters", k_nn_Module_named_parameters},
#endif
#ifndef __EMSCRIPTEN__
    {"nn.Module.parameters", k_nn_Module_parameters},
#endif
#ifndef __EMSCRIPTEN__
    {"nn.Module.requires_grad_", k_nn_Module_requires_grad_in_place},
#endif
#ifndef __EMSCRIPTEN__
    {"nn.Module.state_dict", k_nn_Module_state_dict},
#endif
#ifndef __EMSCRIPTEN__
    {"nn.Module.summary", k_nn_Module_summary},
#endif
#ifndef __EMSCRIPTEN__
    {"nn.Module.to", k_nn_Module_to},
#endif
    {"nn.Module.train", k_nn_Module_train},
#ifndef __EMSCRIPTEN__
    {"nn.Module.training", k_nn_Module_training},
#endif
#ifndef __EMSCRIPTEN__
    {"nn.Module.zero_grad", k_nn_Module_zero_grad},
#endif
    {"nn.MultiheadAttention", k_nn_MultiheadAttention},
    {"nn.MultiheadAttention.forward", k_nn_MultiheadAttention_forward},
    {"nn.NLLLoss", k_nn_NLLLoss},
    {"nn.PReLU", k_nn_PReLU},
    {"nn.PixelShuffle", k_nn_PixelShuffle},
    {"nn.PixelUnshuffle", k_nn_PixelUnshuffle},
    {"nn.RMSNorm", k_nn_RMSNorm},
    {"nn.RNN", k_nn_RNN},
    {"nn.RNN.forward", k_nn_RNN_forward},
    {"nn.RNNCell", k_nn_RNNCell},
    {"nn.RNNCell.forward", k_nn_RNNCell_forward},
    {"nn.ReLU", k_nn_ReLU},
    {"nn.ReLU6", k_nn_ReLU6},
    {"nn.SELU", k_nn_SELU},
    {"nn.SiLU", k_nn_SiLU},
    {"nn.Sigmoid", k_nn_Sigmoid},
    {"nn.SmoothL1Loss", k_nn_SmoothL1Loss},
    {"nn.Softmax", k_nn_Softmax},
    {"nn.Softplus", k_nn_Softplus},
    {"nn.Tanh", k_nn_Tanh},
    {"nn.Transformer", k_nn_Transformer},
    {"nn.Transformer.forward", k_nn_Transformer_forward},
    {"nn.TransformerDecoder", k_nn_TransformerDecoder},
    {"nn.TransformerDecoder.forward", k_nn_TransformerDecoder_forward},
    {"nn.TransformerDecoderLayer", k_nn_TransformerDecoderLayer},
    {"nn.TransformerDecoderLayer.forward", k_nn_TransformerDecoderLayer_forward},
    {"nn.TransformerEncoder", k_nn_TransformerEncoder},
    {"nn.TransformerEncoder.forward", k_nn_TransformerEncoder_forward},
    {"nn.TransformerEncoderLayer", k_nn_TransformerEncoderLayer},
    {"nn.TransformerEncoderLayer.forward", k_nn_TransformerEncoderLayer_forward},
    {"nn.Unflatten", k_nn_Unflatten},
    {"nn.Upsample", k_nn_Upsample},
    {"nn.generate_square_subsequent_mask", k_nn_generate_square_subsequent_mask},
    {"nn.init.calculate_gain", k_nn_init_calculate_gain},
    {"nn.init.constant_", k_nn_init_constant_in_place},
    {"nn.init.dirac_", k_nn_init_dirac_in_place},
    {"nn.init.eye_", k_nn_init_eye_in_place},
    {"nn.init.kaiming_normal_", k_nn_init_kaiming_normal_in_place},
    {"nn.init.kaiming_uniform_", k_nn_init_kaiming_uniform_in_place},
    {"nn.init.normal_", k_nn_init_normal_in_place},
    {"nn.init.ones_", k_nn_init_ones_in_place},
    {"nn.init.orthogonal_", k_nn_init_orthogonal_in_place},
    {"nn.init.trunc_normal_", k_nn_init_trunc_normal_in_place},
    {"nn.init.uniform_", k_nn_init_uniform_in_place},
    {"nn.init.xavier_normal_", k_nn_init_xavier_normal_in_place},
    {"nn.init.xavier_uniform_", k_nn_init_xavier_uniform_in_place},
    {"nn.init.zeros_", k_nn_init_zeros_in_place},
    {"nn.load_state_dict", k_nn_load_state_dict},
    {"nn.utils.clip_grad_norm_", k_nn_utils_clip_grad_norm_in_place},
    {"nn.utils.clip_grad_value_", k_nn_utils_clip_grad_value_in_place},
    {"nonzero", k_nonzero},
    {"norm", k_norm},
    {"normal", k_normal},
    {"normal_", k_normal_in_place},
    {"ones", k_ones},
    {"ones_like", k_ones_like},
    {"optim.Adadelta", k_optim_Adadelta},
    {"optim.Adagrad", k_optim_Adagrad},
    {"optim.Adam", k_optim_Adam},
    {"optim.AdamW", k_optim_AdamW},
    {"optim.Muon", k_optim_Muon},
    {"optim.Optimizer.add_param_group", k_optim_Optimizer_add_param_group},
    {"optim.Optimizer.load_state_dict", k_optim_Optimizer_load_state_dict},
    {"optim.Optimizer.option", k_optim_Optimizer_option},
    {"optim.Optimizer.set_option", k_optim_Optimizer_set_option},
    {"optim.Optimizer.state_dict", k_optim_Optimizer_state_dict},
    {"optim.Optimizer.step", k_optim_Optimizer_step},
    {"optim.Optimizer.zero_grad", k_optim_Optimizer_zero_grad},
    {"optim.RMSprop", k_optim_RMSprop},
    {"optim.SGD", k_optim_SGD},
    {"optim.lr_scheduler.ConstantLR", k_optim_lr_scheduler_ConstantLR},
    {"optim.lr_scheduler.CosineAnnealingLR", k_optim_lr_scheduler_CosineAnnealingLR},
    {"optim.lr_scheduler.ExponentialLR", k_optim_lr_scheduler_ExponentialLR},
    {"optim.lr_scheduler.LRScheduler.get_last_lr", k_optim_lr_scheduler_LRScheduler_get_last_lr},
    {"optim.lr_scheduler.LRScheduler.last_epoch", k_optim_lr_scheduler_LRScheduler_last_epoch},
    {"optim.lr_scheduler.LRScheduler.load_state_dict", k_optim_lr_scheduler_LRScheduler_load_state_dict},
    {"optim.lr_scheduler.LRScheduler.state_dict", k_optim_lr_scheduler_LRScheduler_state_dict},
    {"optim.lr_scheduler.LRScheduler.step", k_optim_lr_scheduler_LRScheduler_step},
    {"optim.lr_scheduler.LambdaLR", k_optim_lr_scheduler_LambdaLR},
    {"optim.lr_scheduler.LinearLR", k_optim_lr_scheduler_LinearLR},
    {"optim.lr_scheduler.MultiStepLR", k_optim_lr_scheduler_MultiStepLR},
    {"optim.lr_scheduler.OneCycleLR", k_optim_lr_scheduler_OneCycleLR},
    {"optim.lr_scheduler.ReduceLROnPlateau", k_optim_lr_scheduler_ReduceLROnPlateau},
    {"optim.lr_scheduler.SequentialLR", k_optim_lr_scheduler_SequentialLR},
    {"optim.lr_scheduler.StepLR", k_optim_lr_scheduler_StepLR},
    {"outer", k_outer},
    {"permute", k_permute},
    {"pow", k_pow},
    {"pow_", k_pow_in_place},
    {"pretrained.gpt2", k_pretrained_gpt2},
    {"pretrained.resnet18", k_pretrained_resnet18},
    {"pretrained.tokenizer", k_pretrained_tokenizer},
    {"prod", k_prod},
    {"rand", k_rand},
    {"rand_like", k_rand_like},
    {"randint", k_randint},
    {"randint_like", k_randint_like},
    {"randn", k_randn},
    {"randn_like", k_randn_like},
    {"randperm", k_randperm},
    {"reciprocal", k_reciprocal},
    {"reciprocal_", k_reciprocal_in_place},
    {"relu", k_F_relu},
    {"relu_", k_relu_in_place},
    {"remainder", k_remainder},
    {"remainder_", k_remainder_in_place},
    {"repeat", k_repeat},
    {"repeat_interleave", k_repeat_interleave},
    {"reshape", k_reshape},
    {"reshape_as", k_reshape_as},
    {"roll", k_roll},
    {"round", k_round},
    {"round_", k_round_in_place},
    {"rsqrt", k_rsqrt},
    {"rsqrt_", k_rsqrt_in_place},
    {"scatter", k_scatter},
    {"scatter_", k_scatter_in_place},
    {"scatter_add", k_scatter_add},
    {"scatter_add_", k_scatter_add_in_place},
    {"select", k_select},
    {"set_debug_mode", k_set_debug_mode},
    {"set_default_device", k_set_default_device},
    {"set_grad_enabled", k_set_grad_enabled},
    {"sigmoid", k_F_sigmoid},
    {"sigmoid_", k_sigmoid_in_place},
    {"sign", k_sign},
    {"sign_", k_sign_in_place},
    {"sin", k_sin},
    {"sin_", k_sin_in_place},
    {"sinh", k_sinh},
    {"sinh_", k_sinh_in_place},
    {"softmax", k_F_softmax},
    {"sort", k_sort},
    {"split", k_split},
    {"sqrt", k_sqrt},
    {"sqrt_", k_sqrt_in_place},
    {"square", k_square},
    {"square_", k_square_in_place},
    {"squeeze", k_squeeze},
    {"stack", k_stack},
    {"std", k_std},
    {"sub", k_sub},
    {"sub_", k_sub_in_place},
    {"sum", k_sum},
    {"synchronize", k_synchronize},
    {"t", k_t},
    {"take_along_dim", k_take_along_dim},
    {"tan", k_tan},
    {"tan_", k_tan_in_place},
    {"tanh", k_F_tanh},
    {"tanh_", k_tanh_in_place},
    {"tasks.Job.notes", k_tasks_Job_notes},
    {"tasks.Job.pipeline", k_tasks_Job_pipeline},
    {"tasks.Job.trainer", k_tasks_Job_trainer},
    {"tasks.Job.validation_indices", k_tasks_Job_validation_indices},
    {"tasks.Pipeline.classes", k_tasks_Pipeline_classes},
    {"tasks.Pipeline.columns", k_tasks_Pipeline_columns},
    {"tasks.Pipeline.evaluate", k_tasks_Pipeline_evaluate},
    {"tasks.Pipeline.export_onnx", k_tasks_Pipeline_export_onnx},
    {"tasks.Pipeline.generate", k_tasks_Pipeline_generate},
    {"tasks.Pipeline.image_options", k_tasks_Pipeline_image_options},
    {"tasks.Pipeline.input", k_tasks_Pipeline_input},
    {"tasks.Pipeline.model", k_tasks_Pipeline_model},
    {"tasks.Pipeline.predict", k_tasks_Pipeline_predict},
    {"tasks.Pipeline.save", k_tasks_Pipeline_save},
    {"tasks.Pipeline.save_adapter", k_tasks_Pipeline_save_adapter},
    {"tasks.Pipeline.target", k_tasks_Pipeline_target},
    {"tasks.from_pretrained", k_tasks_from_pretrained},
    {"tasks.image_job", k_tasks_image_job},
    {"tasks.load_pipeline", k_tasks_load_pipeline},
    {"tasks.table_job", k_tasks_table_job},
    {"tasks.text_job", k_tasks_text_job},
    {"tile", k_tile},
    {"to", k_to},
    {"topk", k_topk},
    {"train.Metrics", k_train_Metrics},
    {"train.Metrics.compute", k_train_Metrics_compute},
    {"train.Metrics.load_state_dict", k_train_Metrics_load_state_dict},
    {"train.Metrics.reset", k_train_Metrics_reset},
    {"train.Metrics.state_dict", k_train_Metrics_state_dict},
    {"train.Metrics.update", k_train_Metrics_update},
    {"train.Metrics.update_mean", k_train_Metrics_update_mean},
    {"train.Trainer", k_train_Trainer},
    {"train.Trainer.advance", k_train_Trainer_advance},
    {"train.Trainer.cancel", k_train_Trainer_cancel},
    {"train.Trainer.done", k_train_Trainer_done},
    {"train.Trainer.fit", k_train_Trainer_fit},
    {"train.Trainer.load_checkpoint", k_train_Trainer_load_checkpoint},
    {"train.Trainer.save_checkpoint", k_train_Trainer_save_checkpoint},
    {"train.Trainer.summary", k_train_Trainer_summary},
    {"transpose", k_transpose},
    {"tril", k_tril},
    {"tril_", k_tril_in_place},
    {"triu", k_triu},
    {"triu_", k_triu_in_place},
    {"trunc", k_trunc},
    {"trunc_", k_trunc_in_place},
    {"type_as", k_type_as},
    {"unbind", k_unbind},
    {"unflatten", k_unflatten},
    {"unfold", k_unfold},
    {"uniform_", k_uniform_in_place},
    {"unsqueeze", k_unsqueeze},
    {"var", k_var},
    {"view", k_view},
    {"view_as", k_view_as},
    {"where", k_where},
    {"xlogy", k_xlogy},
    {"xlogy_", k_xlogy_in_place},
    {"zero_", k_zero_in_place},
    {"zeros", k_zeros},
    {"zeros_like", k_zeros_like},
};

std::span<const Function> functions() { return kFunctions; }

std::string_view class_name(const std::type_info& type) {
  if (type == typeid(nn::Linear)) return "nn.Linear";
  if (type == typeid(nn::Embedding)) return "nn.Embedding";
  if (type == typeid(nn::PReLU)) return "nn.PReLU";
  if (type == typeid(nn::Convolution)) return "nn.Convolution";
  if (type == typeid(nn::Conv1d)) return "nn.Conv1d";
  if (type == typeid(nn::Conv2d)) return "nn.Conv2d";
  if (type == typeid(nn::ConvTranspose1d)) return "nn.ConvTranspose1d";
  if (type == typeid(nn::ConvTranspose2d)) return "nn.ConvTranspose2d";
  if (type == typeid(nn::ChannelNorm)) return "nn.ChannelNorm";
  if (type == typeid(nn::BatchNorm1d)) return "nn.BatchNorm1d";
  if (type == typeid(nn::BatchNorm2d)) return "nn.BatchNorm2d";
  if (type == typeid(nn::InstanceNorm1d)) return "nn.InstanceNorm1d";
  if (type == typeid(nn::InstanceNorm2d)) return "nn.InstanceNorm2d";
  if (type == typeid(nn::GroupNorm)) return "nn.GroupNorm";
  if (type == typeid(nn::LayerNorm)) return "nn.LayerNorm";
  if (type == typeid(nn::RMSNorm)) return "nn.RMSNorm";
  if (type == typeid(nn::Stateless)) return "nn.Stateless";
  if (type == typeid(nn::Identity)) return "nn.Identity";
  if (type == typeid(nn::Flatten)) return "nn.Flatten";
  if (type == typeid(nn::Unflatten)) return "nn.Unflatten";
  if (type == typeid(nn::Dropout)) return "nn.Dropout";
  if (type == typeid(nn::Dropout2d)) return "nn.Dropout2d";
  if (type == typeid(nn::Upsample)) return "nn.Upsample";
  if (type == typeid(nn::PixelShuffle)) return "nn.PixelShuffle";
  if (type == typeid(nn::PixelUnshuffle)) return "nn.PixelUnshuffle";
  if (type == typeid(nn::ReLU)) return "nn.ReLU";
  if (type == typeid(nn::ReLU6)) return "nn.ReLU6";
  if (type == typeid(nn::SELU)) return "nn.SELU";
  if (type == typeid(nn::SiLU)) return "nn.SiLU";
  if (type == typeid(nn::Mish)) return "nn.Mish";
  if (type == typeid(nn::Hardsigmoid)) return "nn.Hardsigmoid";
  if (type == typeid(nn::Hardswish)) return "nn.Hardswish";
  if (type == typeid(nn::Sigmoid)) return "nn.Sigmoid";
  if (type == typeid(nn::LogSigmoid)) return "nn.LogSigmoid";
  if (type == typeid(nn::Tanh)) return "nn.Tanh";
  if (type == typeid(nn::LeakyReLU)) return "nn.LeakyReLU";
  if (type == typeid(nn::ELU)) return "nn.ELU";
  if (type == typeid(nn::GELU)) return "nn.GELU";
  if (type == typeid(nn::GLU)) return "nn.GLU";
  if (type == typeid(nn::Softplus)) return "nn.Softplus";
  if (type == typeid(nn::Hardtanh)) return "nn.Hardtanh";
  if (type == typeid(nn::Softmax)) return "nn.Softmax";
  if (type == typeid(nn::LogSoftmax)) return "nn.LogSoftmax";
  if (type == typeid(nn::AvgPool1d)) return "nn.AvgPool1d";
  if (type == typeid(nn::AdaptiveAvgPool1d)) return "nn.AdaptiveAvgPool1d";
  if (type == typeid(nn::AvgPool2d)) return "nn.AvgPool2d";
  if (type == typeid(nn::AdaptiveAvgPool2d)) return "nn.AdaptiveAvgPool2d";
  if (type == typeid(nn::MaxPool)) return "nn.MaxPool";
  if (type == typeid(nn::MaxPool1d)) return "nn.MaxPool1d";
  if (type == typeid(nn::AdaptiveMaxPool1d)) return "nn.AdaptiveMaxPool1d";
  if (type == typeid(nn::MaxPool2d)) return "nn.MaxPool2d";
  if (type == typeid(nn::AdaptiveMaxPool2d)) return "nn.AdaptiveMaxPool2d";
  if (type == typeid(nn::Recurrent)) return "nn.Recurrent";
  if (type == typeid(nn::RNN)) return "nn.RNN";
  if (type == typeid(nn::GRU)) return "nn.GRU";
  if (type == typeid(nn::LSTM)) return "nn.LSTM";
  if (type == typeid(nn::RNNCell)) return "nn.RNNCell";
  if (type == typeid(nn::GRUCell)) return "nn.GRUCell";
  if (type == typeid(nn::LSTMCell)) return "nn.LSTMCell";
  if (type == typeid(nn::MultiheadAttention)) return "nn.MultiheadAttention";
  if (type == typeid(nn::TransformerLayer)) return "nn.TransformerLayer";
  if (type == typeid(nn::TransformerEncoderLayer)) return "nn.TransformerEncoderLayer";
  if (type == typeid(nn::TransformerDecoderLayer)) return "nn.TransformerDecoderLayer";
  if (type == typeid(nn::TransformerStack)) return "nn.TransformerStack";
  if (type == typeid(nn::TransformerEncoder)) return "nn.TransformerEncoder";
  if (type == typeid(nn::TransformerDecoder)) return "nn.TransformerDecoder";
  if (type == typeid(nn::Transformer)) return "nn.Transformer";
  if (type == typeid(nn::Loss)) return "nn.Loss";
  if (type == typeid(nn::CrossEntropyLoss)) return "nn.CrossEntropyLoss";
  if (type == typeid(nn::NLLLoss)) return "nn.NLLLoss";
  if (type == typeid(nn::BCELoss)) return "nn.BCELoss";
  if (type == typeid(nn::BCEWithLogitsLoss)) return "nn.BCEWithLogitsLoss";
  if (type == typeid(nn::KLDivLoss)) return "nn.KLDivLoss";
  if (type == typeid(nn::MSELoss)) return "nn.MSELoss";
  if (type == typeid(nn::L1Loss)) return "nn.L1Loss";
  if (type == typeid(nn::HuberLoss)) return "nn.HuberLoss";
  if (type == typeid(nn::SmoothL1Loss)) return "nn.SmoothL1Loss";
  if (type == typeid(nn::LoRA)) return "nn.LoRA";
  if (type == typeid(models::MLP)) return "models.MLP";
  if (type == typeid(models::CNN)) return "models.CNN";
  if (type == typeid(models::ResNet18)) return "models.ResNet18";
  if (type == typeid(models::GPT)) return "models.GPT";
  if (type == typeid(nn::Layer)) return "nn.Layer";
  if (type == typeid(nn::ModuleDict)) return "nn.ModuleDict";
  if (type == typeid(nn::Sequential)) return "nn.Sequential";
  return "";
}

}  // namespace everygrad::c_api

const char* eg_version() { return "0.1.0"; }
// NOLINTEND
