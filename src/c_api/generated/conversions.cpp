// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/generated/conversions.h"
#include "c_api/host.h"
#include "everygrad/device.h"
#include "everygrad/distributed/coordinator.h"
#include "everygrad/distributed/events.h"
#include "everygrad/distributed/worker.h"
#include "everygrad/io/adapters.h"
#include "everygrad/io/audio.h"
#include "everygrad/io/chats.h"
#include "everygrad/io/files.h"
#include "everygrad/io/images.h"
#include "everygrad/io/onnx.h"
#include "everygrad/io/table.h"
#include "everygrad/io/tensors.h"
#include "everygrad/io/text.h"
#include "everygrad/linalg.h"
#include "everygrad/models.h"
#include "everygrad/module.h"
#include "everygrad/nn/attention.h"
#include "everygrad/nn/layers.h"
#include "everygrad/nn/lora.h"
#include "everygrad/nn/losses.h"
#include "everygrad/nn/packed.h"
#include "everygrad/nn/recurrent.h"
#include "everygrad/nn/stateless.h"
#include "everygrad/optim.h"
#include "everygrad/pretrained.h"
#include "everygrad/profiler.h"
#include "everygrad/swa_utils.h"
#include "everygrad/tasks.h"
#include "everygrad/tensor.h"
#include "everygrad/train.h"
#include "io/hub/hub.h"

namespace everygrad::c_api {

std::string Type<nn::utils::rnn::PackedSequence>::name() { return "a map of data, batch_sizes, sorted_indices"; }
bool Type<nn::utils::rnn::PackedSequence>::accepts(const eg_value& v) { return (fits_field<decltype(nn::utils::rnn::PackedSequence::data)>(v, "data", true) && fits_field<decltype(nn::utils::rnn::PackedSequence::batch_sizes)>(v, "batch_sizes", true) && fits_field<decltype(nn::utils::rnn::PackedSequence::sorted_indices)>(v, "sorted_indices", true)); }
nn::utils::rnn::PackedSequence Type<nn::utils::rnn::PackedSequence>::read(const eg_value& v) { nn::utils::rnn::PackedSequence s; read_field(v, "data", s.data); read_field(v, "batch_sizes", s.batch_sizes); read_field(v, "sorted_indices", s.sorted_indices); return s; }
std::string Type<optim::OptimizerState>::name() { return "a map of tensors, numbers"; }
bool Type<optim::OptimizerState>::accepts(const eg_value& v) { return (fits_field<decltype(optim::OptimizerState::tensors)>(v, "tensors", true) && fits_field<decltype(optim::OptimizerState::numbers)>(v, "numbers", true)); }
optim::OptimizerState Type<optim::OptimizerState>::read(const eg_value& v) { optim::OptimizerState s; read_field(v, "tensors", s.tensors); read_field(v, "numbers", s.numbers); return s; }
std::string Type<train::Model>::name() { return "a map of parameters, buffers, set_mode"; }
bool Type<train::Model>::accepts(const eg_value& v) { return from_instance<train::Model, nn::Module>(v) || (fits_field<decltype(train::Model::parameters)>(v, "parameters", true) && fits_field<decltype(train::Model::buffers)>(v, "buffers", true) && fits_field<decltype(train::Model::set_mode)>(v, "set_mode", true)); }
train::Model Type<train::Model>::read(const eg_value& v) { if (auto s = from_instance<train::Model, nn::Module>(v)) return *s; train::Model s; read_field(v, "parameters", s.parameters); read_field(v, "buffers", s.buffers); read_field(v, "set_mode", s.set_mode); return s; }
std::string Type<io::Storage>::name() { return "a map of save, load, claim"; }
bool Type<io::Storage>::accepts(const eg_value& v) { return from_instance<io::Storage>(v) || (fits_field<decltype(io::Storage::save)>(v, "save", true) && fits_field<decltype(io::Storage::load)>(v, "load", true) && fits_field<decltype(io::Storage::claim)>(v, "claim", false)); }
io::Storage Type<io::Storage>::read(const eg_value& v) { if (auto s = from_instance<io::Storage>(v)) return *s; io::Storage s; read_field(v, "save", s.save); read_field(v, "load", s.load); read_field(v, "claim", s.claim); return s; }
std::string Type<train::Event>::name() { return "a map of type, step, epoch, metrics, confusion_matrix, name"; }
bool Type<train::Event>::accepts(const eg_value& v) { return (fits_field<decltype(train::Event::type)>(v, "type", true) && fits_field<decltype(train::Event::step)>(v, "step", false) && fits_field<decltype(train::Event::epoch)>(v, "epoch", false) && fits_field<decltype(train::Event::metrics)>(v, "metrics", false) && fits_field<decltype(train::Event::confusion_matrix)>(v, "confusion_matrix", false) && fits_field<decltype(train::Event::name)>(v, "name", false)); }
train::Event Type<train::Event>::read(const eg_value& v) { train::Event s; read_field(v, "type", s.type); read_field(v, "step", s.step); read_field(v, "epoch", s.epoch); read_field(v, "metrics", s.metrics); read_field(v, "confusion_matrix", s.confusion_matrix); read_field(v, "name", s.name); return s; }
std::string Type<io::FileReader>::name() { return "a map of size, read_at"; }
bool Type<io::FileReader>::accepts(const eg_value& v) { return from_instance<io::FileReader>(v) || (fits_field<decltype(io::FileReader::size)>(v, "size", true) && fits_field<decltype(io::FileReader::read_at)>(v, "read_at", true)); }
io::FileReader Type<io::FileReader>::read(const eg_value& v) { if (auto s = from_instance<io::FileReader>(v)) return *s; io::FileReader s; read_field(v, "size", s.size); read_field(v, "read_at", s.read_at); return s; }
std::string Type<io::Folder>::name() { return "a map of name, files, read, open"; }
bool Type<io::Folder>::accepts(const eg_value& v) { return from_instance<io::Folder>(v) || (fits_field<decltype(io::Folder::name)>(v, "name", true) && fits_field<decltype(io::Folder::files)>(v, "files", true) && fits_field<decltype(io::Folder::read)>(v, "read", true) && fits_field<decltype(io::Folder::open)>(v, "open", false)); }
io::Folder Type<io::Folder>::read(const eg_value& v) { if (auto s = from_instance<io::Folder>(v)) return *s; io::Folder s; read_field(v, "name", s.name); read_field(v, "files", s.files); read_field(v, "read", s.read); read_field(v, "open", s.open); return s; }
std::string Type<io::FolderWriter>::name() { return "a map of append, finish, remove"; }
bool Type<io::FolderWriter>::accepts(const eg_value& v) { return from_instance<io::FolderWriter>(v) || (fits_field<decltype(io::FolderWriter::append)>(v, "append", true) && fits_field<decltype(io::FolderWriter::finish)>(v, "finish", true) && fits_field<decltype(io::FolderWriter::remove)>(v, "remove", false)); }
io::FolderWriter Type<io::FolderWriter>::read(const eg_value& v) { if (auto s = from_instance<io::FolderWriter>(v)) return *s; io::FolderWriter s; read_field(v, "append", s.append); read_field(v, "finish", s.finish); read_field(v, "remove", s.remove); return s; }
std::string Type<pretrained::ModelInputs>::name() { return "a map of attention_mask, token_type_ids, decoder_input_ids"; }
bool Type<pretrained::ModelInputs>::accepts(const eg_value& v) { return (fits_field<decltype(pretrained::ModelInputs::attention_mask)>(v, "attention_mask", false) && fits_field<decltype(pretrained::ModelInputs::token_type_ids)>(v, "token_type_ids", false) && fits_field<decltype(pretrained::ModelInputs::decoder_input_ids)>(v, "decoder_input_ids", false)); }
pretrained::ModelInputs Type<pretrained::ModelInputs>::read(const eg_value& v) { pretrained::ModelInputs s; read_field(v, "attention_mask", s.attention_mask); read_field(v, "token_type_ids", s.token_type_ids); read_field(v, "decoder_input_ids", s.decoder_input_ids); return s; }
std::string Type<tasks::ClassResult>::name() { return "a map of name, count, recall"; }
bool Type<tasks::ClassResult>::accepts(const eg_value& v) { return (fits_field<decltype(tasks::ClassResult::name)>(v, "name", true) && fits_field<decltype(tasks::ClassResult::count)>(v, "count", false) && fits_field<decltype(tasks::ClassResult::recall)>(v, "recall", false)); }
tasks::ClassResult Type<tasks::ClassResult>::read(const eg_value& v) { tasks::ClassResult s; read_field(v, "name", s.name); read_field(v, "count", s.count); read_field(v, "recall", s.recall); return s; }
std::string Type<tasks::Confusion>::name() { return "a map of actual, predicted, count"; }
bool Type<tasks::Confusion>::accepts(const eg_value& v) { return (fits_field<decltype(tasks::Confusion::actual)>(v, "actual", true) && fits_field<decltype(tasks::Confusion::predicted)>(v, "predicted", true) && fits_field<decltype(tasks::Confusion::count)>(v, "count", false)); }
tasks::Confusion Type<tasks::Confusion>::read(const eg_value& v) { tasks::Confusion s; read_field(v, "actual", s.actual); read_field(v, "predicted", s.predicted); read_field(v, "count", s.count); return s; }
std::string Type<tasks::ColumnImportance>::name() { return "a map of column, importance"; }
bool Type<tasks::ColumnImportance>::accepts(const eg_value& v) { return (fits_field<decltype(tasks::ColumnImportance::column)>(v, "column", true) && fits_field<decltype(tasks::ColumnImportance::importance)>(v, "importance", false)); }
tasks::ColumnImportance Type<tasks::ColumnImportance>::read(const eg_value& v) { tasks::ColumnImportance s; read_field(v, "column", s.column); read_field(v, "importance", s.importance); return s; }
std::string Type<tasks::Mistake>::name() { return "a map of source, text, picture, actual, predicted"; }
bool Type<tasks::Mistake>::accepts(const eg_value& v) { return (fits_field<decltype(tasks::Mistake::source)>(v, "source", true) && fits_field<decltype(tasks::Mistake::text)>(v, "text", true) && fits_field<decltype(tasks::Mistake::picture)>(v, "picture", true) && fits_field<decltype(tasks::Mistake::actual)>(v, "actual", true) && fits_field<decltype(tasks::Mistake::predicted)>(v, "predicted", true)); }
tasks::Mistake Type<tasks::Mistake>::read(const eg_value& v) { tasks::Mistake s; read_field(v, "source", s.source); read_field(v, "text", s.text); read_field(v, "picture", s.picture); read_field(v, "actual", s.actual); read_field(v, "predicted", s.predicted); return s; }
std::string Type<tasks::Answer>::name() { return "a map of prompt, expected, before, after"; }
bool Type<tasks::Answer>::accepts(const eg_value& v) { return (fits_field<decltype(tasks::Answer::prompt)>(v, "prompt", true) && fits_field<decltype(tasks::Answer::expected)>(v, "expected", true) && fits_field<decltype(tasks::Answer::before)>(v, "before", true) && fits_field<decltype(tasks::Answer::after)>(v, "after", true)); }
tasks::Answer Type<tasks::Answer>::read(const eg_value& v) { tasks::Answer s; read_field(v, "prompt", s.prompt); read_field(v, "expected", s.expected); read_field(v, "before", s.before); read_field(v, "after", s.after); return s; }
std::string Type<tasks::Report>::name() { return "a map of part, metrics, baseline, notes, classes, confusions, columns, mistakes, answers, history, is_before_refit"; }
bool Type<tasks::Report>::accepts(const eg_value& v) { return (fits_field<decltype(tasks::Report::part)>(v, "part", true) && fits_field<decltype(tasks::Report::metrics)>(v, "metrics", false) && fits_field<decltype(tasks::Report::baseline)>(v, "baseline", false) && fits_field<decltype(tasks::Report::notes)>(v, "notes", false) && fits_field<decltype(tasks::Report::classes)>(v, "classes", false) && fits_field<decltype(tasks::Report::confusions)>(v, "confusions", false) && fits_field<decltype(tasks::Report::columns)>(v, "columns", false) && fits_field<decltype(tasks::Report::mistakes)>(v, "mistakes", false) && fits_field<decltype(tasks::Report::answers)>(v, "answers", false) && fits_field<decltype(tasks::Report::history)>(v, "history", false) && fits_field<decltype(tasks::Report::is_before_refit)>(v, "is_before_refit", false)); }
tasks::Report Type<tasks::Report>::read(const eg_value& v) { tasks::Report s; read_field(v, "part", s.part); read_field(v, "metrics", s.metrics); read_field(v, "baseline", s.baseline); read_field(v, "notes", s.notes); read_field(v, "classes", s.classes); read_field(v, "confusions", s.confusions); read_field(v, "columns", s.columns); read_field(v, "mistakes", s.mistakes); read_field(v, "answers", s.answers); read_field(v, "history", s.history); read_field(v, "is_before_refit", s.is_before_refit); return s; }
std::string Type<io::ImageOptions>::name() { return "a map of size, channels, crop_fraction, device, fit, interpolation, background, levels, max_bytes"; }
bool Type<io::ImageOptions>::accepts(const eg_value& v) { return (fits_field<decltype(io::ImageOptions::size)>(v, "size", false) && fits_field<decltype(io::ImageOptions::channels)>(v, "channels", false) && fits_field<decltype(io::ImageOptions::crop_fraction)>(v, "crop_fraction", false) && fits_field<decltype(io::ImageOptions::device)>(v, "device", false) && fits_field<decltype(io::ImageOptions::fit)>(v, "fit", false) && fits_field<decltype(io::ImageOptions::interpolation)>(v, "interpolation", false) && fits_field<decltype(io::ImageOptions::background)>(v, "background", false) && fits_field<decltype(io::ImageOptions::levels)>(v, "levels", false) && fits_field<decltype(io::ImageOptions::max_bytes)>(v, "max_bytes", false)); }
io::ImageOptions Type<io::ImageOptions>::read(const eg_value& v) { io::ImageOptions s; read_field(v, "size", s.size); read_field(v, "channels", s.channels); read_field(v, "crop_fraction", s.crop_fraction); read_field(v, "device", s.device); read_field(v, "fit", s.fit); read_field(v, "interpolation", s.interpolation); read_field(v, "background", s.background); read_field(v, "levels", s.levels); read_field(v, "max_bytes", s.max_bytes); return s; }
std::string Type<io::ImageSource>::name() { return "a map of options, fingerprint, class_sizes, is_plain, folder, files, test_files, notes"; }
bool Type<io::ImageSource>::accepts(const eg_value& v) { return (fits_field<decltype(io::ImageSource::options)>(v, "options", false) && fits_field<decltype(io::ImageSource::fingerprint)>(v, "fingerprint", false) && fits_field<decltype(io::ImageSource::class_sizes)>(v, "class_sizes", false) && fits_field<decltype(io::ImageSource::is_plain)>(v, "is_plain", false) && fits_field<decltype(io::ImageSource::folder)>(v, "folder", false) && fits_field<decltype(io::ImageSource::files)>(v, "files", false) && fits_field<decltype(io::ImageSource::test_files)>(v, "test_files", false) && fits_field<decltype(io::ImageSource::notes)>(v, "notes", false)); }
io::ImageSource Type<io::ImageSource>::read(const eg_value& v) { io::ImageSource s; read_field(v, "options", s.options); read_field(v, "fingerprint", s.fingerprint); read_field(v, "class_sizes", s.class_sizes); read_field(v, "is_plain", s.is_plain); read_field(v, "folder", s.folder); read_field(v, "files", s.files); read_field(v, "test_files", s.test_files); read_field(v, "notes", s.notes); return s; }
std::string Type<io::LabelledImages>::name() { return "a map of images, labels, classes, test_images, test_labels, source"; }
bool Type<io::LabelledImages>::accepts(const eg_value& v) { return (fits_field<decltype(io::LabelledImages::images)>(v, "images", true) && fits_field<decltype(io::LabelledImages::labels)>(v, "labels", true) && fits_field<decltype(io::LabelledImages::classes)>(v, "classes", true) && fits_field<decltype(io::LabelledImages::test_images)>(v, "test_images", false) && fits_field<decltype(io::LabelledImages::test_labels)>(v, "test_labels", false) && fits_field<decltype(io::LabelledImages::source)>(v, "source", false)); }
io::LabelledImages Type<io::LabelledImages>::read(const eg_value& v) { io::LabelledImages s; read_field(v, "images", s.images); read_field(v, "labels", s.labels); read_field(v, "classes", s.classes); read_field(v, "test_images", s.test_images); read_field(v, "test_labels", s.test_labels); read_field(v, "source", s.source); return s; }
std::string Type<distributed::Payload>::name() { return "a map of tensors, numbers, text"; }
bool Type<distributed::Payload>::accepts(const eg_value& v) { return (fits_field<decltype(distributed::Payload::tensors)>(v, "tensors", false) && fits_field<decltype(distributed::Payload::numbers)>(v, "numbers", false) && fits_field<decltype(distributed::Payload::text)>(v, "text", false)); }
distributed::Payload Type<distributed::Payload>::read(const eg_value& v) { distributed::Payload s; read_field(v, "tensors", s.tensors); read_field(v, "numbers", s.numbers); read_field(v, "text", s.text); return s; }
std::string Type<io::HttpResponse>::name() { return "a map of status, headers, location, left_origin, text, held_size, failure"; }
bool Type<io::HttpResponse>::accepts(const eg_value& v) { return (fits_field<decltype(io::HttpResponse::status)>(v, "status", false) && fits_field<decltype(io::HttpResponse::headers)>(v, "headers", false) && fits_field<decltype(io::HttpResponse::location)>(v, "location", false) && fits_field<decltype(io::HttpResponse::left_origin)>(v, "left_origin", false) && fits_field<decltype(io::HttpResponse::text)>(v, "text", false) && fits_field<decltype(io::HttpResponse::held_size)>(v, "held_size", false) && fits_field<decltype(io::HttpResponse::failure)>(v, "failure", false)); }
io::HttpResponse Type<io::HttpResponse>::read(const eg_value& v) { io::HttpResponse s; read_field(v, "status", s.status); read_field(v, "headers", s.headers); read_field(v, "location", s.location); read_field(v, "left_origin", s.left_origin); read_field(v, "text", s.text); read_field(v, "held_size", s.held_size); read_field(v, "failure", s.failure); return s; }
std::string Type<io::HeldFile>::name() { return "a map of size, hash"; }
bool Type<io::HeldFile>::accepts(const eg_value& v) { return (fits_field<decltype(io::HeldFile::size)>(v, "size", false) && fits_field<decltype(io::HeldFile::hash)>(v, "hash", false)); }
io::HeldFile Type<io::HeldFile>::read(const eg_value& v) { io::HeldFile s; read_field(v, "size", s.size); read_field(v, "hash", s.hash); return s; }
std::string Type<io::HubHost>::name() { return "a map of send, hash, hold, keep, link, read_small, write_small"; }
bool Type<io::HubHost>::accepts(const eg_value& v) { return from_instance<io::HubHost>(v) || (fits_field<decltype(io::HubHost::send)>(v, "send", true) && fits_field<decltype(io::HubHost::hash)>(v, "hash", true) && fits_field<decltype(io::HubHost::hold)>(v, "hold", true) && fits_field<decltype(io::HubHost::keep)>(v, "keep", true) && fits_field<decltype(io::HubHost::link)>(v, "link", true) && fits_field<decltype(io::HubHost::read_small)>(v, "read_small", true) && fits_field<decltype(io::HubHost::write_small)>(v, "write_small", true)); }
io::HubHost Type<io::HubHost>::read(const eg_value& v) { if (auto s = from_instance<io::HubHost>(v)) return *s; io::HubHost s; read_field(v, "send", s.send); read_field(v, "hash", s.hash); read_field(v, "hold", s.hold); read_field(v, "keep", s.keep); read_field(v, "link", s.link); read_field(v, "read_small", s.read_small); read_field(v, "write_small", s.write_small); return s; }
std::string Type<io::HubPlace>::name() { return "a map of name, endpoint, revision, commit, folder, token, is_offline"; }
bool Type<io::HubPlace>::accepts(const eg_value& v) { return (fits_field<decltype(io::HubPlace::name)>(v, "name", true) && fits_field<decltype(io::HubPlace::endpoint)>(v, "endpoint", true) && fits_field<decltype(io::HubPlace::revision)>(v, "revision", true) && fits_field<decltype(io::HubPlace::commit)>(v, "commit", false) && fits_field<decltype(io::HubPlace::folder)>(v, "folder", false) && fits_field<decltype(io::HubPlace::token)>(v, "token", false) && fits_field<decltype(io::HubPlace::is_offline)>(v, "is_offline", false)); }
io::HubPlace Type<io::HubPlace>::read(const eg_value& v) { io::HubPlace s; read_field(v, "name", s.name); read_field(v, "endpoint", s.endpoint); read_field(v, "revision", s.revision); read_field(v, "commit", s.commit); read_field(v, "folder", s.folder); read_field(v, "token", s.token); read_field(v, "is_offline", s.is_offline); return s; }
std::string Type<train::StepOutput>::name() { return "a map of loss, output, target, metrics"; }
bool Type<train::StepOutput>::accepts(const eg_value& v) { return (fits_field<decltype(train::StepOutput::loss)>(v, "loss", true) && fits_field<decltype(train::StepOutput::output)>(v, "output", false) && fits_field<decltype(train::StepOutput::target)>(v, "target", false) && fits_field<decltype(train::StepOutput::metrics)>(v, "metrics", false)); }
train::StepOutput Type<train::StepOutput>::read(const eg_value& v) { train::StepOutput s; read_field(v, "loss", s.loss); read_field(v, "output", s.output); read_field(v, "target", s.target); read_field(v, "metrics", s.metrics); return s; }

eg_value Result<ValuesIndices>::convert(const ValuesIndices& s) { return record(EG_TUPLE, {{"values", to_value(s.values)}, {"indices", to_value(s.indices)}}); }
eg_value Result<MinMax>::convert(const MinMax& s) { return record(EG_TUPLE, {{"min", to_value(s.min)}, {"max", to_value(s.max)}}); }
eg_value Result<linalg::Eigendecomposition>::convert(const linalg::Eigendecomposition& s) { return record(EG_TUPLE, {{"eigenvalues", to_value(s.eigenvalues)}, {"eigenvectors", to_value(s.eigenvectors)}}); }
eg_value Result<linalg::SVD>::convert(const linalg::SVD& s) { return record(EG_TUPLE, {{"U", to_value(s.U)}, {"S", to_value(s.S)}, {"Vh", to_value(s.Vh)}}); }
eg_value Result<linalg::QR>::convert(const linalg::QR& s) { return record(EG_TUPLE, {{"Q", to_value(s.Q)}, {"R", to_value(s.R)}}); }
eg_value Result<linalg::SignAndLogDet>::convert(const linalg::SignAndLogDet& s) { return record(EG_TUPLE, {{"sign", to_value(s.sign)}, {"logabsdet", to_value(s.logabsdet)}}); }
eg_value Result<nn::RNNOutput>::convert(const nn::RNNOutput& s) { return record(EG_TUPLE, {{"output", to_value(s.output)}, {"state", to_value(s.state)}}); }
eg_value Result<nn::utils::rnn::PackedSequence>::convert(const nn::utils::rnn::PackedSequence& s) { return record(EG_MAP, {{"data", to_value(s.data)}, {"batch_sizes", to_value(s.batch_sizes)}, {"sorted_indices", to_value(s.sorted_indices)}}); }
eg_value Result<nn::PackedRNNOutput>::convert(const nn::PackedRNNOutput& s) { return record(EG_TUPLE, {{"output", to_value(s.output)}, {"state", to_value(s.state)}}); }
eg_value Result<nn::LSTMOutput>::convert(const nn::LSTMOutput& s) { return record(EG_TUPLE, {{"output", to_value(s.output)}, {"state", to_value(s.state)}}); }
eg_value Result<nn::PackedLSTMOutput>::convert(const nn::PackedLSTMOutput& s) { return record(EG_TUPLE, {{"output", to_value(s.output)}, {"state", to_value(s.state)}}); }
eg_value Result<nn::AttentionOutput>::convert(const nn::AttentionOutput& s) { return record(EG_TUPLE, {{"attn_output", to_value(s.attn_output)}, {"attn_output_weights", to_value(s.attn_output_weights)}}); }
eg_value Result<optim::OptimizerState>::convert(const optim::OptimizerState& s) { return record(EG_MAP, {{"tensors", to_value(s.tensors)}, {"numbers", to_value(s.numbers)}}); }
eg_value Result<train::MetricValues>::convert(const train::MetricValues& s) { return record(EG_MAP, {{"values", to_value(s.values)}, {"confusion_matrix", to_value(s.confusion_matrix)}}); }
eg_value Result<train::Event>::convert(const train::Event& s) { return record(EG_MAP, {{"type", to_value(s.type)}, {"step", to_value(s.step)}, {"epoch", to_value(s.epoch)}, {"metrics", to_value(s.metrics)}, {"confusion_matrix", to_value(s.confusion_matrix)}, {"name", to_value(s.name)}}); }
eg_value Result<train::Summary>::convert(const train::Summary& s) { return record(EG_MAP, {{"status", to_value(s.status)}, {"step", to_value(s.step)}, {"total_steps", to_value(s.total_steps)}, {"best_step", to_value(s.best_step)}, {"history", to_value(s.history)}, {"metrics", to_value(s.metrics)}}); }
eg_value Result<io::Tokenizer>::convert(const io::Tokenizer& s) { return to_value(std::make_shared<io::Tokenizer>(s)); }
eg_value Result<tasks::Pipeline>::convert(const tasks::Pipeline& s) { return to_value(std::make_shared<tasks::Pipeline>(s)); }
eg_value Result<tasks::Job>::convert(const tasks::Job& s) { return to_value(std::make_shared<tasks::Job>(s)); }
eg_value Result<io::ImageOptions>::convert(const io::ImageOptions& s) { return record(EG_MAP, {{"size", to_value(s.size)}, {"channels", to_value(s.channels)}, {"crop_fraction", to_value(s.crop_fraction)}, {"device", to_value(s.device)}, {"fit", to_value(s.fit)}, {"interpolation", to_value(s.interpolation)}, {"background", to_value(s.background)}, {"levels", to_value(s.levels)}, {"max_bytes", to_value(s.max_bytes)}}); }
eg_value Result<tasks::Prediction>::convert(const tasks::Prediction& s) { return record(EG_MAP, {{"label", to_value(s.label)}, {"value", to_value(s.value)}, {"probabilities", to_value(s.probabilities)}}); }
eg_value Result<tasks::ClassResult>::convert(const tasks::ClassResult& s) { return record(EG_MAP, {{"name", to_value(s.name)}, {"count", to_value(s.count)}, {"recall", to_value(s.recall)}}); }
eg_value Result<tasks::Confusion>::convert(const tasks::Confusion& s) { return record(EG_MAP, {{"actual", to_value(s.actual)}, {"predicted", to_value(s.predicted)}, {"count", to_value(s.count)}}); }
eg_value Result<tasks::ColumnImportance>::convert(const tasks::ColumnImportance& s) { return record(EG_MAP, {{"column", to_value(s.column)}, {"importance", to_value(s.importance)}}); }
eg_value Result<tasks::Mistake>::convert(const tasks::Mistake& s) { return record(EG_MAP, {{"source", to_value(s.source)}, {"text", to_value(s.text)}, {"picture", to_value(s.picture)}, {"actual", to_value(s.actual)}, {"predicted", to_value(s.predicted)}}); }
eg_value Result<tasks::Answer>::convert(const tasks::Answer& s) { return record(EG_MAP, {{"prompt", to_value(s.prompt)}, {"expected", to_value(s.expected)}, {"before", to_value(s.before)}, {"after", to_value(s.after)}}); }
eg_value Result<tasks::Report>::convert(const tasks::Report& s) { return record(EG_MAP, {{"part", to_value(s.part)}, {"metrics", to_value(s.metrics)}, {"baseline", to_value(s.baseline)}, {"notes", to_value(s.notes)}, {"classes", to_value(s.classes)}, {"confusions", to_value(s.confusions)}, {"columns", to_value(s.columns)}, {"mistakes", to_value(s.mistakes)}, {"answers", to_value(s.answers)}, {"history", to_value(s.history)}, {"is_before_refit", to_value(s.is_before_refit)}}); }
eg_value Result<io::TensorFile>::convert(const io::TensorFile& s) { return record(EG_MAP, {{"tensors", to_value(s.tensors)}, {"metadata", to_value(s.metadata)}}); }
eg_value Result<io::TensorInfo>::convert(const io::TensorInfo& s) { return record(EG_MAP, {{"name", to_value(s.name)}, {"shape", to_value(s.shape)}, {"dtype", to_value(s.dtype)}}); }
eg_value Result<io::FileInfo>::convert(const io::FileInfo& s) { return record(EG_MAP, {{"format", to_value(s.format)}, {"tensors", to_value(s.tensors)}, {"metadata", to_value(s.metadata)}}); }
eg_value Result<io::Text>::convert(const io::Text& s) { return record(EG_MAP, {{"text", to_value(s.text)}, {"encoding", to_value(s.encoding)}}); }
eg_value Result<io::EncodedBatch>::convert(const io::EncodedBatch& s) { return record(EG_TUPLE, {{"input_ids", to_value(s.input_ids)}, {"attention_mask", to_value(s.attention_mask)}, {"token_type_ids", to_value(s.token_type_ids)}}); }
eg_value Result<io::EncodedChat>::convert(const io::EncodedChat& s) { return record(EG_MAP, {{"input_ids", to_value(s.input_ids)}, {"assistant_mask", to_value(s.assistant_mask)}}); }
eg_value Result<io::Table>::convert(const io::Table& s) { return to_value(std::make_shared<io::Table>(s)); }
eg_value Result<io::FileReader>::convert(const io::FileReader& s) { return to_value(std::make_shared<io::FileReader>(s)); }
eg_value Result<io::Folder>::convert(const io::Folder& s) { return to_value(std::make_shared<io::Folder>(s)); }
eg_value Result<io::ImageSource>::convert(const io::ImageSource& s) { return record(EG_MAP, {{"options", to_value(s.options)}, {"fingerprint", to_value(s.fingerprint)}, {"class_sizes", to_value(s.class_sizes)}, {"is_plain", to_value(s.is_plain)}, {"folder", to_value(s.folder)}, {"files", to_value(s.files)}, {"test_files", to_value(s.test_files)}, {"notes", to_value(s.notes)}}); }
eg_value Result<io::LabelledImages>::convert(const io::LabelledImages& s) { return record(EG_MAP, {{"images", to_value(s.images)}, {"labels", to_value(s.labels)}, {"classes", to_value(s.classes)}, {"test_images", to_value(s.test_images)}, {"test_labels", to_value(s.test_labels)}, {"source", to_value(s.source)}}); }
eg_value Result<io::LabelledAudio>::convert(const io::LabelledAudio& s) { return to_value(std::make_shared<io::LabelledAudio>(s)); }
eg_value Result<io::Chats>::convert(const io::Chats& s) { return to_value(std::make_shared<io::Chats>(s)); }
eg_value Result<nn::LoRAOptions>::convert(const nn::LoRAOptions& s) { return record(EG_MAP, {{"r", to_value(s.r)}, {"lora_alpha", to_value(s.lora_alpha)}, {"lora_dropout", to_value(s.lora_dropout)}, {"target_modules", to_value(s.target_modules)}}); }
eg_value Result<io::Adapter>::convert(const io::Adapter& s) { return record(EG_MAP, {{"options", to_value(s.options)}, {"state_dict", to_value(s.state_dict)}}); }
eg_value Result<distributed::Payload>::convert(const distributed::Payload& s) { return record(EG_MAP, {{"tensors", to_value(s.tensors)}, {"numbers", to_value(s.numbers)}, {"text", to_value(s.text)}}); }
eg_value Result<distributed::Event>::convert(const distributed::Event& s) { return record(EG_MAP, {{"type", to_value(s.type)}, {"round", to_value(s.round)}, {"step", to_value(s.step)}, {"worker", to_value(s.worker)}, {"task", to_value(s.task)}, {"name", to_value(s.name)}, {"reason", to_value(s.reason)}, {"metrics", to_value(s.metrics)}, {"payload", to_value(s.payload)}}); }
eg_value Result<distributed::WorkerInfo>::convert(const distributed::WorkerInfo& s) { return record(EG_MAP, {{"worker", to_value(s.worker)}, {"name", to_value(s.name)}, {"device", to_value(s.device)}, {"is_busy", to_value(s.is_busy)}, {"updates", to_value(s.updates)}, {"samples", to_value(s.samples)}, {"samples_per_second", to_value(s.samples_per_second)}, {"busy_seconds", to_value(s.busy_seconds)}, {"silent_seconds", to_value(s.silent_seconds)}}); }
eg_value Result<distributed::Summary>::convert(const distributed::Summary& s) { return record(EG_MAP, {{"status", to_value(s.status)}, {"mode", to_value(s.mode)}, {"round", to_value(s.round)}, {"step", to_value(s.step)}, {"total_steps", to_value(s.total_steps)}, {"metrics", to_value(s.metrics)}, {"bytes_sent", to_value(s.bytes_sent)}, {"bytes_received", to_value(s.bytes_received)}, {"workers", to_value(s.workers)}, {"samples", to_value(s.samples)}, {"needed_workers", to_value(s.needed_workers)}, {"epsilon", to_value(s.epsilon)}, {"guarantee", to_value(s.guarantee)}}); }
eg_value Result<distributed::Terms>::convert(const distributed::Terms& s) { return record(EG_MAP, {{"input", to_value(s.input)}, {"data", to_value(s.data)}, {"sent", to_value(s.sent)}, {"privacy", to_value(s.privacy)}, {"secure", to_value(s.secure)}, {"epsilon", to_value(s.epsilon)}, {"delta", to_value(s.delta)}}); }
eg_value Result<distributed::WorkerSummary>::convert(const distributed::WorkerSummary& s) { return record(EG_MAP, {{"status", to_value(s.status)}, {"updates", to_value(s.updates)}, {"samples", to_value(s.samples)}, {"bytes_sent", to_value(s.bytes_sent)}, {"bytes_received", to_value(s.bytes_received)}}); }
eg_value Result<MemoryStats>::convert(const MemoryStats& s) { return record(EG_MAP, {{"bytes", to_value(s.bytes)}, {"peak_bytes", to_value(s.peak_bytes)}, {"cached_bytes", to_value(s.cached_bytes)}, {"allocations", to_value(s.allocations)}, {"plans_built", to_value(s.plans_built)}, {"plans_reused", to_value(s.plans_reused)}}); }
eg_value Result<nn::IncompatibleKeys>::convert(const nn::IncompatibleKeys& s) { return record(EG_MAP, {{"missing_keys", to_value(s.missing_keys)}, {"unexpected_keys", to_value(s.unexpected_keys)}}); }
eg_value Result<KernelEvent>::convert(const KernelEvent& s) { return record(EG_MAP, {{"name", to_value(s.name)}, {"kernel", to_value(s.kernel)}, {"start_ms", to_value(s.start_ms)}, {"ms", to_value(s.ms)}, {"flops", to_value(s.flops)}, {"bytes", to_value(s.bytes)}}); }
eg_value Result<host::ModuleMembers>::convert(const host::ModuleMembers& s) { return record(EG_MAP, {{"class_name", to_value(s.class_name)}, {"label", to_value(s.label)}, {"absent", to_value(s.absent)}, {"parameters", to_value(s.parameters)}, {"buffers", to_value(s.buffers)}, {"transient", to_value(s.transient)}, {"children", to_value(s.children)}}); }
eg_value Result<io::HubPlace>::convert(const io::HubPlace& s) { return record(EG_MAP, {{"name", to_value(s.name)}, {"endpoint", to_value(s.endpoint)}, {"revision", to_value(s.revision)}, {"commit", to_value(s.commit)}, {"folder", to_value(s.folder)}, {"token", to_value(s.token)}, {"is_offline", to_value(s.is_offline)}}); }
eg_value Result<io::HubFile>::convert(const io::HubFile& s) { return record(EG_MAP, {{"exists", to_value(s.exists)}, {"commit", to_value(s.commit)}}); }
eg_value Result<io::FolderWriter>::convert(const io::FolderWriter& s) { return to_value(std::make_shared<io::FolderWriter>(s)); }
eg_value Result<io::Storage>::convert(const io::Storage& s) { return to_value(std::make_shared<io::Storage>(s)); }

std::string_view class_name(const std::type_info& type) {
  if (type == typeid(nn::Linear)) return "nn.Linear";
  if (type == typeid(nn::Embedding)) return "nn.Embedding";
  if (type == typeid(nn::EmbeddingBag)) return "nn.EmbeddingBag";
  if (type == typeid(nn::Bilinear)) return "nn.Bilinear";
  if (type == typeid(nn::PReLU)) return "nn.PReLU";
  if (type == typeid(nn::Convolution)) return "nn.Convolution";
  if (type == typeid(nn::Conv1d)) return "nn.Conv1d";
  if (type == typeid(nn::Conv2d)) return "nn.Conv2d";
  if (type == typeid(nn::Conv3d)) return "nn.Conv3d";
  if (type == typeid(nn::ConvTranspose1d)) return "nn.ConvTranspose1d";
  if (type == typeid(nn::ConvTranspose2d)) return "nn.ConvTranspose2d";
  if (type == typeid(nn::ConvTranspose3d)) return "nn.ConvTranspose3d";
  if (type == typeid(nn::ChannelNorm)) return "nn.ChannelNorm";
  if (type == typeid(nn::BatchNorm1d)) return "nn.BatchNorm1d";
  if (type == typeid(nn::BatchNorm2d)) return "nn.BatchNorm2d";
  if (type == typeid(nn::BatchNorm3d)) return "nn.BatchNorm3d";
  if (type == typeid(nn::InstanceNorm1d)) return "nn.InstanceNorm1d";
  if (type == typeid(nn::InstanceNorm2d)) return "nn.InstanceNorm2d";
  if (type == typeid(nn::InstanceNorm3d)) return "nn.InstanceNorm3d";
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
  if (type == typeid(nn::CELU)) return "nn.CELU";
  if (type == typeid(nn::Threshold)) return "nn.Threshold";
  if (type == typeid(nn::Hardshrink)) return "nn.Hardshrink";
  if (type == typeid(nn::Softshrink)) return "nn.Softshrink";
  if (type == typeid(nn::Tanhshrink)) return "nn.Tanhshrink";
  if (type == typeid(nn::Softsign)) return "nn.Softsign";
  if (type == typeid(nn::Softmin)) return "nn.Softmin";
  if (type == typeid(nn::Dropout1d)) return "nn.Dropout1d";
  if (type == typeid(nn::Dropout3d)) return "nn.Dropout3d";
  if (type == typeid(nn::AvgPool3d)) return "nn.AvgPool3d";
  if (type == typeid(nn::AdaptiveAvgPool3d)) return "nn.AdaptiveAvgPool3d";
  if (type == typeid(nn::ChannelShuffle)) return "nn.ChannelShuffle";
  if (type == typeid(nn::LocalResponseNorm)) return "nn.LocalResponseNorm";
  if (type == typeid(nn::Unfold)) return "nn.Unfold";
  if (type == typeid(nn::Fold)) return "nn.Fold";
  if (type == typeid(nn::ZeroPad1d)) return "nn.ZeroPad1d";
  if (type == typeid(nn::ZeroPad2d)) return "nn.ZeroPad2d";
  if (type == typeid(nn::ConstantPad1d)) return "nn.ConstantPad1d";
  if (type == typeid(nn::ConstantPad2d)) return "nn.ConstantPad2d";
  if (type == typeid(nn::ReflectionPad1d)) return "nn.ReflectionPad1d";
  if (type == typeid(nn::ReflectionPad2d)) return "nn.ReflectionPad2d";
  if (type == typeid(nn::ReplicationPad1d)) return "nn.ReplicationPad1d";
  if (type == typeid(nn::ReplicationPad2d)) return "nn.ReplicationPad2d";
  if (type == typeid(nn::CircularPad1d)) return "nn.CircularPad1d";
  if (type == typeid(nn::CircularPad2d)) return "nn.CircularPad2d";
  if (type == typeid(nn::MaxPool)) return "nn.MaxPool";
  if (type == typeid(nn::MaxPool1d)) return "nn.MaxPool1d";
  if (type == typeid(nn::AdaptiveMaxPool1d)) return "nn.AdaptiveMaxPool1d";
  if (type == typeid(nn::MaxPool2d)) return "nn.MaxPool2d";
  if (type == typeid(nn::AdaptiveMaxPool2d)) return "nn.AdaptiveMaxPool2d";
  if (type == typeid(nn::MaxPool3d)) return "nn.MaxPool3d";
  if (type == typeid(nn::MaxUnpool)) return "nn.MaxUnpool";
  if (type == typeid(nn::MaxUnpool1d)) return "nn.MaxUnpool1d";
  if (type == typeid(nn::MaxUnpool2d)) return "nn.MaxUnpool2d";
  if (type == typeid(nn::MaxUnpool3d)) return "nn.MaxUnpool3d";
  if (type == typeid(nn::Comparison)) return "nn.Comparison";
  if (type == typeid(nn::CosineSimilarity)) return "nn.CosineSimilarity";
  if (type == typeid(nn::PairwiseDistance)) return "nn.PairwiseDistance";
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
  if (type == typeid(nn::SoftMarginLoss)) return "nn.SoftMarginLoss";
  if (type == typeid(nn::MultiLabelSoftMarginLoss)) return "nn.MultiLabelSoftMarginLoss";
  if (type == typeid(nn::HingeEmbeddingLoss)) return "nn.HingeEmbeddingLoss";
  if (type == typeid(nn::MultiMarginLoss)) return "nn.MultiMarginLoss";
  if (type == typeid(nn::PoissonNLLLoss)) return "nn.PoissonNLLLoss";
  if (type == typeid(nn::MarginRankingLoss)) return "nn.MarginRankingLoss";
  if (type == typeid(nn::CosineEmbeddingLoss)) return "nn.CosineEmbeddingLoss";
  if (type == typeid(nn::TripletMarginLoss)) return "nn.TripletMarginLoss";
  if (type == typeid(nn::GaussianNLLLoss)) return "nn.GaussianNLLLoss";
  if (type == typeid(nn::CTCLoss)) return "nn.CTCLoss";
  if (type == typeid(nn::LoRA)) return "nn.LoRA";
  if (type == typeid(optim::swa_utils::AveragedModel)) return "optim.swa_utils.AveragedModel";
  if (type == typeid(models::MLP)) return "models.MLP";
  if (type == typeid(models::CNN)) return "models.CNN";
  if (type == typeid(models::ResNet18)) return "models.ResNet18";
  if (type == typeid(models::GPT)) return "models.GPT";
  if (type == typeid(pretrained::Model)) return "pretrained.Model";
  if (type == typeid(io::OnnxModule)) return "io.OnnxModule";
  if (type == typeid(nn::Layer)) return "nn.Layer";
  if (type == typeid(nn::HookableLayer)) return "nn.HookableLayer";
  if (type == typeid(nn::ModuleDict)) return "nn.ModuleDict";
  if (type == typeid(nn::Sequential)) return "nn.Sequential";
  return "";
}

}  // namespace everygrad::c_api
// NOLINTEND
